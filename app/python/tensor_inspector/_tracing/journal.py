"""Stores the recorded steps, within a memory limit."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Callable, Literal

from .contents import Content
from .images import ImageCandidate
from .statements import Site

if TYPE_CHECKING:
    from .._arrays import Array

# Analysing a step takes up to a few tenths of a second, and nobody reads a longer trace.
MOST_STEPS = 200
_MOST_NOTES = 5


@dataclass
class Step:
    name: str
    site: Site
    # docs/traces.md explains the roles.
    role: Literal["line", "reader", "transform", "batch", "model", "layer", "arrival"] = "line"
    # The steps that this image may have been made from, the likeliest first.
    inputs: list[int] = field(default_factory=list)
    # The variable names of the resulting image and of the first input.
    variable: str = ""
    input_variable: str = ""
    # The channel order that the image decoder is documented to give.
    order: str = ""
    # The package of a library's transform.
    library: str = ""
    model: int | None = None
    # For a transform in a Compose: the class names of all the transforms, and the index of this one.
    member: tuple[tuple[str, ...], int] | None = None
    shape: tuple[int, ...] = ()
    dtype: str = ""
    is_pillow: bool = False
    digest: str = ""
    # The values, or None if they did not fit within the memory limit.
    array: Array | None = None


class Journal:
    def __init__(self, most_bytes: int) -> None:
        self.steps: list[Step] = []
        self.notes: list[str] = []
        self.most_bytes = most_bytes
        self.bytes = 0
        # If set, each step and note is sent to this function, and the values are not kept here.
        self.spool: Callable[[Step | str], None] | None = None
        self._by_digest: dict[str, int] = {}
        # An object's id is only a hint, since a later object may reuse it.
        self._by_id: dict[int, int] = {}
        self._used_as_input: set[int] = set()
        self._sizes: set[int] = set()

    @property
    def is_full(self) -> bool:
        return len(self.steps) >= MOST_STEPS

    @property
    def has_room_for_repeats(self) -> bool:
        """Half of the memory and of the steps is reserved for lines that have not been seen yet."""
        return 2 * self.bytes < self.most_bytes and 2 * len(self.steps) < MOST_STEPS

    def note(self, note: str) -> None:
        if note not in self.notes and len(self.notes) < _MOST_NOTES:
            self.notes.append(note)
            if self.spool:
                self.spool(note)

    def find(self, candidate: ImageCandidate, digest: str) -> int | None:
        """Finds the step with this content. If there are several, it prefers the step that made this object, then the latest."""
        own = self.last_made(candidate)
        return own if own is not None and self.steps[own].digest == digest else self._by_digest.get(digest)

    def last_made(self, candidate: ImageCandidate) -> int | None:
        return self._by_id.get(id(candidate.value))

    def leaf_step(self, candidate: ImageCandidate) -> Step | None:
        """Returns the step that may have made this array, if no later step has been derived from it yet."""
        step = self.last_made(candidate)
        if step is None or step in self._used_as_input:
            return None
        return self.steps[step] if self.steps[step].shape == candidate.shape else None

    def has_size(self, candidate: ImageCandidate) -> bool:
        return candidate.size in self._sizes

    def alias(self, candidate: ImageCandidate, digest: str, step: int) -> None:
        """Makes this array and its digest refer to `step` from now on."""
        self._by_digest[digest] = self._by_id[id(candidate.value)] = step

    def without_ancestors(self, steps: Iterable[int]) -> list[int]:
        """Removes the steps from which another of the given steps was derived."""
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
        candidate = content.candidate
        # Some image files turn out to have another size or mode once they are decoded.
        shape = content.array.values.shape if content.array and candidate.is_pillow else candidate.shape
        step = dataclasses.replace(step, shape=shape, dtype=content.dtype, is_pillow=candidate.is_pillow, digest=content.digest,
                                   array=self._array_to_keep(content))
        number = self.append(step)
        self._by_id[id(candidate.value)] = number
        self._sizes.add(candidate.size)
        return number

    def append(self, step: Step) -> int:
        if step.array is not None and self.bytes + step.array.values.nbytes > self.most_bytes:
            step.array = None
        self.bytes += 0 if step.array is None else step.array.values.nbytes
        if self.spool:
            self.spool(step)
            step.array = None
        self._used_as_input.update(step.inputs[:1])
        self._by_digest[step.digest] = len(self.steps)
        self.steps.append(step)
        return len(self.steps) - 1
