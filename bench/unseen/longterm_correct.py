"""Four correct long-term layers on plain Redis, which the broken ones also build on."""

import json
import math
import time
import uuid

import redis
from longterm_base import ALL_METADATA, SCALARS, Layer
from redis.backoff import NoBackoff
from redis.retry import Retry


class RedisLayer(Layer):
    """A connection that never sends a command twice by itself."""

    def __init__(self, context):
        super().__init__(context)
        self.redis = redis.Redis(
            context.host, context.port, decode_responses=True, retry=Retry(NoBackoff(), 0)
        )

    def key(self, kind, owner):
        return f"{self.context.namespace}:{kind}:{owner}"

    def close(self):
        self.redis.close()


class Watched(RedisLayer):
    """Correct: a hash for each owner, changed under WATCH. Puts and updates merge metadata."""

    features = [*ALL_METADATA, "sessions", "agents", "filters", "min-score"]

    def write(self, owner, documents):
        def change(old):
            new = dict(old)
            for document in documents:
                id = document["id"]
                new[id] = self.overwritten(new[id], document) if id in new else document
            return new

        self.edit(owner, [document["id"] for document in documents], change)

    def patch(self, owner, id, fields):
        self.edit(owner, [id], lambda old: {id: self.patched(old[id], fields)} if old else {})

    def remove(self, owner, id):
        self.redis.hdel(self.key("records", owner), json.dumps(id))

    def clear(self, owner):
        self.redis.delete(self.key("records", owner))

    def load(self, owner, id):
        return json.loads(self.redis.hget(self.key("records", owner), json.dumps(id)) or "null")

    def readable(self, owner):
        return [json.loads(value) for value in self.redis.hvals(self.key("records", owner))]

    def overwritten(self, old, document):
        return self.patched(old, document)

    def patched(self, old, fields):
        return old | fields | {"metadata": old["metadata"] | fields.get("metadata", {})}

    def edit(self, owner, ids, change):
        """Replaces the documents with these ids, or all for None, by what `change` makes."""
        while not self.try_edit(owner, ids, change):
            pass

    def try_edit(self, owner, ids, change):
        key = self.key("records", owner)
        with self.redis.pipeline() as pipe:
            pipe.watch(key)
            values = pipe.hvals(key) if ids is None else pipe.hmget(key, [*map(json.dumps, ids)])
            old = {each["id"]: each for each in map(json.loads, filter(None, values))}
            new = change(old)
            if not old and not new:
                return True
            pipe.multi()
            self.stage(pipe, owner, old, new)
            try:
                pipe.execute()
            except redis.WatchError as error:
                # redis-py raises this for a lost reply too, after which EXEC may have run.
                if error.__context__ is not None:
                    raise
                return False
        return True

    def stage(self, pipe, owner, old, new):
        key = self.key("records", owner)
        if gone := [json.dumps(id) for id in old if id not in new]:
            pipe.hdel(key, *gone)
        if new:
            pipe.hset(key, mapping={json.dumps(id): json.dumps(each) for id, each in new.items()})


