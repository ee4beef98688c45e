"""The pytest call and the command, with the real jar and a real Redis."""

import contextlib
import json
import os
import shlex
import signal
import subprocess
import sys
import threading
import time
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest
import recallcheck
import redis.asyncio
from layers import get_then_set, watched
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

COMMAND = Path(sys.executable).with_name("recallcheck")


class AsyncFacts:
    def __init__(self, context):
        self.redis = redis.asyncio.Redis.from_url(context.url, retry=Retry(NoBackoff(), 0))
        self.embed = context.embedder.embed

    async def put(self, user, id, text, metadata):
        await self.redis.hset(user, id, json.dumps({"id": id, "text": text, "metadata": metadata}))

    async def search(self, user, query, k):
        wanted = self.embed(query)
        records = [json.loads(value) for value in await self.redis.hvals(user)]
        for record in records:
            pairs = zip(wanted, self.embed(record["text"]), strict=True)
            record["score"] = sum(a * b for a, b in pairs)
        return sorted(records, key=lambda record: -record["score"])[:k]

    async def close(self):
        await self.redis.aclose()


class Notifying(get_then_set.Chat):
    """Tells a service of each append."""

    def __init__(self, context):
        assert context.port == context.servers["redis"].port
        super().__init__(context)
        self.service = context.servers["http"]

    def append(self, user, session, messages):
        super().append(user, session, messages)
        with contextlib.closing(HTTPConnection(self.service.host, self.service.port)) as service:
            service.request("POST", "/events")
            service.getresponse().read()


class Events(BaseHTTPRequestHandler):
    def do_POST(self):
        self.send_response(204)
        self.end_headers()


class Forgetful:
    """Keeps nothing, in any process, and notes the processes that run it."""

    def __init__(self, context):
        Path("pids").write_text(f"{os.getpid()} {os.getppid()}")

    def append(self, user, session, messages):
        pass

    def history(self, user, session):
        return []


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*words):
    return subprocess.run(words, capture_output=True, text=True, check=False)


def is_running(pid):
    state = run("ps", "-o", "stat=", "-p", pid).stdout.strip()
    return bool(state) and not state.startswith("Z")


def test_get_then_set_takes_20_lines_shrinks_to_3_steps_and_replays_100_of_100():
    file = Path(get_then_set.__file__)
    assert len(file.read_text().splitlines()) <= 20
    layer = ["--exec", shlex.join([sys.executable, str(file)]), "--json"]
    search = ["--server", "redis", "--seed", "1", "--scenarios", "200", "--first"]
    checked = run(COMMAND, "check", *layer, *search)
    assert checked.returncode == 1, checked.stderr
    [finding] = json.loads(checked.stdout)["findings"]
    assert (finding["anomaly"], finding["steps"]) == ("lost-write", 3)
    replayed = run(COMMAND, "replay", finding["report"], *layer, "--times", "100")
    assert json.loads(replayed.stdout)["reproduced"] == 100


def test_the_manual_shows_that_very_adapter():
    manual = Path(__file__).parents[3] / "docs" / "python.md"
    assert Path(get_then_set.__file__).read_text() in manual.read_text()


def test_the_watch_version_passes_races_and_faults():
    summary = recallcheck.check(watched.Chat, seed=1, scenarios=40)
    assert summary["scenarios"] == 40
    assert summary["gated"] > 0
    assert summary["faults"]["drop-reply"] > 0


def test_one_instance_of_the_watch_version_passes_on_threads():
    assert recallcheck.check(watched.Chat, seed=1, scenarios=15, shared=True, faults=[])["gated"]


def test_a_finding_fails_the_test_and_its_report_is_replayed_first_under_the_tests_name(request):
    with pytest.raises(AssertionError, match=r"(?s)lost-write.*3 steps.*Replay: pytest \S*::test_"):
        recallcheck.check(get_then_set.Chat, seed=1, scenarios=200, first=True, reports="out")
    [report] = Path("out").glob("*.json")
    assert request.node.name in report.read_text()
    with pytest.raises(AssertionError, match=r"lost-write"):
        recallcheck.check(get_then_set.Chat, seed=1, scenarios=1, first=True, reports="out")


@pytest.mark.parametrize("case", ["one (a)", "two"])
def test_each_case_of_a_test_has_reports_of_its_own(case):
    with pytest.raises(AssertionError, match=r"lost-write"):
        recallcheck.check(get_then_set.Chat, seed=1, scenarios=200, first=True, reports="out")
    [report] = Path("out").glob("*.json")
    assert json.loads(report.read_text())["check"].endswith(f"[{case}]")


def test_a_finding_on_two_servers_shows_both_and_its_regression_test_has_the_service():
    with HTTPServer(("127.0.0.1", 0), Events) as service:
        threading.Thread(target=service.serve_forever).start()
        url = {"http": f"http://127.0.0.1:{service.server_port}"}
        try:
            with pytest.raises(AssertionError, match=r"(?s)lost-write.*redis: GET.*http: POST"):
                recallcheck.check(Notifying, server=["redis", "http"], url=url, first=True)
            [report] = Path("shrink-reports").glob("*.json")
            assert f"url={url}" in report.with_suffix(".txt").read_text()
            with pytest.raises(AssertionError, match=r"lost-write"):
                recallcheck.replay(report, Notifying, url=url)
        finally:
            service.shutdown()


def test_an_inconclusive_check_fails_the_test_with_its_reason():
    with pytest.raises(AssertionError, match=r"inconclusive \(\w"):
        recallcheck.check(watched.Chat, seed=1, time="1ms")


