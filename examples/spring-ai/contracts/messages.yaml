# Roles, tool calls and metadata. The reference says that a repository's "sole responsibility is to
# store and retrieve messages".
memory: conversation

# The window is made too large to matter: it evicts whole turns, which a contract cannot state.
window: none

# Races are the subject of races.yaml.
concurrentCalls: false
