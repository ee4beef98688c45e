# yaml-language-server: $schema=../../../../../schemas/contract.schema.json
memory: conversation
ttl: 1h
ttlSlack: 1m
refreshOn: [write]
recovery: 1s
