"""Long-term layers on plain Redis, each with one mistake from a public report."""

import json
import logging
import threading
from collections import Counter

import redis
from longterm_base import ALL_METADATA, SCALARS
from longterm_correct import Indexed, Sequenced, Stamped, Watched


class Lasting(Indexed):
    """The indexed layer without expiry, where a put replaces. It has no mistake itself."""

    features = SCALARS
    ttl_seconds = 0
    overwrites = True


class Merging(Watched):
    """The watched layer with users as the only scope. It has no mistake itself."""

    features = SCALARS


class Plain(Sequenced):
    """The sequenced layer without a threshold or a cap. It has no mistake itself."""

    features = SCALARS
    threshold = None
    list_cap = None


class LazyPruning(Lasting):
    """Reads take dead ids out of the index in a later request, without looking again.

    A record that is put anew in between is lost to list, search and delete_all.
    https://github.com/seaweedfs/seaweedfs/pull/10735
    """

    SURVEY = """
        local rows, dead = {}, {}
        for _, id in ipairs(redis.call('ZRANGE', index, 0, -1)) do
          local row = fetch(id)
          if row then rows[#rows + 1] = row else dead[#dead + 1] = id end
        end
        return {rows, dead}
    """

    def remove(self, owner, id):
        self.redis.delete(self.key("record", owner) + json.dumps(id))

    def readable(self, owner):
        rows, dead = self.run(self.SURVEY, owner)
        if dead:
            self.redis.zrem(self.key("index", owner), *dead)
        return [self.parsed(row) for row in rows]


class DroppedIndex(Lasting):
    """delete_all reads the index, and then deletes those records and the whole index.

    A new record that is put in between can be got, but is in no list or search.
    https://github.com/jaredwray/keyv/pull/881
    """

    def clear(self, owner):
        index = self.key("index", owner)
        if ids := self.redis.zrange(index, 0, -1):
            self.redis.delete(index, *(self.key("record", owner) + id for id in ids))


class OffsetPages(Lasting):
    """Reads page through the index by offset.

    A delete between two pages shifts the rest, and a record that nobody touched is skipped.
    https://github.com/hmalphettes/redisdown/issues/11
    https://github.com/redis/redis-vl-python/issues/460
    """

    PAGE = 50

    def readable(self, owner):
        found, offset = {}, 0
        while True:
            rows = self.run(self.RANGE, owner, offset, offset + self.PAGE - 1)
            found |= {document["id"]: document for document in map(self.parsed, rows)}
            if len(rows) < self.PAGE:
                return [*found.values()]
            offset += self.PAGE


class IndexOutlived(Indexed):
    """A get starts the life of the record anew, but not that of the index.

    A record that only gets keep alive drops out of list and search. The report is the
    sequel to the fix that made such an index's life follow its members'.
    https://github.com/benavlabs/crudauth/issues/35
    """

    features = SCALARS
    overwrites = True

    LOAD = """
        local row = fetch(ARGV[3])
        if row then redis.call('EXPIRE', prefix .. ARGV[3], ttl) end
        return row
    """


class ThriftyRefresh(Indexed):
    """To save writes, a get refreshes a record only once under 60% of its life is left.

    A record that was read early expires too soon.
    https://github.com/redis-developer/langgraph-redis/pull/95
    """

    features = SCALARS
    ttl_seconds = 1800
    overwrites = True

    LOAD = """
        local row = fetch(ARGV[3])
        if row and redis.call('TTL', prefix .. ARGV[3]) < 0.6 * ttl then touch(ARGV[3]) end
        return row
    """


class JoinedScope(Watched):
    """The key of a scope is the parts that it has, joined by an underscore.

    So the user `a_b` is the user `a` in the session `b`, and a session is the agent of its name.
    https://github.com/moorcheh-ai/memanto/pull/1317
    """

    features = [*SCALARS, "sessions", "agents"]

    def owner(self, user, session=None, agent=None):
        return json.dumps("_".join(part for part in (user, agent, session) if part is not None))


