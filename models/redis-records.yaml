# What the built-in layer redis-records promises. Its specimens are held to it too.
memory: long-term

# The embedder refuses an empty text and a very long one, as OpenAI's does.
embedder: strict
