"""Names an adapter so that another process can import it, and imports it there."""

import functools
import importlib
import json
import os
import sys
from pathlib import Path
from typing import Any

from recallcheck._jar import SetupError
from recallcheck._server import Factory

# Not PYTHONPATH, which would also reach the Python that runs Chroma.
_PATH_VARIABLE = "RECALLCHECK_PYTHON_PATH"


def name_of(factory: Factory) -> str:
    """MODULE:NAME, or FILE.py:NAME where the module's name would not lead to its file."""
    module = sys.modules.get(getattr(factory, "__module__", ""))
    name = getattr(factory, "__qualname__", "")
    file = getattr(module, "__file__", None)
    if module is None or file is None or _find(module, name) != factory:
        raise SetupError(
            f"the adapter runs in a process of its own, which cannot import {name or factory!r}. "
            "Give a class or a function that is defined at the top level of a file."
        )
    if module.__name__ != "__main__" and _root_of(module.__name__, Path(file)):
        return f"{module.__name__}:{name}"
    return f"{os.path.relpath(file)}:{name}"


def path_for(*factories: Factory) -> dict[str, str]:
    """The environment under which `load` imports from where this process does."""
    path = [os.path.abspath(folder) for folder in sys.path]
    for factory in factories:
        module = sys.modules[factory.__module__]
        # Under --import-mode=importlib, pytest imports tests from outside sys.path.
        root = _root_of(module.__name__, Path(module.__file__ or ""))
        if root and root not in path:
            path.insert(0, root)
    return {_PATH_VARIABLE: json.dumps(path)}


def load(module: str, name: str) -> Factory:
    sys.path[:0] = json.loads(os.environ.pop(_PATH_VARIABLE, "[]"))
    importable = module
    if module.endswith(".py"):
        file = Path(module).absolute()
        if not file.is_file():
            raise SetupError(f"there is no file {module}")
        sys.path.insert(0, str(file.parent))
        importable = file.stem
    factory: Factory = _find(importlib.import_module(importable), name)
    if not callable(factory):
        raise SetupError(f"{module} has no class or function {name}")
    return factory


def _find(module: object, name: str) -> Any:
    return functools.reduce(lambda owner, part: getattr(owner, part, None), name.split("."), module)


def _root_of(module: str, file: Path) -> str | None:
    place = file.absolute().parent if file.stem == "__init__" else file.absolute().with_suffix("")
    parts = tuple(module.split("."))
    return str(place.parents[len(parts) - 1]) if place.parts[-len(parts) :] == parts else None
