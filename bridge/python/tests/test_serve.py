"""The helper's side of the protocol, spoken to a real process."""

import importlib
import json
import os
import subprocess
import sys
import textwrap

import pytest

OPEN = {
    "host": "127.0.0.1",
    "port": 1234,
    "url": "redis://127.0.0.1:1234",
    "namespace": "rc7f3a90",
    "dir": "scratch",
    "now": 5_000_000,
    "embedder": {"url": "http://127.0.0.1:1235/v1", "model": "m", "dimensions": 16},
    "chat": {"url": "http://127.0.0.1:1235/v1", "model": "c"},
}
IMPORTS = "import asyncio, json, os, subprocess, sys, threading\nimport recallcheck\n"
CHAT = """
class Chat:
    rejections = (OverflowError,)
    def __init__(self, context): self.context = context
    def append(self, user, session, messages): return object()
    def history(self, user, session): return eval(user)
"""


class Child:
    def __init__(self, folder, arguments, environment):
        self.log = folder / "log"
        self.calls = 0
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [sys.executable, *arguments],
                cwd=folder,
                env=os.environ | environment,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                encoding="utf-8",
            )

    def send(self, op, **fields):
        self.calls += 1
        call = {"call": self.calls, "op": op, **fields}
        print(json.dumps(call, ensure_ascii=False), file=self.process.stdin, flush=True)

    def read(self):
        return json.loads(self.process.stdout.readline())

    def ask(self, op, **fields):
        self.send(op, **fields)
        answer = self.read()
        assert answer["call"] == self.calls
        return answer

    def open(self, **fields):
        return self.ask("open", **OPEN | fields)

    def evaluate(self, expression, **fields):
        return self.ask("history", user=expression, session="s", **fields)

    def end(self):
        self.process.stdin.close()
        assert self.process.stdout.read() == ""
        return self.process.wait()


@pytest.fixture
def start(tmp_path):
    children = []

    def start(source="", serve="Chat", before="", arguments=("layer.py",), **environment):
        main = f"\nif __name__ == '__main__': recallcheck.serve({serve})"
        (tmp_path / "layer.py").write_text(before + IMPORTS + CHAT + textwrap.dedent(source) + main)
        children.append(Child(tmp_path, arguments, environment))
        return children[-1]

    yield start
    for child in children:
        with child.process:
            child.process.kill()


def test_open_lists_the_methods_that_exist_and_close(start):
    offer = start("Chat.replace_if = Chat.append").open()["result"]
    assert offer == {
        "ops": ["append", "history", "replaceIf", "close"],
        "numbers": "exact",
        "shared": False,
    }


@pytest.mark.parametrize(
    ("declaration", "kept"),
    [
        ("", "nested-metadata"),
        ("Chat.features = {'clock'}", "clock"),
        ("Chat.features = lambda self: ['clock']", "clock"),
    ],
)
def test_a_last_parameter_adds_to_the_features(start, declaration, kept):
    child = start(f"Chat.history = lambda self, user, session, last: [last]\n{declaration}")
    assert {"last", kept} <= set(child.open()["result"]["features"])
    assert child.evaluate("", last=2)["result"] == [2]
    assert child.evaluate("")["result"] == [None]


def test_long_term_methods_get_the_keywords_of_their_features(start):
    child = start(
        """
        class Facts:
            features = ["sessions", "filters", "min-score"]
            def __init__(self, context): pass
            def put(self, *args, **keywords): return [args, keywords]
            search = share = put_all = put
        """,
        "Facts",
    )
    assert child.open()["result"]["ops"] == ["put", "search", "putAll", "share", "close"]
    shared = child.ask("share", user="u", id="i", text="t", metadata={}, readers=["v"], session="s")
    assert shared["result"] == [["u", "i", "t", {}, ["v"]], {"session": "s"}]
    found = child.ask("search", user="u", query="q", k=3, minScore=0.5)
    assert found["result"] == [["u", "q", 3], {"session": None, "filter": [], "min_score": 0.5}]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("del Chat.history", "append and history"),
        ("Chat.features = 'roles'", "a list of names"),
        ("Chat.__init__ = lambda self, context: int('x')", "ValueError"),
    ],
)
def test_a_broken_adapter_fails_to_open_and_that_is_no_rejection(start, source, cause):
    error = start(source).open()["error"]
    assert cause in error["message"]
    assert not error["rejected"]


@pytest.mark.parametrize(
    ("expression", "rejected"),
    [
        ("exec('raise recallcheck.Rejected(1)')", True),
        ("int('x')", True),
        ("2.0 ** 9999", True),
        ("json.loads('{')", False),
        ("bytes([255]).decode()", False),
        ("1 / 0", False),
    ],
)
def test_only_a_value_error_about_the_input_or_a_named_one_is_a_rejection(
    start, expression, rejected
):
    child = start()
    child.open()
    assert child.evaluate(expression)["error"]["rejected"] is rejected
    assert ("Traceback" in child.log.read_text()) is not rejected


