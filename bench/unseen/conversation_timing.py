"""Conversation layers with one mistake each: in races, failed requests, expiry or caches."""

import asyncio
import collections
import contextlib
import json
import uuid

import redis
from conversation_base import (
    HOUR,
    AsyncLayer,
    DocumentChat,
    ListChat,
    StreamChat,
    canonical,
    connect,
    newest,
    require_some,
)


class PrunedLock(AsyncLayer):
    """Forgets a conversation's lock once it is free, although a task may still wait for it.

    The next writer makes a second lock, and runs beside the one that waited.
    https://github.com/HKUDS/nanobot/pull/1259
    """

    # The epoch moves on after a failure, so that the failed write cannot land on a later one.
    SAVE = """
        if redis.call('GET', KEYS[2]) ~= ARGV[1] then return 0 end
        redis.call('SET', KEYS[1], ARGV[2])
        return 1
    """

    def __init__(self, context):
        super().__init__(context)
        self.locks = {}
        self.epochs = {}

    async def history(self, user, session, last=None):
        return newest(await self._load(self._key(user, session)), last)

    async def append(self, user, session, messages):
        require_some(messages)
        await self._change(self._key(user, session), lambda old: old + messages)

    async def clear(self, user, session):
        await self._change(self._key(user, session), lambda old: [])

    async def replace(self, user, session, messages):
        await self._change(self._key(user, session), lambda old: messages)

    async def _load(self, key):
        return json.loads(await self.redis.get(key) or "[]")

    async def _change(self, key, edit):
        lock = self.locks.setdefault(key, asyncio.Lock())
        try:
            async with lock:
                while not await self._save(key, edit):
                    pass
        finally:
            if not lock.locked():
                self.locks.pop(key, None)

    async def _save(self, key, edit):
        saved = False
        try:
            if key not in self.epochs:
                self.epochs[key] = await self.redis.incr(f"{key}:epoch")
            epoch = self.epochs[key]
            new = json.dumps(edit(await self._load(key)))
            saved = await self.redis.eval(self.SAVE, 2, key, f"{key}:epoch", epoch, new)
            return saved
        finally:
            if not saved:
                self.epochs.pop(key, None)


class TailByPosition(ListChat):
    """Finds the newest messages by positions that it computed from an earlier request.

    A write in between shifts them, and the answer is a part that was never the newest.
    https://github.com/xiaolyuh/layering-cache/issues/85
    """

    window = 8

    def _read(self, key, last):
        if last is None:
            return super()._read(key, last)
        length = self.redis.llen(key)
        return self.redis.lrange(key, max(0, length - last), length - 1) if length else []


class ReconnectWithoutWatch(DocumentChat):
    """Repeats the read of a transaction on a new connection, which watches nothing.

    https://github.com/redis/ioredis/issues/1686
    """

    def _change(self, key, edit):
        connection = self.redis.connection_pool.get_connection()
        try:
            while True:
                self._ask(connection, "WATCH", key)
                new, answer = edit(self._decode(self._ask(connection, "GET", key)))
                if new is None:
                    self._ask(connection, "UNWATCH")
                    return answer
                if self._commit(connection, key, new):
                    return answer
        except BaseException:
            connection.disconnect()
            raise
        finally:
            self.redis.connection_pool.release(connection)

    def _ask(self, connection, *command):
        """Sends a command that changes no data, and tries once more if the connection breaks."""
        try:
            connection.send_command(*command)
            return connection.read_response()
        except (redis.ConnectionError, redis.TimeoutError):
            connection.disconnect()
        connection.send_command(*command)
        return connection.read_response()

    def _commit(self, connection, key, messages):
        commands = [("MULTI",), ("SET", key, self._encode(messages)), ("EXEC",)]
        connection.send_packed_command(connection.pack_commands(commands))
        replies = [connection.read_response() for _ in commands]
        return replies[-1] is not None


class RetryOfEmptiedPipeline(ListChat):
    """Retries a failed replace on the same pipeline, which the failure emptied, and returns.

    https://github.com/redis/redis-py/issues/488
    """

    def replace(self, user, session, messages):
        key = self._key(user, session)
        with self.redis.pipeline() as pipe:
            pipe.delete(key)
            self._push(pipe, key, messages)
            try:
                pipe.execute()
            except redis.ConnectionError:
                pipe.execute()


