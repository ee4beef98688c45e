# What the built-in layer redis-pinned promises. Its specimens are held to it too.
memory: conversation

# A system message that begins a conversation is never evicted, and is one of the four.
window: 4
system: pinned

# A conversation is forgotten an hour after its last write.
ttl: 1h
refreshOn: [write]
