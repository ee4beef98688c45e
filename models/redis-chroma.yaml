# What the built-in Chroma layer promises behind its Redis cache: all that chroma.yaml does, since a
# cache must not show. The specimens between the two servers are held to it too.
memory: long-term
repeatedId: replace
metadataUpdate: replace
metric: cosine
exactUpTo: 100
recall: 0.9
upgrades: [embedder]
