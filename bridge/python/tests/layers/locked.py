"""The GET-then-SET append, made right with redis-py's Lock and its default retries.

redis-py sends a command again when its reply is lost, which does no harm to a whole value.
"""

import json

import recallcheck
import redis

LEASE_SECONDS = 30


class Chat:
    def __init__(self, context: recallcheck.Context) -> None:
        self.redis = redis.Redis(context.host, context.port)

    def history(self, user: str, session: str) -> list[dict[str, object]]:
        return json.loads(self.redis.get(json.dumps([user, session])) or "[]")

    def append(self, user: str, session: str, messages: list[dict[str, object]]) -> None:
        key = json.dumps([user, session])
        with self.redis.lock(f"lock:{key}", timeout=LEASE_SECONDS):
            self.redis.set(key, json.dumps(self.history(user, session) + messages))

    def clear(self, user: str, session: str) -> None:
        key = json.dumps([user, session])
        with self.redis.lock(f"lock:{key}", timeout=LEASE_SECONDS):
            self.redis.delete(key)

    def close(self) -> None:
        self.redis.close()


if __name__ == "__main__":
    recallcheck.serve(Chat)
