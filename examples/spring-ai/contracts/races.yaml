memory: conversation
window: 4
addedKeys: [messageType, JdbcChatMemoryRepository_message_timestamp]
