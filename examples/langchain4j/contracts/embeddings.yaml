# ChromaEmbeddingStore. The quotes are from its Javadoc, and from EmbeddingStore's.
memory: long-term

# "Always uses cosine distance as the distance metric."
metric: cosine

# An id is "the unique identifier for the embedding to be added". Nothing promises that a second add
# replaces the first, and Chroma ignores it.
repeatedId: ignore

# Metadata may hold a Double, but Chroma returns some of 17 digits with the last one changed.
numbers: float
