"""Records what a DataLoader's dataset calls its classes, and whether its labels ever change."""

from __future__ import annotations

from typing import Any

from .contents import array_of
from .entries import Loader
from .images import is_array, parts_of
from .journal import Journal
from .redaction import Redactor
from .variables import attributes_of, has_type

_MOST_CLASSES = 2048
_MOST_LABELS = 512
_MOST_BATCHES = 256
_MOST_LOADERS = 64


def _class_map_of(name: str, value: Any) -> dict[str, int]:
    """A dict that numbers names from 0 or 1, or a list of the classes' names."""
    if type(value) not in (dict, list) or not 1 < len(value) <= _MOST_CLASSES:
        return {}
    if type(value) is list:
        is_of_classes = name in ("classes", "class_names") and all(type(one) is str for one in value)
        return {one: number for number, one in enumerate(value)} if is_of_classes else {}
    if not all(type(key) is str and type(number) is int for key, number in value.items()):
        return {}
    first = min(value.values())
    return dict(value) if first in (0, 1) and sorted(value.values()) == list(range(first, first + len(value))) else {}


def _innermost(dataset: object) -> object:
    """Looks through wrappers such as Subset."""
    for _ in range(4):
        dataset = attributes_of(dataset).get("dataset", dataset)
    return dataset


class Loaders:
    def __init__(self, journal: Journal, redactor: Redactor) -> None:
        self._journal = journal
        self._redactor = redactor
        # By the id of the dataset: the loader's index in the journal, and how many batches it has given.
        self._numbers: dict[int, int] = {}
        self._batches: dict[int, int] = {}

    def note_start(self, loader: Any) -> bool:
        """Returns whether the loader's dataset is a new one."""
        if id(loader.dataset) in self._numbers or len(self._numbers) >= _MOST_LOADERS:
            return False
        dataset = _innermost(loader.dataset)
        maps = {name: {self._redactor.text(key): number for key, number in found.items()}
                for name, value in attributes_of(dataset).items() if (found := _class_map_of(name, value))}
        sampler = attributes_of(loader).get("sampler")
        is_shuffled = "Random" in type(sampler).__name__ or attributes_of(sampler).get("shuffle") is True
        self._numbers[id(loader.dataset)] = self._journal.store("loaders", Loader(type(dataset).__name__, is_shuffled, maps))
        return True

    def note_batch(self, iterator: object, batch: object, steps: list[int]) -> bool:
        """`batch` is None at the end of an epoch. Returns whether the batch was looked at."""
        if batch is None:
            self._journal.events.add("epoch")
        number = self._numbers.get(id(attributes_of(iterator).get("_dataset")))
        if number is None or self._batches.get(number, 0) >= _MOST_BATCHES:
            return False
        loader = self._journal.loaders[number]
        self._journal.unsent["loaders", number] = None
        self._batches[number] = self._batches.get(number, 0) + 1
        loader.step = next(iter(steps), None) if loader.step is None else loader.step
        # The first few items of a sorted dataset are all of one class.
        loader.is_complete = batch is None and not has_type(attributes_of(iterator).get("_dataset"), "torch.utils.data", "Subset")
        for name, part in parts_of("", batch):
            if is_array(part) and len(part.shape) == 1 and "int" in str(part.dtype):
                loader.labels.setdefault(name, []).extend(array_of(part, _MOST_LABELS).values.view(array_of(part, 1).dtype).tolist())
        is_wanted = batch is not None and any(len(set(ids)) == 1 and len(ids) < _MOST_LABELS for ids in loader.labels.values())
        # Integers that vary may be the ids of people, and are not needed.
        loader.labels.update({name: [0, 1] for name, ids in loader.labels.items() if len(set(ids)) > 1})
        if not is_wanted:
            self._batches[number] = _MOST_BATCHES
        return True
