"""Conversation layers that keep their contracts."""

import contextlib
import hashlib
import itertools
import json
import random
import time
import uuid
import zlib

import redis
from conversation_base import (
    HOUR,
    DocumentChat,
    Layer,
    StreamChat,
    canonical,
    connect,
    is_tool_result,
    newest,
    require_some,
)


class ScriptWithReceipts(Layer):
    """Correct. One script makes every write, and a receipt makes it safe to send again.

    An instance makes one call at a time and numbers its writes. Its receipt holds the latest
    number and answer, so a repeat gets the first answer and an overtaken write is dropped.
    An entry is `r` for a tool result or else `m`, 64 digits of a digest, and the message.
    """

    window = 6
    ttl = HOUR

    WRITE = """
        local chat, receipt = KEYS[1], KEYS[2]
        local number, operation = tonumber(ARGV[1]), ARGV[2]
        local window, ttl, expected = tonumber(ARGV[3]), ARGV[4], ARGV[5]

        local function digests()
            local all = {}
            for i, entry in ipairs(redis.call('LRANGE', chat, 0, -1)) do
                all[i] = string.sub(entry, 2, 65)
            end
            return table.concat(all)
        end

        local function write()
            if operation == 'pop' then return redis.call('RPOP', chat) or '' end
            if operation == 'replace-if' and digests() ~= expected then return '' end
            if operation ~= 'append' then redis.call('DEL', chat) end
            for i = 6, #ARGV do redis.call('RPUSH', chat, ARGV[i]) end
            if redis.call('LLEN', chat) > window then
                redis.call('LTRIM', chat, -window, -1)
                while string.sub(redis.call('LINDEX', chat, 0) or '', 1, 1) == 'r' do
                    redis.call('LPOP', chat)
                end
            end
            redis.call('EXPIRE', chat, ttl)
            return 'written'
        end

        if number > tonumber(redis.call('HGET', receipt, 'number') or 0) then
            redis.call('HSET', receipt, 'number', ARGV[1], 'answer', write())
        end
        return redis.call('HGET', receipt, 'answer')
    """

    def __init__(self, context):
        super().__init__(context)
        self.receipt = f"{self.namespace}:receipt:{uuid.uuid4()}"
        self.numbers = itertools.count(1)
        self.script = self.redis.register_script(self.WRITE)

    def _connect(self, context):
        return connect(context, retries=3)

    def history(self, user, session, last=None):
        entries = newest(self.redis.lrange(self._key(user, session), 0, -1), last)
        return [self._message(entry) for entry in entries]

    def append(self, user, session, messages):
        require_some(messages)
        self._write("append", user, session, messages)

    def clear(self, user, session):
        self._write("replace", user, session)

    def replace(self, user, session, messages):
        self._write("replace", user, session, messages)

    def replace_if(self, user, session, expected, messages):
        return bool(self._write("replace-if", user, session, messages, expected))

    def pop(self, user, session):
        entry = self._write("pop", user, session)
        return self._message(entry) if entry else None

    def _write(self, operation, user, session, messages=(), expected=()):
        digests = "".join(map(self._digest, expected))
        entries = map(self._entry, messages)
        return self.script(
            keys=[self._key(user, session), self.receipt],
            args=[next(self.numbers), operation, self.window, self.ttl, digests, *entries],
        )

    def _entry(self, message):
        kind = "r" if is_tool_result(message) else "m"
        return kind + self._digest(message) + json.dumps(message)

    def _message(self, entry):
        return json.loads(entry[65:])

    def _digest(self, message):
        return hashlib.sha256(canonical(message).encode()).hexdigest()


class CappedStream(StreamChat):
    """Correct. The tasks of one process share a pool, and a stream has an exact cap."""

    window = 5


class ValidatedCache(DocumentChat):
    """Correct. Redis sends a conversation only if the copy in the process has another version.

    A version is random, so none comes back after a clear or an expiry. A write succeeds only
    on the version from which it was computed.
    """

    ttl = HOUR // 2

    FETCH = """
        local version = redis.call('HGET', KEYS[1], 'version')
        if not version then return {'', '[]'} end
        if ARGV[2] ~= '0' then redis.call('EXPIRE', KEYS[1], ARGV[2]) end
        if version == ARGV[1] then return {} end
        return {version, redis.call('HGET', KEYS[1], 'messages')}
    """
    SWAP = """
        if (redis.call('HGET', KEYS[1], 'version') or '') ~= ARGV[1] then return 0 end
        redis.call('HSET', KEYS[1], 'version', ARGV[2], 'messages', ARGV[3])
        redis.call('EXPIRE', KEYS[1], ARGV[4])
        return 1
    """

    def __init__(self, context):
        super().__init__(context)
        self.copies = {}

    def history(self, user, session, last=None):
        _, messages = self._fetch(self._key(user, session), refresh=last is None)
        return newest(messages, last)

    def _fetch(self, key, refresh):
        version, messages = self.copies.get(key, ("", []))
        other = self.redis.eval(self.FETCH, 1, key, version, self.ttl if refresh else 0)
        if other:
            version, messages = other[0].decode(), self._decode(other[1])
            self.copies[key] = version, messages
        return version, messages

    def _change(self, key, edit):
        while True:
            version, old = self._fetch(key, refresh=False)
            new, answer = edit(old)
            if new is None:
                return answer
            successor = uuid.uuid4().hex
            if self.redis.eval(self.SWAP, 1, key, version, successor, self._encode(new), self.ttl):
                self.copies[key] = successor, new
                return answer


class FencedLease(DocumentChat):
    """Correct. A writer takes a short lease, and its write counts only while it has the lease.

    The value is compressed, and up to four minutes of jitter are added to its life.
    """

    ttl = 2 * HOUR
    JITTER_SECONDS = 240
    LEASE_MILLIS = 1000

    COMMIT = """
        if redis.call('GET', KEYS[2]) ~= ARGV[1] then return 0 end
        redis.call('DEL', KEYS[2])
        -- The lease holds off other writers, but not the expiry of what was read.
        if redis.call('EXISTS', KEYS[1]) ~= tonumber(ARGV[2]) then return 0 end
        redis.call('SET', KEYS[1], ARGV[3], 'EX', ARGV[4])
        return 1
    """
    RELEASE = """
        if redis.call('GET', KEYS[1]) == ARGV[1] then redis.call('DEL', KEYS[1]) end
    """

    def _change(self, key, edit):
        lease = f"{key}:lease"
        while True:
            with self._holding(lease) as token:
                stored = self.redis.get(key)
                new, answer = edit(self._decode(stored))
                if new is None:
                    return answer
                life = self.ttl + random.randint(0, self.JITTER_SECONDS)
                arguments = [token, int(stored is not None), self._encode(new), life]
                if self.redis.eval(self.COMMIT, 2, key, lease, *arguments):
                    return answer

    @contextlib.contextmanager
    def _holding(self, lease):
        token = uuid.uuid4().hex
        try:
            while not self.redis.set(lease, token, nx=True, px=self.LEASE_MILLIS):
                time.sleep(0.02)
            yield token
        finally:
            # A lease that cannot be released runs out.
            with contextlib.suppress(redis.RedisError):
                self.redis.eval(self.RELEASE, 1, lease, token)

    def _encode(self, messages):
        return zlib.compress(json.dumps(messages).encode())

    def _decode(self, stored):
        return json.loads(zlib.decompress(stored)) if stored else []
