#!/bin/sh
# Sourced from a Python example's folder: runs its confirm scripts, and fails unless all faults show.

# shellcheck source=examples/shared/python.sh
. ../shared/python.sh

status=0
for script in confirm/[!_]*.py; do
  echo "== $script"
  .venv/bin/python "$script" || status=1
done
exit "$status"
