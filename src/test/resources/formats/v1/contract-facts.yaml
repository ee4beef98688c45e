memory: long-term
ids: store
repeatedText: ignore
text: extracted
ranking: any
embedder: strict
