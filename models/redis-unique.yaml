# What the built-in layer redis-unique promises. Its specimens are held to it too.
memory: long-term

# A put of a text that its user has stores nothing, and answers the id that is there.
repeatedText: ignore
