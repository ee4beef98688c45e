"""Replace the bodies with calls to your layer. RecallCheck's docs/operations.md lists the rest."""

import json

import recallcheck
import redis
from redis.backoff import NoBackoff
from redis.retry import Retry


class MemoryAdapter:
    def __init__(self, context: recallcheck.Context) -> None:
        # A retry after a lost reply could undo another client's later write.
        self.redis = redis.Redis(context.host, context.port, retry=Retry(NoBackoff(), 0))
        self.embedder = context.embedder

    def put(self, user: str, id: str, text: str, metadata: recallcheck.Metadata) -> None:
        record = {"id": id, "text": text, "metadata": metadata, "vector": self.embedder.embed(text)}
        self.redis.hset(key(user), id, json.dumps(record))

    def search(self, user: str, query: str, k: int) -> list[recallcheck.Record]:
        wanted = self.embedder.embed(query)
        records = [json.loads(value) for value in self.redis.hvals(key(user))]
        for record in records:
            record["score"] = sum(a * b for a, b in zip(wanted, record["vector"], strict=True))
        return sorted(records, key=lambda record: -record["score"])[:k]

    def get(self, user: str, id: str) -> recallcheck.Record | None:
        return json.loads(self.redis.hget(key(user), id) or "null")

    def delete(self, user: str, id: str) -> None:
        self.redis.hdel(key(user), id)

    def close(self) -> None:
        self.redis.close()


def key(user: str) -> str:
    """Put the user in lower case to see a finding."""
    return f"memories:{user}"


if __name__ == "__main__":
    recallcheck.serve(MemoryAdapter)
