import json

import recallcheck
import redis


class Chat:
    def __init__(self, context):
        self.redis = redis.Redis(context.host, context.port)

    def history(self, user, session):
        return json.loads(self.redis.get(json.dumps([user, session])) or "[]")

    def append(self, user, session, messages):
        longer = self.history(user, session) + messages
        self.redis.set(json.dumps([user, session]), json.dumps(longer))


if __name__ == "__main__":
    recallcheck.serve(Chat)
