"""What the confirm scripts share: real servers on loopback, and a verdict."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

START_SECONDS = 60
_AS_NOBODY = (
    "setpriv --reuid=65534 --regid=65534 --clear-groups --securebits +no_setuid_fixup "
    "--inh-caps +dac_override --ambient-caps +dac_override"
)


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


@contextmanager
def postgres_server() -> Iterator[str]:
    """Runs an empty PostgreSQL with pgvector, and gives its URL."""
    (postgres,) = _installed("postgres")
    # It refuses to run as root, and must still reach a cache in root's home.
    user = "" if os.getuid() else _AS_NOBODY
    script = (
        f'{user} "${{0%/*}}/initdb" -D data -U postgres -A trust -E UTF8 --locale C --no-sync && '
        f'exec {user} "$0" -D data -h 127.0.0.1 -k "" -p "$1" -c fsync=off'
    )
    with _server(lambda port: ["sh", "-c", script, postgres, str(port)]) as port:
        ready = [str(Path(postgres).with_name("pg_isready")), "-qh", "127.0.0.1", "-p", str(port)]
        for _ in range(START_SECONDS * 20):
            if subprocess.run(ready, check=False).returncode == 0:
                break
            time.sleep(0.05)
        yield f"postgresql://postgres@127.0.0.1:{port}/postgres"


def _redis_program() -> list[str]:
    found = shutil.which("redis-server")
    return [found] if found else _installed("redis")


def _installed(server: str) -> list[str]:
    caches = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    cache = Path(os.environ.get("RECALLCHECK_CACHE") or caches / "recallcheck")
    for marker in sorted(cache.glob(f"{server}-*/installed")):
        # After the folder's name, the marker holds the command, a word to a line.
        return marker.read_text().splitlines()[1:]
    sys.exit(f"Found no {server}. Let `./run` install it, with `--runtime process` if need be.")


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
            process.send_signal(signal.SIGINT)
            process.wait()


def _listens(port: int) -> bool:
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


if __name__ == "__main__":
    # For scripts in Java: runs a command, with the JDBC address of a server in POSTGRES_URL.
    with postgres_server() as url:
        jdbc = "jdbc:" + url.replace("postgres@", "") + "?user=postgres"
        done = subprocess.run(sys.argv[1:], env=os.environ | {"POSTGRES_URL": jdbc}, check=False)
    sys.exit(done.returncode)
