"""Writes the header of a safetensors file. This module needs no NumPy, so that gdb's Python can use it."""

from __future__ import annotations

import json
import math
import struct
from collections.abc import Mapping, Sequence

# Each dtype's code and its size in bytes.
DTYPES = {
    "bool": ("BOOL", 1), "uint8": ("U8", 1), "int8": ("I8", 1), "uint16": ("U16", 2), "int16": ("I16", 2), "uint32": ("U32", 4),
    "int32": ("I32", 4), "uint64": ("U64", 8), "int64": ("I64", 8), "float16": ("F16", 2), "bfloat16": ("BF16", 2),
    "float32": ("F32", 4), "float64": ("F64", 8), "float8_e4m3fn": ("F8_E4M3", 1), "float8_e5m2": ("F8_E5M2", 1),
}
METADATA = "__metadata__"


def byte_count(dtype: str, shape: Sequence[int]) -> int:
    return DTYPES[dtype][1] * math.prod(shape)


def header(specs: Mapping[str, tuple[str, Sequence[int]]], metadata: Mapping[str, str]) -> bytes:
    """Returns the header for arrays with these dtypes and shapes. Their bytes must follow it in the same order."""
    fields: dict[str, object] = {METADATA: metadata}
    offset = 0
    for name, (dtype, shape) in specs.items():
        end = offset + byte_count(dtype, shape)
        fields[name] = {"dtype": DTYPES[dtype][0], "shape": shape, "data_offsets": [offset, end]}
        offset = end
    text = json.dumps(fields).encode()
    text += b" " * (-len(text) % 8)  # Aligns the data.
    return struct.pack("<Q", len(text)) + text
