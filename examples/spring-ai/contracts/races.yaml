# The same memory as in window.yaml, called by several threads.
memory: conversation

# Its Javadoc: "the total number of messages does not exceed the specified limit".
window: 4

# The reference makes it one bean, which all of an application's requests share, and gives no
# warning about threads.
concurrentCalls: true
