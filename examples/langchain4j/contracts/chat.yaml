memory: conversation
window: 4
ttl: 1h
refreshOn: [write]
atomic: [replace]
