"""LangGraph's savers and stores, in memory, on SQLite and on PostgreSQL."""

from collections.abc import AsyncIterator, Iterator
from contextlib import AbstractContextManager
from typing import cast

from langgraph.checkpoint.memory import InMemorySaver
from langgraph.checkpoint.postgres import PostgresSaver
from langgraph.checkpoint.postgres.aio import AsyncPostgresSaver
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.store.memory import InMemoryStore
from langgraph.store.postgres import PostgresStore
from langgraph.store.postgres.base import PostgresIndexConfig
from langgraph.store.sqlite import SqliteStore
from psycopg import AsyncConnection, Connection
from psycopg.rows import DictRow, dict_row
from psycopg_pool import AsyncConnectionPool, ConnectionPool
from recallcheck import Context
from recallcheck.langgraph import Checkpoints, Store

# What the savers and the store ask of a connection.
OPTIONS = {"autocommit": True, "prepare_threshold": 0, "row_factory": dict_row}


class InMemory(Checkpoints):
    def open(self, context: Context) -> InMemorySaver:
        return InMemorySaver()


class OnSqlite(Checkpoints):
    def open(self, context: Context) -> AbstractContextManager[SqliteSaver]:
        return SqliteSaver.from_conn_string(f"{context.dir}/checkpoints.db")


class OnPostgres(Checkpoints):
    def open(self, context: Context) -> Iterator[PostgresSaver]:
        with ConnectionPool[Connection[DictRow]](
            context.url, min_size=1, max_size=4, kwargs=OPTIONS
        ) as pool:
            saver = PostgresSaver(pool)
            saver.setup()
            yield saver


class OnOneConnection(Checkpoints):
    def open(self, context: Context) -> Iterator[PostgresSaver]:
        with PostgresSaver.from_conn_string(context.url) as saver:
            saver.setup()
            yield saver


class AsyncOnPostgres(Checkpoints):
    async def open(self, context: Context) -> AsyncIterator[AsyncPostgresSaver]:
        async with AsyncConnectionPool[AsyncConnection[DictRow]](
            context.url, min_size=1, max_size=4, kwargs=OPTIONS
        ) as pool:
            saver = AsyncPostgresSaver(pool)
            await saver.setup()
            yield saver


class StoreInMemory(Store):
    def open(self, context: Context) -> InMemoryStore:
        return InMemoryStore(index=self.index(context))


class StoreOnSqlite(Store):
    def open(self, context: Context) -> Iterator[SqliteStore]:
        # An index needs a Python whose sqlite3 can load extensions.
        with SqliteStore.from_conn_string(f"{context.dir}/store.db") as store:
            store.setup()
            yield store


class StoreOnPostgres(Store):
    def open(self, context: Context) -> Iterator[PostgresStore]:
        with ConnectionPool[Connection[DictRow]](
            context.url, min_size=1, max_size=4, kwargs=OPTIONS
        ) as pool:
            # The usual index is approximate, and may miss a user's only item among those of others.
            exact = cast(PostgresIndexConfig, self.index(context))
            exact["ann_index_config"] = {"kind": "flat"}
            store = PostgresStore(pool, index=exact)
            store.setup()
            yield store
