# What Mem0 2.2.1 says of Memory on Chroma. Quotes are from the docstrings in mem0/memory/main.py.
memory: long-term

# add returns the ids: {"results": [{"id": "...", ...}]}.
ids: store

# update: "Metadata to update with the memory". That leaves it open, and the code merges.
metadataUpdate: merge

# update: "user_id/agent_id/run_id/actor_id are ignored here". The others are not documented: Mem0
# keeps its own fields under these keys, and leaves them out of the metadata that it returns.
addedKeys: [user_id, agent_id, run_id, actor_id, role, data, hash, created_at, updated_at]

# get_all: "The maximum number of memories to return. Defaults to 20."
listCap: 20

# search: "Minimum score for a memory to be included. Defaults to 0.1."
threshold: 0.1

# Not documented. The collection has Chroma's default metric, and Mem0 gives 1 / (1 + distance).
metric: l2
