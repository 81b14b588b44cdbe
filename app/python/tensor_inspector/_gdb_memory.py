"""Reads a debugged program's arrays. This module runs in gdb's Python, which may have no NumPy."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import gdb

from ._safetensors import DTYPES, byte_count

# The dtype for each depth code, which is in the lowest bits of a cv::Mat's flags. OpenCV 5 added the second line.
_MAT_DEPTHS = ("uint8", "int8", "uint16", "int16", "int32", "float32", "float64", "float16",
               "bfloat16", "bool", "uint64", "int64", "uint32")
_MAT_TYPE_MASK = 0xFFF
_MAT_MAGIC = 0x42FF
# The window accepts no more than this, and an uninitialized variable can claim any size.
_MOST_BYTES = 4 << 30


@dataclass(frozen=True)
class ArrayLocation:
    """An array in the debugged program, as far as its C++ type describes it. A pointer has no shape."""

    address: int
    dtype: str | None
    shape: list[int] | None = None
    size: int | None = None  # In bytes.
    strides: list[int] | None = None  # The strides in bytes of all axes but the last, if the rows may be padded.


def _has_field(kind: Any, name: str) -> bool:
    if kind.code != gdb.TYPE_CODE_STRUCT:
        return False
    return any(field.name == name or (field.is_base_class and _has_field(field.type.strip_typedefs(), name)) for field in kind.fields())


def _require_complete(kind: Any) -> None:
    """Clang leaves out the members of a class that a library defines, such as cv::Mat."""
    if kind.code != gdb.TYPE_CODE_STRUCT:
        return
    if kind.sizeof == 0:
        raise gdb.GdbError(f"the program has no debug information on {kind}; with clang, compile with -fstandalone-debug")
    for field in kind.fields():
        if field.is_base_class:
            _require_complete(field.type.strip_typedefs())


def _element_of(kind: Any) -> tuple[str | None, list[int]]:
    """Returns the dtype, and the shape of one element, such as [3] for a cv::Vec3b."""
    kind = kind.strip_typedefs().unqualified()
    if kind.code == gdb.TYPE_CODE_ARRAY:
        dtype, inner = _element_of(kind.target())
        return dtype, [kind.range()[1] + 1, *inner]
    for inside in ("val", "_M_elems", "__elems_"):  # cv::Vec and std::array.
        if _has_field(kind, inside):
            return _element_of(gdb.Value(0).cast(kind.pointer()).dereference()[inside].type)
    if kind.code == gdb.TYPE_CODE_BOOL:
        return "bool", []
    if kind.code == gdb.TYPE_CODE_FLT:
        dtype = "bfloat16" if "bf16" in str(kind) else f"float{8 * kind.sizeof}"
    elif kind.code in (gdb.TYPE_CODE_INT, gdb.TYPE_CODE_CHAR):
        unsigned = "unsigned" in str(kind) or str(kind) == "char"  # A buffer of plain chars holds bytes.
        dtype = f"{'u' if unsigned else ''}int{8 * kind.sizeof}"
    else:
        return None, []
    return dtype if dtype in DTYPES else None, []


def _depth_bits(mat: Any) -> int:
    """OpenCV 5 has five depth bits and stores a Mat's sizes in an array. Earlier versions have three bits and a pointer."""
    return 5 if mat["size"]["p"].type.strip_typedefs().code == gdb.TYPE_CODE_ARRAY else 3


