"""A ready-made adapter for Mem0."""

import os
import re
import uuid
from typing import Any

from recallcheck._context import Context
from recallcheck._models import Chat, Embedder
from recallcheck._ready import ReadyMade, importing, settled
from recallcheck._values import Condition, Metadata, Record

# Mem0 reads this when it is first imported.
os.environ.setdefault("MEM0_TELEMETRY", "false")

with importing("mem0ai", "2.2.1"):
    from mem0 import AsyncMemory, Memory

__all__ = ["Memories"]

_ALL = 100_000
_UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")

# Keywords and entities may reorder a search, Qdrant compares integers as doubles, and Mem0 keeps
# its own fields among the metadata.
_CONTRACT = """
ids: store
metadataUpdate: merge
ranking: any
numbers: double
addedKeys: [user_id, agent_id, run_id, actor_id, role, data, hash, created_at, updated_at]
"""


class Memories(ReadyMade):
    """Checks the `Memory` or `AsyncMemory` that `open` gives. Build it with `self.config`."""

    infer = True
    """Whether `add` has the chat model extract facts, as it does by default."""

    features = ["string-metadata", "integer-metadata", "boolean-metadata", "filters"]
    _takes = "a Memory or an AsyncMemory of Mem0"

    @staticmethod
    def config(context: Context, vector_store: dict[str, Any]) -> dict[str, Any]:
        """What `from_config` needs to use this store, and RecallCheck's two models."""
        chat = context.chat.replying('{"memory": [%s]}', '{"text": "%s"}')
        models: dict[str, Embedder | Chat] = {
            "embedder": context.embedder,
            "llm": chat.reading_from("## New Messages"),
        }
        return {
            "vector_store": vector_store,
            "history_db_path": ":memory:",
            **{
                name: {
                    "provider": "openai",
                    "config": {"api_key": "any", "openai_base_url": each.url, "model": each.model},
                }
                for name, each in models.items()
            },
        }

    def _fits(self, opened: object) -> bool:
        return isinstance(opened, Memory | AsyncMemory)

    def _adopt(self, opened: Any, awaited: bool) -> bool:
        self._memory = opened
        self._promise(_CONTRACT, "text: extracted" if self.infer else "")
        # Memory.close leaves the client open, and with it embedded Qdrant's lock on its folder.
        self._closing(getattr(opened.vector_store, "client", None))
        self._closing(opened)
        return isinstance(opened, AsyncMemory)

    async def put(self, user: str, id: str, text: str, metadata: Metadata) -> str:
        adding = self._memory.add(text, user_id=user, metadata=metadata, infer=self.infer)
        added = (await settled(adding))["results"]
        # A text that has no new fact in it gets no record.
        return str(added[0]["id"] if added else uuid.uuid4())

    async def search(
        self,
        user: str,
        query: str,
        k: int,
        filter: list[Condition] | None = None,
        min_score: float | None = None,
    ) -> list[Record]:
        filters: dict[str, Any] = {"user_id": user}
        if filter:
            filters["AND"] = [{c["key"]: {c["comparison"]: c["value"]}} for c in filter]
        searching = self._memory.search(query, top_k=k, filters=filters, threshold=min_score)
        found = (await settled(searching))["results"]
        return [{**_record(item), "score": item["score"]} for item in found]

    async def get(self, user: str, id: str) -> Record | None:
        item = await self._own(user, id)
        return _record(item) if item else None

    async def update(self, user: str, id: str, text: str | None, metadata: Metadata | None) -> None:
        if await self._own(user, id):
            await settled(self._memory.update(id, text=text, metadata=metadata))

    async def delete(self, user: str, id: str) -> None:
        if await self._own(user, id):
            await settled(self._memory.delete(id))

    async def delete_all(self, user: str) -> None:
        await settled(self._memory.delete_all(user_id=user))

    async def _own(self, user: str, id: str) -> Any:
        """Mem0's get, update and delete take no user, so an application has to check the owner."""
        # Mem0 gives only UUIDs, and some of its stores raise on any other id.
        item = await settled(self._memory.get(id)) if _UUID.fullmatch(id) else None
        return item if item and item["user_id"] == user.strip() else None

    # Last, since it hides the type of the same name.
    async def list(self, user: str) -> list[Record]:
        found = await settled(self._memory.get_all(filters={"user_id": user}, top_k=_ALL))
        return [_record(item) for item in found["results"]]


def _record(item: dict[str, Any]) -> Record:
    return {"id": item["id"], "text": item["memory"], "metadata": item.get("metadata") or {}}
