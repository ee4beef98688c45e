#!/bin/sh
# Sourced from a Java example's folder.

# Installs these packages from conda-forge, once, and puts their programs on the PATH.
install_servers() {
  servers=$PWD/target/servers
  if [ "$(cat "$servers/installed" 2>/dev/null)" != "$*" ]; then
    command -v micromamba >/dev/null ||
      { echo "Needs micromamba, to install $* from conda-forge." >&2 && exit 2; }
    micromamba create --yes --quiet --prefix "$servers" --override-channels --channel conda-forge "$@"
    echo "$*" >"$servers/installed"
  fi
  PATH=$PATH:$servers/bin
}

# Runs the checks. Arguments go to Maven.
run_checks() {
  if [ "${RECALLCHECK_INSTALLED:-}" != 1 ]; then
    mvn --batch-mode --quiet --file ../../pom.xml -Dmaven.test.skip=true install
  fi
  exec mvn --batch-mode --no-transfer-progress test "$@"
}
