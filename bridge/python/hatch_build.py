"""Puts the runnable jar into the package."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

_HERE = Path(__file__).resolve().parent
_CHECKOUT = _HERE.parent.parent
_IN_SOURCE = _HERE / "src" / "recallcheck" / "recallcheck.jar"


class JarHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._scratch = tempfile.TemporaryDirectory()
        jar = _jar(Path(self._scratch.name))
        if version == "editable":
            _IN_SOURCE.write_bytes(jar.read_bytes())
        elif self.target_name == "sdist":
            build_data["force_include"][str(jar)] = os.path.relpath(_IN_SOURCE, self.root)
        else:
            build_data["force_include"][str(jar)] = "recallcheck/recallcheck.jar"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._scratch.cleanup()


def _jar(scratch: Path) -> Path:
    if named := os.environ.get("RECALLCHECK_JAR"):
        if not os.path.isabs(named) or not os.path.isfile(named):
            sys.exit(f"RECALLCHECK_JAR must be the absolute path of a jar, but is {named}")
        return Path(named).resolve()
    if (_CHECKOUT / "src" / "main" / "java" / "dev" / "recallcheck").is_dir():
        return _build(scratch)
    if _IN_SOURCE.is_file():
        return _IN_SOURCE
    sys.exit("Building recallcheck needs the whole repository, or a jar named by RECALLCHECK_JAR.")


def _build(scratch: Path) -> Path:
    maven = shutil.which("mvn") or str(_CHECKOUT / "mvnw")
    options = ["--batch-mode", "--quiet", "-Dmaven.test.skip=true"]
    command = [maven, *options, f"-Drecallcheck.build={scratch}", "package"]
    if subprocess.run(command, cwd=_CHECKOUT, stdin=subprocess.DEVNULL, check=False).returncode:
        sys.exit("Maven could not build the jar, which needs JDK 17 or later. Its output is above.")
    return next(scratch.glob("*-cli.jar"))
