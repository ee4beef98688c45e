"""The adapter for a `BaseStore`."""

from typing import Any

from langgraph.store.base import BaseStore, IndexConfig, Item
from langgraph.store.memory import InMemoryStore
from recallcheck._context import Context
from recallcheck._values import Condition, Metadata, Record
from recallcheck.langgraph._plain_or_async import PlainOrAsync

_ALL = 100_000
_TEXT = "text"


class Store(PlainOrAsync):
    """Checks the store that `open` gives. Each user has a namespace, and each record is an item."""

    features = ["string-metadata", "integer-metadata", "boolean-metadata", "filters"]
    _takes = "a LangGraph store"

    @staticmethod
    def index(context: Context) -> IndexConfig:
        """The `index` with which a store embeds through RecallCheck."""
        return {
            "dims": context.embedder.dimensions,
            "embed": lambda texts: [context.embedder.embed(text) for text in texts],
            "fields": [_TEXT],
        }

    def _fits(self, opened: object) -> bool:
        return isinstance(opened, BaseStore)

    def _keys(self) -> list[str]:
        return [
            f"input: {{reservedKeys: [{_TEXT}]}}",
            *([] if getattr(self._subject, "index_config", None) else ["ranking: any"]),
            *(["durability: none"] if isinstance(self._subject, InMemoryStore) else []),
        ]

    async def put(self, user: str, id: str, text: str, metadata: Metadata) -> None:
        await self._call("put", self._namespace(user), id, {**metadata, _TEXT: text})

    async def search(
        self, user: str, query: str, k: int, filter: list[Condition] | None = None
    ) -> list[Record]:
        tests: dict[str, dict[str, Any]] = {}
        for each in filter or []:
            operator = f"${each['comparison']}"
            if operator in tests.setdefault(each["key"], {}):
                raise ValueError("a filter has each comparison once for a key")
            tests[each["key"]][operator] = each["value"]
        found = await self._call(
            "search", self._namespace(user), query=query, filter=tests or None, limit=k
        )
        return [
            _record(item) if item.score is None else {**_record(item), "score": item.score}
            for item in found
        ]

    async def get(self, user: str, id: str) -> Record | None:
        item = await self._call("get", self._namespace(user), id)
        return _record(item) if item else None

    async def delete(self, user: str, id: str) -> None:
        await self._call("delete", self._namespace(user), id)

    def _namespace(self, user: str) -> tuple[str, ...]:
        return (self.context.namespace, user)

    # Last, since it hides the type of the same name.
    async def list(self, user: str) -> list[Record]:
        found = await self._call("search", self._namespace(user), limit=_ALL)
        return [_record(item) for item in found]


def _record(item: Item) -> Record:
    metadata = {key: value for key, value in item.value.items() if key != _TEXT}
    return {"id": item.key, "text": item.value[_TEXT], "metadata": metadata}
