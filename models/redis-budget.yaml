# What the built-in layer redis-budget promises. Its specimens are held to it too.
memory: conversation

# It keeps as many of the newest messages as fit its budget, and never fewer than two.
keeps: 2

# A conversation is forgotten an hour after its last write.
ttl: 1h
refreshOn: [write]
