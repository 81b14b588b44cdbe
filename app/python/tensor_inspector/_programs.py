"""Finds and starts the compiled programs. `tinspect` and `window` are the entry points of the commands that pip installs."""

from __future__ import annotations

import importlib.util
import os
import sys

from ._errors import InspectorError

_PACKAGE = os.path.dirname(os.path.realpath(__file__))
_BUNDLED = os.path.join(_PACKAGE, "_bin")
# opencv-python sets the first two variables when it is imported, and conda sets the third. Loading the plugins of another Qt would
# abort the window.
_FOREIGN_QT_VARIABLES = ("QT_QPA_PLATFORM_PLUGIN_PATH", "QT_QPA_FONTDIR", "QT_PLUGIN_PATH")


def _nearby_folders() -> list[str]:
    """This package lies at app/python in a checkout, and at lib/python3/dist-packages in a system's installation."""
    return [_BUNDLED, os.path.normpath(f"{_PACKAGE}/../../../build/bin"), os.path.normpath(f"{_PACKAGE}/../../../../bin")]


def _first_existing(name: str, folders: list[str]) -> str | None:
    paths = (os.path.abspath(os.path.join(folder, name)) for folder in folders if folder)
    return next((path for path in paths if os.path.isfile(path)), None)


def find(program: str) -> str:
    stated = os.environ.get("TENSOR_INSPECTOR_BIN")
    found = _first_existing(program, [stated] if stated else [*_nearby_folders(), *os.get_exec_path()])
    if found is None:
        raise InspectorError(
            f"cannot find the program '{program}' {f'in {stated}' if stated else 'on PATH'}. Install Tensor "
            "Inspector, or set TENSOR_INSPECTOR_BIN to the folder that holds it (build/bin in a checkout).")
    return found


def find_library() -> str:
    """The bundled library comes first, since the library and the package must have the same version."""
    found = _first_existing("libtinspect-python.so", [_BUNDLED, os.environ.get("TENSOR_INSPECTOR_BIN", ""), *_nearby_folders()])
    if found is None:
        raise InspectorError("cannot find libtinspect-python.so. Install this package with pip, or build it with app/run in its checkout.")
    return found


def environment() -> dict[str, str]:
    variables = {name: value for name, value in os.environ.items() if name not in _FOREIGN_QT_VARIABLES}
    if any(map(importlib.util.find_spec, ("onnxruntime", "ai_edge_litert"))):
        variables.setdefault("TENSOR_INSPECTOR_PYTHON", sys.executable)
    return variables


def _exec_bundled(program: str) -> None:
    path = os.path.join(_BUNDLED, program)
    os.execve(path, [path, *sys.argv[1:]], environment())


def tinspect() -> None:
    _exec_bundled("tinspect")


def window() -> None:
    _exec_bundled("tensor-inspector")
