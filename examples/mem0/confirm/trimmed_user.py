"""Users whose ids differ only in whitespace at the ends have the same memories."""

from _memories import add, on_qdrant, texts
from confirming import shows

with on_qdrant() as memory:
    add(memory, "m1", user="u1 ")
    seen = texts(memory.get_all(filters={"user_id": "u1"}))
    shows([], seen, seen == ["m1"])
