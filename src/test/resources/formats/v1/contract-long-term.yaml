# yaml-language-server: $schema=../../../../../schemas/contract.schema.json
memory: long-term
ttl: 7d
refreshOn: []
consistency:
  get: read-your-writes
  list: eventual
  search: eventual
deadline: 2s
concurrentCalls: true
atomic: [list, search, deleteAll, putAll]
durability: none
numbers: float
addedKeys: [hash]
upgrades: [embedder]
ids: store
repeatedId: merge
metadataUpdate: replace
sharedAcross: [agents]
metric: l2
threshold: 0.25
listCap: 100
exactUpTo: 50
recall: 0.8
