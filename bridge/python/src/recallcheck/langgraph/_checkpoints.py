"""The adapter for a saver."""

import copy
import json
from typing import Any

from langgraph.checkpoint.base import BaseCheckpointSaver, CheckpointTuple, empty_checkpoint
from langgraph.checkpoint.memory import InMemorySaver
from recallcheck._values import Metadata
from recallcheck.langgraph._ids import from_uuid, to_uuid
from recallcheck.langgraph._plain_or_async import PlainOrAsync

Json = dict[str, Any]

# What a graph adds to the metadata. Savers drop "writes", which earlier versions added.
_OF_A_GRAPH = {"source": "loop", "step": 0, "parents": {}}
_RESERVED = [*_OF_A_GRAPH, "writes"]

# The version of the format that a graph writes.
_FORMAT = 4

# Savers keep a plain value with its checkpoint, and others apart. This channel has the first kind.
_PLAIN = "b"

# The saver on PostgreSQL tells its caller to repeat a prune that fails with one of these.
_LOST_A_RACE = ("40001", "40P01")
_MOST_TRIES = 20


class Checkpoints(PlainOrAsync):
    """Checks the saver that `open` gives, by calling it as a graph does."""

    _takes = "a LangGraph saver"

    def _fits(self, opened: object) -> bool:
        return isinstance(opened, BaseCheckpointSaver)

    def _keys(self) -> list[str]:
        return [
            f"addedKeys: {list(_OF_A_GRAPH)}",
            f"input: {{reservedKeys: {_RESERVED}}}",
            *(["durability: none"] if isinstance(self._subject, InMemorySaver) else []),
        ]

    def _needs_loop(self) -> bool:
        return super()._needs_loop() or not self._has("get_tuple")

    def _adopt(self, opened: Any, awaited: bool) -> bool:
        awaits = super()._adopt(opened, awaited)
        if not self._has(self._prefix + "get_tuple"):
            self._prefix, awaits = "", False
        for method in ("put_writes", "delete_thread", "prune"):
            if not self._has(self._prefix + method):
                setattr(self, method, None)
        return awaits

    def _has(self, method: str) -> bool:
        inherited = getattr(BaseCheckpointSaver, method, None)
        return getattr(type(self._subject), method, None) is not inherited

    async def put_checkpoint(
        self,
        thread: str,
        namespace: str,
        id: str,
        parent: str | None,
        channel: str | None,
        text: str,
        drops: str | None,
        metadata: Metadata,
    ) -> None:
        if "\\u0000" in json.dumps(metadata):
            raise ValueError("LangGraph takes NUL out of metadata")
        channel = channel or "a"
        config = _config(thread, namespace, parent)
        earlier = await self._call("get_tuple", config) if parent else None
        values = dict(earlier.checkpoint["channel_values"]) if earlier else {}
        versions = dict(earlier.checkpoint["channel_versions"]) if earlier else {}
        version = self._subject.get_next_version(max(versions.values(), default=None), None)
        changed = dict.fromkeys([channel, drops] if drops in values else [channel], version)
        values.pop(drops, None)
        values[channel] = _value(channel, text)
        checkpoint = {
            **empty_checkpoint(),
            "v": _FORMAT,
            "id": to_uuid(id),
            "channel_values": values,
            "channel_versions": versions | changed,
            "versions_seen": {"node": versions | changed},
            "updated_channels": sorted(changed),
        }
        checkpoint.pop("pending_sends", None)
        given = copy.deepcopy({**metadata, **_OF_A_GRAPH})
        stored = (await self._call("put", config, checkpoint, given, changed))["configurable"]
        wanted = _config(thread, namespace, id)["configurable"]
        if any(stored.get(key) != value for key, value in wanted.items()):
            raise AssertionError(f"put answered {stored}, not {wanted}")

    async def list_checkpoints(self, thread: str, namespace: str) -> list[Json]:
        return await self._list(_config(thread, namespace))

    async def get_checkpoint(self, thread: str, namespace: str, id: str | None) -> Json | None:
        found = await self._call("get_tuple", _config(thread, namespace, id))
        return _shown(found) if found else None

    async def get_latest(self, thread: str, namespace: str) -> Json | None:
        return await Checkpoints.get_checkpoint(self, thread, namespace, None)

    async def find_checkpoints(
        self,
        thread: str,
        namespace: str,
        filter: Metadata | None,
        before: str | None,
        limit: int | None,
    ) -> list[Json]:
        bound = _config(thread, namespace, before) if before else None
        config = _config(thread, namespace)
        return await self._list(config, filter=filter or None, before=bound, limit=limit)

    async def list_thread(self, thread: str) -> list[Json]:
        return await self._list({"configurable": {"thread_id": thread}})

    async def put_writes(
        self, thread: str, namespace: str, id: str, task: str, path: str | None, writes: list[Json]
    ) -> None:
        pairs = [(each["channel"], _value(each["channel"], each["text"])) for each in writes]
        config = _config(thread, namespace, id)
        await self._call("put_writes", config, pairs, to_uuid(task), *([path] if path else []))

    async def delete_thread(self, thread: str) -> None:
        await self._call("delete_thread", thread)

    async def prune(self, thread: str) -> None:
        for tries_left in reversed(range(_MOST_TRIES)):
            try:
                await self._call("prune", [thread], strategy="keep_latest")
                return
            except Exception as error:
                if not tries_left or getattr(error, "sqlstate", None) not in _LOST_A_RACE:
                    raise

    async def _list(self, config: Json, **options: Any) -> list[Json]:
        found = await self._call("list", config, **options)
        all = [each async for each in found] if self._prefix else found
        return [_shown(each) for each in all]


def _config(thread: str, namespace: str, id: str | None = None) -> Json:
    chosen = {"checkpoint_id": to_uuid(id)} if id else {}
    return {"configurable": {"thread_id": thread, "checkpoint_ns": namespace, **chosen}}


def _value(channel: str, text: str) -> object:
    return text if channel == _PLAIN else [{"content": text}]


def _text(channel: str, value: Any) -> str:
    """A value that has changed its shape is shown whole."""
    try:
        text = value if channel == _PLAIN else value[0]["content"]
    except (LookupError, TypeError):
        text = None
    return text if isinstance(text, str) and _value(channel, text) == value else repr(value)


def _shown(found: CheckpointTuple) -> Json:
    checkpoint, identity = found.checkpoint, found.config["configurable"]
    # The model knows nothing of these fields, by which a graph decides what to run next.
    if checkpoint["id"] != identity["checkpoint_id"]:
        raise AssertionError(f"the checkpoint {checkpoint['id']} has the config {identity}")
    if checkpoint["versions_seen"] != {"node": checkpoint["channel_versions"]}:
        raise AssertionError("channel_versions or versions_seen came back changed")
    parent = found.parent_config and found.parent_config["configurable"]["checkpoint_id"]
    return {
        "namespace": identity["checkpoint_ns"],
        "id": from_uuid(checkpoint["id"]),
        "parent": from_uuid(parent) if parent else None,
        "channels": {key: _text(key, value) for key, value in checkpoint["channel_values"].items()},
        "metadata": found.metadata,
        "writes": [
            {"task": from_uuid(task), "channel": channel, "text": _text(channel, value)}
            for task, channel, value in found.pending_writes or []
        ],
    }
