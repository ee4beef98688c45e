"""Puts the OpenAI Agents SDK's RedisSession under RecallCheck."""

from typing import Any

import recallcheck
from agents import set_tracing_disabled
from agents.extensions.memory import RedisSession
from recallcheck import Context, Message
from redis.asyncio import Redis


class Sessions:
    # The SDK's message items have no field for metadata.
    features = ("roles",)

    def __init__(self, context: Context) -> None:
        self.redis = Redis.from_url(context.url)

    async def append(self, user: str, session: str, messages: list[Message]) -> None:
        items: list[Any] = [{"role": m["role"], "content": m["content"]} for m in messages]
        await self._session(user, session).add_items(items)

    async def history(self, user: str, session: str, last: int | None) -> list[Any]:
        return await self._session(user, session).get_items(limit=last)

    async def pop(self, user: str, session: str) -> Any:
        return await self._session(user, session).pop_item()

    async def clear(self, user: str, session: str) -> None:
        await self._session(user, session).clear_session()

    async def close(self) -> None:
        await self.redis.aclose()

    def _session(self, user: str, session: str) -> RedisSession:
        # The SDK takes one id. With the length in front, no two pairs give the same one.
        return RedisSession(f"{len(user)}:{user}:{session}", redis_client=self.redis, ttl=3600)


if __name__ == "__main__":
    set_tracing_disabled(True)
    recallcheck.serve(Sessions)
