"""Reads an image's values within a bound on memory, and gives the checksum that it is known by."""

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
from .images import Sighting, has_type
from .variables import attributes_of

if TYPE_CHECKING:
    from .._arrays import Array

_STRIP_BYTES = 4 << 20


@dataclass
class Content:
    sighting: Sighting
    dtype: str
    digest: str
    # The part that is kept. None if that is too large to be read.
    array: Array | None
    # Whether the array is a copy of ours, and not a view of the script's memory.
    is_copy: bool = False


@functools.cache
def _arrays() -> ModuleType:
    """It imports NumPy, which would fix its thread count if that came before the script's own import."""
    with standard_imports:
        from .. import _arrays, _live_model  # noqa: F401 (The second is needed once a model is met.)
    return _arrays


def _undecoded_twin(image: Any, file: Any) -> Any:
    twin = type(image)(file)
    twin.seek(image.tell())
    if (twin.mode, twin.size) != (image.mode, image.size):  # `draft` has asked for less, and rounds the sides up.
        twin.draft(image.mode, tuple(whole // round(whole / part) for whole, part in zip(twin.size, image.size)))
    return twin


def _reopened(file: Any) -> Any:
    """The same bytes, with a position of their own. A file on disk is not read whole, since it may hold many pages."""
    if isinstance(getattr(file, "raw", None), io.FileIO):
        return open(f"/proc/self/fd/{file.fileno()}", "rb")
    position = file.tell()
    try:
        file.seek(0)
        return io.BytesIO(file.read())
    finally:
        file.seek(position)


def _copy_in_strips(image: Any) -> Array:
    """Converting it whole would hold two further copies for a moment."""
    import numpy
    image.load()
    rows = max(_STRIP_BYTES // (image.width * len(image.getbands())), 1)
    first: Array = _arrays().array_of(image.crop((0, 0, image.width, min(rows, image.height))))
    if rows >= image.height:
        return first
    values = numpy.empty((image.height, *first.values.shape[1:]), first.values.dtype)
    for top in range(0, image.height, rows):
        values[top:top + rows] = _arrays().array_of(image.crop((0, top, image.width, min(top + rows, image.height)))).values
    return type(first)(first.dtype, values, first.facts)


def _array_of_image(image: Any) -> Array:
    stored = attributes_of(image)
    if stored.get("_im", stored.get("im")) is not None:
        return _copy_in_strips(image)
    # Decoding the image itself would change what `draft`, `thumbnail` and `verify` then do.
    with _reopened(image.fp) as file:
        return _copy_in_strips(_undecoded_twin(image, file))


def _array_of(sighting: Sighting) -> Array:
    value = sighting.value
    if sighting.kept_shape != sighting.shape:
        value = (value.detach() if has_type(value, "torch", "Tensor") else value)[:sighting.kept_shape[0]]
    read = _arrays().array_of(value)
    array: Array = read if isinstance(read, _arrays().Array) else _arrays().from_numpy(read)
    return array


def _is_mapped(value: object) -> bool:
    while has_type(value, "numpy", "ndarray"):
        value = getattr(value, "base")
    return isinstance(value, mmap.mmap)


def _most_bytes_to_read(sighting: Sighting, cap: int) -> int:
    """Less where reading itself costs memory: an image has to be decoded or converted, and a memory map paged in."""
    if sighting.is_pillow:
        return cap // 3
    return cap // 8 if _is_mapped(sighting.value) else cap


def _checksum(array: Array) -> int:
    checksum = 0
    rows = array.values.reshape(1, -1) if array.values.ndim < 2 else array.values
    for row in rows:  # So that no whole copy is made.
        checksum = zlib.crc32(row.data if row.flags.c_contiguous else row.tobytes(), checksum)
    return checksum


def content_of(sighting: Sighting, cap: int) -> Content:
    """The digest of what is read is the same in every process. It leaves the device out, so moving an image is no step."""
    dtype = sighting.dtype
    if dtype in DTYPES and byte_count(dtype, sighting.kept_shape) > _most_bytes_to_read(sighting, cap):
        return Content(sighting, dtype, f"unread {dtype} {sighting.shape} {id(sighting.value)}", None)
    array = _array_of_image(sighting.value) if sighting.is_pillow else _array_of(sighting)
    library = array.facts.get("mode") or array.facts["backend"]
    digest = f"{library} {array.dtype} {sighting.shape} {_checksum(array)}"
    return Content(sighting, array.dtype, digest, array, is_copy=sighting.is_pillow)
