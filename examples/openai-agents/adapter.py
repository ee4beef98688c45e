"""The sessions of the OpenAI Agents SDK on Redis, PostgreSQL and SQLite."""

from collections.abc import AsyncIterator, Callable

from agents import SQLiteSession
from agents.extensions.memory import RedisSession, SQLAlchemySession
from agents.memory import Session
from recallcheck import Context
from recallcheck.openai_agents import Sessions
from redis.asyncio import Redis
from sqlalchemy.ext.asyncio import create_async_engine


class OnRedis(Sessions):
    async def open(self, context: Context) -> AsyncIterator[Callable[[str], Session]]:
        async with Redis.from_url(context.url) as redis:
            yield lambda id: RedisSession(id, redis_client=redis, ttl=3600)


class OnPostgres(Sessions):
    async def open(self, context: Context) -> AsyncIterator[Callable[[str], Session]]:
        engine = create_async_engine(context.url.replace(":", "+asyncpg:", 1))
        await SQLAlchemySession("first", engine=engine, create_tables=True).get_items()
        yield lambda id: SQLAlchemySession(id, engine=engine)
        await engine.dispose()


class OnSqlite(Sessions):
    def open(self, context: Context) -> Callable[[str], Session]:
        return lambda id: SQLiteSession(id, f"{context.dir}/sessions.db")
