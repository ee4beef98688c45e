"""A saver from from_conn_string fails for good once its one connection has been cut."""

import psycopg
from _graph import THREAD
from confirming import postgres_server, shows
from langgraph.checkpoint.postgres import PostgresSaver

with postgres_server() as url, PostgresSaver.from_conn_string(url) as saver:
    saver.setup()
    with psycopg.connect(url) as other:
        other.execute(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
            "WHERE backend_type = 'client backend' AND pid <> pg_backend_pid()"
        )
    failures = 0
    for _ in range(5):
        try:
            saver.get_tuple(THREAD)
        except psycopg.OperationalError:
            failures += 1
    shows("one failure in five calls", failures, failures == 5)
