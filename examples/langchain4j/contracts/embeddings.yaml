# ChromaEmbeddingStore. The quotes are from its Javadoc, and from EmbeddingStore's.
memory: long-term

# "Always uses cosine distance as the distance metric."
metric: cosine

# An id is "the unique identifier for the embedding to be added". Nothing promises that a second add
# replaces the first, and Chroma ignores it.
repeatedId: ignore

# Metadata may hold a Double, but Chroma returns some of 17 digits with the last one changed.
numbers: float

# The Javadoc is silent on threads. A user's first two calls each build a store, and if they race,
# one fails. With true, RecallCheck finds that; its report is in shrink-reports/racing/.
concurrentCalls: false
