# MessageWindowChatMemory over RedisChatMemoryStore. The quotes are from their Javadoc.
memory: conversation

# "It retains as many of the most recent messages as can fit into the window", and evicts the
# results of an evicted tool call with it.
window: 4

# updateMessages: "If TTL is set, the keys will automatically expire after the specified duration."
# getMessages says nothing of the kind.
ttl: 1h
refreshOn: [write]

# add(Iterable) promises no atomicity. set "replaces the entire message history", and this memory
# overrides the default "which is not atomic".
atomic: [replace]

# ChatMemory is silent on threads, and AiServices warns against concurrent calls for one memory id.
# They stay on to show what then happens; with false, the known race goes.
concurrentCalls: true
