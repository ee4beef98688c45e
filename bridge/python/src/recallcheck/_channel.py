"""The protocol's two pipes, moved out of the layer's reach."""

import functools
import json
import os
import select
import sys
import threading
from typing import Any

_ENCODER = json.JSONEncoder(allow_nan=False, separators=(",", ":"))
_PIPE_BYTES = 1 << 16


class Channel:
    """Takes over the descriptors themselves, so C code and subprocesses are diverted too."""

    def __init__(self) -> None:
        self.input = os.dup(0)
        self._unread = bytearray()
        self._answers = os.fdopen(os.dup(1), "wb")
        self._lock = threading.Lock()
        with open(os.devnull, "rb") as nothing:
            os.dup2(nothing.fileno(), 0)
        os.dup2(2, 1)
        # Only now: what was printed earlier is still in the buffer, and so reaches the log.
        sys.stdout.flush()
        sys.stdout = sys.stderr

    def receive(self) -> list[dict[str, Any]] | None:
        """Reads once, and gives the calls that are whole by then. None is the end of the input."""
        arrived = os.read(self.input, _PIPE_BYTES)
        if not arrived:
            return None
        self._unread += arrived
        if b"\n" not in arrived:
            return []
        *lines, self._unread = self._unread.split(b"\n")
        return [json.loads(line) for line in lines if line.strip()]

    def has_input(self, within_seconds: float) -> bool:
        return bool(select.select([self.input], [], [], within_seconds)[0])

    def is_closed(self) -> bool:
        """Whether no more calls will be sent. It reads none."""
        poll = select.poll()
        poll.register(self.input, select.POLLIN)
        return any(events & select.POLLHUP for _, events in poll.poll(0))

    def send(self, answer: dict[str, Any]) -> None:
        line = _ENCODER.encode(answer).encode() + b"\n"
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
