#!/bin/sh
# Sourced from a Python example's folder. Its `run` then lists its checks, and ends with `finish`.
# A first argument that is no flag chooses one of them. The others go to `recallcheck check`.

# shellcheck source=examples/shared/python.sh
. ../shared/python.sh

chosen=
case ${1--} in -*) ;; *) chosen=$1 && shift ;; esac
names=
status=0

# Usage: check NAME SERVER 'CLASS [--shared]' [FLAGS]
check() {
  name=$1 server=$2 adapter=$3
  shift 3
  names="$names $name"
  [ "${chosen:-$name}" = "$name" ] || return 0
  "${RECALLCHECK:-../../recallcheck}" check --name "${PWD##*/}-$name" --server "$server" \
    --exec ".venv/bin/python -m recallcheck.child adapter.py:$adapter" "$@" || status=$?
}

finish() {
  for name in $names; do
    [ "${chosen:-$name}" != "$name" ] || exit "$status"
  done
  echo "There is no check $chosen. Choose among:$names" >&2
  exit 2
}
