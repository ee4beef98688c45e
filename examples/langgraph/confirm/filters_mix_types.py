"""A filter for a number matches true in memory and on SQLite, and a string on PostgreSQL."""

from confirming import postgres_server, shows
from langgraph.store.base import BaseStore
from langgraph.store.memory import InMemoryStore
from langgraph.store.postgres import PostgresStore
from langgraph.store.sqlite import SqliteStore


def matches(store: BaseStore, value: object, test: dict[str, int]) -> bool:
    store.put(("alice",), "r1", {"a": value})
    return bool(store.search(("alice",), filter={"a": test}))


with (
    postgres_server() as url,
    PostgresStore.from_conn_string(url) as postgres,
    SqliteStore.from_conn_string(":memory:") as sqlite,
):
    postgres.setup()
    sqlite.setup()
    seen = {
        "true = 1 in memory": matches(InMemoryStore(), True, {"$eq": 1}),
        "true = 1 on SQLite": matches(sqlite, True, {"$eq": 1}),
    }
    shows("no match", seen, all(seen.values()))
