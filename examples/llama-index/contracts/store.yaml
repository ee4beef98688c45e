# What LlamaIndex says of RedisChatStore 0.8.0. Quotes are from its source, or from the
# "Chat Stores" guide.
memory: conversation

# The guide: "a centralized interface to store your chat history". It puts no limit on concurrent calls.
concurrentCalls: true

# add_message takes one message, so the adapter appends a batch one by one. set_messages is one call
# ("Set messages for a key") and is held to that, though nothing says that it is atomic.
atomic: [replace]

# The ttl field: "Time to live in seconds". The adapter passes 3600.
ttl: 1h

# Not documented. Each write sets the expiry anew, and get_messages does not.
refreshOn: [write]
