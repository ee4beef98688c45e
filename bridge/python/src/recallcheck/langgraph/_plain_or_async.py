"""LangGraph has each method twice, such as `put` and `aput`. An object may implement either."""

from typing import Any

from recallcheck._ready import ReadyMade, settled


class PlainOrAsync(ReadyMade):
    def _keys(self) -> list[str]:
        """The lines of the contract."""
        raise NotImplementedError

    def _adopt(self, opened: Any, awaited: bool) -> bool:
        self._subject = opened
        # One that keeps an event loop answers a plain call only on another thread.
        self._prefix = "a" if awaited or self._needs_loop() else ""
        self._promise(*self._keys())
        return bool(self._prefix)

    def _needs_loop(self) -> bool:
        return hasattr(self._subject, "loop") or hasattr(self._subject, "_loop")

    async def _call(self, method: str, *arguments: Any, **keywords: Any) -> Any:
        return await settled(getattr(self._subject, self._prefix + method)(*arguments, **keywords))
