"""Metadata under the key "id" is stored, and no read returns it."""

from _memories import add, on_qdrant
from confirming import shows

with on_qdrant() as memory:
    metadata = {"id": 7, "tag": "a"}
    seen = memory.get(add(memory, "m1", id=7, tag="a"))["metadata"]
    shows(metadata, seen, seen == {"tag": "a"})
