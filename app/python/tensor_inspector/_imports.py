"""Keeps this package's imports working when the user's script shadows a standard module with its own `random.py` or the like.

This module imports only what Python has already loaded, since any other name could resolve to one of the script's files.
"""

from __future__ import annotations

import os
import sys
from importlib.machinery import BuiltinImporter, FrozenImporter, PathFinder
from types import ModuleType

_STANDARD_FOLDER = os.path.dirname(os.__file__)
_STANDARD_PATH = [_STANDARD_FOLDER, os.path.join(_STANDARD_FOLDER, "lib-dynload")]


def _loaded_at_start() -> list[str]:
    """The modules loaded at startup, which a script cannot shadow. `sys.modules` is in the order of loading."""
    names = list(sys.modules)
    return names[:names.index("site" if "site" in names else "__main__") + 1]


def _modules_in(folder: str) -> list[str]:
    try:
        with os.scandir(folder or ".") as entries:
            return [entry.name.removesuffix(".py") for entry in entries
                    if entry.name.endswith(".py") or (entry.is_dir() and os.path.isfile(os.path.join(entry.path, "__init__.py")))]
    except OSError:  # Python also skips path entries that are not folders.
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
    """Inside `with`, imports give the standard library's modules. Outside it, they resolve as they would without this package."""

    def __init__(self) -> None:
        self._shadowed: set[str] = set()
        self._standard_modules: dict[str, ModuleType] = {}
        self._script_modules: dict[str, ModuleType] = {}

    def follow_path(self) -> None:
        """Call this before the script runs, whenever `sys.path` has changed."""
        sys.modules.update(self._standard_modules)
        self._shadowed = _shadowed_names()
        self._standard_modules = self._unload_shadowed()

    def _unload_shadowed(self) -> dict[str, ModuleType]:
        return {name: sys.modules.pop(name) for name in list(sys.modules) if name.partition(".")[0] in self._shadowed}

    def __enter__(self) -> None:
        if self._shadowed:
            self._script_modules = self._unload_shadowed()
            sys.modules.update(self._standard_modules)
            sys.path[:0] = _STANDARD_PATH

    def __exit__(self, *_: object) -> None:
        if self._shadowed:
            for folder in _STANDARD_PATH:
                sys.path.remove(folder)
            self._standard_modules = self._unload_shadowed()
            sys.modules.update(self._script_modules)


standard_imports = StandardImports()
