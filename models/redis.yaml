# What the built-in Redis layer promises. The Redis specimens are held to it too.
memory: conversation

# A conversation keeps its newest 20 messages, and never a tool result without its call.
window: 20

# It is forgotten an hour after the last write. Reading it does not keep it alive.
ttl: 1h
refreshOn: [write]

# A new version reads what the old one wrote, also while both are running.
upgrades: [layer, rolling]
