"""Correct conversation layers on Redis, of which each broken layer changes one thing."""

import json
from fractions import Fraction

import recallcheck
import redis
import redis.asyncio
import redis.asyncio.retry
from redis.backoff import NoBackoff
from redis.retry import Retry

WITHOUT_TOOLS = [
    "roles",
    "string-metadata",
    "integer-metadata",
    "fraction-metadata",
    "boolean-metadata",
    "list-metadata",
    "nested-metadata",
]
WITH_TOOLS = [*WITHOUT_TOOLS, "tool-calls"]
HOUR = 3600


def connect(context, retries=0):
    return redis.Redis(context.host, context.port, protocol=2, retry=Retry(NoBackoff(), retries))


def canonical(value):
    """A text that equal values share: 1 is 1.0 but not true, and keys have no order."""
    if isinstance(value, dict):
        return "{" + ",".join(canonical([name, value[name]]) for name in sorted(value)) + "}"
    if isinstance(value, list):
        return "[" + ",".join(canonical(item) for item in value) + "]"
    if isinstance(value, int | float) and not isinstance(value, bool):
        return str(Fraction(repr(value)))
    return json.dumps(value)


def is_tool_result(message):
    return message.get("toolCallId") is not None


def newest(messages, last):
    return messages if last is None else messages[max(0, len(messages) - last) :]


def require_some(messages):
    if not messages:
        raise recallcheck.Rejected("there is nothing to append")


def is_conflict(error):
    """redis-py also raises WatchError for a lost connection, after which EXEC may have run."""
    return error.__context__ is None


class Layer:
    """What the layers have in common. The `ttl` is in seconds."""

    features = WITH_TOOLS
    window = None
    ttl = None

    def __init__(self, context):
        self.namespace = context.namespace
        self.redis = self._connect(context)

    def _connect(self, context):
        return connect(context)

    def _key(self, user, session):
        return f"{self.namespace}:chat:{json.dumps([user, session])}"

    def close(self):
        self.redis.close()


class AsyncLayer(Layer):
    """The same for asyncio."""

    def _connect(self, context):
        never = redis.asyncio.retry.Retry(NoBackoff(), 0)
        return redis.asyncio.Redis(host=context.host, port=context.port, protocol=2, retry=never)

    async def close(self):
        await self.redis.aclose()


class DocumentChat(Layer):
    """Keeps a conversation as one value, which it changes under WATCH.

    An edit maps the old messages to the new ones, or to None for no change, and to its answer.
    """

    def history(self, user, session, last=None):
        return newest(self._decode(self.redis.get(self._key(user, session))), last)

    def append(self, user, session, messages):
        require_some(messages)
        self._change(self._key(user, session), lambda old: (old + messages, None))

    def clear(self, user, session):
        self.replace(user, session, [])

    def replace(self, user, session, messages):
        self._change(self._key(user, session), lambda old: (messages, None))

    def replace_if(self, user, session, expected, messages):
        def edit(old):
            return (messages, True) if canonical(old) == canonical(expected) else (None, False)

        return self._change(self._key(user, session), edit)

    def pop(self, user, session):
        def edit(old):
            return (old[:-1], old[-1]) if old else (None, None)

        return self._change(self._key(user, session), edit)

    def _change(self, key, edit):
        while True:
            with self.redis.pipeline() as pipe:
                pipe.watch(key)
                new, answer = edit(self._decode(pipe.get(key)))
                if new is None:
                    return answer
                pipe.multi()
                pipe.set(key, self._encode(self._keep(new)), ex=self.ttl)
                try:
                    pipe.execute()
                    return answer
                except redis.WatchError as error:
                    if not is_conflict(error):
                        raise

    def _keep(self, messages):
        if self.window is None or len(messages) <= self.window:
            return messages
        kept = messages[-self.window :]
        while kept and is_tool_result(kept[0]):
            kept = kept[1:]
        return kept

    def _encode(self, messages):
        return json.dumps(messages)

    def _decode(self, stored):
        return json.loads(stored) if stored else []


class ListChat(Layer):
    """Keeps a conversation as a list, and writes it in transactions."""

    features = WITHOUT_TOOLS

    def history(self, user, session, last=None):
        if last == 0:
            return []
        entries = self._read(self._key(user, session), last)
        return [self._decode(entry) for entry in entries]

    def append(self, user, session, messages):
        require_some(messages)
        with self.redis.pipeline() as pipe:
            self._push(pipe, self._key(user, session), messages)
            pipe.execute()

    def clear(self, user, session):
        self.redis.delete(self._key(user, session))

    def replace(self, user, session, messages):
        key = self._key(user, session)
        with self.redis.pipeline() as pipe:
            pipe.delete(key)
            self._push(pipe, key, messages)
            pipe.execute()

    def pop(self, user, session):
        entry = self.redis.rpop(self._key(user, session))
        return None if entry is None else self._decode(entry)

    def _read(self, key, last):
        return self.redis.lrange(key, -(last or 0), -1)

    def _push(self, pipe, key, messages):
        if messages:
            pipe.rpush(key, *[self._encode(pipe, message) for message in messages])
        if self.window:
            pipe.ltrim(key, -self.window, -1)
        if self.ttl:
            pipe.expire(key, self.ttl)

    def _encode(self, pipe, message):
        return json.dumps(message)

    def _decode(self, entry):
        return json.loads(entry)


class StreamChat(AsyncLayer):
    """Keeps a conversation as a stream, with one entry for each message."""

    features = WITHOUT_TOOLS

    POP = """
        local entry = redis.call('XREVRANGE', KEYS[1], '+', '-', 'COUNT', 1)[1]
        if not entry then return false end
        redis.call('XDEL', KEYS[1], entry[1])
        return entry[2][2]
    """

    async def history(self, user, session, last=None):
        if last == 0:
            return []
        return await self._read(self.redis, self._key(user, session), last)

    async def append(self, user, session, messages):
        require_some(messages)
        async with self.redis.pipeline() as pipe:
            self._add(pipe, self._key(user, session), messages)
            await pipe.execute()

    async def clear(self, user, session):
        await self.redis.delete(self._key(user, session))

    async def replace(self, user, session, messages):
        async with self.redis.pipeline() as pipe:
            await self._rewrite(pipe, self._key(user, session), messages)

    async def replace_if(self, user, session, expected, messages):
        key = self._key(user, session)
        while True:
            async with self.redis.pipeline() as pipe:
                await pipe.watch(key)
                if canonical(await self._read(pipe, key, None)) != canonical(expected):
                    return False
                pipe.multi()
                try:
                    await self._rewrite(pipe, key, messages)
                    return True
                except redis.WatchError as error:
                    if not is_conflict(error):
                        raise

    async def pop(self, user, session):
        stored = await self.redis.eval(self.POP, 1, self._key(user, session))
        return None if stored is None else json.loads(stored)

    async def _read(self, client, key, last):
        entries = await client.xrevrange(key, count=last)
        return [json.loads(fields[b"message"]) for _, fields in reversed(entries)]

    async def _rewrite(self, pipe, key, messages):
        pipe.delete(key)
        self._add(pipe, key, messages)
        await pipe.execute()

    def _add(self, pipe, key, messages):
        for message in messages:
            pipe.xadd(key, {"message": json.dumps(message)}, maxlen=self.window, approximate=False)
