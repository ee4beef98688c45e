"""Runs the RecallCheck jar."""

import contextlib
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NoReturn

# Those of the `recallcheck` launcher, which says why.
_JVM_OPTIONS = [
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
    "-XX:-UsePerfData",
    "-Xlog:disable",
    "-Xlog:all=warning:stderr",
    "-Dfile.encoding=UTF-8",
    "-Dstdout.encoding=UTF-8",
    "-Dstderr.encoding=UTF-8",
    "-Dsun.stdout.encoding=UTF-8",
    "-Dsun.stderr.encoding=UTF-8",
]
_OLDEST_JAVA = 17
_STOP_SECONDS = 20


class SetupError(RuntimeError):
    """The check could not run: a bad setting or contract, or a broken adapter or environment."""


def main() -> NoReturn:
    """The `recallcheck` command."""
    try:
        words = _command(sys.argv[1:], {})
    except SetupError as error:
        print(f"recallcheck: {error}", file=sys.stderr)
        sys.exit(2)
    if sys.platform == "win32":
        # There, exec returns to the shell at once, and the exit code is lost.
        sys.exit(subprocess.call(words, env=_environment()))
    os.execve(words[0], words, _environment())


def run(arguments: list[str], properties: dict[str, str], variables: dict[str, str]) -> str:
    """Returns what was printed, from the verdict on."""
    __tracebackhide__ = True
    # Java then ends if this process is killed, and so cannot stop it.
    properties = {**properties, "parent": str(os.getpid())}
    with subprocess.Popen(
        _command(arguments, properties),
        env=_environment() | variables,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        errors="replace",
    ) as java:
        try:
            out, log = java.communicate()
        except BaseException:
            _stop(java)
            raise
    # A JVM that cannot start exits 1 too, and must not be taken for a finding.
    verdict = re.search(r"^(\{|[a-z-]+: )", out, re.MULTILINE)
    if java.returncode not in (0, 1, 3) or not verdict:
        said = (log + out).strip().removeprefix("recallcheck: ")
        raise SetupError(said or f"Java ended with exit code {java.returncode}")
    print(log, end="", file=sys.stderr)
    return out[verdict.start() :]


def _stop(java: subprocess.Popen[str]) -> None:
    """Asks first, so that RecallCheck can empty a database that it was given."""
    java.terminate()
    try:
        # The error would quote the command, with the password of its URL.
        with contextlib.suppress(subprocess.TimeoutExpired):
            java.communicate(timeout=_STOP_SECONDS)
    finally:
        java.kill()


def _command(arguments: list[str], properties: dict[str, str]) -> list[str]:
    options = [*_JVM_OPTIONS, "-Drecallcheck.command=recallcheck"]
    options += [f"-Drecallcheck.{key}={value}" for key, value in properties.items()]
    options += os.environ.get("RECALLCHECK_JAVA_OPTS", "").split()
    return [_java(), *options, "-jar", _jar(), *arguments]


def _environment() -> dict[str, str]:
    """This process's, in a locale under which Java can read names beyond ASCII."""
    variables = dict(os.environ)
    locale = variables.get("LC_ALL") or variables.get("LC_CTYPE") or variables.get("LANG") or "C"
    if locale in ("C", "POSIX"):
        variables.pop("LC_ALL", None)
        variables["LC_CTYPE"] = "C.UTF-8"
    return variables


def _java() -> str:
    home = os.environ.get("JAVA_HOME")
    name = os.path.join(home, "bin", "java") if home else "java"
    java = shutil.which(name)
    if java is None:
        raise SetupError(
            f"needs Java {_OLDEST_JAVA} or later, but found no {name}. "
            "Install a JDK, or set JAVA_HOME to one."
        )
    banner = subprocess.run([java, "-version"], capture_output=True, check=False).stderr
    version = re.search(rb'^\w+ version "(\d+)', banner, re.MULTILINE)
    if version is None or int(version[1]) < _OLDEST_JAVA:
        raise SetupError(
            f"needs Java {_OLDEST_JAVA} or later, but {java} is older or broken. "
            "Set JAVA_HOME to a newer JDK."
        )
    return java


def _jar() -> str:
    named = os.environ.get("RECALLCHECK_JAR")
    jar = Path(named) if named else Path(__file__).with_name("recallcheck.jar")
    if jar.is_file():
        return str(jar.resolve())
    if named:
        raise SetupError(f"RECALLCHECK_JAR names {named}, which is not a file")
    raise SetupError("this copy of the package has no jar: pip install it, or set RECALLCHECK_JAR")
