"""Prints what RecallCheck and LangGraph's conformance suite each make of every saver."""

import asyncio
import json
import os
import shlex
import subprocess
import sys
import tempfile
import time
import uuid

from confirming import redis_server
from langgraph.checkpoint.conformance import checkpointer_test, validate
from mistakes import SAVERS

MOST_STEPS = 5


def failures_of_conformance(saver, url):
    async def make():
        yield saver(url, uuid.uuid4().hex)

    report = asyncio.run(validate(checkpointer_test(name=saver.__name__)(make)))
    return sum(result.tests_failed for result in report.results.values())


def check(name, reports):
    child = shlex.join([sys.executable, "mistakes.py", name])
    command = [os.environ.get("RECALLCHECK", "../../recallcheck"), "check", "--exec", child]
    options = ["--server", "redis", "--first", "--json", "--out", f"{reports}/{name}"]
    return json.loads(subprocess.run(command + options, stdout=subprocess.PIPE, check=False).stdout)


def main(names):
    print("| Saver | Mistake | RecallCheck | Steps | Whole command | Conformance tests that fail |")
    print("|---|---|---|---|---|---|")
    ours = theirs = 0
    right = True
    with tempfile.TemporaryDirectory() as reports, redis_server() as url:
        for name in names:
            began = time.monotonic()
            result = check(name, reports)
            took = time.monotonic() - began
            finding = next(iter(result["findings"]), {"anomaly": result["verdict"], "steps": "-"})
            failed = failures_of_conformance(SAVERS[name], url)
            mistake = "None" if name == "Saver" else SAVERS[name].__doc__.rstrip(".")
            cells = [name, mistake, finding["anomaly"], finding["steps"], f"{took:.0f} s", failed]
            print("|", " | ".join(map(str, cells)), "|", flush=True)
            if name == "Saver":
                right &= result["verdict"] == "pass" and not failed
            else:
                ours += bool(result["findings"]) and finding["steps"] <= MOST_STEPS
                theirs += failed > 0
    broken = len(set(names) - {"Saver"})
    print(f"\nOf {broken}, RecallCheck catches {ours}, and the conformance suite {theirs}.")
    return right and ours == broken


if __name__ == "__main__":
    sys.exit(0 if main(sys.argv[1:] or list(SAVERS)) else 1)
