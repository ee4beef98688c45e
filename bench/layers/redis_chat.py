"""Conversations in Redis, each a list. A write, its window and its TTL are one transaction."""

import json

import recallcheck
import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

WINDOW = 20
TTL_SECONDS = 3600


class Chat:
    def __init__(self, context):
        # By default a command whose reply is lost is sent again, and would land twice.
        self.redis = redis.Redis(context.host, context.port, retry=Retry(NoBackoff(), 0))
        self.namespace = context.namespace

    def append(self, user, session, messages):
        with self.redis.pipeline() as transaction:
            push(transaction, self.key(user, session), messages)
            transaction.execute()

    def history(self, user, session):
        return [json.loads(held) for held in self.redis.lrange(self.key(user, session), 0, -1)]

    def clear(self, user, session):
        self.redis.delete(self.key(user, session))

    def replace(self, user, session, messages):
        key = self.key(user, session)
        with self.redis.pipeline() as transaction:
            transaction.delete(key)
            push(transaction, key, messages)
            transaction.execute()

    def close(self):
        self.redis.close()

    def key(self, user, session):
        return f"{self.namespace}:chat:{json.dumps([user, session])}"


def push(transaction, key, messages):
    if messages:
        transaction.rpush(key, *map(json.dumps, messages))
    transaction.ltrim(key, -WINDOW, -1)
    transaction.expire(key, TTL_SECONDS)


if __name__ == "__main__":
    recallcheck.serve(Chat)
