"""Building the wheel. Installing it as a user would is in .ci/new-user."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

PACKAGE = Path(__file__).parents[1]
CHECKOUT = PACKAGE.parents[1]


def build(project, out, target="wheel", **variables):
    return subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "--target", target, "--directory", out],
        cwd=project,
        env=os.environ | {"PATH": "", "RECALLCHECK_JAR": ""} | variables,
        capture_output=True,
        text=True,
        check=False,
    )


def files_of_wheel(folder):
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        return {name: wheel.read(name) for name in wheel.namelist()}


def test_a_build_without_maven_turns_to_the_wrapper(tmp_path):
    for tool in ["basename", "curl", "dirname", "grep", "mkdir", "mktemp", "rm", "sed", "tr"]:
        (tmp_path / tool).symlink_to(shutil.which(tool))
    here = str(tmp_path)
    built = build(PACKAGE, here, PATH=here, MAVEN_USER_HOME=here, MVNW_REPOURL=tmp_path.as_uri())
    assert built.returncode != 0
    assert "mvnw: cannot download" in built.stderr


def test_the_root_the_package_and_their_sdists_build_one_wheel_around_a_given_jar(tmp_path):
    jar = tmp_path / "given.jar"
    jar.write_bytes(b"given")
    wheels = []
    for project in (PACKAGE, CHECKOUT):
        out = tmp_path / str(len(wheels))
        for target in ("wheel", "sdist"):
            assert build(project, out, target, RECALLCHECK_JAR=str(jar)).returncode == 0
        shutil.unpack_archive(next(out.glob("*.tar.gz")), out / "sdist")
        assert build(next((out / "sdist").iterdir()), out / "again").returncode == 0
        wheels += [files_of_wheel(out), files_of_wheel(out / "again")]
    assert all(wheel == wheels[0] for wheel in wheels)
    assert wheels[0]["recallcheck/recallcheck.jar"] == b"given"
    assert "recallcheck/py.typed" in wheels[0]
