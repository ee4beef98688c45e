"""delete_all gives up if another call deletes one of the memories first, and leaves the rest."""

from concurrent.futures import ThreadPoolExecutor

from _memories import add, on_chroma, texts
from confirming import shows

with on_chroma() as memory, ThreadPoolExecutor(2) as threads:
    for _ in range(50):
        ids = [add(memory, f"m{number}") for number in range(8)]
        erasure = threads.submit(memory.delete_all, user_id="alice")
        threads.submit(memory.delete, ids[4]).exception()
        if error := erasure.exception():
            break
    left = texts(memory.get_all(filters={"user_id": "alice"}))
    shows(
        "no error, and []", f"{error!r}, and {left}", isinstance(error, ValueError) and bool(left)
    )
