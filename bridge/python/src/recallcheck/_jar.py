"""Runs the RecallCheck jar."""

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


class SetupError(RuntimeError):
    """The check could not run: a bad setting or contract, or a broken adapter or environment."""


def command(*properties: str) -> list[str]:
    """The words that come before the jar's arguments."""
    options = [*_JVM_OPTIONS, "-Drecallcheck.command=recallcheck", *properties]
    options += os.environ.get("RECALLCHECK_JAVA_OPTS", "").split()
    return [_java(), *options, "-jar", _jar()]


def environment() -> dict[str, str]:
    """This process's, in a locale under which Java can read names beyond ASCII."""
    variables = dict(os.environ)
    locale = variables.get("LC_ALL") or variables.get("LC_CTYPE") or variables.get("LANG") or "C"
    if locale in ("C", "POSIX"):
        variables.pop("LC_ALL", None)
        variables["LC_CTYPE"] = "C.UTF-8"
    return variables


def main() -> NoReturn:
    """The `recallcheck` command."""
    try:
        words = [*command(), *sys.argv[1:]]
    except SetupError as error:
        print(f"recallcheck: {error}", file=sys.stderr)
        sys.exit(2)
    if sys.platform == "win32":
        # There, exec returns to the shell at once, and the exit code is lost.
        sys.exit(subprocess.call(words, env=environment()))
    os.execve(words[0], words, environment())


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
