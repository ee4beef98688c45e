#!/bin/sh
# Runs the Maven that .mvn/wrapper/maven-wrapper.properties pins, and downloads it the first time.
# MVNW_REPOURL names a mirror to use in place of Maven Central.
set -eu

fail() {
  printf 'mvnw: %s\n' "$1" >&2
  exit 1
}

has() { command -v "$1" >/dev/null 2>&1; }

property() {
  sed -n "s/^$1=//p" "$properties" | tr -d '\r' | grep . || fail "$properties has no $1."
}

download() {
  if has curl; then
    curl --fail --silent --show-error --location --output "$2" "$1"
  elif has wget; then
    wget -q -O "$2" "$1"
  else
    fail 'needs curl or wget to download Maven.'
  fi
}

# macOS has only the second.
sha256() { if has sha256sum; then sha256sum; else shasum -a 256; fi; }

# Ends with a rename, so that no run ever sees half of a Maven.
install() (
  { mkdir -p "$folder" && work=$(mktemp -d "$folder/download.XXXXXX"); } ||
    fail "cannot write to $folder. Set MAVEN_USER_HOME to a writable folder."
  trap 'rm -rf "$work"' EXIT
  trap 'exit 1' HUP INT TERM
  echo "Downloading $name into $folder (once)." >&2
  # A mirror's URL may hold a password, so no message repeats it.
  download "$url" "$work/archive" ||
    fail "cannot download $name. Set MVNW_REPOURL to a mirror of Maven Central, or install Maven."
  found=$(sha256 <"$work/archive")
  [ "${found%% *}" = "$sum" ] ||
    fail "the download of $name has the SHA-256 ${found%% *}, but $properties pins $sum."
  tar -xzf "$work/archive" -C "$work"
  # Another run may have been quicker.
  mv "$work/$name" "$folder" 2>/dev/null || [ -x "$maven" ] ||
    fail "$folder/$name is in the way. Delete it."
)

properties=$(dirname -- "$0")/.mvn/wrapper/maven-wrapper.properties
url=$(property distributionUrl)
sum=$(property distributionSha256Sum)
if [ -n "${MVNW_REPOURL:-}" ]; then
  url=${MVNW_REPOURL%/}/org/apache/maven/${url#*/org/apache/maven/}
fi
name=$(basename -- "$url" -bin.tar.gz)
folder=${MAVEN_USER_HOME:-$HOME/.m2}/wrapper/dists/$sum
maven=$folder/$name/bin/mvn

[ -x "$maven" ] || install
exec "$maven" "$@"
