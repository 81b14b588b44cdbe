"""Notices when a sample's code changes data that its dataset keeps for the next epoch."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator
from typing import Any

from .contents import array_of, checksum_of
from .images import DEEPEST, SCALARS, is_array, parts_of
from .tables import find_tables

# The values are read again after each line.
_MOST_NUMBERS = 1 << 22
_MOST_PARTS = 16
_MOST_WATCHED = 16


def _large_arrays(name: str, value: Any, depth: int) -> Iterator[tuple[str, str]]:
    if is_array(value):
        if 16 * 16 <= math.prod(value.shape) <= _MOST_NUMBERS and str(value.dtype) != "object":
            yield name, f"{array_of(value).values.shape} {checksum_of(value)}"
    elif type(value) not in SCALARS and depth < DEEPEST:
        for part_name, part in parts_of(name, value):
            yield from _large_arrays(part_name, part, depth + 1)


def _digests_of(name: str, value: object) -> dict[str, str]:
    digests = dict(itertools.islice(_large_arrays(name, value, 0), _MOST_PARTS))
    # A table that only gets a type, such as BoundingBoxes, is unchanged.
    return digests | {table.name: table.digest.removesuffix(table.array.metadata.get("type", ""))
                      for table in find_tables([(name, value)], set())}


class StoredData:
    """The items of a dataset's containers that one sample has used. They are held only until the sample ends."""

    def __init__(self) -> None:
        self._items: list[tuple[str, object, dict[str, str]]] = []

    def watch(self, name: str, value: object) -> None:
        is_new = all(value is not known for _, known, _ in self._items)
        if is_new and len(self._items) < _MOST_WATCHED and (digests := _digests_of(name, value)):
            self._items.append((name, value, digests))

    def take_change(self) -> str:
        """The name of an item whose numbers have changed since the last call, or "". A member that was added does not count."""
        changed = ""
        for name, value, digests in self._items:
            now = _digests_of(name, value)
            changed = changed or next((part for part, digest in digests.items() if now.get(part, digest) != digest), "")
            digests.update((part, now[part]) for part in digests if part in now)
        return changed
