"""The GET-then-SET append, made right with WATCH."""

import json

import recallcheck
import redis
from redis.backoff import NoBackoff
from redis.retry import Retry


class Chat:
    def __init__(self, context):
        self.redis = redis.Redis(context.host, context.port, retry=Retry(NoBackoff(), 0))

    def history(self, user, session):
        return json.loads(self.redis.get(json.dumps([user, session])) or "[]")

    def append(self, user, session, messages):
        key = json.dumps([user, session])
        while not self.try_append(key, messages):
            pass

    def try_append(self, key, messages):
        with self.redis.pipeline() as pipe:
            pipe.watch(key)
            longer = json.loads(pipe.get(key) or "[]") + messages
            pipe.multi()
            pipe.set(key, json.dumps(longer))
            try:
                pipe.execute()
            except redis.WatchError as error:
                # redis-py raises this for a lost reply too, after which EXEC may have run.
                if error.__context__ is not None:
                    raise
                return False
        return True

    def close(self):
        self.redis.close()


if __name__ == "__main__":
    recallcheck.serve(Chat)
