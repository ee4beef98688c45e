"""`python -m recallcheck.child ADAPTER` serves an adapter whose imports may print anything."""

import argparse
import functools
import importlib
import os
import sys
from pathlib import Path
from typing import NoReturn

from recallcheck._channel import take_channel
from recallcheck._server import Factory, serve


def main() -> NoReturn:
    parser = argparse.ArgumentParser(prog="python -m recallcheck.child")
    parser.add_argument("adapter", help="MODULE:NAME or FILE.py:NAME")
    parser.add_argument("--shared", action="store_true", help="as serve(..., shared=True)")
    parser.add_argument(
        "--path", action="append", default=[], metavar="DIR", help="a folder to import from"
    )
    options = parser.parse_args()
    module, _, name = options.adapter.rpartition(":")
    if not module or not name:
        parser.error(f"expected MODULE:NAME or FILE.py:NAME, but got {options.adapter!r}")
    take_channel()
    sys.path[:0] = map(os.path.abspath, options.path)
    serve(_load(module, name), shared=options.shared)


def _load(module: str, name: str) -> Factory:
    if module.endswith(".py"):
        file = Path(module).absolute()
        if not file.is_file():
            sys.exit(f"there is no file {module}")
        sys.path.insert(0, str(file.parent))
        module = file.stem
    found = functools.reduce(getattr, name.split("."), importlib.import_module(module))
    if not callable(found):
        sys.exit(f"{name} in {module} is neither a class nor a function")
    factory: Factory = found
    return factory


if __name__ == "__main__":
    main()
