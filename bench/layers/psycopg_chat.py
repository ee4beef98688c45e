"""Conversations in PostgreSQL over psycopg 3. A write is a transaction under a row lock.

With the argument `pipeline`, the statements of a write are sent without waiting for each reply.
"""

import contextlib
import hashlib
import json
import sys

import psycopg
import recallcheck

WINDOW = 20
PIPELINE = sys.argv[1:] == ["pipeline"]

CREATE = """CREATE TABLE IF NOT EXISTS chats (
    id text PRIMARY KEY, messages text NOT NULL DEFAULT '[]', expires_at timestamptz)"""
ENSURE = "INSERT INTO chats (id) VALUES (%s) ON CONFLICT DO NOTHING"
READ = "SELECT CASE WHEN expires_at > now() THEN messages ELSE '[]' END FROM chats WHERE id = %s"
WRITE = "UPDATE chats SET messages = %s, expires_at = now() + interval '1 hour' WHERE id = %s"


class Chat:
    def __init__(self, context):
        self.url = context.url
        self.connection = psycopg.connect(self.url, autocommit=True)
        self.connection.execute(CREATE)

    def append(self, user, session, messages):
        self.rewrite(key(user, session), lambda held: held + messages)

    def history(self, user, session):
        row = self.connected().execute(READ, [key(user, session)]).fetchone()
        return json.loads(row[0]) if row else []

    def clear(self, user, session):
        self.replace(user, session, [])

    def replace(self, user, session, messages):
        self.rewrite(key(user, session), lambda _: messages)

    def close(self):
        self.connection.close()

    def rewrite(self, chat, change):
        connection = self.connected()
        mode = connection.pipeline() if PIPELINE else contextlib.nullcontext()
        with mode, connection.transaction():
            connection.execute(ENSURE, [chat])
            (held,) = connection.execute(READ + " FOR UPDATE", [chat]).fetchone()
            connection.execute(WRITE, [json.dumps(change(json.loads(held))[-WINDOW:]), chat])

    def connected(self):
        if self.connection.closed:
            self.connection = psycopg.connect(self.url, autocommit=True)
        return self.connection


def key(user, session):
    return hashlib.sha256(json.dumps([user, session]).encode()).hexdigest()


if __name__ == "__main__":
    recallcheck.serve(Chat)
