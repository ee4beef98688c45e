"""Maps the protocol's operations to the methods of a user's adapter."""

import functools
import inspect
from collections.abc import Callable
from typing import Any, NamedTuple


class Operation(NamedTuple):
    method: str
    arguments: tuple[str, ...]
    has_result: bool


_CONVERSATION = {
    "append": Operation("append", ("user", "session", "messages"), False),
    "history": Operation("history", ("user", "session"), True),
    "clear": Operation("clear", ("user", "session"), False),
    "replace": Operation("replace", ("user", "session", "messages"), False),
    "replaceIf": Operation("replace_if", ("user", "session", "expected", "messages"), True),
    "pop": Operation("pop", ("user", "session"), True),
    "listSessions": Operation("list_sessions", ("user",), True),
    "clearAll": Operation("clear_all", ("user",), False),
}
_LONG_TERM = {
    "put": Operation("put", ("user", "id", "text", "metadata"), True),
    "search": Operation("search", ("user", "query", "k"), True),
    "get": Operation("get", ("user", "id"), True),
    "list": Operation("list", ("user",), True),
    "update": Operation("update", ("user", "id", "text", "metadata"), False),
    "delete": Operation("delete", ("user", "id"), False),
    "deleteAll": Operation("delete_all", ("user",), False),
    "putAll": Operation("put_all", ("user", "records"), True),
    "share": Operation("share", ("user", "id", "text", "metadata", "readers"), True),
}
_CHECKPOINTS = {
    "putCheckpoint": Operation(
        "put_checkpoint",
        ("user", "session", "id", "parent", "channel", "text", "drops", "metadata"),
        False,
    ),
    "listCheckpoints": Operation("list_checkpoints", ("user", "session"), True),
    "getCheckpoint": Operation("get_checkpoint", ("user", "session", "id"), True),
    "getLatest": Operation("get_latest", ("user", "session"), True),
    "findCheckpoints": Operation(
        "find_checkpoints", ("user", "session", "filter", "before", "limit"), True
    ),
    "listThread": Operation("list_thread", ("user",), True),
    "putWrites": Operation(
        "put_writes", ("user", "session", "id", "task", "path", "writes"), False
    ),
    "deleteThread": Operation("delete_thread", ("user",), False),
    "prune": Operation("prune", ("user",), False),
}
OPERATIONS = _CONVERSATION | _LONG_TERM | _CHECKPOINTS

# The protocol's default, which has to be spelled out in order to add `last` to it.
_CONVERSATION_FEATURES = [
    "roles",
    "string-metadata",
    "integer-metadata",
    "fraction-metadata",
    "boolean-metadata",
    "list-metadata",
    "nested-metadata",
]


def is_async(adapter: object) -> bool:
    """Whether an adapter, or its class, has an `async` operation."""
    methods = (getattr(adapter, operation.method, None) for operation in OPERATIONS.values())
    return any(inspect.iscoroutinefunction(method) for method in methods)


class Adapter:
    """One instance of a user's adapter, with what it offers."""

    def __init__(self, instance: Any) -> None:
        self.instance = instance
        if self._has("append") and self._has("history"):
            self._operations = _CONVERSATION
        elif self._has("put") and self._has("search"):
            self._operations = _LONG_TERM
        elif self._has("put_checkpoint") and self._has("list_checkpoints"):
            self._operations = _CHECKPOINTS
        else:
            raise TypeError(
                "an adapter needs the methods append and history, or put and search, "
                "or put_checkpoint and list_checkpoints, "
                f"but the factory returned a {type(instance).__name__} without them"
            )
        self.ops = [op for op, known in self._operations.items() if self._has(known.method)]
        self.features = self._features()
        self.rejections = self._rejections()

    def bind(self, call: dict[str, Any]) -> Callable[[], object]:
        operation = self._operations[call["op"]]
        arguments = [call.get(name) for name in operation.arguments]
        method = getattr(self.instance, operation.method)
        return functools.partial(method, *arguments, **self._keywords(call))

    def close(self) -> object:
        return self.instance.close() if self._has("close") else None

    def _has(self, method: str) -> bool:
        return callable(getattr(self.instance, method, None))

    def _features(self) -> list[str] | None:
        declared = getattr(self.instance, "features", None)
        if callable(declared):
            declared = declared()
        if isinstance(declared, str):
            raise TypeError(f"features must be a list of names, not the string {declared!r}")
        features = None if declared is None else list(declared)
        if "history" in self.ops and "last" in inspect.signature(self.instance.history).parameters:
            return sorted({*(_CONVERSATION_FEATURES if features is None else features), "last"})
        return features

    def _rejections(self) -> tuple[type[BaseException], ...]:
        declared = getattr(self.instance, "rejections", ())
        named = tuple(declared) if isinstance(declared, list | tuple | set) else (declared,)
        if not all(isinstance(each, type) and issubclass(each, Exception) for each in named):
            raise TypeError(f"rejections must be classes of exceptions, not {declared!r}")
        return named

    def _keywords(self, call: dict[str, Any]) -> dict[str, Any]:
        by_feature = {}
        if call["op"] == "history":
            by_feature["last"] = {"last": call.get("last")}
        if call["op"] in _LONG_TERM:
            by_feature["sessions"] = {"session": call.get("session")}
            by_feature["agents"] = {"agent": call.get("agent")}
        if call["op"] == "search":
            by_feature["filters"] = {"filter": call.get("filter") or []}
            by_feature["min-score"] = {"min_score": call.get("minScore")}
        keywords: dict[str, Any] = {}
        for feature in self.features or []:
            keywords |= by_feature.get(feature, {})
        return keywords
