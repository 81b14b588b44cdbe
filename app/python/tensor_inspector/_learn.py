"""Learns a contract from a loader."""

from __future__ import annotations

import itertools
import json
import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import is_dataclass
from typing import Any

from ._arrays import array_of
from ._batch import Batch
from ._check import Checker
from ._errors import InspectorError
from ._native import call
from ._options import words
from ._output import write

# The rules are learnt from copies of this many batches. A later batch is added only if it breaks the rules.
_FIRST_EXAMPLES = 4
# If batches still break the rules after this many examples, the loader has no stable contract.
_MOST_EXAMPLES = 32


class Contract(dict[str, Any]):
    """A contract as `learn` returns it: a dict with the same content as the JSON file, so rules can be added or deleted.

    Args:
        fields: The contract's keys and values.
        notes: The initial `notes`.

    Attributes:
        mean: The mean of each image channel over all batches, in the loader's own units. It is None if there were no images.
        std: The standard deviation of each image channel, in the same way.
        notes: What could not be learnt and why, and which rules had to be learnt again.

    Example:
        >>> import tensor_inspector as ti
        >>> contract = ti.Contract({"version": 1, "tensors": {"labels": {"dtype": "int64"}}})
        >>> contract["tensors"]["labels"]["classes"] = 10
        >>> contract.save("contract.json")
    """

    def __init__(self, fields: Mapping[str, Any], notes: Iterable[str] = ()) -> None:
        super().__init__(fields)
        self.notes = list(notes)
        self.mean: list[float] | None = None
        self.std: list[float] | None = None

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the contract as JSON, atomically.

        Args:
            path: The file to write. An existing file is replaced only if it is a contract too.

        Raises:
            InspectorError: The file cannot be written, or already holds something else.
        """
        write(path, "contract", [json.dumps(self, indent=2).encode(), b"\n"])


def _learnt_from(examples: Mapping[str, Batch], options: Mapping[str, str]) -> Contract:
    inputs = [batch.as_input(name) for name, batch in examples.items()]
    answer = json.loads(call({"command": "learn", "options": options, "inputs": inputs}))
    return Contract(json.loads(answer["text"]), answer["notes"])


def _numbered(batches: Any, limit: int | None) -> Iterator[tuple[str, Batch]]:
    is_one_batch = isinstance(batches, Mapping) or is_dataclass(batches) or array_of(batches) is not None
    for number, value in enumerate(itertools.islice([batches] if is_one_batch else batches, limit)):
        yield f"batch {number}", Batch.of(value)


def learn(batches: Iterable[object], limit: int | None = None, *, order: str | None = None, mean: object = None,
          std: object = None) -> Contract:
    """Learns a contract from batches that are known to be good.

    The batches are read once. The rules come from the first four, and are learnt again whenever a later batch breaks them.

    Args:
        batches: A data loader or any other iterable of batches. An array, a dict or a dataclass is taken as a single batch.
        limit: The most batches to read. By default, all of them are read.
        order: The channel order, "rgb" or "bgr". State it if the values cannot show it for certain.
        mean: The mean that the images were normalized with, as a number, a list or a tensor. Give it together with `std`.
        std: The standard deviation that the images were normalized with.

    Returns:
        A `Contract` that the batches meet, with the mean and standard deviation of their images.

    Raises:
        InspectorError: There are no batches, a batch has a fault of its own or is scaled differently from the rest, or the
            batches differ too much to share a contract.
        TypeError: A batch holds no array of real numbers.

    Example:
        >>> import numpy as np
        >>> import tensor_inspector as ti
        >>> ramp = np.linspace(0, 1, 3 * 32 * 32, dtype=np.float32).reshape(3, 32, 32)
        >>> loader = [{"images": np.stack([ramp, 1 - ramp]), "labels": np.array([0, 1])}] * 5
        >>> contract = ti.learn(loader, limit=100)
        >>> contract["tensors"]["images"]["dtype"]
        'float32'
        >>> contract.save("contract.json")
    """
    options = words(order=order, mean=mean, std=std)
    rest = _numbered(batches, limit)
    examples = {name: batch.copy() for name, batch in itertools.islice(rest, _FIRST_EXAMPLES)}
    if not examples:
        raise InspectorError("there are no batches to learn from")
    contract = _learnt_from(examples, options)
    checker = Checker.of(contract)
    statistics, relearnt_notes = [], []
    for name, batch in itertools.chain(list(examples.items()), rest):
        [result] = checker.results(batch.as_input(name))
        if result["mismatches"]:
            if len(examples) == _MOST_EXAMPLES:
                raise InspectorError(f"the batches differ too much: {name} breaks even the contract learnt from {_MOST_EXAMPLES} others")
            examples[name] = batch.copy()
            contract = _learnt_from(examples, options)
            checker = Checker.of(contract)
            broken = result["mismatches"][0]
            relearnt_notes.append(f"The {broken['key']} rule of '{broken['tensor']}' was learnt again, since {name} has {broken['got']}.")
            [result] = checker.results(batch.as_input(name))
        if "images" in result:
            statistics.append(result["statistics"][result["images"]])
    contract.notes += relearnt_notes
    if statistics:
        pooled = json.loads(call({"command": "pool", "options": {}, "statistics": statistics}))
        contract.mean, contract.std = pooled["mean"], pooled["std"]
    return contract
