# What the built-in Chroma layer promises. The Chroma specimens are held to it too.
memory: long-term

# A put on a live id replaces the whole record, and an update replaces the part that it is given.
repeatedId: replace
metadataUpdate: replace

# Scores are cosine similarities. Chroma's index is approximate: for a user with more than 100
# records, a search finds at least 90% of the best.
metric: cosine
exactUpTo: 100
recall: 0.9

# Search goes on working when the embedder gets a new model.
upgrades: [embedder]
