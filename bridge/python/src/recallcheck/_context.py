"""What an adapter is given when it is made."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from recallcheck._models import Chat, Embedder


@dataclass(frozen=True)
class Address:
    """Where a layer connects to one server."""

    host: str
    port: int
    url: str


@dataclass(frozen=True)
class Context:
    """Where a layer connects to, and what else a scenario gives it."""

    host: str
    port: int
    url: str
    """Empty if there is no server."""
    namespace: str
    dir: str
    embedder: Embedder
    now: Callable[[], float]
    """The scenario's clock, in seconds: a stand-in for `time.time`."""
    servers: Mapping[str, Address] = field(default_factory=dict, hash=False)
    """Each server by its name. The context's own host, port and url are those of the first."""
    chat: Chat = field(kw_only=True)


class Clock:
    """Set by each call, and running in between, so that a layer can wait for a deadline."""

    def __init__(self) -> None:
        self._offset = time.time() - time.monotonic()

    def set(self, millis: float, *, anew: bool) -> None:
        offset = millis / 1000 - time.monotonic()
        # A call that has waited for its turn tells a time that is past.
        self._offset = offset if anew else max(offset, self._offset)

    def now(self) -> float:
        return time.monotonic() + self._offset


def context_of(call: dict[str, Any], clock: Clock) -> Context:
    embedder = call["embedder"]
    return Context(
        host=call["host"],
        port=call["port"],
        url=call.get("url", ""),
        namespace=call["namespace"],
        dir=call["dir"],
        embedder=Embedder(embedder["url"], embedder["model"], embedder["dimensions"]),
        now=clock.now,
        chat=Chat(call["chat"]["url"], call["chat"]["model"]),
        servers={
            name: Address(server["host"], server["port"], server["url"])
            for name, server in call.get("servers", {}).items()
        },
    )
