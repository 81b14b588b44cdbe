"""Whatever a loader returns, as named arrays and the plain values beside them."""

from __future__ import annotations

import dataclasses
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np

from ._arrays import Array, array_of, from_numpy, is_a
from ._asides import Aside, aside_of, recorded, valid_text
from ._safetensors import METADATA, header

Member = tuple[str, "Array | Aside"]


def _named_parts(value: Any) -> Iterable[tuple[object, object]] | None:
    """None for what holds no further values."""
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
    elif not name or kind not in "OSU":
        yield name, from_numpy(values)
    elif values.ndim <= 1 and (aside := aside_of(values.reshape(-1), bytes_are_text=kind == "S")):
        yield name, aside


def _walk(value: object, name: str, above: tuple[int, ...] = ()) -> Iterator[Member]:
    if id(value) in above:  # Such as a link to its parent.
        return
    if isinstance(value, (list, tuple)) and value and all(isinstance(item, (int, float, np.number)) for item in value):
        yield name, from_numpy(value)
    elif isinstance(value, (list, tuple)) and not hasattr(value, "_fields") and (aside := aside_of(value)):
        yield name, aside
    elif (parts := _named_parts(value)) is not None:
        for key, part in parts:
            yield from _walk(part, f"{name}.{key}" if name else str(key), (*above, id(value)))
    elif isinstance(array := array_of(value), Array):
        yield name, array
    elif array is not None:
        yield from _walk_numpy(array, name)
    elif aside := aside_of([value]):
        yield name, aside


def members_of(value: object, name: str = "") -> list[Member]:
    return list(_walk(value, name))


@dataclasses.dataclass(frozen=True)
class Batch:
    arrays: dict[str, Array]
    asides: list[tuple[str, Aside]]
    # Further keys for a file's metadata.
    extras: dict[str, str] = dataclasses.field(default_factory=dict)

    @staticmethod
    def of(value: object) -> Batch:
        return Batch.of_members(members_of(value), type(value))

    @staticmethod
    def of_members(members: Iterable[Member], container: type) -> Batch:
        batch = Batch({}, [])
        for name, member in members:
            if isinstance(member, Aside):
                batch.asides.append((name, member))
                continue
            name = valid_text(name)
            while name in batch.arrays or name == METADATA:  # Such as the keys 1 and "1".
                name += "'"
            batch.arrays[name] = member
        if not batch.arrays:
            raise TypeError(f"found no NumPy, torch or other array and no Pillow image in this {container.__name__}")
        return batch

    def copy(self) -> Batch:
        """For a loader that fills the same memory again."""
        return Batch({name: dataclasses.replace(array, values=array.values.copy()) for name, array in self.arrays.items()}, self.asides)

    def _metadata(self) -> dict[str, str]:
        facts = {f"{fact}:{name}": text for name, array in self.arrays.items() for fact, text in array.facts.items()}
        return recorded(self.asides) | facts | self.extras

    def as_input(self, name: str) -> dict[str, object]:
        """It points into the arrays, so this batch must outlive its use."""
        arrays = [{"name": key, "dtype": array.dtype, "swapped": not array.values.dtype.isnative, "shape": array.values.shape,
                   "strides": array.values.strides, "address": array.values.__array_interface__["data"][0]}
                  for key, array in self.arrays.items()]
        return {"name": name, "arrays": arrays, "metadata": self._metadata()}

    def encoded(self) -> list[bytes | memoryview]:
        """The parts of a safetensors file."""
        forms = {name: (array.dtype, array.values.shape) for name, array in self.arrays.items()}
        parts: list[bytes | memoryview] = [header(forms, self._metadata())]
        for array in self.arrays.values():
            values = array.values if array.values.dtype.isnative else array.values.astype(array.values.dtype.newbyteorder("="))
            parts.append(np.ascontiguousarray(values).reshape(-1).view(np.uint8).data)
        return parts
