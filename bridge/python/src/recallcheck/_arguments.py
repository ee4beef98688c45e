"""Shows up a layer that keeps its caller's objects."""

from typing import Any

_CHANGED = "(changed by the caller after the call)"


def change_arguments(call: dict[str, Any]) -> None:
    """Changes the lists and dicts of a call that has returned, as its caller may.

    A layer that has kept one of them, in the place of a copy, shows that in its next read.
    """
    items = [*call.get("messages", ()), *call.get("records", ())]
    for item in items:
        item["content" if "content" in item else "text"] = _CHANGED
    for holder in [call, *items]:
        for key in ("metadata", "toolCalls"):
            _change(holder.get(key))


def _change(value: object) -> None:
    if isinstance(value, dict):
        for part in value.values():
            _change(part)
        value["note"] = _CHANGED
    elif isinstance(value, list):
        for part in value:
            _change(part)
        value.extend(value[:1])
