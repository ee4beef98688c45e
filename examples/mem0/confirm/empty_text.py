"""add accepts an empty text, which get_all lists and search skips."""

from _memories import add, on_qdrant, texts
from confirming import shows

with on_qdrant() as memory:
    add(memory, "")
    add(memory, "m1")
    listed = sorted(texts(memory.get_all(filters={"user_id": "alice"})))
    found = sorted(texts(memory.search("m1", filters={"user_id": "alice"})))
    shows(f"{listed}, as all have one vector", found, listed == ["", "m1"] and found == ["m1"])
