"""A ready-made adapter for the sessions of the OpenAI Agents SDK."""

from typing import Any

from recallcheck._ready import ReadyMade, importing
from recallcheck._values import Message

with importing("openai-agents", "0.30.0"):
    from agents.memory import Session

__all__ = ["Sessions"]


class Sessions(ReadyMade):
    """Checks a `Session`. `open` gives a function from a session's id to that session."""

    # The SDK's items have no field for metadata.
    features = ["roles"]
    _takes = "a function from an id to a Session"

    def _fits(self, opened: object) -> bool:
        # A context manager can be called too, as a decorator.
        return callable(opened) and not {"__enter__", "__aenter__"} & set(dir(opened))

    def _adopt(self, opened: Any, awaited: bool) -> bool:
        self._make = opened
        self._sessions: dict[str, Session] = {}
        return True

    async def append(self, user: str, session: str, messages: list[Message]) -> None:
        items: list[Any] = [{"role": each["role"], "content": each["content"]} for each in messages]
        await self._session(user, session).add_items(items)

    async def history(self, user: str, session: str, last: int | None = None) -> list[Any]:
        return list(await self._session(user, session).get_items(limit=last))

    async def pop(self, user: str, session: str) -> Any:
        return await self._session(user, session).pop_item()

    async def clear(self, user: str, session: str) -> None:
        await self._session(user, session).clear_session()

    def _session(self, user: str, session: str) -> Session:
        # The SDK takes one id. With the length in front, no two pairs give the same one.
        id = f"{self.context.namespace}:{len(user)}:{user}:{session}"
        if id not in self._sessions:
            self._sessions[id] = self._make(id)
            self._closing(self._sessions[id])
        return self._sessions[id]
