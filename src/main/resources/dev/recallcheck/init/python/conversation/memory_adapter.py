"""Replace the bodies with calls to your layer. RecallCheck's docs/operations.md lists the rest."""

import json

import recallcheck
import redis
from redis.backoff import NoBackoff
from redis.retry import Retry


class MemoryAdapter:
    def __init__(self, context: recallcheck.Context) -> None:
        # A retry after a lost reply would append twice.
        self.redis = redis.Redis(context.host, context.port, retry=Retry(NoBackoff(), 0))

    def append(self, user: str, session: str, messages: list[recallcheck.Message]) -> None:
        self.redis.rpush(key(user, session), *map(json.dumps, messages))

    def history(self, user: str, session: str) -> list[recallcheck.Message]:
        return [json.loads(item) for item in self.redis.lrange(key(user, session), 0, -1)]

    def clear(self, user: str, session: str) -> None:
        self.redis.delete(key(user, session))

    def close(self) -> None:
        self.redis.close()


def key(user: str, session: str) -> str:
    """Take the length out to see a finding."""
    return f"{len(user)}:{user}:{session}"


if __name__ == "__main__":
    recallcheck.serve(MemoryAdapter)
