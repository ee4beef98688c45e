"""The session services of Google's Agent Development Kit."""

from google.adk.sessions import DatabaseSessionService, InMemorySessionService
from google.adk.sessions.sqlite_session_service import SqliteSessionService
from recallcheck import Context
from recallcheck.adk import Sessions


class OnPostgres(Sessions):
    async def open(self, context: Context) -> DatabaseSessionService:
        service = DatabaseSessionService(context.url.replace(":", "+asyncpg:", 1))
        await service.prepare_tables()
        return service


class OnSqlite(Sessions):
    def open(self, context: Context) -> SqliteSessionService:
        return SqliteSessionService(f"{context.dir}/sessions.db")


class InMemory(Sessions):
    def open(self, context: Context) -> InMemorySessionService:
        return InMemorySessionService()
