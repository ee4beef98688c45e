"""On PostgreSQL a range filter compares numbers as text, so that 10 is less than 9."""

from confirming import postgres_server, shows
from langgraph.store.postgres import PostgresStore

with postgres_server() as url, PostgresStore.from_conn_string(url) as store:
    store.setup()
    store.put(("alice",), "r1", {"score": 10})
    seen = [item.key for item in store.search(("alice",), filter={"score": {"$gt": 9}})]
    shows(["r1"], seen, seen == [])
