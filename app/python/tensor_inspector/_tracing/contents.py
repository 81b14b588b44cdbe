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
from .images import ImageCandidate
from .variables import attributes_of, has_type

if TYPE_CHECKING:
    from .._arrays import Array

_STRIP_BYTES = 4 << 20
# A batch is kept whole if it takes no more than this share of the memory limit. Otherwise its first items are kept.
_SHARE_OF_BATCH = 1 / 6
_FEWEST_ITEMS = 4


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


def array_of(value: Any, items: int | None = None) -> Array:
    """A view of an array's values, or of its first `items`."""
    if items is not None and items < value.shape[0]:
        value = (value.detach() if has_type(value, "torch", "Tensor") else value)[:items]
    read = _arrays().array_of(value)
    array: Array = read if isinstance(read, _arrays().Array) else _arrays().from_numpy(read)
    return array


def array_of_numbers(numbers: list[Any]) -> Array:
    array: Array = _arrays().from_numpy(numbers)
    return array


def _kept_shape(candidate: ImageCandidate, cap: int) -> tuple[int, ...]:
    if not candidate.is_batch or candidate.is_pillow or candidate.dtype not in DTYPES:
        return candidate.shape
    items, *rest = candidate.shape
    fitting = 0 if _is_mapped(candidate.value) else int(cap * _SHARE_OF_BATCH) // max(byte_count(candidate.dtype, rest), 1)
    return (min(items, max(fitting, _FEWEST_ITEMS)), *rest)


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
    if array.values.flags.c_contiguous and array.values.size:
        return zlib.crc32(array.values.reshape(-1).data)
    checksum = 0
    rows = array.values.reshape(1, -1) if array.values.ndim < 2 else array.values
    for row in rows:  # Going row by row avoids a copy of the whole array.
        checksum = zlib.crc32(row.data if row.flags.c_contiguous else row.tobytes(), checksum)
    return checksum


def checksum_of(value: Any) -> int:
    return _checksum(array_of(value))


def content_of(candidate: ImageCandidate, cap: int) -> Content:
    """Reads the values and computes their digest.

    The digest of values that were read is the same in every process. It omits the device, so a move between devices is not a step.
    """
    dtype, kept = candidate.dtype, _kept_shape(candidate, cap)
    if dtype in DTYPES and byte_count(dtype, kept) > _most_bytes_to_read(candidate, cap):
        return Content(candidate, dtype, f"unread {dtype} {candidate.shape} {id(candidate.value)}", None)
    array = _array_of_image(candidate.value) if candidate.is_pillow else array_of(candidate.value, kept[0])
    library = array.metadata.get("mode") or array.metadata["backend"]
    digest = f"{library} {array.dtype} {candidate.shape} {_checksum(array)}"
    return Content(candidate, array.dtype, digest, array, is_copy=candidate.is_pillow)
