"""add inserts a fact again after an insert that only seemed to fail, also past a delete_all."""

from typing import Any

from _memories import on_qdrant, texts
from confirming import shows

with on_qdrant() as memory:
    insert = memory.vector_store.insert

    def lose_the_reply(**record: Any) -> None:
        """Stands for the network, and for a user who erases their account meanwhile."""
        memory.vector_store.insert = insert
        insert(**record)
        memory.delete_all(user_id="alice")
        raise ConnectionResetError

    memory.vector_store.insert = lose_the_reply
    memory.add("I like tea", user_id="alice")
    seen = texts(memory.get_all(filters={"user_id": "alice"}))
    shows([], seen, bool(seen))
