# What LlamaIndex 0.14.26 says of ChatSummaryMemoryBuffer. Quotes are from its docstring.
memory: conversation

# It "uses the full text for the latest {token_limit}", and summarises all that is older. With texts
# this short, the adapter's limit leaves room for more than three.
keeps: 3
older: summarised
input: {texts: {length: 64}}

# put takes one message.
atomic: []
