# What the layer promises. A key that is left out has its default.
# All keys are in RecallCheck's docs/contracts.md.
memory: long-term

# ids: store               # the store chooses ids, and put returns them
# repeatedId: ignore       # a put on a live id does nothing
# threshold: 0.5           # search returns no lower score
# addedKeys: [created_at]  # metadata that the layer sets itself
