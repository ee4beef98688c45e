# What the built-in layer redis-summary promises. Its specimens are held to it too.
memory: conversation

# The newest three messages stay as they are, and a summary may stand for the others.
keeps: 3
older: summarised

# A conversation is forgotten an hour after its last write.
ttl: 1h
refreshOn: [write]
