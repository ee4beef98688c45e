# What the built-in layer redis-facts promises. Its specimens are held to it too.
memory: long-term

# Records hold what the chat model makes of the texts, under ids that the layer chooses.
text: extracted
ids: store
