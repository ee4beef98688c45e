"""One memory whose "created_at" metadata is a number breaks the user's reads and delete_all."""

from collections.abc import Callable

from _memories import add, on_qdrant
from confirming import shows

with on_qdrant() as memory:
    add(memory, "m1", created_at=1_700_000_000)
    add(memory, "m2")
    calls: dict[str, Callable[[], object]] = {
        "get_all": lambda: memory.get_all(filters={"user_id": "alice"}),
        "search": lambda: memory.search("m2", filters={"user_id": "alice"}),
        "delete_all": lambda: memory.delete_all(user_id="alice"),
    }
    raised = {}
    for name, call in calls.items():
        try:
            call()
        except (TypeError, ValueError) as error:
            raised[name] = type(error).__name__
    shows("no errors, since add succeeded", raised, raised.keys() == calls.keys())