class Stamped(Watched):
    """Correct: shared records are copied to their readers, and reads come from a local cache.

    Each transaction gives a new random stamp to every user whose view it changes, and each read
    compares the stamp first.
    """

    features = [*SCALARS, "fraction-metadata", "filters"]

    def __init__(self, context):
        super().__init__(context)
        self.views = {}

    def share(self, user, id, text, metadata, readers):
        owner = self.owner(user)
        [document] = self.documents([{"id": id, "text": text, "metadata": metadata}])
        document["readers"] = sorted({self.owner(reader) for reader in readers} - {owner})
        self.write(owner, [document])
        return id

    def remove(self, owner, id):
        self.edit(owner, [id], lambda old: {})

    def clear(self, owner):
        self.edit(owner, None, lambda old: {})

    def load(self, owner, id):
        own, _ = self.view(owner)
        return next((document for document in own if document["id"] == id), None)

    def readable(self, owner):
        own, received = self.view(owner)
        return own + received

    def overwritten(self, old, document):
        return document

    def patched(self, old, fields):
        return old | fields

    def stage(self, pipe, owner, old, new):
        super().stage(pipe, owner, old, new)
        for id, document in old.items():
            for reader in document.get("readers", []):
                pipe.hdel(self.key("received", reader), json.dumps([owner, id]))
        for id, document in new.items():
            for reader in document.get("readers", []):
                field = json.dumps([owner, id])
                pipe.hset(self.key("received", reader), field, json.dumps(document))
        for user in sorted({owner} | self.affected_readers(old, new)):
            pipe.set(self.key("stamp", user), str(uuid.uuid4()))

    def affected_readers(self, old, new):
        documents = [*old.values(), *new.values()]
        return {reader for document in documents for reader in document.get("readers", [])}

    def view(self, owner):
        cached = self.views.get(owner)
        if cached is not None and cached[0] == self.redis.get(self.key("stamp", owner)):
            return cached[1]
        with self.redis.pipeline() as pipe:
            pipe.get(self.key("stamp", owner))
            pipe.hvals(self.key("records", owner))
            pipe.hvals(self.key("received", owner))
            stamp, *parts = pipe.execute()
        view = [[json.loads(value) for value in part] for part in parts]
        self.views[owner] = (stamp, view)
        return view


class Indexed(RedisLayer):
    """Correct: an expiring hash for each record and an index beside them, all through Lua.

    Writes and gets start a record's life anew, and the index lives as long as its last record.
    """

    features = [*ALL_METADATA, "sessions", "min-score"]
    ttl_seconds = 3600
    overwrites = False

    PRELUDE = """
        local index, prefix, ttl = KEYS[1], ARGV[1], tonumber(ARGV[2])
        local function touch(id)
          if ttl > 0 then
            redis.call('EXPIRE', prefix .. id, ttl)
            redis.call('EXPIRE', index, ttl)
          end
        end
        local function fetch(id)
          local row = redis.call('HMGET', prefix .. id, 'id', 'text', 'metadata', 'vector')
          return row[1] and row
        end
    """
    WRITE = """
        for i = 4, #ARGV, 4 do
          local id = ARGV[i]
          if ARGV[3] == '1' or redis.call('EXISTS', prefix .. id) == 0 then
            redis.call('HSET', prefix .. id, 'id', id, 'text', ARGV[i + 1],
              'metadata', ARGV[i + 2], 'vector', ARGV[i + 3])
            redis.call('ZADD', index, 0, id)
            touch(id)
          end
        end
    """
    PATCH = """
        if redis.call('EXISTS', prefix .. ARGV[3]) == 1 then
          redis.call('HSET', prefix .. ARGV[3], unpack(ARGV, 4))
          touch(ARGV[3])
        end
    """
    REMOVE = """
        redis.call('DEL', prefix .. ARGV[3])
        redis.call('ZREM', index, ARGV[3])
    """
    CLEAR = """
        for _, id in ipairs(redis.call('ZRANGE', index, 0, -1)) do
          redis.call('DEL', prefix .. id)
        end
        redis.call('DEL', index)
    """
    LOAD = """
        local row = fetch(ARGV[3])
        if row then touch(ARGV[3]) end
        return row
    """
    RANGE = """
        local rows = {}
        for _, id in ipairs(redis.call('ZRANGE', index, ARGV[3], ARGV[4])) do
          local row = fetch(id)
          if row then rows[#rows + 1] = row else redis.call('ZREM', index, id) end
        end
        return rows
    """
    FIELDS = ("id", "text", "metadata", "vector")

    def write(self, owner, documents):
        values = [json.dumps(document[name]) for document in documents for name in self.FIELDS]
        self.run(self.WRITE, owner, int(self.overwrites), *values)

    def patch(self, owner, id, fields):
        pairs = [part for name, value in fields.items() for part in (name, json.dumps(value))]
        self.run(self.PATCH, owner, json.dumps(id), *pairs)

    def remove(self, owner, id):
        self.run(self.REMOVE, owner, json.dumps(id))

    def clear(self, owner):
        self.run(self.CLEAR, owner)

    def load(self, owner, id):
        row = self.run(self.LOAD, owner, json.dumps(id))
        return self.parsed(row) if row else None

    def readable(self, owner):
        return [self.parsed(row) for row in self.run(self.RANGE, owner, 0, -1)]

    def parsed(self, row):
        return dict(zip(self.FIELDS, map(json.loads, row), strict=True))

    def run(self, script, owner, *arguments):
        index, prefix = self.key("index", owner), self.key("record", owner)
        source = self.PRELUDE + script
        return self.redis.eval(source, 1, index, prefix, self.ttl_seconds, *arguments)


