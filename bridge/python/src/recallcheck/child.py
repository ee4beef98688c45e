"""`python -m recallcheck.child ADAPTER` serves an adapter whose imports may print anything."""

import argparse
import sys
from typing import NoReturn

from recallcheck._channel import take_channel
from recallcheck._jar import SetupError
from recallcheck._locate import load
from recallcheck._server import serve


def main() -> NoReturn:
    parser = argparse.ArgumentParser(prog="python -m recallcheck.child")
    parser.add_argument("adapter", help="MODULE:NAME or FILE.py:NAME")
    parser.add_argument("--shared", action="store_true", help="as serve(..., shared=True)")
    options = parser.parse_args()
    module, _, name = options.adapter.rpartition(":")
    if not module or not name:
        parser.error(f"expected MODULE:NAME or FILE.py:NAME, but got {options.adapter!r}")
    take_channel()
    try:
        factory = load(module, name)
    except SetupError as error:
        sys.exit(f"recallcheck: {error}")
    serve(factory, shared=options.shared)


if __name__ == "__main__":
    main()