def _of_mat(mat: Any) -> ArrayLocation:
    flags, rank = int(mat["flags"]), int(mat["dims"])
    _require_complete(mat["size"].type.strip_typedefs())
    if flags >> 16 != _MAT_MAGIC or not 0 <= rank <= 32 or not _has_field(mat["size"].type.strip_typedefs(), "p"):
        raise gdb.GdbError("this cv::Mat is not constructed yet, or is not one of OpenCV 3, 4 or 5")
    if int(mat["data"]) == 0:
        raise gdb.GdbError("this cv::Mat is empty")
    further_channels, depth = divmod(flags & _MAT_TYPE_MASK, 1 << _depth_bits(mat))
    if depth >= len(_MAT_DEPTHS):
        raise gdb.GdbError(f"this cv::Mat has the depth {depth}, which is not read")
    shape = [int(mat["size"]["p"][axis]) for axis in range(rank)] + ([further_channels + 1] if further_channels else [])
    strides = [int(mat["step"]["p"][axis]) for axis in range(rank - 1)]
    return ArrayLocation(int(mat["data"]), _MAT_DEPTHS[depth], shape or [1], byte_count(_MAT_DEPTHS[depth], shape), strides)


def _of_vector(first: Any, end: Any) -> ArrayLocation:
    if first.type.strip_typedefs().code != gdb.TYPE_CODE_PTR:
        raise gdb.GdbError("a std::vector<bool> packs its values into bits, which cannot be read as a tensor")
    dtype, inner = _element_of(first.type.strip_typedefs().target())
    return ArrayLocation(int(first), dtype, [int(end - first), *inner], int(end) - int(first))


def locate_array(value: Any) -> ArrayLocation:
    kind = value.type.strip_typedefs()
    if value.is_optimized_out:
        raise gdb.GdbError("the value is optimized out; compile with -O0 or -Og")
    if kind.code in (gdb.TYPE_CODE_REF, gdb.TYPE_CODE_RVALUE_REF):
        return locate_array(value.referenced_value())
    if kind.code == gdb.TYPE_CODE_PTR:
        target = kind.target().strip_typedefs()
        if "cv::Mat" in str(target):
            _require_complete(target)
        if any(_has_field(target, name) for name in ("dims", "_M_impl", "__begin_")):
            return locate_array(value.dereference())
        return ArrayLocation(int(value), _element_of(target)[0])
    _require_complete(kind)
    if _has_field(kind, "dims") and _has_field(kind, "datastart"):
        return _of_mat(value)
    if "vector<" in str(kind) and _has_field(kind, "_M_impl"):
        return _of_vector(value["_M_impl"]["_M_start"], value["_M_impl"]["_M_finish"])
    if "vector<" in str(kind) and _has_field(kind, "__begin_"):
        return _of_vector(value["__begin_"], value["__end_"])
    dtype, shape = _element_of(kind)
    if not shape or value.address is None:
        raise gdb.GdbError(f"a {value.type} is no cv::Mat, std::vector, array or pointer; try its .get() or .data()")
    return ArrayLocation(int(value.address), dtype, shape, kind.sizeof)


def _without_padding(memory: bytes, start: int, shape: Sequence[int], strides: Sequence[int], row_bytes: int) -> bytes:
    if not strides:
        return memory[start:start + row_bytes]
    return b"".join(_without_padding(memory, start + index * strides[0], shape[1:], strides[1:], row_bytes) for index in range(shape[0]))


def read(array: ArrayLocation, size: int) -> bytes:
    """Reads the first `size` bytes of the array's elements, without any padding between the rows."""
    if array.size is not None and size > array.size:
        raise gdb.GdbError(f"that dtype and shape take {size} bytes, and it has {array.size}")
    if not array.strides or array.shape is None or array.size is None:
        return _memory_at(array.address, size)
    row_bytes = array.size // math.prod(array.shape[:len(array.strides)])
    span = sum((count - 1) * step for count, step in zip(array.shape, array.strides)) + row_bytes
    return _without_padding(_memory_at(array.address, span), 0, array.shape, array.strides, row_bytes)[:size]


def _memory_at(address: int, size: int) -> bytes:
    if size > _MOST_BYTES:
        raise gdb.GdbError(f"{size} bytes are too many; the variable may not be set yet")
    return bytes(gdb.selected_inferior().read_memory(address, size))
