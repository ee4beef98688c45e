"""What the ready-made adapters share: opening a framework's object, and calling it."""

import functools
import inspect
from collections.abc import Callable, Coroutine, Generator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from importlib import metadata
from typing import Any, ClassVar

from recallcheck._adapter import OPERATIONS
from recallcheck._context import Context


@contextmanager
def importing(package: str, tested: str) -> Iterator[None]:
    """Turns a failed import of a framework into one message that names it."""
    try:
        yield
    except ImportError as error:
        found = next((each.version for each in metadata.distributions(name=package)), None)
        state = f"cannot call {package} {found} ({error})" if found else f"finds no {package}"
        message = f"RecallCheck {state}. It works with: pip install {package}=={tested}"
        raise ImportError(message) from None


class ReadyMade:
    """An adapter for whatever object its `open` gives. It is ready once it has been awaited.

    Its operations are written as `async`. If the object is not, they become plain methods.
    """

    contract: str = ""
    _takes: ClassVar[str]

    def __init__(self, context: Context) -> None:
        self.context = context
        self._exits = AsyncExitStack()

    def open(self, context: Context) -> Any:
        """Builds the framework's object. It may be `async`, and may return a context manager.

        To release connections afterwards, `yield` the object as a pytest fixture does.
        """
        raise NotImplementedError(f"{type(self).__name__} must define open(self, context)")

    async def close(self) -> None:
        await self._exits.aclose()

    def __await__(self) -> Generator[Any, None, "ReadyMade"]:
        return self._start().__await__()

    def _fits(self, opened: object) -> bool:
        raise NotImplementedError

    def _adopt(self, opened: Any, awaited: bool) -> bool:
        """Keeps the object, and tells whether its methods are to be awaited."""
        raise NotImplementedError

    async def _start(self) -> "ReadyMade":
        opened: Any = self.open(self.context)
        if inspect.isgenerator(opened):
            opened = contextmanager(lambda: opened)()
        elif inspect.isasyncgen(opened):
            opened = asynccontextmanager(lambda: opened)()
        awaited = inspect.isawaitable(opened)
        opened = await settled(opened)
        if not self._fits(opened) and hasattr(opened, "__aenter__"):
            opened, awaited = await self._exits.enter_async_context(opened), True
        elif not self._fits(opened) and hasattr(opened, "__enter__"):
            opened = self._exits.enter_context(opened)
        if not self._fits(opened):
            raise TypeError(f"open must give {self._takes}, and gave {opened!r}")
        if not self._adopt(opened, awaited):
            for operation in OPERATIONS.values():
                if inspect.iscoroutinefunction(method := getattr(self, operation.method, None)):
                    setattr(self, operation.method, _plain(method))
        return self

    def _promise(self, *lines: str) -> None:
        """Puts the keys of the interface before any that a subclass has stated."""
        self.contract = "\n".join([*lines, self.contract])

    def _closing(self, resource: object) -> None:
        """Closes it with the adapter, if it can be closed."""
        if callable(close := getattr(resource, "close", None)):
            self._exits.push_async_callback(lambda: settled(close()))


async def settled(result: Any) -> Any:
    return await result if inspect.isawaitable(result) else result


def _plain(method: Callable[..., Coroutine[Any, Any, Any]]) -> Callable[..., Any]:
    @functools.wraps(method)
    def run(*arguments: Any, **keywords: Any) -> Any:
        try:
            method(*arguments, **keywords).send(None)
        except StopIteration as end:
            return end.value
        raise RuntimeError("a plain method of the framework's object gave something to await")

    return run
