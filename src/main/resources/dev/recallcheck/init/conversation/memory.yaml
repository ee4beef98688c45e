# What the layer promises. A key that is left out is at its strictest.
# All keys are in RecallCheck's docs/contracts.md.
memory: conversation

# window: 20               # only the newest messages are kept
# ttl: 1h                  # a conversation expires,
# refreshOn: [write]       # counted from its last write
# concurrentCalls: false   # calls on one conversation never overlap
