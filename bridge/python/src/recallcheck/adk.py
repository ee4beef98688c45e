"""A ready-made adapter for the session services of Google's Agent Development Kit."""

import copy
from typing import Any

from recallcheck._ready import ReadyMade, importing
from recallcheck._values import Message, Rejected

with importing("google-adk", "2.17.1"):
    from google.adk.errors import StaleSessionError
    from google.adk.errors.already_exists_error import AlreadyExistsError
    from google.adk.errors.session_not_found_error import SessionNotFoundError
    from google.adk.events import Event
    from google.adk.sessions import BaseSessionService, InMemorySessionService
    from google.adk.sessions.base_session_service import GetSessionConfig
    from google.genai.types import Content, Part

__all__ = ["Sessions"]

# More than a scenario has writers.
_MOST_TRIES = 100


class Sessions(ReadyMade):
    """Checks the session service that `open` gives. Each message is one event."""

    _takes = "a session service"

    def _fits(self, opened: object) -> bool:
        return isinstance(opened, BaseSessionService)

    def _adopt(self, opened: Any, awaited: bool) -> bool:
        self._service: BaseSessionService = opened
        on_heap = isinstance(opened, InMemorySessionService)
        self._promise("atomic: []", "durability: none" if on_heap else "")
        self._closing(opened)
        return True

    async def append(self, user: str, session: str, messages: list[Message]) -> None:
        """As an application must, it loads the session anew when another writer has come first."""
        ids = self._ids(user, session)
        left = list(messages)
        for _ in range(_MOST_TRIES):
            try:
                none = GetSessionConfig(num_recent_events=0)
                held = await self._service.get_session(**ids, config=none)
                held = held or await self._service.create_session(**ids)
                while left:
                    await self._service.append_event(held, _event(left[0]))
                    del left[0]
                return
            except (AlreadyExistsError, SessionNotFoundError, StaleSessionError) as error:
                refusal = error
        raise RuntimeError(f"refused {_MOST_TRIES} times in a row: {refusal!r}")

    async def history(self, user: str, session: str, last: int | None = None) -> list[Message]:
        config = GetSessionConfig(num_recent_events=last)
        held = await self._service.get_session(**self._ids(user, session), config=config)
        return [_message(event) for event in held.events] if held else []

    async def clear(self, user: str, session: str) -> None:
        await self._service.delete_session(**self._ids(user, session))

    async def list_sessions(self, user: str) -> list[str]:
        listed = await self._service.list_sessions(app_name=self.context.namespace, user_id=user)
        return [each.id for each in listed.sessions]

    def _ids(self, user: str, session: str) -> dict[str, Any]:
        if not session:
            raise Rejected("an empty id asks the service to choose one")
        return {"app_name": self.context.namespace, "user_id": user, "session_id": session}


def _event(message: Message) -> Event:
    role = "user" if message["role"] == "user" else "model"
    content = Content(role=role, parts=[Part(text=message["content"])])
    metadata = copy.deepcopy(message["metadata"]) or None
    return Event(author=message["role"], content=content, custom_metadata=metadata)


def _message(event: Event) -> Message:
    parts = (event.content and event.content.parts) or []
    return {
        "role": event.author,
        "content": "".join(part.text or "" for part in parts),
        "metadata": event.custom_metadata or {},
    }
