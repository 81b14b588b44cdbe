"""Calls core in this process. ctypes releases the GIL for each call."""

from __future__ import annotations

import ctypes
import functools
import json
import os
from collections.abc import Mapping
from typing import Any, Callable

from ._errors import InspectorError
from ._programs import find_library

_RUNNING, _DONE, _NEEDS_MODEL_RUN = 0, 1, 3
# Python handles Ctrl+C between two waits.
_WAIT_MILLISECONDS = 50


@functools.cache
def _library() -> ctypes.CDLL:
    try:
        library = ctypes.CDLL(find_library(), os.RTLD_LOCAL)
    except OSError as error:
        raise InspectorError(f"the library cannot be loaded: {error}") from None
    library.tinspectBegin.restype = ctypes.c_void_p
    library.tinspectWait.argtypes = [ctypes.c_void_p, ctypes.c_char_p, ctypes.c_int]
    library.tinspectText.argtypes = library.tinspectEnd.argtypes = [ctypes.c_void_p]
    library.tinspectText.restype = ctypes.c_char_p
    library.tinspectReply.argtypes = [ctypes.c_void_p, ctypes.c_char_p]
    library.tinspectEnd.restype = library.tinspectReply.restype = None
    return library


def call(request: Mapping[str, object], reply: Callable[[Mapping[str, Any]], object] | None = None) -> str:
    """Calls core. Keep every array that the request points to alive until this returns. `reply` runs a Python model for core."""
    __tracebackhide__ = True
    library = _library()
    encoded = json.dumps(request).encode()
    handle = library.tinspectBegin()
    if not handle:
        raise MemoryError
    try:
        while (progress := library.tinspectWait(handle, encoded, _WAIT_MILLISECONDS)) in (_RUNNING, _NEEDS_MODEL_RUN):
            if progress == _NEEDS_MODEL_RUN and reply:
                library.tinspectReply(handle, json.dumps(reply(json.loads(library.tinspectText(handle)))).encode())
        text: str = library.tinspectText(handle).decode(errors="replace")
    finally:
        library.tinspectEnd(handle)
    if progress != _DONE:
        raise InspectorError(text)
    return text


def path_bytes(path: str | os.PathLike[str]) -> list[int]:
    """A file's name need not be UTF-8. `abspath` would misread a `..` that follows a symbolic link."""
    return list(os.fsencode(path if os.path.isabs(path) else os.path.join(os.getcwd(), path)))


def file_input(path: str | os.PathLike[str]) -> dict[str, Any]:
    return {"path": path_bytes(path)}
