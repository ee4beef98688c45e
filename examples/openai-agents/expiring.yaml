# RedisSession's constructor: "Time-to-live in seconds for session data". The adapter passes 3600.
memory: conversation
ttl: 1h

# Not documented. add_items sets the expiry anew, and get_items does not.
refreshOn: [write]
