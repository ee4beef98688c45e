"""Runs a check from a test."""

import json
import os
import shlex
import subprocess
import sys
from collections.abc import Iterable
from datetime import timedelta
from typing import Any, Literal

from recallcheck import _jar
from recallcheck._channel import is_taken
from recallcheck._jar import SetupError
from recallcheck._locate import name_of, path_for
from recallcheck._server import Factory

_STOP_SECONDS = 20


def check(
    adapter: Factory,
    *,
    server: Literal["redis", "chroma", "http", "none"] = "redis",
    contract: str | os.PathLike[str] | None = None,
    seed: int | None = None,
    time: str | float | timedelta | None = None,
    scenarios: int | None = None,
    first: bool = False,
    faults: str | Iterable[str] | None = None,
    shared: bool = False,
    upgrading_from: Factory | None = None,
    url: str | None = None,
    runtime: Literal["auto", "process", "docker"] | None = None,
    image: str | None = None,
    persistence: bool = True,
    reports: str | os.PathLike[str] | None = None,
    name: str | None = None,
) -> dict[str, Any]:
    """Checks a layer, and returns the summary that `recallcheck check --json` prints.

    `adapter` is what `serve` takes, defined at the top level of a file. Raises AssertionError on a
    finding or an inconclusive search, and SetupError if the check cannot run.
    """
    __tracebackhide__ = True
    if is_taken():
        raise SetupError("importing the adapter's file runs check; move that call into a test")
    test = os.environ.get("PYTEST_CURRENT_TEST", "").rpartition(" ")[0]
    options = {
        "exec": _child(adapter, shared),
        "upgrading-from": _child(upgrading_from, shared) if upgrading_from else None,
        "name": name or test or name_of(adapter),
        "server": server,
        "model": contract,
        "seed": seed,
        "time": _duration(time),
        "scenarios": scenarios,
        "faults": faults if isinstance(faults, str | None) else ",".join(faults) or "none",
        "url": url,
        "runtime": runtime,
        "image": image,
        "out": reports,
    }
    switches = {"json": True, "first": first, "no-persistence": not persistence}
    hint = [f"-Drecallcheck.replay=pytest {shlex.quote(test)}  # runs {{}} first"] if test else []
    summary = _run(
        [
            *_jar.command(*hint),
            "check",
            *(f"--{flag}={value}" for flag, value in options.items() if value is not None),
            *(f"--{flag}" for flag, on in switches.items() if on),
        ],
        _jar.environment() | path_for(adapter, upgrading_from or adapter),
    )
    if summary["verdict"] != "pass":
        raise AssertionError(summary["text"])
    print(summary["text"])
    return summary


def _child(factory: Factory, shared: bool) -> str:
    words = [sys.executable, "-m", "recallcheck.child", name_of(factory)]
    return shlex.join([*words, "--shared"] if shared else words)


def _duration(time: str | float | timedelta | None) -> str | None:
    if isinstance(time, str | None):
        return time
    seconds = time.total_seconds() if isinstance(time, timedelta) else time
    return f"{round(seconds * 1000)}ms"


def _run(command: list[str], environment: dict[str, str]) -> dict[str, Any]:
    __tracebackhide__ = True
    with subprocess.Popen(
        command,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        errors="replace",
    ) as java:
        try:
            out, log = java.communicate()
        except BaseException:
            _stop(java)
            raise
    # A JVM that cannot start exits 1 too, and must not be taken for a finding.
    results = [line for line in out.split("\n") if line.startswith("{")]
    if java.returncode not in (0, 1, 3) or not results:
        said = (log + out).strip().removeprefix("recallcheck: ")
        raise SetupError(said or f"Java ended with exit code {java.returncode}")
    print(log, end="", file=sys.stderr)
    summary: dict[str, Any] = json.loads(results[-1])
    return summary


def _stop(java: subprocess.Popen[str]) -> None:
    """Asks first, so that RecallCheck can empty a database that it was given."""
    java.terminate()
    try:
        java.communicate(timeout=_STOP_SECONDS)
    finally:
        java.kill()
