"""add takes "*" as a user's id. get_all and delete_all take it as every user."""

from _memories import add, on_qdrant, texts
from confirming import shows

with on_qdrant() as memory:
    add(memory, "of alice", user="alice")
    add(memory, "of star", user="*")
    read = sorted(texts(memory.get_all(filters={"user_id": "*"})))
    memory.delete_all(user_id="*")
    left = texts(memory.get_all(filters={"user_id": "alice"}))
    shows(
        "* reads ['of star'], and its delete_all leaves alice ['of alice']",
        f"* reads {read}, and its delete_all leaves alice {left}",
        "of alice" in read and not left,
    )
