"""Stores the recorded facts, within a memory limit."""

from __future__ import annotations

import dataclasses
import math
from collections.abc import Iterable
from typing import TYPE_CHECKING

from .contents import Content
from .entries import Loader, Sample, Step
from .images import ImageCandidate
from .models import RecordedModel
from .tables import copy_of

if TYPE_CHECKING:
    from .._arrays import Array

# Analysing an image takes up to a few tenths of a second, and nobody reads a longer trace.
MOST_IMAGES = 400
MOST_OTHER_STEPS = 1200
_MOST_NOTES = 5


class Journal:
    def __init__(self, most_bytes: int) -> None:
        self.steps: list[Step] = []
        self.samples: list[Sample] = []
        self.loaders: list[Loader] = []
        self.models: list[RecordedModel] = []
        self.notes: list[str] = []
        # What has happened at least once in the run, such as "backward". docs/trace-format.md lists the names.
        self.events: set[str] = set()
        self.most_bytes = most_bytes
        self.bytes = 0
        # The entries that were added or changed since a child process last sent them, as (list's name, index).
        self.unsent: dict[tuple[str, int], None] = {}
        self.output_shapes: set[tuple[int, ...]] = set()
        # The last two sizes of each output that has a long axis, as a detector's has for its anchors.
        self.head_shapes: set[tuple[int, ...]] = set()
        self.latest_output: int | None = None
        self._images = 0
        self._by_digest: dict[str, int] = {}
        # An object's id is only a hint, since a later object may reuse it.
        self._by_id: dict[int, int] = {}
        self._used_as_input: set[int] = set()
        self._sizes: set[int] = set()

    @property
    def is_full(self) -> bool:
        return self._images >= MOST_IMAGES

    @property
    def has_room_for_repeats(self) -> bool:
        """Half of the memory and of the steps is reserved for lines that have not been seen yet."""
        return 2 * self.bytes < self.most_bytes and 2 * self._images < MOST_IMAGES

    @property
    def other_steps(self) -> int:
        return len(self.steps) - self._images

    def note(self, note: str) -> None:
        if note not in self.notes and len(self.notes) < _MOST_NOTES:
            self.notes.append(note)

    def store(self, kind: str, entry: object) -> int:
        """Appends an entry to the list of this name, and returns its index."""
        entries = getattr(self, kind)
        entries.append(entry)
        self.unsent[kind, len(entries) - 1] = None
        return len(entries) - 1

    def edit(self, number: int) -> Step:
        """Returns a step in order to change it."""
        self.unsent["steps", number] = None
        return self.steps[number]

    def find_digest(self, digest: str) -> int | None:
        return self._by_digest.get(digest)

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
        return array if content.is_copy else copy_of(array)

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

    def keep_values(self, step: Step, array: Array) -> None:
        if self.bytes + array.values.nbytes <= self.most_bytes:
            self.bytes += array.values.nbytes
            step.array, step.shape, step.dtype = array, array.values.shape, array.dtype

    def is_of_head(self, candidate: ImageCandidate) -> bool:
        """Whether the array is a detector's output or some of its columns, which have the shape of a grey image."""
        *leading, rows, columns = (1, *candidate.shape)
        shorter, longer = sorted((rows, columns))
        return math.prod(leading) == 1 and any(longer == max(head) and shorter <= min(head) for head in self.head_shapes)

    def append(self, step: Step) -> int:
        size = sum(array.values.nbytes for array in (step.array, step.target, *step.further) if array)
        if self.bytes + size > self.most_bytes:
            step.array, step.target, step.further = None, None, []
        else:
            self.bytes += size
        if step.holds == "image":
            self._images += 1
            self._used_as_input.update(step.inputs[:1])
        self._by_digest[step.digest] = len(self.steps)
        return self.store("steps", step)
