"""Keeps each of a dataset's samples apart, and records the first few of them in full."""

from __future__ import annotations

import dataclasses
import os
import sys
from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, field
from types import CodeType

from .entries import Sample
from .images import find_candidates, is_array, parts_of
from .journal import Journal
from .spans import Span
from .stored_data import StoredData
from .variables import attributes_of, has_type

_SAMPLES = 3
# Half of all samples escape a random flip, so those with targets need more tries.
SAMPLES_WITH_TARGETS = 8
# Of these, only the index, the files and the labels are noted.
_NOTED_SAMPLES = 32
_MOST_FILES = 8
# A ConcatDataset may join thousands of datasets.
_MOST_SAMPLES = 400


@dataclass
class RunningSample:
    code: CodeType
    entry: Sample
    first_step: int
    # The passes through each line. None if the sample's lines are not recorded.
    passes: Counter[Hashable] | None
    stored: StoredData = field(default_factory=StoredData)

    def note_file(self, file: str) -> None:
        if len(self.entry.files) < _MOST_FILES:
            self.entry.files.append(file)


def _integer(value: object) -> int | None:
    is_integer = type(value) is int or has_type(value, "numpy", "integer")
    if is_integer or (has_type(value, "torch", "Tensor") and getattr(value, "ndim") == 0 and "int" in str(getattr(value, "dtype"))):
        return int(value) if abs(int(value)) < 1 << 62 else None  # type: ignore[call-overload]
    return None


def _holds_several_samples(returned: object) -> bool:
    """As a collate_fn returns them: a list of images, or a sequence that holds a sequence of images."""
    parts = [returned] if type(returned) is list else [part for _, part in parts_of("", returned)]
    return any(type(part) in (list, tuple) and find_candidates([("", part)]) for part in parts)


def _stored_items(dataset: object) -> int:
    """A list that only repeats one item, as that of a smoke test does, is not counted."""
    values = attributes_of(dataset).values()
    lists = [len(value) for value in values if type(value) in (list, tuple) and len(value) > 1 and value[0] is not value[1]]
    tables = [len(value) for value in values if (is_array(value) and value.shape) or has_type(value, "pandas", "DataFrame")]
    return max(lists + tables, default=0)


def _loader_of_worker() -> str:
    """torch seeds each worker with the loader's seed plus the worker's number."""
    worker = getattr(sys.modules.get("torch.utils.data._utils.worker"), "_worker_info", None)
    return f"{os.getppid()} {worker.seed - worker.id}" if worker else ""


class Samples:
    def __init__(self, journal: Journal, most_with_targets: int) -> None:
        self._journal = journal
        self._most_with_targets = most_with_targets
        # By the id of the frame that makes the sample.
        self.running: dict[int, RunningSample] = {}
        self._datasets: dict[int, int] = {}
        self._counts: Counter[int] = Counter()
        self._with_targets: set[int] = set()

    def begin(self, frame_id: int, code: CodeType, dataset: object, index: object) -> RunningSample | None:
        number = self._datasets.setdefault(id(dataset), len(self._datasets))
        self._counts[number] += 1
        count = self._counts[number]
        if count > _NOTED_SAMPLES or len(self._journal.samples) >= _MOST_SAMPLES:
            return None
        most = self._most_with_targets if number in self._with_targets else _SAMPLES
        is_recorded = count == 1 or (count <= most and self._journal.has_room_for_repeats)
        entry = Sample(number, worker_of=_loader_of_worker(), index=_integer(index), stored_items=_stored_items(dataset))
        sample = RunningSample(code, entry, len(self._journal.steps), Counter() if is_recorded else None)
        self.running[frame_id] = sample
        return sample

    def note_span(self, sample: RunningSample, span: Span) -> None:
        """Call this when a statement or a library call in the sample has ended."""
        if span.random and span.random.has_drawn() and not sample.entry.first_draw:
            sample.entry.first_draw = str(span.random.first_draw)
        if not (changed := sample.stored.take_change()):
            return
        steps = self._journal.steps
        if len(steps) > span.first_step and steps[-1].site == span.step.site and steps[-1].role != "arrival":
            self._journal.edit(len(steps) - 1).modified = changed
        else:  # For example, a new value was put into a stored dict.
            inputs = [*span.origin.tables, *span.given.values()][:1]
            self._journal.append(dataclasses.replace(span.template(), name=changed, holds="nothing", inputs=inputs, modified=changed))

    def _without_attributes(self, members: list[int]) -> list[int]:
        """Leaves out vectors with one number for each row of another member, such as the boxes' classes or areas."""
        steps = self._journal.steps
        rows = {steps[member].shape[:1] for member in members if steps[member].holds == "table" and len(steps[member].shape) > 1}
        return [member for member in dict.fromkeys(members) if steps[member].shape not in rows]

    def end(self, sample: RunningSample, returned: object, members: list[int]) -> None:
        entry, steps = sample.entry, self._journal.steps
        entry.members = self._without_attributes(members)
        entry.labels = [label for _, part in parts_of("", returned) if (label := _integer(part)) is not None]
        if len(entry.members) > 1 and entry.dataset is not None:
            self._with_targets.add(entry.dataset)
        if entry.files or any(steps[number].holds == "image" for number in entry.members):
            self._journal.store("samples", entry)

    def note_return(self, returned: object, members: list[int]) -> None:
        """Outside a dataset, an image and its targets belong together if a function returns them together."""
        members = self._without_attributes(members)
        first = self._journal.steps[members[0]] if len(members) > 1 else None
        if first and first.holds == "image" and len(first.shape) < 4 and not _holds_several_samples(returned):
            self._journal.store("samples", Sample(members=members))
