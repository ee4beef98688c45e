"""Gives a confirm script an unpatched Mem0, with a local stand-in for OpenAI's two models."""

import json
import logging
import os
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from confirming import chroma_server

# Mem0 reads these on import.
os.environ["MEM0_TELEMETRY"] = "false"
os.environ["MEM0_DIR"] = os.path.join(sys.prefix, "mem0")

from mem0 import Memory

# It warns of the optional packages that are left out on purpose.
logging.getLogger("mem0").setLevel(logging.ERROR)

_FACT = {"role": "assistant", "content": json.dumps({"memory": [{"text": "Likes tea"}]})}
_ANSWER = {"data": [{"index": 0, "embedding": [1.0, 0.0]}], "choices": [{"message": _FACT}]}


class _Models(BaseHTTPRequestHandler):
    """Gives every text the same vector, and extracts the same fact from every message."""

    def do_POST(self) -> None:
        self.rfile.read(int(self.headers["Content-Length"]))
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(_ANSWER).encode())

    def log_message(self, format: str, *args: Any) -> None:
        pass


@contextmanager
def on_qdrant() -> Iterator[Memory]:
    with (
        tempfile.TemporaryDirectory() as folder,
        _memory("qdrant", {"path": folder, "embedding_model_dims": 2}) as memory,
    ):
        yield memory


@contextmanager
def on_chroma() -> Iterator[Memory]:
    with chroma_server() as port, _memory("chroma", {"host": "127.0.0.1", "port": port}) as memory:
        yield memory


def add(memory: Memory, text: str, user: str = "alice", **metadata: object) -> str:
    return str(memory.add(text, user_id=user, metadata=metadata, infer=False)["results"][0]["id"])


def texts(answer: dict[str, Any]) -> list[str]:
    return [item["memory"] for item in answer["results"]]


@contextmanager
def _memory(provider: str, config: dict[str, Any]) -> Iterator[Memory]:
    with ThreadingHTTPServer(("127.0.0.1", 0), _Models) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/v1"
        openai = {"provider": "openai", "config": {"api_key": "unused", "openai_base_url": url}}
        memory = Memory.from_config(
            {
                "vector_store": {"provider": provider, "config": config},
                "embedder": openai,
                "llm": openai,
                "history_db_path": ":memory:",
            }
        )
        try:
            yield memory
        finally:
            memory.vector_store.client.close()
            server.shutdown()
