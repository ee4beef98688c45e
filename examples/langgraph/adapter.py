"""LangGraph's savers and stores, in memory, on SQLite and on PostgreSQL."""

from collections.abc import AsyncIterator, Iterator
from contextlib import AbstractContextManager

from langgraph.checkpoint.memory import InMemorySaver
from langgraph.checkpoint.postgres import PostgresSaver
from langgraph.checkpoint.postgres.aio import AsyncPostgresSaver
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.store.memory import InMemoryStore
from langgraph.store.postgres import PostgresStore
from langgraph.store.sqlite import SqliteStore
from recallcheck import Context
from recallcheck.langgraph import Checkpoints, Store


class InMemory(Checkpoints):
    def open(self, context: Context) -> InMemorySaver:
        return InMemorySaver()


class OnSqlite(Checkpoints):
    def open(self, context: Context) -> AbstractContextManager[SqliteSaver]:
        return SqliteSaver.from_conn_string(f"{context.dir}/checkpoints.db")


class OnPostgres(Checkpoints):
    def open(self, context: Context) -> Iterator[PostgresSaver]:
        with PostgresSaver.from_conn_string(context.url) as saver:
            saver.setup()
            yield saver


class AsyncOnPostgres(Checkpoints):
    async def open(self, context: Context) -> AsyncIterator[AsyncPostgresSaver]:
        async with AsyncPostgresSaver.from_conn_string(context.url) as saver:
            await saver.setup()
            yield saver


class StoreInMemory(Store):
    def open(self, context: Context) -> InMemoryStore:
        return InMemoryStore(index=self.index(context))


class StoreOnSqlite(Store):
    def open(self, context: Context) -> Iterator[SqliteStore]:
        path = f"{context.dir}/store.db"
        with SqliteStore.from_conn_string(path, index={**self.index(context)}) as store:
            store.setup()
            yield store


class StoreOnPostgres(Store):
    def open(self, context: Context) -> Iterator[PostgresStore]:
        with PostgresStore.from_conn_string(context.url, index={**self.index(context)}) as store:
            store.setup()
            yield store