class OneConditionPerKey(Merging):
    """A filter is turned into a map by key, so a range keeps only its last bound.

    https://github.com/mem0ai/mem0/pull/4559
    """

    features = [*SCALARS, "fraction-metadata", "filters", "min-score"]

    def conditions(self, filter):
        return [*{each["key"]: each for each in super().conditions(filter)}.values()]


class BestEffortBatch(Merging):
    """put_all writes record by record, and only logs a failure unless all of them fail.

    It answers the ids of records that were never stored.
    https://github.com/mem0ai/mem0/issues/6911
    """

    def write(self, owner, documents):
        failures = []
        for document in documents:
            try:
                super().write(owner, [document])
            except redis.RedisError as error:
                logging.warning("could not store a record: %s", error)
                failures.append(error)
        if len(failures) == len(documents):
            raise failures[-1]


class DistinctTexts(Merging):
    """A batch embeds each distinct text once, and pairs vectors with records by position.

    After a repeated text, records get a later one's vector, and the last ones the final vector.
    https://github.com/langchain-ai/langgraph/issues/8822
    https://github.com/langchain-ai/langgraph/pull/8949
    """

    def documents(self, records):
        vectors = [self.embed(text) for text in dict.fromkeys(each["text"] for each in records)]
        vectors += vectors[-1:] * (len(records) - len(vectors))
        return [self.document(*pair) for pair in zip(records, vectors, strict=True)]


class LateFill(Merging):
    """One instance caches each user's records, and a read fills the cache whenever it ends.

    A read that began before a write and ends after it leaves the old records in the cache.
    https://github.com/CortexReach/memory-lancedb-pro/pull/924
    """

    def __init__(self, context):
        super().__init__(context)
        self.lock = threading.Lock()
        self.cache = {}
        self.unsettled = Counter()

    def edit(self, owner, ids, change):
        with self.lock:
            self.unsettled[owner] += 1
            self.cache.pop(owner, None)
        # A failed write may still land, so after one this owner stays uncached.
        super().edit(owner, ids, change)
        with self.lock:
            self.unsettled[owner] -= 1

    def remove(self, owner, id):
        self.edit(owner, [id], lambda old: {})

    def clear(self, owner):
        self.edit(owner, None, lambda old: {})

    def readable(self, owner):
        if (cached := self.cache.get(owner)) is not None:
            return cached
        documents = super().readable(owner)
        with self.lock:
            if not self.unsettled[owner]:
                self.cache[owner] = documents
        return documents


class FormerReaders(Stamped):
    """A write invalidates the caches of the owner and of the readers that it leaves.

    One who loses a shared record goes on seeing it until something else changes their view.
    https://github.com/Szotasz/marveen/pull/749
    """

    features = SCALARS

    def affected_readers(self, old, new):
        return super().affected_readers({}, new)


class BatchRetriedWhole(Plain):
    """put_all is retried as a whole, with new ids and a new number each time.

    When the reply is lost, the batch is stored twice.
    https://github.com/EverMind-AI/EverOS/issues/274
    """

    def put_all(self, user, records):
        def attempt():
            documents = self.documents(records)
            values = [part for document in documents for part in self.row(document)]
            self.number += 1
            keys = (self.writer, *self.hashes(self.owner(user)))
            self.redis.eval(self.PRELUDE + self.WRITE, 3, *keys, self.number, *values)
            return [document["id"] for document in documents]

        return self.retried(attempt)


class MergedInLua(Plain):
    """An update merges metadata with Lua's cjson, which does not give back what it read.

    An empty list becomes an object, and a number keeps 14 digits.
    https://github.com/redis/redis/issues/856
    """

    features = ALL_METADATA

    PATCH = """
        if redis.call('HEXISTS', bodies, ARGV[2]) == 0 then return end
        if ARGV[4] ~= '' then
          local merged = cjson.decode(redis.call('HGET', metadata, ARGV[2]))
          for key, value in pairs(cjson.decode(ARGV[4])) do merged[key] = value end
          redis.call('HSET', metadata, ARGV[2], cjson.encode(merged))
        end
        if ARGV[3] ~= '' then redis.call('HSET', bodies, ARGV[2], ARGV[3]) end
    """
