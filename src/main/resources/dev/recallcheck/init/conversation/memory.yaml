# What the layer promises. A key that is left out has its default.
# All keys are in RecallCheck's docs/contracts.md.
memory: conversation

# window: 20               # only the newest messages are kept
# keeps: 3                 # or at least so many, under a budget of tokens,
# older: summarised        # and a summary stands for the older ones
# system: pinned           # a system message that comes first is never evicted
# evicts: turns            # the rest of a turn goes with its start
# ttl: 1h                  # a conversation expires,
# refreshOn: [write]       # counted from its last write
# concurrentCalls: false   # calls on one conversation never overlap
