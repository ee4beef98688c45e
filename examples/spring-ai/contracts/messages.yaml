memory: conversation
concurrentCalls: false
addedKeys: [messageType, JdbcChatMemoryRepository_message_timestamp]
