"""Conversations in PostgreSQL over a pool of asyncpg. A write takes an advisory lock."""

import hashlib
import json

import asyncpg
import recallcheck

WINDOW = 20

CREATE = """CREATE TABLE IF NOT EXISTS chats (
    id text PRIMARY KEY, messages text NOT NULL, expires_at timestamptz NOT NULL)"""
LOCK = "SELECT pg_advisory_xact_lock(hashtext($1))"
READ = "SELECT messages FROM chats WHERE id = $1 AND expires_at > now()"
WRITE = """INSERT INTO chats VALUES ($1, $2, now() + interval '1 hour') ON CONFLICT (id)
    DO UPDATE SET messages = excluded.messages, expires_at = excluded.expires_at"""


class Chat:
    def __init__(self, pool):
        self.pool = pool

    async def append(self, user, session, messages):
        await self.rewrite(key(user, session), lambda held: held + messages)

    async def history(self, user, session):
        return await read(self.pool, key(user, session))

    async def clear(self, user, session):
        await self.replace(user, session, [])

    async def replace(self, user, session, messages):
        await self.rewrite(key(user, session), lambda _: messages)

    async def close(self):
        await self.pool.close()

    async def rewrite(self, chat, change):
        async with self.pool.acquire() as connection, connection.transaction():
            await connection.execute(LOCK, chat)
            messages = change(await read(connection, chat))
            await connection.execute(WRITE, chat, json.dumps(messages[-WINDOW:]))


async def read(database, chat):
    return json.loads(await database.fetchval(READ, chat) or "[]")


def key(user, session):
    return hashlib.sha256(json.dumps([user, session]).encode()).hexdigest()


async def open_chat(context):
    pool = await asyncpg.create_pool(context.url, min_size=1)
    await pool.execute(CREATE)
    return Chat(pool)


if __name__ == "__main__":
    recallcheck.serve(open_chat)
