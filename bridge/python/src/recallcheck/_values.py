"""What adapters take and return. All are plain dicts, spelled as in reports."""

from typing import Any, Literal, TypedDict

Metadata = dict[str, Any]


class Rejected(ValueError):
    """Refuses unusual input, and promises that nothing changed."""


class Conflict(Exception):
    """Refuses a write because of another client's write, and promises that nothing changed."""


class ToolCall(TypedDict):
    """An assistant's request to run a tool. The arguments are text."""

    id: str
    name: str
    arguments: str


class _ToolFields(TypedDict, total=False):
    toolCalls: list[ToolCall]
    toolCallId: str


class Message(_ToolFields):
    """One turn of a conversation."""

    role: str
    content: str
    metadata: Metadata


class _Scored(TypedDict, total=False):
    score: float


class Record(_Scored):
    """One long-term memory. A search result may add its score, which is then checked."""

    id: str
    text: str
    metadata: Metadata


class Condition(TypedDict):
    """One part of a search filter."""

    key: str
    comparison: Literal["eq", "ne", "lt", "lte", "gt", "gte"]
    value: Any