def test_only_a_conflict_is_answered_as_one(start):
    child = start()
    child.open()
    error = child.evaluate("exec('raise recallcheck.Conflict(1)')")["error"]
    assert (error["conflict"], error["rejected"]) == (True, False)
    assert "Traceback" not in child.log.read_text()
    assert not child.evaluate("int('x')")["error"]["conflict"]


@pytest.mark.parametrize("expression", ["[b'x']", "[float('nan')]", "{1}", "iter([])"])
def test_a_result_that_is_not_json_is_an_error_that_says_so(start, expression):
    child = start()
    child.open()
    error = child.evaluate(expression)["error"]
    assert "the result of history is not JSON" in error["message"]
    assert not error["rejected"]


def test_what_a_write_returns_is_ignored(start):
    child = start()
    child.open()
    assert child.ask("append", user="u", session="s", messages=[])["result"] is None


def test_text_and_large_integers_come_back_whole_in_any_locale(start):
    child = start(LC_ALL="C", PYTHONIOENCODING="ascii")
    child.open()
    result = child.evaluate("['é\u2028\u0085😀', chr(0xD800), 2**53 + 1]")["result"]
    assert result == ["é\u2028\u0085😀", "\ud800", 2**53 + 1]


def test_the_context_has_the_address_and_a_clock_that_follows_each_call(start):
    child = start()
    child.open()
    assert child.evaluate("[self.context.port, self.context.dir]")["result"] == [1234, "scratch"]
    assert 9000 <= child.evaluate("self.context.now()", now=9_000_000)["result"] < 10_000


def test_a_call_that_comes_late_does_not_set_the_clock_back_but_an_open_does(start):
    child = start()
    child.open(now=9_000_000)
    assert child.evaluate("self.context.now()", now=1_000_000)["result"] >= 9000
    child.open(now=1_000_000)
    assert child.evaluate("self.context.now()")["result"] < 9000


def test_a_call_that_is_longer_than_the_pipe_arrives_whole(start):
    child = start()
    child.open()
    assert child.evaluate(f"len('{'é' * 300_000}')")["result"] == 300_000


def test_a_task_goes_on_between_two_calls(start, tmp_path):
    child = start()
    child.open()
    os.mkfifo(tmp_path / "pipe")
    child.evaluate(
        "asyncio.get_event_loop().call_later(0.1, lambda: open('pipe', 'w').write('on'))"
    )
    assert (tmp_path / "pipe").read_text() == "on"


def test_prints_of_every_kind_go_to_the_log_and_standard_input_is_empty(start):
    child = start()
    child.open()
    prints = "print('one'), os.write(1, b'two'), os.system('echo three; cat')"
    assert child.evaluate(f"[{prints}, sys.stdin.read()][-1]")["result"] == ""
    assert child.end() == 0
    assert child.log.read_text() == "one\ntwothree\n"


@pytest.mark.parametrize(
    "how",
    [
        {"before": "print('early')\n", "PYTHONUNBUFFERED": ""},
        {"source": "os.write(1, b'early')", "RECALLCHECK_CHILD": "1"},
        {
            "before": "print('early', flush=True)\n",
            "arguments": ["-m", "recallcheck.child", "layer:Chat"],
        },
    ],
)
def test_prints_at_import_time_go_to_the_log(start, how):
    child = start(**how)
    assert "result" in child.open()
    assert child.log.read_text().strip() == "early"


@pytest.mark.parametrize(
    ("adapter", "cause"),
    [("layer.py:Nope", "no class or function Nope"), ("x.py:A", "no file x.py"), ("x", "MODULE:")],
)
def test_the_runner_names_an_adapter_that_it_cannot_find(start, adapter, cause):
    child = start(arguments=["-m", "recallcheck.child", adapter])
    assert child.end() != 0
    assert cause in child.log.read_text()


def test_plain_methods_run_on_the_main_thread_and_may_run_their_own_loop(start):
    child = start()
    child.open()
    expression = "asyncio.run(asyncio.sleep(0, threading.current_thread().name))"
    assert child.evaluate(expression)["result"] == "MainThread"


@pytest.mark.parametrize("factory", ["Chat", "make"])
def test_async_adapters_are_made_and_closed_on_one_loop(start, factory):
    child = start(
        """
        loops = []
        class Chat:
            def __init__(self, context): loops.append(asyncio.get_running_loop())
            async def append(self): pass
            async def history(self, user, session): return [len(loops), len(set(loops))]
            async def close(self): loops.append(asyncio.get_running_loop())
        async def make(context): return Chat(context)
        """,
        factory,
    )
    child.open()
    assert child.ask("close")["result"] is None
    child.open()
    assert child.evaluate("")["result"] == [3, 1]


