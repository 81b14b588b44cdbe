"""Takes one batch from a torch DataLoader or Dataset, without starting an epoch."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Mapping
from typing import Any

from ._arrays import is_a
from ._errors import InspectorError
from ._random_state import random_state_kept

_SAMPLES = 16


def _samples_of(dataset: Any, count: int) -> list[Any]:
    """The samples are spread over the dataset, since its first ones are often all of one class."""
    if isinstance(dataset, Iterator):
        raise InspectorError("this dataset can be read only once, so taking samples would use them up; pass one of its batches")
    if is_a(dataset, "torch.utils.data", "IterableDataset"):
        return list(itertools.islice(dataset, count))
    length = len(dataset)
    return [dataset[number * length // min(count, length)] for number in range(min(count, length))]


def _by_member(samples: list[Any]) -> Any:
    """Turns samples into one list for each of their members, as a detector's collate_fn does. Arrays of one shape are stacked."""
    first = samples[0]
    if isinstance(first, tuple) or (isinstance(first, list) and not all(isinstance(part, (int, float)) for part in first)):
        return tuple(_by_member(list(members)) for members in zip(*samples))
    if isinstance(first, Mapping):
        return {key: _by_member([sample[key] for sample in samples]) for key in first if all(key in sample for sample in samples)}
    is_image = is_a(first, "torch", "Tensor") and first.ndim >= 2 and min(first.shape[-2:]) > 8
    if is_image and all(sample.shape == first.shape for sample in samples):
        import torch
        return torch.stack(samples)
    return samples


def batch_from(value: object) -> object:
    """Returns any other value as it is. The dataset is read in this process, and the global random state is restored."""
    loader: Any = value if is_a(value, "torch.utils.data", "DataLoader") else None
    if loader is None and not is_a(value, "torch.utils.data", "Dataset"):
        return value
    count = _SAMPLES
    if loader is not None:
        count = 1 if loader.batch_sampler is None else getattr(loader.batch_sampler, "batch_size", _SAMPLES)
    with random_state_kept():
        samples = _samples_of(value if loader is None else loader.dataset, count)
        if not samples:
            raise InspectorError("the dataset is empty")
        if loader is None:
            return _by_member(samples)
        return loader.collate_fn(samples[0] if loader.batch_sampler is None else samples)
