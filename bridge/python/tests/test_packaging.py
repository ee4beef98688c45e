"""Building the wheel. Installing it as a user would is in .ci/new-user."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

PACKAGE = Path(__file__).parents[1]
CHECKOUT = PACKAGE.parents[1]


def build_without_maven(project, out, jar=""):
    return subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", out],
        cwd=project,
        env=os.environ | {"PATH": "", "RECALLCHECK_JAR": str(jar)},
        capture_output=True,
        text=True,
        check=False,
    )


def test_a_build_without_maven_says_that_it_needs_it(tmp_path):
    built = build_without_maven(PACKAGE, tmp_path)
    assert built.returncode != 0
    assert "needs Maven" in built.stderr


def test_the_root_and_the_package_build_the_same_wheel_around_a_given_jar(tmp_path):
    jar = tmp_path / "given.jar"
    jar.write_bytes(b"given")
    contents = []
    for project in (PACKAGE, CHECKOUT):
        out = tmp_path / str(len(contents))
        assert build_without_maven(project, out, jar).returncode == 0
        with zipfile.ZipFile(next(out.glob("*.whl"))) as wheel:
            contents.append({name: wheel.read(name) for name in wheel.namelist()})
    assert contents[0] == contents[1]
    assert contents[0]["recallcheck/recallcheck.jar"] == b"given"
    assert "recallcheck/py.typed" in contents[0]
