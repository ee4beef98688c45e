"""The protocol's two pipes, moved out of the layer's reach."""

import functools
import json
import os
import sys
import threading
from collections.abc import Iterator
from typing import Any


class Channel:
    """Takes over the descriptors themselves, so C code and subprocesses are diverted too."""

    def __init__(self) -> None:
        self._calls = os.fdopen(os.dup(0), "rb")
        self._answers = os.fdopen(os.dup(1), "wb")
        self._lock = threading.Lock()
        with open(os.devnull, "rb") as nothing:
            os.dup2(nothing.fileno(), 0)
        os.dup2(2, 1)
        # Only now: what was printed earlier is still in the buffer, and so reaches the log.
        sys.stdout.flush()
        sys.stdout = sys.stderr

    def calls(self) -> Iterator[dict[str, Any]]:
        return (json.loads(line) for line in self._calls if line.strip())

    def send(self, answer: dict[str, Any]) -> None:
        line = json.dumps(answer, allow_nan=False, separators=(",", ":")).encode() + b"\n"
        with self._lock:
            self._answers.write(line)
            self._answers.flush()


@functools.cache
def take_channel() -> Channel:
    return Channel()


def is_taken() -> bool:
    return take_channel.cache_info().currsize > 0


# Later imports may print. The mark is removed, because the layer's subprocesses are not children.
if os.environ.pop("RECALLCHECK_CHILD", None):
    take_channel()
