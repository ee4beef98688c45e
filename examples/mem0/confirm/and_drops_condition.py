"""On Qdrant, AND drops "ne" when the same key also has "eq"."""

from _memories import add, on_qdrant, texts
from confirming import shows

with on_qdrant() as memory:
    add(memory, "m1", tag="a")
    both = [{"tag": {"ne": "a"}}, {"tag": {"eq": "a"}}]
    seen = texts(memory.search("m1", filters={"user_id": "alice", "AND": both}))
    shows([], seen, seen == ["m1"])
