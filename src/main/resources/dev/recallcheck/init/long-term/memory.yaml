# What the layer promises. A key that is left out has its default.
# All keys are in RecallCheck's docs/contracts.md.
memory: long-term

# ids: store               # the store chooses ids, and put returns them
# repeatedId: ignore       # a put on a live id does nothing
# repeatedText: ignore     # a put of a text that its user has stores nothing
# text: extracted          # records hold what a language model makes of the texts
# ranking: any             # search has an order and scores of its own
# embedder: strict         # the embedder refuses what OpenAI's does
# threshold: 0.5           # search returns no lower score
# addedKeys: [created_at]  # metadata that the layer sets itself
