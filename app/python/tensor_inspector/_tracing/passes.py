"""Decides which passes through a statement or a library call are recorded."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable
from typing import Callable

from .images import ImageCandidate
from .journal import Journal
from .spans import Lineage, PassCounter

# One image may hide a bug, as a dark image hides an overflow, but three images seldom all do.
_PASSES = 3
# A mosaic has four tiles.
_PASSES_IN_SAMPLE = 4
# A line such as `for t in transforms: x = t(x)` runs many times for each image, so an image that is already recorded is followed for
# more passes.
_PASSES_FOR_RECORDED = 64


class Passes:
    def __init__(self, journal: Journal, lineage: Lineage) -> None:
        self._journal = journal
        self._lineage = lineage
        self._counters: dict[Hashable, PassCounter] = {}

    def start_again(self) -> None:
        for counter in self._counters.values():
            counter.count = 0

    def count(self, key: Hashable, find_inputs: Callable[[], list[ImageCandidate]],
              in_sample: Counter[Hashable] | None = None) -> PassCounter | None:
        """Counts a pass, and returns None if it should not be recorded. `in_sample` counts the passes of a recorded sample."""
        passes = self._counters.setdefault(key, PassCounter())
        passes.count += 1
        if in_sample is None:
            count, is_early = passes.count, passes.count <= _PASSES and self._journal.has_room_for_repeats
        else:
            in_sample[key] += 1
            count, is_early = in_sample[key], in_sample[key] <= _PASSES_IN_SAMPLE
            if count == 1:
                passes.edits, passes.had_lineage = 0, False
        if self._is_worth_recording(passes, count, is_early, find_inputs):
            return passes
        if passes.had_lineage:
            self._journal.events.add("skipped-pass")
        return None

    def _is_worth_recording(self, passes: PassCounter, count: int, is_early: bool, find_inputs: Callable[[], list[ImageCandidate]]) -> bool:
        if self._journal.is_full or count > _PASSES_FOR_RECORDED or (passes.is_editing_loop and count > 1):
            return False
        if count == 1 or is_early:
            return True
        inputs = find_inputs()
        if passes.forms and any(one.depth == 0 and one.is_image(derived=False) and one.form not in passes.forms for one in inputs):
            passes.had_lineage = False  # An image of a new form is followed from here, whatever its origin.
            return True
        return any(map(self._lineage.is_leaf_image, inputs))
