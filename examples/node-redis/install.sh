#!/bin/sh
# Sourced from this folder: makes its node_modules, once.

# The copy is made last, so an interrupted install starts again.
if ! cmp -s package.json node_modules/.package.json; then
  npm install --include=dev --no-package-lock --no-audit --no-fund --no-update-notifier >&2
  cp package.json node_modules/.package.json
fi
