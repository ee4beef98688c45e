memory: conversation
window: 4
concurrentCalls: false
addedKeys: [messageType, JdbcChatMemoryRepository_message_timestamp]
