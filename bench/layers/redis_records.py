"""Long-term memory in Redis: a hash of rows for each user, and a set of those who shared theirs."""

import json

import recallcheck
import redis
import rows
from redis.backoff import NoBackoff
from redis.retry import Retry

# One script, so that no racing write is undone and no deleted record comes back.
UPDATE = """
local held = redis.call('HGET', KEYS[1], ARGV[1])
if not held then return end
local row = cjson.decode(held)
for field, value in pairs(cjson.decode(ARGV[2])) do row[field] = value end
redis.call('HSET', KEYS[1], ARGV[1], cjson.encode(row))
"""


class Records:
    features = rows.FEATURES

    def __init__(self, context):
        # By default a command whose reply is lost is sent again, and could undo a later write.
        self.redis = redis.Redis(
            context.host, context.port, retry=Retry(NoBackoff(), 0), decode_responses=True
        )
        self.namespace = context.namespace
        self.embedder = context.embedder

    def put(self, user, id, text, metadata):
        self.share(user, id, text, metadata, [])

    def put_all(self, user, records):
        self.store(user, records, [])

    def share(self, user, id, text, metadata, readers):
        self.store(user, [{"id": id, "text": text, "metadata": metadata}], readers)

    def get(self, user, id):
        held = self.redis.hget(self.key("rows", user), json.dumps(id))
        return None if held is None else rows.to_record(json.loads(held))

    def list(self, user):
        return [rows.to_record(row) for row in self.readable(user)]

    def search(self, user, query, k, filter, min_score):
        return rows.best(self.readable(user), self.embedder.embed(query), k, filter, min_score)

    def update(self, user, id, text, metadata):
        changes = rows.changes(self.embedder, text, metadata)
        self.redis.eval(UPDATE, 1, self.key("rows", user), json.dumps(id), json.dumps(changes))

    def delete(self, user, id):
        self.redis.hdel(self.key("rows", user), json.dumps(id))

    def delete_all(self, user):
        self.redis.delete(self.key("rows", user))

    def close(self):
        self.redis.close()

    def store(self, user, records, readers):
        with self.redis.pipeline() as transaction:
            for record in records:
                row = rows.whole(self.embedder, user, record, readers)
                transaction.hset(self.key("rows", user), row["id"], json.dumps(row))
            for reader in readers:
                transaction.sadd(self.key("sharers", reader), json.dumps(user))
            transaction.execute()

    def readable(self, user):
        # A sharer is never taken out of the set, so each row's readers have the last word.
        sharers = map(json.loads, self.redis.smembers(self.key("sharers", user)))
        owners = sorted({user, *sharers})
        held = [row for owner in owners for row in self.redis.hvals(self.key("rows", owner))]
        return rows.readable_by(user, map(json.loads, held))

    def key(self, kind, user):
        return f"{self.namespace}:{kind}:{json.dumps(user)}"


if __name__ == "__main__":
    recallcheck.serve(Records)
