"""Writes files atomically through the C++ core, which only overwrites an earlier output of the same kind."""

from __future__ import annotations

import ctypes
import os
from collections.abc import Sequence
from typing import Literal

from ._native import call, path_bytes

OutputKind = Literal["arrays", "contract", "trace", "trace-json"]


def _address_of(part: bytes | memoryview) -> int:
    if isinstance(part, bytes):
        return ctypes.cast(ctypes.c_char_p(part), ctypes.c_void_p).value or 0
    import numpy  # A memoryview only comes from an array, so NumPy is present. ctypes gives no address for a read-only view.
    return int(numpy.frombuffer(part, numpy.uint8).ctypes.data)


def write(path: str | os.PathLike[str], kind: OutputKind, parts: Sequence[bytes | memoryview]) -> None:
    blocks = [{"address": _address_of(part), "size": len(part)} for part in parts if len(part)]
    call({"command": "write", "path": path_bytes(path), "kind": kind, "parts": blocks})


def require_writable(path: str | os.PathLike[str], kind: OutputKind) -> None:
    """Raises the error that `write` would raise, without changing any file."""
    call({"command": "writable", "path": path_bytes(path), "kind": kind})
