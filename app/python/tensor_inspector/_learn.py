"""Learns a contract from a loader."""

from __future__ import annotations

import itertools
import json
import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import is_dataclass
from typing import Any

import numpy as np

from ._arrays import array_of
from ._batch import Batch
from ._check import Checker
from ._errors import InspectorError
from ._native import call
from ._options import words
from ._output import write

# The rules come from this many batches, whose copies are kept. A later one is added only if it breaks them.
_FIRST_EXAMPLES = 4
# A loader that still surprises after this many has no steady contract.
_MOST_EXAMPLES = 32


class Contract(dict[str, Any]):
    """A contract as JSON has it. `mean` and `std` are those of the images' channels, in the loader's own units."""

    def __init__(self, fields: Mapping[str, Any], notes: Iterable[str] = ()) -> None:
        super().__init__(fields)
        self.notes = list(notes)  # What could not be learnt, and why.
        self.mean: list[float] | None = None
        self.std: list[float] | None = None

    def save(self, path: str | os.PathLike[str]) -> None:
        write(path, "contract", [json.dumps(self, indent=2).encode(), b"\n"])


def _learnt_from(examples: Mapping[str, Batch], options: Mapping[str, str]) -> Contract:
    inputs = [batch.as_input(name) for name, batch in examples.items()]
    answer = json.loads(call({"command": "learn", "options": options, "inputs": inputs}))
    return Contract(json.loads(answer["text"]), answer["notes"])


def _pool_figures(contract: Contract, of_batches: list[dict[str, Any]]) -> None:
    if not of_batches:
        return
    figures = [one for one in of_batches if len(one["mean"]) == len(of_batches[0]["mean"])]
    counts, means, deviations = (np.array([one[key] for one in figures], float) for key in ("count", "mean", "std"))
    mean = np.average(means, 0, counts)
    contract.mean = mean.tolist()
    contract.std = np.sqrt(np.average(deviations ** 2 + (means - mean) ** 2, 0, counts)).tolist()


def _numbered(batches: Any, limit: int | None) -> Iterator[tuple[str, Batch]]:
    is_one_batch = isinstance(batches, Mapping) or is_dataclass(batches) or array_of(batches) is not None
    for number, value in enumerate(itertools.islice([batches] if is_one_batch else batches, limit)):
        yield f"batch {number}", Batch.of(value)


def learn(batches: Iterable[object], limit: int | None = None, *, order: str | None = None, mean: object = None,
          std: object = None) -> Contract:
    """A contract that these good batches meet. It reads them once, to their end or up to `limit`.

    `order`, `mean` and `std` state what the values cannot show for certain.
    """
    options = words(order=order, mean=mean, std=std)
    rest = _numbered(batches, limit)
    examples = {name: batch.copy() for name, batch in itertools.islice(rest, _FIRST_EXAMPLES)}
    if not examples:
        raise InspectorError("there are no batches to learn from")
    contract = _learnt_from(examples, options)
    checker = Checker.of(contract)
    statistics, surprises = [], []
    for name, batch in itertools.chain(list(examples.items()), rest):
        [result] = checker.results(batch.as_input(name))
        if result["mismatches"]:
            if len(examples) == _MOST_EXAMPLES:
                raise InspectorError(f"no steady contract is found: {name} breaks even that of {_MOST_EXAMPLES} examples")
            examples[name] = batch.copy()
            contract = _learnt_from(examples, options)
            checker = Checker.of(contract)
            miss = result["mismatches"][0]
            surprises.append(f"The {miss['key']} rule of '{miss['tensor']}' was learnt again, since {name} has {miss['got']}.")
            [result] = checker.results(batch.as_input(name))
        if "images" in result:
            statistics.append(result["statistics"][result["images"]])
    contract.notes += surprises
    _pool_figures(contract, statistics)
    return contract