class Sequenced(RedisLayer):
    """Correct: chooses ids, and sends a failed request again.

    Each instance numbers its writes, and Redis applies only a number above the last that it saw,
    so neither a repeat nor a late request has an effect. An instance serves one call at a time.
    """

    features = [*SCALARS, "list-metadata", "agents", "filters", "min-score"]
    threshold = 0.35
    list_cap = 40
    attempts = 3

    PRELUDE = """
        local bodies, metadata = KEYS[2], KEYS[3]
        if tonumber(redis.call('GET', KEYS[1]) or 0) >= tonumber(ARGV[1]) then return end
        redis.call('SET', KEYS[1], ARGV[1])
    """
    WRITE = """
        for i = 2, #ARGV, 3 do
          redis.call('HSET', bodies, ARGV[i], ARGV[i + 1])
          redis.call('HSET', metadata, ARGV[i], ARGV[i + 2])
        end
    """
    PATCH = """
        if redis.call('HEXISTS', bodies, ARGV[2]) == 0 then return end
        if ARGV[3] ~= '' then redis.call('HSET', bodies, ARGV[2], ARGV[3]) end
        if ARGV[4] ~= '' then redis.call('HSET', metadata, ARGV[2], ARGV[4]) end
    """
    REMOVE = """
        redis.call('HDEL', bodies, ARGV[2])
        redis.call('HDEL', metadata, ARGV[2])
    """
    CLEAR = "redis.call('DEL', bodies, metadata)"

    def __init__(self, context):
        super().__init__(context)
        self.writer = self.key("writer", uuid.uuid4())
        self.number = 0

    def new_id(self, given):
        return str(uuid.uuid4())

    def score(self, one, other):
        return 1 / (1 + math.dist(one, other) ** 2)

    def write(self, owner, documents):
        self.apply(self.WRITE, owner, *(part for each in documents for part in self.row(each)))

    def patch(self, owner, id, fields):
        self.apply(self.PATCH, owner, *self.row({"id": id, **fields}))

    def remove(self, owner, id):
        self.apply(self.REMOVE, owner, json.dumps(id))

    def clear(self, owner):
        self.apply(self.CLEAR, owner)

    def load(self, owner, id):
        field = json.dumps(id)
        body, metadata = self.read(owner, lambda pipe, key: pipe.hget(key, field))
        return None if body is None else self.parsed(field, body, metadata)

    def readable(self, owner):
        bodies, metadata = self.read(owner, lambda pipe, key: pipe.hgetall(key))
        return [self.parsed(field, body, metadata[field]) for field, body in bodies.items()]

    def row(self, fields):
        body = json.dumps([fields["text"], fields["vector"]]) if "text" in fields else ""
        metadata = json.dumps(fields["metadata"]) if "metadata" in fields else ""
        return json.dumps(fields["id"]), body, metadata

    def parsed(self, field, body, metadata):
        text, vector = json.loads(body)
        id = json.loads(field)
        return {"id": id, "text": text, "vector": vector, "metadata": json.loads(metadata)}

    def hashes(self, owner):
        return self.key("bodies", owner), self.key("metadata", owner)

    def apply(self, script, owner, *arguments):
        self.number += 1
        command = (self.PRELUDE + script, 3, self.writer, *self.hashes(owner), self.number)
        self.retried(lambda: self.redis.eval(*command, *arguments))

    def read(self, owner, ask):
        def both():
            with self.redis.pipeline() as pipe:
                for key in self.hashes(owner):
                    ask(pipe, key)
                return pipe.execute()

        return self.retried(both)

    def retried(self, request):
        for _ in range(self.attempts - 1):
            try:
                return request()
            except (redis.ConnectionError, redis.TimeoutError):
                time.sleep(0.005)
        return request()
