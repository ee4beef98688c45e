#!/bin/sh
# Sourced from a Python example's folder: makes its .venv, once.

# The copy is made last, so an interrupted install starts again.
if ! cmp -s requirements.txt .venv/requirements.txt; then
  echo "Installing requirements.txt into $PWD/.venv" >&2
  "${PYTHON:-python3}" -m venv .venv
  .venv/bin/python -m pip install --quiet --no-compile --requirement requirements.txt >&2
  cp requirements.txt .venv/requirements.txt
fi

# The helper is used where it lies, because installing it would build the jar that its wheel bundles.
packages=$(.venv/bin/python -c 'import sysconfig; print(sysconfig.get_path("purelib"))')
printf '%s\n' "$PWD/../../bridge/python/src" "$PWD/../shared" >"$packages/recallcheck.pth"
