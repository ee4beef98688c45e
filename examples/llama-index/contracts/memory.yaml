# What LlamaIndex 0.14.26 says of Memory. Quotes are from its docstrings.
memory: conversation

# "If the queue exceeds the token limit, it removes oldest messages first", and it keeps "related
# messages together". With texts this short, the adapter's limit leaves room for more than three.
keeps: 3
evicts: turns
input: {texts: {length: 64}}

# Nothing is called atomic. A put stores its messages, and archives older ones afterwards.
atomic: []

# It is silent on concurrent calls. Messages are ordered by their writer's clock, so one that commits
# late shows before those that have been read already.
concurrentCalls: false