def test_a_fault_that_cannot_happen_is_refused():
    with pytest.raises(recallcheck.SetupError, match=r"upgrade-embedder cannot be injected"):
        recallcheck.check(watched.Chat, scenarios=1, faults=["upgrade-embedder"])


def test_the_sweep_alone_runs_its_whole_plan():
    sweep = recallcheck.check(watched.Chat, seed=1, search="sweep", faults=[])["sweep"]
    assert sweep["run"] == sweep["planned"] > 0


def test_an_unknown_search_is_refused():
    with pytest.raises(recallcheck.SetupError, match=r"(?i)--search.*sweep, random, both.*'all'"):
        recallcheck.check(watched.Chat, search="all")


def pasted_test(folder):
    [text] = Path(folder).glob("*.txt")
    names = {}
    exec(text.read_text().split("A regression test:")[1], names)
    [test] = [value for name, value in names.items() if name.startswith("test_")]
    return test


def test_the_printed_test_fails_while_the_bug_is_there_whatever_its_folder_is_called():
    folder = "it's \"\\n{} \U0001f600"
    with pytest.raises(AssertionError, match=r"Likely cause: .*\(GET\).*\(SET\)"):
        recallcheck.check(get_then_set.Chat, seed=1, scenarios=200, first=True, reports=folder)
    with pytest.raises(AssertionError, match=r"^lost-write"):
        pasted_test(folder)()
    recallcheck.replay(next(Path(folder).glob("*.json")), watched.Chat)


def test_the_command_prints_a_test_for_a_python_layer_too():
    layer = shlex.join([sys.executable, get_then_set.__file__])
    run(COMMAND, "check", "--exec", layer, "--server", "redis", "--seed", "1", "--first")
    with pytest.raises(AssertionError, match=r"^lost-write"):
        pasted_test("shrink-reports")()


def test_an_async_class_in_a_test_module_embeds_whatever_proxy_is_set(monkeypatch):
    monkeypatch.setenv("http_proxy", "http://127.0.0.1:0")
    monkeypatch.setenv("no_proxy", "")
    Path("a contract.yaml").write_text("memory: long-term")
    summary = recallcheck.check(AsyncFacts, contract=Path("a contract.yaml"), seed=1, scenarios=6)
    assert summary["scenarios"] == 6


@pytest.mark.parametrize(
    "runner", [["-m", "pytest", "--import-mode=importlib", "my-tests"], ["my-tests/test_it.py"]]
)
def test_an_adapter_is_found_in_a_file_that_its_module_name_does_not_lead_to(runner):
    Path("my-tests").mkdir()
    Path("my-tests/test_it.py").write_text(
        "import recallcheck\n"
        "class Chat:\n"
        "    def __init__(self, context): pass\n"
        "    def append(self, user, session, messages): pass\n"
        "    def history(self, user, session): return []\n"
        "def test_it(): recallcheck.check(Chat, server='none', seed=1, first=True)\n"
        "if __name__ == '__main__': test_it()\n"
    )
    ran = run(sys.executable, *runner)
    assert "lost-write" in ran.stdout + ran.stderr


def test_a_local_class_and_a_lambda_are_refused():
    class Local(Forgetful):
        pass

    for adapter in (Local, lambda context: None):
        with pytest.raises(recallcheck.SetupError, match="top level of a file"):
            recallcheck.check(adapter)


def test_a_bad_contract_is_no_finding():
    with pytest.raises(recallcheck.SetupError, match=r"missing\.yaml"):
        recallcheck.check(Forgetful, contract="missing.yaml")


@pytest.mark.parametrize(
    ("variable", "value", "cause"),
    [
        ("JAVA_HOME", "nowhere", "needs Java 17 or later, but found no"),
        ("JAVA_HOME", "old", "is older or broken"),
        ("RECALLCHECK_JAR", "missing.jar", "missing.jar, which is not a file"),
        ("RECALLCHECK_JAR", "old/bin/java", "corrupt jarfile"),
        ("RECALLCHECK_JAVA_OPTS", "-Dos.name=Windows", "WSL 2"),
    ],
)
def test_a_java_jar_or_system_that_cannot_run_a_check_is_named(monkeypatch, variable, value, cause):
    java = Path("old/bin/java")
    java.parent.mkdir(parents=True)
    java.write_text("#!/bin/sh\necho 'openjdk version \"11.0.2\"' >&2\n")
    java.chmod(0o755)
    monkeypatch.setenv(variable, value)
    with pytest.raises(recallcheck.SetupError, match=cause):
        recallcheck.check(Forgetful)


@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_signal_leaves_no_process_behind(sent):
    script = "from test_check import *; recallcheck.check(Forgetful, server='none', time='3m')"
    path = os.pathsep.join([str(Path(__file__).parent), *sys.path])
    with subprocess.Popen(
        [sys.executable, "-c", script],
        env=os.environ | {"PYTHONPATH": path},
        # A shell starts background jobs with this signal ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # noqa: PLW1509
    ) as tester:
        while not (Path("pids").exists() and (pids := Path("pids").read_text().split())):
            assert tester.poll() is None
            time.sleep(0.05)
        assert all(map(is_running, pids))
        tester.send_signal(sent)
    assert tester.returncode == -sent
    # Less than the check would go on for by itself.
    for _ in range(1000):
        if not any(map(is_running, pids)):
            break
        time.sleep(0.05)
    assert not any(map(is_running, pids))


def test_a_program_that_stands_in_for_the_server_must_exist(tmp_path):
    with pytest.raises(recallcheck.SetupError, match=r"there is no program .*no-such-server"):
        recallcheck.check(AsyncFacts, program=tmp_path / "no-such-server", reports=tmp_path)
