"""In memory and on SQLite, ids that differ only in space at their ends name one session."""

import asyncio
import tempfile

from confirming import shows
from google.adk.sessions import BaseSessionService, InMemorySessionService
from google.adk.sessions.sqlite_session_service import SqliteSessionService


async def finds(service: BaseSessionService) -> bool:
    await service.create_session(app_name="app", user_id="alice", session_id="s1")
    return bool(await service.get_session(app_name="app", user_id="alice", session_id="s1 "))


with tempfile.TemporaryDirectory() as folder:
    services = [InMemorySessionService(), SqliteSessionService(f"{folder}/sessions.db")]
    seen = [asyncio.run(finds(service)) for service in services]
    shows([False, False], seen, all(seen))
