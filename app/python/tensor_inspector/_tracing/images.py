"""Finds the images in a value. An image is later identified by its checksum, so that no reference to it has to be kept."""

from __future__ import annotations

import itertools
import math
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from .variables import attributes_of, has_type

# The members of a list are alike, whereas each member of a tuple is something else.
_MOST_OF_SEQUENCE = {list: 4, tuple: 8}
# Convolution kernels and tables are narrower than this, and MNIST's digits are wider.
_SMALLEST_SIDE = 16
_CHANNELS = (1, 3, 4)
_MOST_MEMBERS = 32
_MOST_IMAGES = 8
# The nesting depth of sample["target"]["masks"] among the arguments of a call.
DEEPEST = 3
# Pillow's other modes have one byte for each band.
_WIDE_MODES = {"I": "int32", "F": "float32", "I;16": "uint16", "I;16L": "uint16", "I;16B": "uint16", "I;16N": "uint16"}
SCALARS = (str, bytes, int, float, bool, type(None))


def is_being_captured(tensor: Any) -> bool:
    """Reading a tensor while a CUDA graph is captured would make the capture fail."""
    return bool(tensor.is_cuda and sys.modules["torch"].cuda.is_current_stream_capturing())


def is_array(value: Any) -> bool:
    if has_type(value, "torch", "Tensor"):
        torch = sys.modules["torch"]
        # This excludes parameters and fake or proxy tensors. Nothing is recorded while torch.jit is tracing.
        real = type(value) is torch.Tensor or type(value).__module__.startswith("torchvision.")
        is_dense = real and value.layout == torch.strided and not (value.is_meta or value.is_nested)
        return is_dense and not torch.jit.is_tracing() and not is_being_captured(value)
    return has_type(value, "numpy", "ndarray") or (type(value).__name__ == "ArrayImpl" and not value.is_deleted())


@dataclass
class ImageCandidate:
    """An array or a Pillow image that was found in the script's variables.

    It holds a reference to the value, so it must not outlive the tracing event.
    """

    name: str
    value: Any
    shape: tuple[int, ...]
    # How deeply the value is nested in the variable that the code names.
    depth: int
    # Whether it is in one of the members of a list.
    is_in_list: bool = False

    @property
    def is_pillow(self) -> bool:
        return has_type(self.value, "PIL.Image", "Image")

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    @property
    def dtype(self) -> str:
        if self.is_pillow:
            return _WIDE_MODES.get(self.value.mode, "uint8")
        return str(getattr(self.value.dtype, "name", self.value.dtype)).removeprefix("torch.")

    @property
    def has_channels(self) -> bool:
        if len(self.shape) not in (3, 4):
            return False
        first, middle, last = self.shape[-3:]
        channels_first = first in _CHANNELS and last >= _SMALLEST_SIDE
        channels_last = last in _CHANNELS and first >= _SMALLEST_SIDE
        return self.size > 0 and middle >= _SMALLEST_SIDE and (channels_first or channels_last)

    @property
    def is_clip(self) -> bool:
        """A clip as (3, T, H, W), or a batch of clips with the channels before or after the frames."""
        if self.has_channels or len(self.shape) not in (4, 5) or min(self.shape[-2:]) < _SMALLEST_SIDE:
            return False
        return self.size > 0 and 3 in self.shape[-4:-2]

    def is_image(self, derived: bool) -> bool:
        """Floats without channels are usually tables, so they count only if they were `derived` from an image."""
        if self.is_clip:
            return derived
        if self.has_channels:
            return not self.name.endswith("weight']")
        planes = len(self.shape) in (2, 3) and self.size > 0 and min(self.shape[-2:]) >= _SMALLEST_SIDE
        if self.is_pillow or self.dtype in ("uint8", "uint16", "bool"):
            return planes
        return planes and derived and (len(self.shape) == 2 or "int" in self.dtype)

    @property
    def is_batch(self) -> bool:
        return (len(self.shape) == 4 and not self.is_clip) or len(self.shape) == 5 or (len(self.shape) == 3 and not self.has_channels)

    @property
    def form(self) -> tuple[object, ...]:
        """What decides which way code may take with an image: its dtype and its channels."""
        return self.dtype, len(self.shape), min(self.shape[-3:]) if self.has_channels else 0


def parts_of(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    if issubclass(type(value), dict):
        members = itertools.islice(dict.items(value), _MOST_MEMBERS)
        return ((f"{name}[{key!r}]" if name else str(key), part) for key, part in list(members) if type(key) in (str, int))
    for sequence, most in _MOST_OF_SEQUENCE.items():
        if issubclass(type(value), sequence):
            first = itertools.islice(sequence.__iter__(value), most)  # type: ignore[attr-defined]
            return ((f"{name}[{number}]", part) for number, part in enumerate(first))
    members = itertools.islice(() if callable(value) else attributes_of(value).items(), _MOST_MEMBERS)
    return ((f"{name}.{key}", part) for key, part in members)


def _walk(name: str, value: Any, depth: int, is_in_list: bool = False) -> Iterator[ImageCandidate]:
    if type(value) in SCALARS:
        return
    if has_type(value, "PIL.Image", "Image"):
        bands = len(value.getbands())
        shape = (value.height, value.width) if bands == 1 else (value.height, value.width, bands)
        yield ImageCandidate(name, value, shape, depth, is_in_list)
    elif is_array(value):
        if math.prod(value.shape) >= _SMALLEST_SIDE ** 2:
            yield ImageCandidate(name, value, tuple(value.shape), depth, is_in_list)
    elif depth < DEEPEST:
        for part_name, part in parts_of(name, value):
            yield from _walk(part_name, part, depth + 1, is_in_list or type(value) is list)


def find_candidates(named: list[tuple[str, Any]]) -> list[ImageCandidate]:
    """Returns each array once, starting with the arrays that the code names directly."""
    found: dict[int, ImageCandidate] = {}
    for name, value in named:
        for candidate in itertools.islice(_walk(name, value, 0), _MOST_IMAGES):
            found.setdefault(id(candidate.value), candidate)
    return sorted(found.values(), key=lambda candidate: candidate.depth)[:_MOST_IMAGES]


def ids_of_members(value: Any, depth: int = 0) -> set[int]:
    """The ids of all that plain containers hold, far beyond the few members that are searched for images."""
    most_members = 256 if depth == 0 else 8
    if type(value) not in (list, tuple, dict) or depth == DEEPEST:
        return set()
    members = [member for member in itertools.islice(value.values() if type(value) is dict else value, most_members)
               if type(member) not in SCALARS]
    return set(map(id, members)).union(*(ids_of_members(member, depth + 1) for member in members))
