# What the built-in layer redis-hybrid promises. Its specimens are held to it too.
memory: long-term

# Keywords count too, so order and scores are the layer's own.
ranking: any