@pytest.mark.parametrize(
    ("prefix", "wait", "event", "serve"),
    [
        ("async", "await", "asyncio", "Chat"),
        ("async", "await", "asyncio", "Chat, shared=True"),
        ("", "", "threading", "Chat, shared=True"),
    ],
)
def test_a_call_can_wait_for_a_later_one_if_async_or_shared(start, prefix, wait, event, serve):
    source = f"""
class Chat:
 def __init__(self, context): self.event = {event}.Event()
 {f"{prefix} def".strip()} append(self, user, session, messages): self.event.set()
 {f"{prefix} def".strip()} history(self, user, session): return {wait} self.event.wait()
"""
    child = start(source, serve)
    assert child.open(shared=True)["result"]["shared"] is ("shared" in serve)
    child.send("history", user="u", session="s")
    child.send("append", user="u", session="s", messages=[])
    answers = [child.read(), child.read()]
    assert {answer["call"]: answer["result"] for answer in answers} == {2: True, 3: None}


def test_the_shared_topology_is_refused_where_calls_would_take_turns(start):
    assert "shared=True" in start().open(shared=True)["error"]["message"]


def test_the_end_of_input_ends_the_process_even_in_a_stuck_call(start):
    child = start()
    child.open()
    child.send("history", user="threading.Event().wait()", session="s")
    assert child.end() == 0


def test_the_operations_on_all_sessions_get_the_user_alone(start):
    child = start("Chat.list_sessions = Chat.clear_all = lambda self, user: [user]")
    assert {"listSessions", "clearAll"} <= set(child.open()["result"]["ops"])
    assert child.ask("listSessions", user="u")["result"] == ["u"]
    assert "error" not in child.ask("clearAll", user="u")


def test_the_caller_changes_its_messages_once_the_call_has_returned(start):
    child = start(
        "Chat.append = lambda self, user, session, messages: vars(self).update(kept=messages)"
    )
    child.open()
    child.ask(
        "append",
        user="u",
        session="s",
        messages=[{"role": "user", "content": "m1", "metadata": {"a": {}}}],
    )
    (kept,) = child.evaluate("self.kept")["result"]
    assert "changed by the caller" in kept["content"]
    assert "changed by the caller" in kept["metadata"]["a"]["note"]


def test_a_shaped_chat_model_has_its_shape_in_its_url(start):
    child = start()
    child.open()
    url = child.evaluate("self.context.chat.replying('[%s]', '%s?').reading_from('é').url")[
        "result"
    ]
    assert url == "http://127.0.0.1:1235/whole.WyVzXQ/item.JXM_/from.w6k/v1"


READY = """
from contextlib import asynccontextmanager, contextmanager
from recallcheck._ready import ReadyMade, settled
ended = []

class Ready(ReadyMade):
    contract = "window: 3"
    _takes = "a list"
    def _fits(self, opened): return isinstance(opened, list)
    def _adopt(self, opened, awaited):
        self.held = opened
        return awaited
    async def append(self, user, session, messages): pass
    async def history(self, user, session):
        return [self.held, ended, asyncio._get_running_loop() is not None]

def yielding():
    yield ["x"]
    ended.append("closed")

async def awaiting():
    for each in yielding():
        yield each

async def returning(): return ["x"]
"""


@pytest.mark.parametrize(
    ("opened", "closes", "awaited"),
    [
        ("['x']", False, False),
        ("yielding()", True, False),
        ("contextmanager(yielding)()", True, False),
        ("returning()", False, True),
        ("awaiting()", True, True),
        ("asynccontextmanager(awaiting)()", True, True),
    ],
)
def test_a_ready_made_adapter_takes_its_object_however_it_is_given(start, opened, closes, awaited):
    child = start(READY + f"Ready.open = lambda self, context: {opened}", serve="Ready")
    assert child.open()["result"]["contract"] == "window: 3"
    child.ask("close")
    child.open()
    assert child.evaluate("")["result"] == [["x"], ["closed"] if closes else [], awaited]


def test_a_ready_made_adapter_says_what_open_must_give(start):
    child = start(READY + "Ready.open = lambda self, context: 7", serve="Ready")
    assert "open must give a list, and gave 7" in child.open()["error"]["message"]


@pytest.mark.parametrize(
    ("module", "package"),
    [
        ("adk", "google-adk"),
        ("langgraph", "langgraph-checkpoint"),
        ("mem0", "mem0ai"),
        ("openai_agents", "openai-agents"),
    ],
)
def test_a_framework_that_is_missing_is_named(module, package):
    with pytest.raises(ImportError, match=f"finds no {package}. It works with: pip install"):
        importlib.import_module(f"recallcheck.{module}")
