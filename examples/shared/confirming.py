"""What the confirm scripts share: real servers on loopback, and a verdict."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

START_SECONDS = 60


def shows(expected: object, seen: object, fault: bool) -> None:
    """Prints both sides, and ends the script with status 1 unless the fault showed."""
    print(f"expected: {expected}\nsaw:      {seen}")
    if not fault:
        sys.exit("The fault did not show.")


@contextmanager
def redis_server() -> Iterator[str]:
    """Runs an empty Redis, and gives its URL."""
    program = _redis_program()
    options = ["--bind", "127.0.0.1", "--save", ""]
    with _server(lambda port: [*program, "--port", str(port), *options]) as port:
        yield f"redis://127.0.0.1:{port}"


@contextmanager
def chroma_server() -> Iterator[int]:
    """Runs an empty Chroma from this environment's chromadb, and gives its port."""
    program = [str(Path(sys.executable).with_name("chroma")), "run"]
    options = ["--host", "127.0.0.1", "--path", "data"]
    with _server(lambda port: [*program, "--port", str(port), *options]) as port:
        yield port


def _redis_program() -> list[str]:
    if found := shutil.which("redis-server"):
        return [found]
    caches = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    cache = Path(os.environ.get("RECALLCHECK_CACHE") or caches / "recallcheck")
    for marker in sorted(cache.glob("redis-*/installed")):
        # After the folder's name, the marker holds the command, a word to a line.
        return marker.read_text().splitlines()[1:]
    sys.exit("Found no redis-server. Install one, or let `./run --runtime process` do so.")


@contextmanager
def _server(command: Callable[[int], list[str]]) -> Iterator[int]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "log")
        with log.open("wb") as output:
            process = subprocess.Popen(command(port), cwd=folder, stdout=output, stderr=output)
        try:
            deadline = time.monotonic() + START_SECONDS
            while not _listens(port):
                if process.poll() is not None or time.monotonic() > deadline:
                    sys.exit(f"The server did not start:\n{log.read_text()}")
                time.sleep(0.05)
            yield port
        finally:
            process.kill()
            process.wait()


def _listens(port: int) -> bool:
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0
