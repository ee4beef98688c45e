"""With its usual index, the store on PostgreSQL misses a user's only item among others' items."""

from collections.abc import Sequence
from random import Random

from confirming import postgres_server, shows
from langgraph.store.postgres import PostgresStore


def embed(texts: Sequence[str]) -> list[list[float]]:
    return [[Random(f"{text} {at}").gauss(0, 1) for at in range(16)] for text in texts]


with (
    postgres_server() as url,
    PostgresStore.from_conn_string(url, index={"dims": 16, "embed": embed}) as store,
):
    store.setup()
    missed = 0
    for number in range(200):
        store.put(("memories", f"user{number}"), "r1", {"text": f"m{number}"})
        missed += not store.search(("memories", f"user{number}"), query="anything")
    shows("each of 200 users finds their item", f"{missed} find nothing", missed > 0)
