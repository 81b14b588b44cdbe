"""Keeps a contract on in a training loop."""

from __future__ import annotations

import functools
import os
import shlex
import tempfile
from collections.abc import Iterable, Iterator
from typing import Any, Generic, TypeVar

from ._batch import write_atomically
from ._check import Checker, ContractLike
from ._errors import ContractError

Item = TypeVar("Item")


class Guard(Generic[Item]):
    """Stands in for a loader: it can be gone through again, and reads its attributes, such as `dataset`."""

    def __init__(self, loader: Iterable[Item], checker: Checker, every: int, folder: str | os.PathLike[str]) -> None:
        self._loader = loader
        self._checker = checker
        self._every = every
        self._folder = folder

    def __iter__(self) -> Iterator[Item]:
        __tracebackhide__ = True
        for number, batch in enumerate(self._loader):
            if number % self._every == 0:
                try:
                    self._checker.check(batch, f"batch {number}")
                except ContractError as error:
                    raise self._with_evidence(error, batch, number) from None
            yield batch

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self._loader, name)

    def _with_evidence(self, error: ContractError, batch: Item, number: int) -> ContractError:
        if isinstance(batch, (str, os.PathLike)):
            return ContractError(f"{error}\nIt is the file {os.fspath(batch)}.", error.mismatches)
        try:
            os.makedirs(self._folder, exist_ok=True)
            # A folder of its own, since every process of a distributed run may fail at once.
            folder = os.path.abspath(tempfile.mkdtemp(prefix=f"broken-batch-{number}-", dir=self._folder))
            path, contract = os.path.join(folder, "batch.safetensors"), os.path.join(folder, "contract.json")
            write_atomically(path, self._checker.batch_of(batch)[0].encoded())
            write_atomically(contract, [self._checker.text.encode()])
        except OSError as failure:
            return ContractError(f"{error}\nThe batch could not be saved: {failure}", error.mismatches)
        saved = ContractError(f"{error}\nThe batch is saved. To look at it:\n    tensor-inspector {shlex.join([path, contract])}",
                              error.mismatches)
        saved.path = path
        return saved


class _SizedGuard(Guard[Item]):
    def __len__(self) -> int:
        loader: Any = self._loader
        return len(loader)


class _StreamGuard(Guard[Item]):
    """For an iterator, which `next` can be called on."""

    @functools.cached_property
    def _stream(self) -> Iterator[Item]:
        return super().__iter__()

    def __iter__(self) -> Iterator[Item]:
        return self

    def __next__(self) -> Item:
        __tracebackhide__ = True
        return next(self._stream)


def guard(batches: Iterable[Item], contract: ContractLike, every: int = 1, *, save_to: str | os.PathLike[str] = ".") -> Guard[Item]:
    """Gives the same batches, and checks the first and then one in `every`.

    A batch that breaks the contract is saved in a new folder under `save_to`, and ContractError names the file.
    """
    if every < 1:
        raise ValueError(f"every must be 1 or more, not {every}")
    arguments = (batches, Checker.of(contract), every, save_to)
    if hasattr(batches, "__len__"):
        return _SizedGuard(*arguments)
    return _StreamGuard(*arguments) if isinstance(batches, Iterator) else Guard(*arguments)
