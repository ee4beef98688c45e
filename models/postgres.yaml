# What the built-in PostgreSQL layer promises. The PostgreSQL specimens are held to it too.
memory: conversation

# A conversation keeps its newest 20 messages, and never a tool result without its call.
window: 20

# It is forgotten an hour after the last write. Reading it does not keep it alive.
ttl: 1h
refreshOn: [write]
