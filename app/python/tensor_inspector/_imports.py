"""Keeps the script's modules and ours apart, when it has its own `random.py`, `token.py` or the like.

It imports nothing that Python has not loaded already, since that could be one of the script's.
"""

from __future__ import annotations

import os
import sys
from importlib.machinery import BuiltinImporter, FrozenImporter, PathFinder
from types import ModuleType

_STANDARD_FOLDER = os.path.dirname(os.__file__)
_STANDARD_PATH = [_STANDARD_FOLDER, os.path.join(_STANDARD_FOLDER, "lib-dynload")]


def _loaded_at_start() -> list[str]:
    """A script gets these even if it has its own. Python lists its modules in the order in which they were loaded."""
    names = list(sys.modules)
    return names[:names.index("site" if "site" in names else "__main__") + 1]


def _modules_in(folder: str) -> list[str]:
    try:
        with os.scandir(folder or ".") as entries:
            return [entry.name.removesuffix(".py") for entry in entries
                    if entry.name.endswith(".py") or (entry.is_dir() and os.path.isfile(os.path.join(entry.path, "__init__.py")))]
    except OSError:  # Python skips what is no folder, too.
        return []


def _shadowed_names() -> set[str]:
    """The standard modules for which `import` finds another file first."""
    if _STANDARD_FOLDER not in sys.path:
        return set()
    earlier = sys.path[:sys.path.index(_STANDARD_FOLDER)]
    names = {name for folder in earlier for name in _modules_in(folder) if PathFinder.find_spec(name, _STANDARD_PATH)}
    compiled_in = {name for name in names if BuiltinImporter.find_spec(name) or FrozenImporter.find_spec(name)}
    return names - compiled_in - set(_loaded_at_start())


class StandardImports:
    """Within `with`, imports give the standard library's modules. Outside it, they give what they would without us."""

    def __init__(self) -> None:
        self._shadowed: set[str] = set()
        self._standard: dict[str, ModuleType] = {}
        self._scripts: dict[str, ModuleType] = {}

    def follow_path(self) -> None:
        """To be called before the script runs, whenever `sys.path` has changed."""
        sys.modules.update(self._standard)
        self._shadowed = _shadowed_names()
        self._standard = self._unload_shadowed()

    def _unload_shadowed(self) -> dict[str, ModuleType]:
        return {name: sys.modules.pop(name) for name in list(sys.modules) if name.partition(".")[0] in self._shadowed}

    def __enter__(self) -> None:
        if self._shadowed:
            self._scripts = self._unload_shadowed()
            sys.modules.update(self._standard)
            sys.path[:0] = _STANDARD_PATH

    def __exit__(self, *_: object) -> None:
        if self._shadowed:
            for folder in _STANDARD_PATH:
                sys.path.remove(folder)
            self._standard = self._unload_shadowed()
            sys.modules.update(self._scripts)


standard_imports = StandardImports()
