# What Chroma's own documentation leads one to expect, with each operation mapped straight to it.
memory: long-term

# Upsert and update both merge metadata.
repeatedId: merge
metadataUpdate: merge
