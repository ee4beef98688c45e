"""What an adapter is given when it is made."""

import json
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Embedder:
    """An OpenAI-compatible embeddings endpoint, which takes any API key."""

    url: str
    model: str
    dimensions: int

    def embed(self, text: str) -> list[float]:
        """Asks the endpoint for the vector of a text."""
        # Imported late: it is slow to load, and most adapters never embed.
        from urllib import request

        body = json.dumps({"model": self.model, "input": text}).encode()
        post = request.Request(f"{self.url}/embeddings", body, {"Content-Type": "application/json"})
        # A proxy from the environment could not reach this machine's loopback.
        with request.build_opener(request.ProxyHandler({})).open(post) as response:
            vector: list[float] = json.load(response)["data"][0]["embedding"]
        return vector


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


class Clock:
    """Set by each call, and running in between, so that a layer can wait for a deadline."""

    def __init__(self) -> None:
        self._offset = time.time() - time.monotonic()

    def set(self, millis: float) -> None:
        self._offset = millis / 1000 - time.monotonic()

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
    )
