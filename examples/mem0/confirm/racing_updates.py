"""update writes back all that it read, so a metadata update undoes a text update beside it."""

from concurrent.futures import ThreadPoolExecutor

from _memories import add, on_chroma
from confirming import shows

with on_chroma() as memory, ThreadPoolExecutor(2) as threads:
    for _ in range(200):
        id = add(memory, "old")
        text = threads.submit(memory.update, id, text="new")
        memory.update(id, metadata={"tag": "a"})
        text.result()
        seen = memory.get(id)["memory"]
        if seen == "old":
            break
    shows("'new', since both updates succeeded", repr(seen), seen == "old")
