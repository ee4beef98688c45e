"""Puts Mem0 under RecallCheck. The argument names the store: qdrant, qdrant-server or chroma."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import recallcheck
from chromadb.errors import InvalidArgumentError
from recallcheck import Condition, Context, Metadata, Record, Rejected

# Mem0 reads these two on import, and would otherwise write to the home folder.
os.environ["MEM0_TELEMETRY"] = "false"
os.environ["MEM0_DIR"] = os.path.join(sys.prefix, "mem0")
# No connection here uses TLS, and loading certificates is most of the cost of a new Memory.
os.environ.update(SSL_CERT_FILE="", SSL_CERT_DIR=os.devnull)

from mem0 import Memory


class Memories:
    features = (
        "string-metadata",
        "integer-metadata",
        "boolean-metadata",
        "filters",
        "min-score",
    )

    def __init__(self, context: Context) -> None:
        openai = {"api_key": "unused", "openai_base_url": context.embedder.url}
        self.memory = Memory.from_config(
            {
                "vector_store": vector_store(sys.argv[1], context),
                "embedder": {
                    "provider": "openai",
                    "config": {**openai, "model": context.embedder.model},
                },
                # Mem0 always builds this client, and with infer=False never calls it.
                "llm": {"provider": "openai", "config": openai},
                "history_db_path": ":memory:",
            }
        )

    def put(self, user: str, id: str, text: str, metadata: Metadata) -> str:
        with refusals():
            added = self.memory.add(text, user_id=user, metadata=metadata, infer=False)
        return str(added["results"][0]["id"])

    def search(
        self, user: str, query: str, k: int, filter: list[Condition], min_score: float | None
    ) -> list[Record]:
        filters: dict[str, Any] = {"user_id": user}
        if filter:
            filters["AND"] = [{c["key"]: {c["comparison"]: c["value"]}} for c in filter]
        with refusals():
            found = self.memory.search(query, top_k=k, filters=filters, threshold=min_score)
        return [{**record(item), "score": item["score"]} for item in found["results"]]

    def get(self, user: str, id: str) -> Record | None:
        # Mem0's get, update and delete take no user, so an application has to check the owner.
        item = self.memory.get(id)
        return record(item) if item and item["user_id"] == user.strip() else None

    def list(self, user: str) -> list[Record]:
        return [record(item) for item in self.memory.get_all(filters={"user_id": user})["results"]]

    def update(self, user: str, id: str, text: str | None, metadata: Metadata | None) -> None:
        if self.get(user, id):
            with refusals():
                self.memory.update(id, text=text, metadata=metadata)

    def delete(self, user: str, id: str) -> None:
        if self.get(user, id):
            self.memory.delete(id)

    def delete_all(self, user: str) -> None:
        self.memory.delete_all(user_id=user)

    def close(self) -> None:
        self.memory.close()
        # Memory.close leaves this open, and with it embedded Qdrant's lock on its folder.
        self.memory.vector_store.client.close()


def vector_store(store: str, context: Context) -> dict[str, Any]:
    collection = {"collection_name": context.namespace}
    server = {"host": context.host, "port": context.port}
    if store == "chroma":
        return {"provider": "chroma", "config": {**collection, **server}}
    place = {"path": context.dir} if store == "qdrant" else server
    size = {"embedding_model_dims": context.embedder.dimensions}
    return {"provider": "qdrant", "config": {**collection, **place, **size}}


@contextmanager
def refusals() -> Iterator[None]:
    """Mem0's own refusals are ValueErrors, which count as such. Chroma's are not."""
    try:
        yield
    except InvalidArgumentError as error:
        raise Rejected(str(error)) from error


def record(item: dict[str, Any]) -> Record:
    return {"id": item["id"], "text": item["memory"], "metadata": item.get("metadata") or {}}


if __name__ == "__main__":
    recallcheck.serve(Memories)
