"""What an adapter is given when it is made."""

import functools
import json
import os
import threading
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

_PAUSE_SECONDS = 0.0001
# The endpoint keeps the connection of this agent open.
_HEADERS = {"Content-Type": "application/json", "User-Agent": "recallcheck"}
_connections = threading.local()


@dataclass(frozen=True)
class Embedder:
    """An OpenAI-compatible embeddings endpoint, which takes any API key."""

    url: str
    model: str
    dimensions: int

    def embed(self, text: str) -> list[float]:
        """The endpoint's vector for a text."""
        # Other threads run during a request, and so they must when the vector is known.
        time.sleep(_PAUSE_SECONDS)
        return list(_vector(self.url, json.dumps({"model": self.model, "input": text})))


@functools.lru_cache(maxsize=4096)
def _vector(url: str, body: str) -> tuple[float, ...]:
    try:
        return _ask(url, body)
    except ConnectionError:
        # The endpoint may have closed an idle connection.
        return _ask(url, body)


def _ask(url: str, body: str) -> tuple[float, ...]:
    # Imported late: it is slow to load, and most adapters never embed.
    from http.client import HTTPConnection

    parts = urlsplit(url)
    # A forked process must not share its parent's connection.
    key = f"{os.getpid()} {url}"
    connection = vars(_connections).pop(key, None) or HTTPConnection(parts.netloc)
    connection.request("POST", f"{parts.path}/embeddings", body.encode(), _HEADERS)
    response = connection.getresponse()
    answer = json.load(response)
    vars(_connections)[key] = connection
    if response.status != 200:
        raise OSError(f"the embedder answered {response.status}: {answer}")
    return tuple(answer["data"][0]["embedding"])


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
        servers={
            name: Address(server["host"], server["port"], server["url"])
            for name, server in call.get("servers", {}).items()
        },
    )
