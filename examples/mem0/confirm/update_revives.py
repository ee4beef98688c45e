"""On Qdrant, an update brings back a memory that was deleted while it waited for the embedder."""

from _memories import add, on_qdrant, texts
from confirming import shows

with on_qdrant() as memory:
    id = add(memory, "m1")
    embed = memory.embedding_model.embed

    def embed_slowly(text: str, action: str) -> object:
        """Stands for another thread, which deletes meanwhile."""
        memory.delete(id)
        return embed(text, action)

    memory.embedding_model.embed = embed_slowly
    memory.update(id, metadata={"tag": "a"})
    seen = texts(memory.get_all(filters={"user_id": "alice"}))
    shows([], seen, seen == ["m1"])
