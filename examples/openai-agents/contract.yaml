# What openai-agents 0.28.0 says of RedisSession. Quotes are from agents/extensions/memory/
# redis_session.py, or from the "Sessions" guide.
memory: conversation

# The guide: "shared session memory across multiple workers or services".
concurrentCalls: true
consistency: linearizable

# _mutate_items: "Atomically append, replace, or clear".
atomic: [append]

# The constructor: "Time-to-live in seconds for session data". The adapter passes 3600.
ttl: 1h

# Not documented. add_items sets the expiry anew, and get_items does not.
refreshOn: [write]
