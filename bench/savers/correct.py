"""A correct saver on plain Redis, in small parts that each mistake can replace one of."""

import pickle
import random

import redis
from langgraph.checkpoint.base import (
    WRITES_IDX_MAP,
    BaseCheckpointSaver,
    CheckpointTuple,
    get_checkpoint_metadata,
)
from redis.backoff import NoBackoff
from redis.retry import Retry


def config_of(thread, namespace, id):
    return {"configurable": {"thread_id": thread, "checkpoint_ns": namespace, "checkpoint_id": id}}


class Saver(BaseCheckpointSaver):
    """A thread is one hash, with a field for each checkpoint, value and write."""

    def __init__(self, url, prefix):
        super().__init__()
        self.conn = redis.Redis.from_url(url, retry=Retry(NoBackoff(), 0))
        self.prefix = prefix

    def get_next_version(self, current, channel):
        number = int(current.split(".")[0]) if current else 0
        return f"{number + 1:032}.{random.getrandbits(64):020}"

    def key(self, thread):
        return f"{self.prefix}:{thread}"

    def field(self, *parts):
        return repr(parts)

    def load(self, thread):
        rows = self.conn.hgetall(self.key(thread)).values()
        return dict(pickle.loads(row) for row in rows)

    def row(self, name, value):
        return {self.field(*name): pickle.dumps((name, value))}

    def put(self, config, checkpoint, metadata, new_versions):
        thread, namespace = (config["configurable"][key] for key in ("thread_id", "checkpoint_ns"))
        values = {}
        for channel, version in new_versions.items():
            if channel in checkpoint["channel_values"]:
                name = ("value", namespace, channel, version)
                values |= self.row(name, checkpoint["channel_values"][channel])
        parent = config["configurable"].get("checkpoint_id")
        saved = (
            {**checkpoint, "channel_values": {}},
            get_checkpoint_metadata(config, metadata),
            parent,
        )
        self.store(thread, values, self.row(("checkpoint", namespace, checkpoint["id"]), saved))
        return config_of(thread, namespace, checkpoint["id"])

    def store(self, thread, values, checkpoint):
        self.conn.hset(self.key(thread), mapping=values | checkpoint)

    def put_writes(self, config, writes, task_id, task_path=""):
        with self.conn.pipeline() as transaction:
            self.send_writes(transaction, config["configurable"], writes, task_id, task_path)
            transaction.execute()

    def send_writes(self, to, ids, writes, task, path):
        for at, (channel, value) in enumerate(writes):
            index = WRITES_IDX_MAP.get(channel, at)
            name = ("write", ids["checkpoint_ns"], ids["checkpoint_id"], path, task, index)
            ((field, row),) = self.row(name, (task, channel, value)).items()
            (to.hset if self.replaces(index) else to.hsetnx)(self.key(ids["thread_id"]), field, row)

    def replaces(self, index):
        return index < 0

    def values(self, rows, namespace, checkpoint):
        names = {
            channel: ("value", namespace, channel, version)
            for channel, version in checkpoint["channel_versions"].items()
        }
        return {channel: rows[name] for channel, name in names.items() if name in rows}

    def writes(self, rows, namespace, id):
        return [rows[name] for name in sorted(n for n in rows if n[:3] == ("write", namespace, id))]

    def is_in(self, namespace, wanted):
        return wanted is None or namespace == wanted

    def all(self, config):
        ids = config["configurable"]
        thread, rows = ids["thread_id"], self.load(ids["thread_id"])
        names = [name for name in rows if name[0] == "checkpoint"]
        for name in sorted(names, key=lambda name: name[2], reverse=True):
            (_, namespace, id), (checkpoint, metadata, parent) = name, rows[name]
            if (
                self.is_in(namespace, ids.get("checkpoint_ns"))
                and ids.get("checkpoint_id", id) == id
            ):
                yield CheckpointTuple(
                    config_of(thread, namespace, id),
                    {**checkpoint, "channel_values": self.values(rows, namespace, checkpoint)},
                    metadata,
                    parent and config_of(thread, namespace, parent),
                    self.writes(rows, namespace, id),
                )

    def get_tuple(self, config):
        return next(self.all(config), None)

    def is_before(self, id, bound):
        return id < bound

    def list(self, config, *, filter=None, before=None, limit=None):
        bound = before and before["configurable"]["checkpoint_id"]
        found = [
            each
            for each in self.all(config)
            if (not bound or self.is_before(each.checkpoint["id"], bound))
            and all(each.metadata.get(key) == value for key, value in (filter or {}).items())
        ]
        return iter(found[:limit])

    def delete_thread(self, thread_id):
        self.conn.delete(self.key(thread_id))

    async def aget_tuple(self, config):
        return self.get_tuple(config)

    async def alist(self, config, **options):
        for each in self.list(config, **options):
            yield each

    async def aput(self, config, checkpoint, metadata, new_versions):
        return self.put(config, checkpoint, metadata, new_versions)

    async def aput_writes(self, config, writes, task_id, task_path=""):
        self.put_writes(config, writes, task_id, task_path)

    async def adelete_thread(self, thread_id):
        self.delete_thread(thread_id)
