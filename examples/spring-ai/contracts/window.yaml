# What MessageWindowChatMemory over JdbcChatMemoryRepository really does with user messages.
memory: conversation

# Its Javadoc: "the total number of messages does not exceed the specified limit", and "older
# messages are evicted".
window: 4

# The documentation is silent on threads, and races.yaml shows that they are not safe.
concurrentCalls: false
