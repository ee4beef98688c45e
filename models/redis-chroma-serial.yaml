# The promises of redis-chroma.yaml, for an application that makes one call at a time for a user.
memory: long-term
concurrentCalls: false
repeatedId: replace
metadataUpdate: replace
metric: cosine
exactUpTo: 100
recall: 0.9
upgrades: [embedder]
