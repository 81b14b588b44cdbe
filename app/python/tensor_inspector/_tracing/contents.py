"""Reads an image's values within a memory limit, and computes the checksum that identifies it."""

from __future__ import annotations

import functools
import io
import mmap
import zlib
from dataclasses import dataclass
from types import ModuleType
from typing import TYPE_CHECKING, Any

from .._imports import standard_imports
from .._safetensors import DTYPES, byte_count
from .images import ImageCandidate, has_type
from .variables import attributes_of

if TYPE_CHECKING:
    from .._arrays import Array

_STRIP_BYTES = 4 << 20


@dataclass
class Content:
    candidate: ImageCandidate
    dtype: str
    digest: str
    # The part of the image or batch that is kept. It is None if that part is too large to read.
    array: Array | None
    # Whether the array is already a copy, and not a view of the script's memory.
    is_copy: bool = False


@functools.cache
def _arrays() -> ModuleType:
    """Imports `_arrays` lazily. Importing NumPy before the script does would fix its thread count too early."""
    with standard_imports:
        from .. import _arrays, _live_model  # noqa: F401 (_live_model is needed once a model is called.)
    return _arrays


def _undecoded_copy(image: Any, file: Any) -> Any:
    copy = type(image)(file)
    copy.seek(image.tell())
    if (copy.mode, copy.size) != (image.mode, image.size):  # `draft` has reduced the size, and it rounds the sides up.
        copy.draft(image.mode, tuple(whole // round(whole / part) for whole, part in zip(copy.size, image.size)))
    return copy


def _reopened(file: Any) -> Any:
    """Opens the same bytes with a separate file position. A file on disk is not read into memory, since it may hold many pages."""
    if isinstance(getattr(file, "raw", None), io.FileIO):
        return open(f"/proc/self/fd/{file.fileno()}", "rb")
    position = file.tell()
    try:
        file.seek(0)
        return io.BytesIO(file.read())
    finally:
        file.seek(position)


def _copy_in_strips(image: Any) -> Array:
    """Converts a Pillow image in strips, since converting it at once would briefly need two more copies."""
    import numpy
    image.load()
    rows = max(_STRIP_BYTES // (image.width * len(image.getbands())), 1)
    first: Array = _arrays().array_of(image.crop((0, 0, image.width, min(rows, image.height))))
    if rows >= image.height:
        return first
    values = numpy.empty((image.height, *first.values.shape[1:]), first.values.dtype)
    for top in range(0, image.height, rows):
        values[top:top + rows] = _arrays().array_of(image.crop((0, top, image.width, min(top + rows, image.height)))).values
    return type(first)(first.dtype, values, first.metadata)


def _array_of_image(image: Any) -> Array:
    stored = attributes_of(image)
    if stored.get("_im", stored.get("im")) is not None:
        return _copy_in_strips(image)
    # Decoding the image itself would change what `draft`, `thumbnail` and `verify` then do.
    with _reopened(image.fp) as file:
        return _copy_in_strips(_undecoded_copy(image, file))


def _array_of(candidate: ImageCandidate) -> Array:
    value = candidate.value
    if candidate.kept_shape != candidate.shape:
        value = (value.detach() if has_type(value, "torch", "Tensor") else value)[:candidate.kept_shape[0]]
    read = _arrays().array_of(value)
    array: Array = read if isinstance(read, _arrays().Array) else _arrays().from_numpy(read)
    return array


def _is_mapped(value: object) -> bool:
    while has_type(value, "numpy", "ndarray"):
        value = getattr(value, "base")
    return isinstance(value, mmap.mmap)


def _most_bytes_to_read(candidate: ImageCandidate, cap: int) -> int:
    """The limit is lower where reading costs memory: a Pillow image must be decoded or converted, and a memory map paged in."""
    if candidate.is_pillow:
        return cap // 3
    return cap // 8 if _is_mapped(candidate.value) else cap


def _checksum(array: Array) -> int:
    checksum = 0
    rows = array.values.reshape(1, -1) if array.values.ndim < 2 else array.values
    for row in rows:  # Going row by row avoids a copy of the whole array.
        checksum = zlib.crc32(row.data if row.flags.c_contiguous else row.tobytes(), checksum)
    return checksum


def content_of(candidate: ImageCandidate, cap: int) -> Content:
    """Reads the values and computes their digest.

    The digest of values that were read is the same in every process. It omits the device, so a move between devices is not a step.
    """
    dtype = candidate.dtype
    if dtype in DTYPES and byte_count(dtype, candidate.kept_shape) > _most_bytes_to_read(candidate, cap):
        return Content(candidate, dtype, f"unread {dtype} {candidate.shape} {id(candidate.value)}", None)
    array = _array_of_image(candidate.value) if candidate.is_pillow else _array_of(candidate)
    library = array.metadata.get("mode") or array.metadata["backend"]
    digest = f"{library} {array.dtype} {candidate.shape} {_checksum(array)}"
    return Content(candidate, array.dtype, digest, array, is_copy=candidate.is_pillow)
