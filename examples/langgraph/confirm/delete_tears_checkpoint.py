"""A put that lands inside delete_thread keeps its checkpoint, and loses that one's values."""

from concurrent.futures import ThreadPoolExecutor

from _graph import THREAD, graph
from confirming import postgres_server, shows
from langgraph.checkpoint.postgres import PostgresSaver

with (
    postgres_server() as url,
    PostgresSaver.from_conn_string(url) as one,
    PostgresSaver.from_conn_string(url) as other,
    ThreadPoolExecutor(1) as threads,
):
    one.setup()
    compiled = graph(one)
    for _ in range(20_000):
        one.delete_thread("t1")
        update = threads.submit(compiled.update_state, THREAD, {"notes": ["b"]}, as_node="note")
        while not update.done():
            other.delete_thread("t1")
        left = one.get_tuple(THREAD)
        if left and "notes" not in left.checkpoint["channel_values"]:
            break
    seen = left and left.checkpoint["channel_values"]
    shows("no checkpoint, or one with notes", seen, seen is not None and "notes" not in seen)
