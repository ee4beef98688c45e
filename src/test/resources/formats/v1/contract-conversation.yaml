# yaml-language-server: $schema=../../../../../schemas/contract.schema.json
memory: conversation
window: 20
ttl: 90m
refreshOn: [write, read]
consistency: {history: read-your-writes}
deadline: 1500ms
concurrentCalls: false
atomic: [append]
durability: restart
numbers: double
addedKeys: [createdAt, seq]
upgrades: [layer, rolling]
