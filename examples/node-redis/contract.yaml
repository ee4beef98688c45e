# What ChatMemory promises, with the limits that adapter.js gives it.
memory: conversation

# A conversation keeps its newest 20 messages.
window: 20

# It is forgotten an hour after the last write. Reading it does not keep it alive.
ttl: 1h
refreshOn: [write]
