"""Writes files through core, which replaces only an earlier output of the same kind, and does so atomically."""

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
    import numpy  # Only arrays come as views. ctypes gives no address for one that is read-only.
    return int(numpy.frombuffer(part, numpy.uint8).ctypes.data)


def write(path: str | os.PathLike[str], kind: OutputKind, parts: Sequence[bytes | memoryview]) -> None:
    blocks = [{"address": _address_of(part), "size": len(part)} for part in parts if len(part)]
    call({"command": "write", "path": path_bytes(path), "kind": kind, "parts": blocks})


def require_writable(path: str | os.PathLike[str], kind: OutputKind) -> None:
    """Raises what `write` would, and changes nothing."""
    call({"command": "writable", "path": path_bytes(path), "kind": kind})
