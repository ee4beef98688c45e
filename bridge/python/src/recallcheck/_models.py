"""The embedder and the chat model that RecallCheck serves."""

import base64
import json
import os
import threading
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import urlsplit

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
        """The endpoint's vector for a text. Raises `OSError` if a fault hits the request."""
        answer = _post("embedder", f"{self.url}/embeddings", {"model": self.model, "input": text})
        return list(answer["data"][0]["embedding"])


@dataclass(frozen=True)
class Chat:
    """An OpenAI-compatible chat model, whose reply names each token of its prompt."""

    url: str
    model: str

    def reply(self, prompt: str) -> str:
        """The model's reply. Raises `OSError` if a fault hits the request."""
        request = {"model": self.model, "messages": [{"role": "user", "content": prompt}]}
        answer = _post("chat model", f"{self.url}/chat/completions", request)
        return str(answer["choices"][0]["message"]["content"])

    def replying(self, whole: str, item: str) -> "Chat":
        """The same model with replies in the shape that a framework expects.

        In `whole`, `%s` stands for the items with commas between them, and in `item` for a token.
        """
        return self._with("whole", whole)._with("item", item)

    def reading_from(self, marker: str) -> "Chat":
        """The same model, which reads a prompt only from where this text last stands in it."""
        return self._with("from", marker)

    def _with(self, name: str, text: str) -> "Chat":
        encoded = base64.urlsafe_b64encode(text.encode()).decode().rstrip("=")
        return replace(self, url=f"{self.url.removesuffix('/v1')}/{name}.{encoded}/v1")


def _post(name: str, url: str, request: dict[str, Any]) -> Any:
    try:
        return _ask(name, url, request)
    except ConnectionError:
        # The endpoint may have closed an idle connection.
        return _ask(name, url, request)


def _ask(name: str, url: str, request: dict[str, Any]) -> Any:
    # Imported late: it is slow to load, and most adapters ask no model.
    from http.client import HTTPConnection

    parts = urlsplit(url)
    # A forked process must not share its parent's connection.
    key = f"{os.getpid()} {parts.netloc}"
    connection = vars(_connections).pop(key, None) or HTTPConnection(parts.netloc)
    connection.request("POST", parts.path, json.dumps(request).encode(), _HEADERS)
    response = connection.getresponse()
    answer = json.load(response)
    vars(_connections)[key] = connection
    if response.status != 200:
        raise OSError(f"the {name} answered {response.status}: {answer}")
    return answer