class ResentSwap(DocumentChat):
    """Sends a compare-and-set again when its reply is lost, and takes its own write for a rival's.

    So `replace_if` answers False, although it replaced the messages.
    https://github.com/redis/go-redis/issues/2985
    """

    SWAP = """
        if (redis.call('GET', KEYS[1]) or '') ~= ARGV[1] then return 0 end
        redis.call('SET', KEYS[1], ARGV[2])
        return 1
    """

    def __init__(self, context):
        super().__init__(context)
        self.retrying = connect(context, retries=2)

    def replace_if(self, user, session, expected, messages):
        key = self._key(user, session)
        while True:
            stored = self.retrying.get(key) or b""
            if canonical(self._decode(stored)) != canonical(expected):
                return False
            if self.retrying.eval(self.SWAP, 1, key, stored, self._encode(messages)):
                return True

    def close(self):
        self.retrying.close()
        super().close()


class ThriftyRefresh(ListChat):
    """Lets a read refresh the ttl only once less than 60% of it is left.

    https://github.com/redis-developer/langgraph-redis/pull/95
    """

    ttl = HOUR

    READ = """
        if redis.call('TTL', KEYS[1]) < 0.6 * tonumber(ARGV[1]) then
            redis.call('EXPIRE', KEYS[1], ARGV[1])
        end
        return redis.call('LRANGE', KEYS[1], ARGV[2], -1)
    """

    def _read(self, key, last):
        return self.redis.eval(self.READ, 1, key, self.ttl, -(last or 0))


class UnrefreshedAttachment(ListChat):
    """Keeps a long text under a key of its own, whose ttl later writes do not refresh.

    https://github.com/redis-developer/langgraph-redis/pull/203
    """

    ttl = HOUR
    LONGEST_INLINE = 512

    def _encode(self, pipe, message):
        if len(message["content"]) <= self.LONGEST_INLINE:
            return json.dumps(message)
        attachment = f"{self.namespace}:text:{uuid.uuid4()}"
        pipe.set(attachment, json.dumps(message["content"]), ex=self.ttl)
        return json.dumps({**message, "content": "", "attachment": attachment})

    def _decode(self, entry):
        message = json.loads(entry)
        if "attachment" in message:
            message["content"] = json.loads(self.redis.get(message.pop("attachment")) or '""')
        return message


class LateCacheFill(StreamChat):
    """Caches what a read fetched, even if a write began while the read was on its way.

    https://github.com/kirodotdev/KiroCrew/pull/1841
    """

    def __init__(self, context):
        super().__init__(context)
        self.cache = {}
        self.unsettled = collections.Counter()

    async def history(self, user, session, last=None):
        scope = user, session
        if self.unsettled[scope]:
            return await super().history(user, session, last)
        if scope not in self.cache:
            self.cache[scope] = await super().history(user, session)
        return newest(self.cache[scope], last)

    async def append(self, user, session, messages):
        with self._writing(user, session):
            await super().append(user, session, messages)

    async def clear(self, user, session):
        with self._writing(user, session):
            await super().clear(user, session)

    async def replace(self, user, session, messages):
        with self._writing(user, session):
            await super().replace(user, session, messages)

    async def replace_if(self, user, session, expected, messages):
        with self._writing(user, session):
            return await super().replace_if(user, session, expected, messages)

    async def pop(self, user, session):
        with self._writing(user, session):
            return await super().pop(user, session)

    @contextlib.contextmanager
    def _writing(self, *scope):
        self.unsettled[scope] += 1
        yield
        # A write that failed may yet land, so it keeps its conversation out of the cache for good.
        self.cache.pop(scope, None)
        self.unsettled[scope] -= 1


class CacheCheckedBySize(DocumentChat):
    """Trusts its copy while the stored value has the same size, which another's rewrite may keep.

    https://github.com/Metabuilder-Labs/tokenjam/issues/560
    """

    def __init__(self, context):
        super().__init__(context)
        self.copies = {}

    def history(self, user, session, last=None):
        key = self._key(user, session)
        if key not in self.copies or self.redis.strlen(key) != len(self.copies[key]):
            self.copies[key] = self.redis.get(key) or b""
        return newest(self._decode(self.copies[key]), last)

    def _change(self, key, edit):
        self.copies.pop(key, None)
        return super()._change(key, edit)
