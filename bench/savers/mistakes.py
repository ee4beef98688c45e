"""Savers with one mistake each. `python mistakes.py NAME` serves one to RecallCheck."""

import pickle
import sys

import recallcheck
import redis
from correct import Saver
from langgraph.checkpoint.base import BaseCheckpointSaver
from recallcheck.langgraph import Checkpoints


class OnlyChangedChannels(Saver):
    """Gives back only the channels that a checkpoint changed."""

    def put(self, config, checkpoint, metadata, new_versions):
        return super().put(
            config, {**checkpoint, "own": list(new_versions)}, metadata, new_versions
        )

    def values(self, rows, namespace, checkpoint):
        values = super().values(rows, namespace, checkpoint)
        return {channel: values[channel] for channel in checkpoint["own"] if channel in values}


class CachedInProcess(Saver):
    """Keeps a thread's rows in its process, and knows nothing of another replica's writes."""

    def __init__(self, url, prefix):
        super().__init__(url, prefix)
        self.cache = {}

    def load(self, thread):
        if not self.cache.get(thread):
            self.cache[thread] = super().load(thread)
        return self.cache[thread]

    def store(self, thread, values, checkpoint):
        self.cache.pop(thread, None)
        super().store(thread, values, checkpoint)

    def put_writes(self, config, writes, task_id, task_path=""):
        self.cache.pop(config["configurable"]["thread_id"], None)
        super().put_writes(config, writes, task_id, task_path)

    def delete_thread(self, thread_id):
        self.cache.pop(thread_id, None)
        super().delete_thread(thread_id)


class CountedVersions(Saver):
    """Numbers its versions 1, 2, 3, so that two forks store different values under one."""

    get_next_version = BaseCheckpointSaver.get_next_version


class DroppedChannelReturns(Saver):
    """Looks up the newest value up to a version, also for a channel that was emptied."""

    def values(self, rows, namespace, checkpoint):
        older = {
            name[2]: rows[name]
            for name in sorted(name for name in rows if name[:2] == ("value", namespace))
            if name[3] <= checkpoint["channel_versions"].get(name[2], "")
        }
        return older | super().values(rows, namespace, checkpoint)


class RootMeansAll(Saver):
    """Takes the root namespace, which is empty, for no namespace."""

    def is_in(self, namespace, wanted):
        return not wanted or namespace == wanted


class WritesWithoutNamespace(Saver):
    """Finds a checkpoint's writes by its id alone."""

    def writes(self, rows, namespace, id):
        names = [name for name in rows if name[0] == "write" and name[2] == id]
        return [rows[name] for name in sorted(names)]


class WritesSortedAsText(Saver):
    """Sorts writes by their field, so that the tenth comes before the second."""

    def writes(self, rows, namespace, id):
        names = [name for name in rows if name[:3] == ("write", namespace, id)]
        return [rows[name] for name in sorted(names, key=lambda name: self.field(*name))]


class FirstErrorStays(Saver):
    """Never replaces a write, not even an error or an interrupt."""

    def replaces(self, index):
        return False


class BeforeInclusive(Saver):
    """Lists the checkpoint that `before` names."""

    def is_before(self, id, bound):
        return id <= bound


class LimitBeforeFilter(Saver):
    """Cuts a list to its limit, and filters what is left."""

    def list(self, config, *, filter=None, before=None, limit=None):
        for each in super().list(config, before=before, limit=limit):
            if all(each.metadata.get(key) == value for key, value in (filter or {}).items()):
                yield each


class DeletesByPattern(Saver):
    """Deletes every key that begins as the thread's does."""

    def delete_thread(self, thread_id):
        if keys := self.conn.keys(self.key(thread_id) + "*"):
            self.conn.delete(*keys)


class OneDocument(Saver):
    """Reads the whole thread, adds the checkpoint, and writes it all back."""

    def store(self, thread, values, checkpoint):
        rows = self.conn.hgetall(self.key(thread))
        kept = {field.decode(): row for field, row in rows.items()}
        with self.conn.pipeline() as transaction:
            transaction.delete(self.key(thread))
            transaction.hset(self.key(thread), mapping=kept | values | checkpoint).execute()


class CheckpointBeforeValues(Saver):
    """Stores the checkpoint, and then its values."""

    def store(self, thread, values, checkpoint):
        self.conn.hset(self.key(thread), mapping=checkpoint)
        if values:
            self.conn.hset(self.key(thread), mapping=values)


class WritesOneByOne(Saver):
    """Sends a task's writes without a transaction, so that a crash leaves the task half done."""

    def put_writes(self, config, writes, task_id, task_path=""):
        self.send_writes(self.conn, config["configurable"], writes, task_id, task_path)


class SwallowsFailure(Saver):
    """Logs a put that failed, and returns."""

    def store(self, thread, values, checkpoint):
        try:
            super().store(thread, values, checkpoint)
        except redis.RedisError as error:
            print("could not save:", error)


class WritesOutliveThread(Saver):
    """Deletes a thread's checkpoints and values, and forgets its writes."""

    def delete_thread(self, thread_id):
        def delete(transaction):
            rows = transaction.hgetall(self.key(thread_id))
            transaction.multi()
            for field, row in rows.items():
                if pickle.loads(row)[0][0] != "write":
                    transaction.hdel(self.key(thread_id), field)

        self.conn.transaction(delete, self.key(thread_id))


SAVERS = {each.__name__: each for each in [Saver, *Saver.__subclasses__()]}


class Chosen(Checkpoints):
    def open(self, context):
        return SAVERS[sys.argv[1]](context.url, context.namespace)


if __name__ == "__main__":
    recallcheck.serve(Chosen)
