"""Tells RecallCheck when a debugger comes and goes, so that a breakpoint is no hang."""

import sys
import threading
import time
import traceback

from recallcheck._channel import Channel

_LOOK_SECONDS = 0.1


def watch_for_debugger(channel: Channel) -> None:
    def watch() -> None:
        told = False
        while True:
            if _attached() != told:
                told = not told
                channel.send({"debugger": told})
            time.sleep(_LOOK_SECONDS)

    thread = threading.Thread(target=watch, daemon=True)
    # The debuggers of VS Code and PyCharm stop every thread at a breakpoint, unless it is marked.
    vars(thread).update(pydev_do_not_trace=True, is_pydev_daemon_thread=True)
    thread.start()


def _ask(module: str, function: str) -> object:
    # A module that another thread is still importing may lack its functions.
    return getattr(sys.modules.get(module), function, lambda: None)()


def _attached() -> bool:
    # Under debugpy, pydevd has its debugger also while nobody is connected.
    connected = _ask("debugpy", "is_client_connected")
    if connected or (connected is None and _ask("pydevd", "get_global_debugger")):
        return True
    # A trace function tells nothing, since coverage tools set one too. The prompt of pdb, and
    # of those that are built like it, runs inside bdb.
    return "bdb" in sys.modules and any(
        frame.f_globals.get("__name__") == "bdb"
        for top in sys._current_frames().values()
        for frame, _ in traceback.walk_stack(top)
    )
