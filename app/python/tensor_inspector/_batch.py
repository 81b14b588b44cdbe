"""Flattens whatever a data loader returns into named arrays and metadata."""

from __future__ import annotations

import dataclasses
import itertools
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np

from ._arrays import Array, array_of, from_numpy, is_a
from ._metadata import MetadataValue, encode_metadata, metadata_of, valid_text
from ._safetensors import METADATA, header
from ._tracing.signals import is_from_signal_handler


@dataclasses.dataclass(frozen=True)
class Unreadable:
    """A batch member that is not real numbers, such as dates or complex values. The other members are checked without it."""

    reason: str


Member = tuple[str, "Array | MetadataValue | Unreadable"]


def _named_parts(value: Any) -> Iterable[tuple[object, object]] | None:
    """Returns the (key, value) pairs of a container, or None if the value is not a container."""
    if isinstance(value, Mapping):
        return None if hasattr(value, "todense") else value.items()  # SciPy has a sparse array that is a dict.
    if isinstance(value, (list, tuple, deque)):
        return zip(getattr(value, "_fields", range(len(value))), value)
    if is_a(value, "torch", "Tensor") and value.is_nested:
        return enumerate(value.unbind())
    if dataclasses.is_dataclass(value) and not isinstance(value, type) and not hasattr(value, "__array__"):
        return [(field.name, getattr(value, field.name, None)) for field in dataclasses.fields(value)]
    return None


def _walk_numpy(values: np.ndarray[Any, Any], name: str) -> Iterator[Member]:
    kind = values.dtype.kind
    if kind == "O" and values.ndim == 1 and any(isinstance(item, np.ndarray) for item in values):  # Ragged.
        yield from _walk(list(values), name)
    elif not name or kind not in "OSTU":
        yield name, from_numpy(values)
    elif values.ndim <= 1 and (metadata := metadata_of(values.reshape(-1), bytes_are_text=kind == "S")):
        yield name, metadata


def _walk(value: object, name: str, ancestors: tuple[int, ...] = ()) -> Iterator[Member]:
    if id(value) in ancestors:  # A reference cycle, such as a link to the parent.
        return
    if isinstance(value, (list, tuple)) and value and all(isinstance(item, (int, float, np.number)) for item in value):
        yield name, from_numpy(value)
    elif isinstance(value, (list, tuple)) and not hasattr(value, "_fields") and (metadata := metadata_of(value)):
        yield name, metadata
    elif (parts := _named_parts(value)) is not None:
        for key, part in parts:
            yield from _walk_member(part, f"{name}.{key}" if name else str(key), (*ancestors, id(value)))
    elif isinstance(array := array_of(value), Array):
        yield name, array
    elif array is not None:
        yield from _walk_numpy(array, name)
    elif metadata := metadata_of([value]):
        yield name, metadata


def _walk_member(value: object, name: str, ancestors: tuple[int, ...]) -> list[Member]:
    try:
        return list(_walk(value, name, ancestors))
    except Exception as error:  # The value's `__array__` may raise anything.
        if is_from_signal_handler(error):
            raise
        return [(name, Unreadable(str(error) or type(error).__name__))]


@dataclasses.dataclass(frozen=True)
class Batch:
    arrays: dict[str, Array]
    metadata_values: list[tuple[str, MetadataValue]]
    # Extra keys for the metadata of a saved file.
    extras: dict[str, str] = dataclasses.field(default_factory=dict)
    # The reason for each member that was left out.
    unreadable: dict[str, str] = dataclasses.field(default_factory=dict)

    @staticmethod
    def of(value: object) -> Batch:
        batch = Batch({}, [])
        for name, member in _walk(value, ""):
            batch._add(name, member)
        if not batch.arrays:
            reasons = "".join(f"; {name}: {reason}" for name, reason in itertools.islice(batch.unreadable.items(), 1))
            raise TypeError(f"found no NumPy, torch or other array and no Pillow image in this {type(value).__name__}{reasons}")
        return batch

    def _add(self, name: str, member: Array | MetadataValue | Unreadable) -> None:
        if isinstance(member, MetadataValue):
            self.metadata_values.append((name, member))
            return
        name = valid_text(name)
        while name in self.arrays or name in self.unreadable or name == METADATA:  # Such as the keys 1 and "1".
            name += "'"
        if isinstance(member, Unreadable):
            self.unreadable[name] = valid_text(member.reason)
        else:
            self.arrays[name] = member

    def copy(self) -> Batch:
        """Copies the arrays, in case the loader reuses their memory."""
        copies = {name: dataclasses.replace(array, values=array.values.copy()) for name, array in self.arrays.items()}
        return dataclasses.replace(self, arrays=copies)

    def fingerprint(self) -> list[bytes]:
        """Samples values from all over each array. Unlike statistics, the sample changes after an in-place flip or shuffle."""
        sampled_values = 251
        return [array.values.flat[::array.values.size // sampled_values + 1].tobytes() for array in self.arrays.values()]

    def _metadata(self) -> dict[str, str]:
        of_arrays = {f"{key}:{name}": text for name, array in self.arrays.items() for key, text in array.metadata.items()}
        unreadable = {f"unreadable:{name}": reason for name, reason in self.unreadable.items()}
        return encode_metadata(self.metadata_values) | of_arrays | unreadable | self.extras

    def as_input(self, name: str) -> dict[str, object]:
        """Describes the batch for the C++ core. The result holds the arrays' addresses, so this batch must outlive it."""
        arrays = [{"name": key, "dtype": array.dtype, "swapped": not array.values.dtype.isnative, "shape": array.values.shape,
                   "strides": array.values.strides, "address": array.values.__array_interface__["data"][0]}
                  for key, array in self.arrays.items()]
        return {"name": name, "arrays": arrays, "metadata": self._metadata()}

    def encoded(self) -> list[bytes | memoryview]:
        """Returns the batch as the consecutive chunks of a safetensors file."""
        specs = {name: (array.dtype, array.values.shape) for name, array in self.arrays.items()}
        parts: list[bytes | memoryview] = [header(specs, self._metadata())]
        for array in self.arrays.values():
            values = array.values if array.values.dtype.isnative else array.values.astype(array.values.dtype.newbyteorder("="))
            parts.append(np.ascontiguousarray(values).reshape(-1).view(np.uint8).data)
        return parts
