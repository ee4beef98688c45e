"""Runs a check, or replays a report, from a test."""

import json
import os
import shlex
import sys
from collections.abc import Iterable, Mapping
from datetime import timedelta
from typing import Any, Literal

from recallcheck import _jar
from recallcheck._channel import is_taken
from recallcheck._jar import SetupError
from recallcheck._locate import name_of, path_for
from recallcheck._server import Factory

Program = str | os.PathLike[str]


def check(
    adapter: Factory,
    *,
    server: str | Iterable[str] = "redis",
    contract: str | os.PathLike[str] | None = None,
    seed: int | None = None,
    search: Literal["sweep", "random", "both"] = "both",
    time: str | float | timedelta | None = None,
    scenarios: int | None = None,
    first: bool = False,
    faults: str | Iterable[str] | None = None,
    shared: bool = False,
    upgrading_from: Factory | None = None,
    url: str | Mapping[str, str] | None = None,
    runtime: Literal["auto", "process", "docker"] | None = None,
    image: str | Mapping[str, str] | None = None,
    program: Program | Mapping[str, Program] | None = None,
    persistence: bool = True,
    reports: str | os.PathLike[str] | None = None,
    html: str | os.PathLike[str] | None = None,
    name: str | None = None,
) -> dict[str, Any]:
    """Checks a layer, and returns the summary that `recallcheck check --json` prints.

    `adapter` is what `serve` takes, defined at the top level of a file. Raises AssertionError on a
    finding or an inconclusive search, and SetupError if the check cannot run. With several
    servers, `url`, `image` and `program` are dicts by the server's name.
    """
    __tracebackhide__ = True
    _require_test("check")
    test = os.environ.get("PYTEST_CURRENT_TEST", "").rpartition(" ")[0]
    servers = server if isinstance(server, str) else ",".join(server)
    options: dict[str, object] = {
        "exec": _child(adapter, shared),
        "upgrading-from": _child(upgrading_from, shared) if upgrading_from else None,
        "name": name or test or name_of(adapter),
        "server": servers,
        "model": contract,
        "seed": seed,
        "search": search,
        "time": _duration(time),
        "scenarios": scenarios,
        "faults": faults if isinstance(faults, str | None) else ",".join(faults) or "none",
        "url": url,
        "runtime": runtime,
        "image": image,
        "program": program,
        "out": reports,
        "html": html,
        "json": True,
        "first": first,
        "no-persistence": not persistence,
    }
    properties = _regression_test(
        adapter,
        upgrading_from,
        contract=contract and os.path.relpath(contract),
        shared=shared,
        url=_of_service(url, servers),
    )
    if test:
        properties["replay"] = f"pytest {shlex.quote(test)}  # runs {{}} first"
    printed = _command(["check"], options, [adapter, upgrading_from], properties)
    summary: dict[str, Any] = json.loads(printed.split("\n")[0])
    if summary["verdict"] != "pass":
        raise AssertionError(summary["text"])
    print(summary["text"])
    return summary


def replay(
    report: str | os.PathLike[str],
    adapter: Factory | str,
    *,
    contract: str | os.PathLike[str] | None = None,
    shared: bool = False,
    upgrading_from: Factory | str | None = None,
    url: str | Mapping[str, str] | None = None,
    runtime: Literal["auto", "process", "docker"] | None = None,
    image: str | Mapping[str, str] | None = None,
    program: Program | Mapping[str, Program] | None = None,
) -> None:
    """Replays one shrink report, and raises AssertionError while its bug is there.

    `adapter` is what `check` takes, or a command that starts the layer.
    """
    __tracebackhide__ = True
    _require_test("replay")
    options = {
        "exec": _child(adapter, shared),
        "upgrading-from": _child(upgrading_from, shared) if upgrading_from else None,
        "model": contract,
        "url": url,
        "runtime": runtime,
        "image": image,
        "program": program,
    }
    printed = _command(["replay", os.path.abspath(report)], options, [adapter, upgrading_from], {})
    if not printed.startswith("pass:"):
        raise AssertionError(printed)


def _require_test(call: str) -> None:
    if is_taken():
        raise SetupError(f"importing the adapter's file runs {call}; move that call into a test")


def _of_service(url: str | Mapping[str, str] | None, servers: str) -> object:
    """The URL that a replay needs again, since the service is a part of the layer."""
    if isinstance(url, Mapping):
        return {name: each for name, each in url.items() if name == "http"}
    return url if servers == "http" else None


def _regression_test(adapter: Factory, old: Factory | None, **others: object) -> dict[str, str]:
    """The properties from which RecallCheck writes a test that calls `replay`."""
    imports, arguments = [], []
    for prefix, factory in [("", adapter), ("upgrading_from=", old)]:
        if factory:
            module, _, name = name_of(factory).rpartition(":")
            first, dot, rest = name.partition(".")
            # An adapter that no import leads to is in the test's own file.
            if not module.endswith(".py") and all(map(str.isidentifier, module.split("."))):
                imports.append(f"from {module} import {first}{' as Old' if prefix else ''}")
                first = "Old" if prefix else first
            arguments.append(prefix + first + dot + rest)
    arguments += [f"{key}={value!a}" for key, value in others.items() if value]
    return {"pytest.import": "; ".join(imports), "pytest.arguments": ", ".join(arguments)}


def _command(
    words: list[str],
    options: Mapping[str, object],
    adapters: list[Factory | str | None],
    properties: dict[str, str],
) -> str:
    __tracebackhide__ = True
    flags = [word for flag, value in options.items() for word in _flags(flag, value)]
    variables = path_for(*(each for each in adapters if callable(each)))
    return _jar.run([*words, *flags], properties, variables)


def _flags(flag: str, value: object) -> list[str]:
    if value is None or value is False:
        return []
    if isinstance(value, Mapping):
        return [f"--{flag}={server}={each}" for server, each in value.items()]
    return [f"--{flag}" if value is True else f"--{flag}={value}"]


def _child(factory: Factory | str, shared: bool) -> str:
    if isinstance(factory, str):
        return factory
    words = [sys.executable, "-m", "recallcheck.child", name_of(factory)]
    return shlex.join([*words, "--shared"] if shared else words)


def _duration(time: str | float | timedelta | None) -> str | None:
    if isinstance(time, str | None):
        return time
    seconds = time.total_seconds() if isinstance(time, timedelta) else time
    return f"{round(seconds * 1000)}ms"
