memory: conversation
window: 20
ttl: 1h
refreshOn: [write]
