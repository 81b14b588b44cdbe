"""Gives the members of a tuple the names of a contract's tensors, in order."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import is_dataclass

import numpy as np

# An axis up to this size is a channel axis, so tensors that differ in such an axis hold different things.
_MOST_CHANNELS = 4


def top_level_name(name: str) -> str:
    return name.partition(".")[0]


def _holds_members(value: object) -> bool:
    return isinstance(value, (Mapping, list, tuple)) or is_dataclass(value)


def _are_similar_images(one: object, other: object) -> bool:
    """Whether the two arrays differ at most in height and width."""
    shape, other_shape = getattr(one, "shape", ()), getattr(other, "shape", ())
    if len(shape) < 3 or len(shape) != len(other_shape) or getattr(one, "dtype", None) != getattr(other, "dtype", None):
        return False
    return all(size == other_size or min(size, other_size) > _MOST_CHANNELS for size, other_size in zip(shape, other_shape))


def _is_list_of_images(members: Sequence[object]) -> bool:
    """A tuple of two is an input and its target instead. An image that skipped its transform still counts as part of the list."""
    if isinstance(members, tuple) and len(members) == 2:
        return False
    if any(_holds_members(member) or getattr(member, "ndim", 2) < 2 for member in members):  # Targets or labels.
        return False
    return any(_are_similar_images(members[0], member) for member in members[1:])


def with_names(members: Sequence[object], names: Sequence[str]) -> dict[str, object]:
    """Names the members in order. A member beyond the last name is named by its index."""
    # A dataset gives one label as a plain number.
    values = [np.asarray(member) if isinstance(member, (int, float, np.number)) else member for member in members]
    if any(top_level_name(name) in ("0", "*") for name in names):
        return {str(index): value for index, value in enumerate(values)}
    if len(names) == 1 and _is_list_of_images(members):
        return {names[0].removesuffix(".*"): members}
    named = {}
    remaining = list(names)
    for index, value in enumerate(values):
        name = remaining[0] if remaining else str(index)
        # A dict or a list takes all the names under it, such as "targets.*.boxes" and "targets.*.labels".
        name = top_level_name(name) if _holds_members(value) else name
        remaining = [other for other in remaining if other != name and not other.startswith(name + ".")]
        named[name] = value
    return named
