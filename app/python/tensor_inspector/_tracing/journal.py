"""The steps that have been recorded, within a cap on memory."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Callable, Literal

from .contents import Content
from .images import Sighting
from .statements import Site

if TYPE_CHECKING:
    from .._arrays import Array

# Judging takes up to a few tenths of a second for each, and nobody reads more.
MOST_STEPS = 200
_MOST_NOTES = 5


@dataclass
class Step:
    name: str
    site: Site
    # docs/traces.md explains them.
    role: Literal["line", "reader", "transform", "batch", "model", "layer", "arrival"] = "line"
    # The steps that it may have come from, the likeliest first.
    inputs: list[int] = field(default_factory=list)
    # What the line calls the image afterwards, and the first input before.
    variable: str = ""
    input_variable: str = ""
    # The channel order that its reader is documented to give.
    order: str = ""
    # The package of a library's transform.
    library: str = ""
    model: int | None = None
    # For a member of a Compose: the classes of all its members, and its own place among them.
    member: tuple[tuple[str, ...], int] | None = None
    shape: tuple[int, ...] = ()
    dtype: str = ""
    is_pillow: bool = False
    digest: str = ""
    # None if there was no room for it.
    array: Array | None = None


class Journal:
    def __init__(self, most_bytes: int) -> None:
        self.steps: list[Step] = []
        self.notes: list[str] = []
        self.most_bytes = most_bytes
        self.bytes = 0
        # Takes each step and note elsewhere, so that the values need not stay here.
        self.spool: Callable[[Step | str], None] | None = None
        self._by_digest: dict[str, int] = {}
        # An id is only a hint, since a later object may have it too.
        self._by_id: dict[int, int] = {}
        self._continued: set[int] = set()
        self._sizes: set[int] = set()

    @property
    def is_full(self) -> bool:
        return len(self.steps) >= MOST_STEPS

    @property
    def has_room_for_repeats(self) -> bool:
        """The second half is kept for lines that have not been seen yet."""
        return 2 * self.bytes < self.most_bytes and 2 * len(self.steps) < MOST_STEPS

    def note(self, note: str) -> None:
        if note not in self.notes and len(self.notes) < _MOST_NOTES:
            self.notes.append(note)
            if self.spool:
                self.spool(note)

    def find(self, sighting: Sighting, digest: str) -> int | None:
        """Of several steps with this content, the one that made this very object, or else the latest."""
        own = self.last_made(sighting)
        return own if own is not None and self.steps[own].digest == digest else self._by_digest.get(digest)

    def last_made(self, sighting: Sighting) -> int | None:
        return self._by_id.get(id(sighting.value))

    def loose_end(self, sighting: Sighting) -> Step | None:
        """The step that may have made this, if nothing has been made of it yet."""
        step = self.last_made(sighting)
        return None if step is None or step in self._continued or self.steps[step].shape != sighting.shape else self.steps[step]

    def has_size(self, sighting: Sighting) -> bool:
        return sighting.size in self._sizes

    def alias(self, sighting: Sighting, digest: str, step: int) -> None:
        """The array stands for that step from now on."""
        self._by_digest[digest] = self._by_id[id(sighting.value)] = step

    def without_ancestors(self, steps: Iterable[int]) -> list[int]:
        """Leaves out those that another of them was made from."""
        distinct = list(dict.fromkeys(steps))
        ancestors: set[int] = set()
        for step in distinct:
            while self.steps[step].inputs:
                step = self.steps[step].inputs[0]
                ancestors.add(step)
        return [step for step in distinct if step not in ancestors]

    def _array_to_keep(self, content: Content) -> Array | None:
        array = content.array
        if array is None or self.bytes + array.values.nbytes > self.most_bytes:
            return None
        return array if content.is_copy else dataclasses.replace(array, values=array.values.copy(order="C"))

    def add(self, step: Step, content: Content) -> int:
        sighting = content.sighting
        # Some image files turn out to have another size or mode once they are decoded.
        shape = content.array.values.shape if content.array and sighting.is_pillow else sighting.shape
        step = dataclasses.replace(step, shape=shape, dtype=content.dtype, is_pillow=sighting.is_pillow, digest=content.digest,
                                   array=self._array_to_keep(content))
        number = self.append(step)
        self._by_id[id(sighting.value)] = number
        self._sizes.add(sighting.size)
        return number

    def append(self, step: Step) -> int:
        if step.array is not None and self.bytes + step.array.values.nbytes > self.most_bytes:
            step.array = None
        self.bytes += 0 if step.array is None else step.array.values.nbytes
        if self.spool:
            self.spool(step)
            step.array = None
        self._continued.update(step.inputs[:1])
        self._by_digest[step.digest] = len(self.steps)
        self.steps.append(step)
        return len(self.steps) - 1
