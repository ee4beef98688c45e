"""In memory, a range filter raises if any item of the namespace lacks its key."""

from confirming import shows
from langgraph.store.memory import InMemoryStore

store = InMemoryStore()
store.put(("alice",), "r1", {"text": "m1"})
store.put(("alice",), "r2", {"text": "m2", "score": 5})
seen: object
try:
    seen = [item.key for item in store.search(("alice",), filter={"score": {"$gt": 4}})]
except TypeError as error:
    seen = error
shows(["r2"], repr(seen), isinstance(seen, TypeError))
