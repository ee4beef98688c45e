"""Answers RecallCheck's calls, each on the thread or the event loop where it belongs."""

import asyncio
import copy
import functools
import inspect
import json
import os
import sys
import threading
import time
import traceback
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NoReturn

from recallcheck._adapter import OPERATIONS, Adapter, is_async
from recallcheck._arguments import change_arguments
from recallcheck._channel import Channel, take_channel
from recallcheck._context import Clock, Context, context_of
from recallcheck._debugger import watch_for_debugger
from recallcheck._values import Conflict

Factory = Callable[[Context], object]
Call = dict[str, Any]

_EXIT_GRACE_SECONDS = 3
_LOOK_SECONDS = 0.5
# A plain adapter has little use for the loop, which is not started if the next call comes so soon.
_SOON_SECONDS = 0.01
# More than a scenario has clients, so that no call waits for a thread.
_THREADS = 64


def serve(factory: Factory, *, shared: bool = False) -> NoReturn:
    """Answers RecallCheck on standard input and output, and exits at the end of the input.

    `factory` is an adapter's class, or a plain or `async` function, that takes a `Context`.
    With `shared`, one instance serves all clients, and plain methods overlap on threads.
    """
    _Server(factory, shared, take_channel()).run()
    sys.exit(0)


class _Server:
    def __init__(self, factory: Factory, shared: bool, channel: Channel) -> None:
        self._factory = factory
        self._channel = channel
        self._threads = ThreadPoolExecutor(_THREADS) if shared else None
        self._loop = asyncio.new_event_loop()
        self._tasks: set[asyncio.Task[None]] = set()
        self._had_task = False
        self._clock = Clock()
        self._adapter: Adapter | None = None

    def run(self) -> None:
        asyncio.set_event_loop(self._loop)
        watch_for_debugger(self._channel)
        ended = threading.Event()
        threading.Thread(target=self._exit_after, args=[ended], daemon=True).start()
        try:
            while (calls := self._receive()) is not None:
                for call in calls:
                    self._dispatch(call)
        finally:
            ended.set()
        if self._tasks:
            self._loop.run_until_complete(asyncio.wait(self._tasks))

    def _receive(self) -> list[Call] | None:
        # This thread reads the calls itself, since a change of thread costs more than many a call.
        # The loop stands still during a plain call, which may therefore use asyncio.run itself.
        while not self._channel.has_input(0 if self._had_task else _SOON_SECONDS):
            self._loop.add_reader(self._channel.input, self._loop.stop)
            self._loop.run_forever()
            self._loop.remove_reader(self._channel.input)
        return self._channel.receive()

    def _exit_after(self, ended: threading.Event) -> None:
        """Neither a stuck call nor a thread of the layer's may keep the process alive."""
        while not self._channel.is_closed() and not ended.wait(_LOOK_SECONDS):
            pass
        time.sleep(_EXIT_GRACE_SECONDS)
        os._exit(0)

    def _dispatch(self, call: Call) -> None:
        adapter = self._adapter
        if "now" in call:
            self._clock.set(call["now"], anew=call["op"] == "open")
        if call["op"] == "open":
            self._adapter = adapter = None
            self._run(call, functools.partial(self._make, context_of(call, self._clock)))
        elif call["op"] == "close":
            self._adapter = None
            self._run(call, adapter.close if adapter else lambda: None)
        elif adapter is None or call["op"] not in adapter.ops:
            self._fail(call, RuntimeError(f"no open adapter has the operation {call['op']}"))
        elif self._threads and not inspect.iscoroutinefunction(adapter.bind(call)):
            self._threads.submit(self._run, call, adapter.bind(call))
        else:
            self._run(call, adapter.bind(call))

    def _make(self, context: Context) -> object:
        async def in_loop() -> object:
            made = self._factory(context)
            return await made if inspect.isawaitable(made) else made

        # The constructors of some async clients look for a running loop.
        return in_loop() if is_async(self._factory) else self._factory(context)

    def _run(self, call: Call, work: Callable[[], object]) -> None:
        try:
            result = work()
        except Exception as error:
            self._fail(call, error)
            return
        if not inspect.isawaitable(result):
            self._answer(call, result)
        elif threading.current_thread() is threading.main_thread():
            self._start_task(call, result)
        else:
            self._loop.call_soon_threadsafe(self._start_task, call, result)

    def _start_task(self, call: Call, pending: Awaitable[object]) -> None:
        self._had_task = True
        task = self._loop.create_task(self._await(call, pending))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _await(self, call: Call, pending: Awaitable[object]) -> None:
        try:
            result = await pending
        except (Exception, asyncio.CancelledError) as error:
            self._fail(call, error)
        else:
            self._answer(call, result)

    def _answer(self, call: Call, result: object) -> None:
        if call["op"] == "open":
            try:
                result = self._adopt(call, result)
            except Exception as error:
                self._fail(call, error)
                return
        elif call["op"] == "close" or not OPERATIONS[call["op"]].has_result:
            result = None
        try:
            if call.keys() & {"messages", "records", "metadata"}:
                # The result may hold the very arguments.
                result = copy.deepcopy(result)
                change_arguments(call)
            self._channel.send({"call": call["call"], "result": result})
        except (TypeError, ValueError, RecursionError) as error:
            self._fail(call, TypeError(f"the result of {call['op']} is not JSON: {error}"))

    def _adopt(self, call: Call, instance: object) -> dict[str, Any]:
        adapter = Adapter(instance)
        overlaps = self._threads is not None or is_async(instance)
        # Calls that took turns here would pass a check of threads that never ran.
        if call.get("shared") and "url" in call and not overlaps:
            raise RuntimeError("the shared topology needs serve(..., shared=True)")
        self._adapter = adapter
        offer = {"ops": [*adapter.ops, "close"], "numbers": "exact"}
        if adapter.features is not None:
            offer["features"] = adapter.features
        if isinstance(contract := getattr(instance, "contract", None), str):
            offer["contract"] = contract
        return {**offer, "shared": self._threads is not None}

    def _fail(self, call: Call, error: BaseException) -> None:
        own = self._adapter.rejections if self._adapter else ()
        rejected = call["op"] in OPERATIONS and (isinstance(error, own) or _is_rejection(error))
        conflict = call["op"] in OPERATIONS and isinstance(error, Conflict)
        message = "".join(traceback.format_exception_only(error)).strip()
        logged = message if rejected or conflict else "".join(traceback.format_exception(error))
        print(logged, file=sys.stderr)
        answer = {"rejected": rejected, "conflict": conflict, "message": message}
        self._channel.send({"call": call["call"], "error": answer})


def _is_rejection(error: BaseException) -> bool:
    # These two are about what the layer read, not about what it was given.
    unreadable = isinstance(error, json.JSONDecodeError | UnicodeDecodeError)
    return isinstance(error, ValueError) and not unreadable
