"""Wraps a data loader so that its batches are checked against a contract during training."""

from __future__ import annotations

import functools
import itertools
import os
import sys
from collections.abc import Iterable
from typing import Any, Callable, TypeVar, cast

from ._check import Checker, ContractLike
from ._guarded_data_loader import guarded_data_loader
from ._loop_check import LoopCheck

Loader = TypeVar("Loader", bound=Iterable[Any])


class _Guard:
    """A proxy that forwards every attribute read, write and deletion to the loader."""

    __slots__ = ("_guarded", "_loop_check", "_batch_numbers", "__weakref__")

    def __init__(self, loader: Any, loop_check: LoopCheck) -> None:
        object.__setattr__(self, "_guarded", loader)
        object.__setattr__(self, "_loop_check", loop_check)
        object.__setattr__(self, "_batch_numbers", itertools.count())

    @property
    def unchecked(self) -> list[dict[str, str]]:
        """The contract's rules that none of the batches so far could be checked against."""
        return list(self._loop_check.unchecked or [])

    def __iter__(self) -> Any:
        iterator = iter(self._guarded)  # A loader that is its own iterator starts a new epoch here.
        return self if iterator is self._guarded else _guard_of(iterator, self._loop_check)

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """Makes `isinstance` see the loader's type, which a DataLoader uses to tell the kinds of dataset apart."""
        return type(self._guarded)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):  # Forwarding `__deepcopy__` or `__array__` would give unchecked batches.
            raise AttributeError(name)
        return getattr(self._guarded, name)

    def __setattr__(self, name: str, value: object) -> None:
        setattr(self._guarded, name, value)

    def __delattr__(self, name: str) -> None:
        delattr(self._guarded, name)

    def __reduce__(self) -> tuple[Any, ...]:
        return _guard_of, (self._guarded, self._loop_check)

    def __repr__(self) -> str:
        return f"ti.guard({self._guarded!r})"


def _next(guard: _Guard) -> object:
    """This is not a generator, because a generator would end for good at the first error, even if the loop catches it."""
    __tracebackhide__ = True
    try:
        batch = next(guard._guarded)
    except StopIteration:
        object.__setattr__(guard, "_batch_numbers", itertools.count())
        raise
    guard._loop_check.check(batch, next(guard._batch_numbers))
    return batch


def _item(guard: _Guard, index: Any) -> object:
    __tracebackhide__ = True
    if isinstance(index, slice):
        return _guard_of(guard._guarded[index], guard._loop_check)
    batch = guard._guarded[index]
    guard._loop_check.check(batch, next(guard._batch_numbers))
    return batch


def _enter(guard: _Guard) -> object:
    entered = guard._guarded.__enter__()
    return guard if entered is guard._guarded else _guard_of(entered, guard._loop_check)


# Callers test which of these methods a loader has, so a guard defines only those that its loader defines.
_SPECIAL_METHODS: dict[str, Callable[..., object]] = {
    "__next__": _next,
    "__getitem__": _item,
    "__len__": lambda guard: len(guard._guarded),
    "__enter__": _enter,
    "__exit__": lambda guard, *error: guard._guarded.__exit__(*error),
}


@functools.cache
def _guard_class(methods: tuple[str, ...]) -> type[_Guard]:
    members: dict[str, object] = {name: _SPECIAL_METHODS[name] for name in methods}
    return type("Guard", (_Guard,), members | {"__slots__": ()})


def _guard_of(loader: Any, loop_check: LoopCheck) -> Any:
    data_loader = getattr(sys.modules.get("torch.utils.data"), "DataLoader", None)
    if data_loader and isinstance(loader, data_loader):
        return guarded_data_loader(loader, loop_check, _guard_of)
    methods = tuple(name for name in _SPECIAL_METHODS if hasattr(type(loader), name))
    return _guard_class(methods)(loader, loop_check)


def guard(batches: Loader, contract: ContractLike, every: int = 1, *, save_to: str | os.PathLike[str] = ".") -> Loader:
    """Wraps a data loader so that its batches are checked against a contract.

    Rules that cannot be checked on the first batch give one warning.

    Args:
        batches: A torch DataLoader, or any other iterable of batches.
        contract: The contract as a dict, or the path of a contract or of a model's preprocessing config.
        every: The first batch of each epoch is checked, and then one batch in this many.
        save_to: A batch that breaks the contract is saved with the contract in a new folder under this one.

    Returns:
        A loader that yields the same batches and forwards its attributes to `batches`. A guarded DataLoader is still a
        DataLoader. Its `unchecked` attribute lists the rules that could not be checked on any batch so far.

    Raises:
        ContractError: During iteration, a batch breaks the contract. The error's `path` is the saved batch. The loop may catch
            the error and continue with the next batch.
        InspectorError: The contract is invalid.
        OSError: The contract's file cannot be opened.
        ValueError: `every` is less than 1.

    Example:
        >>> import numpy as np
        >>> import tensor_inspector as ti
        >>> loader = [(np.random.rand(8, 3, 32, 32).astype(np.float32), np.arange(8)) for _ in range(20)]
        >>> contract = {"version": 1, "tensors": {"images": {"dtype": "float32"}, "labels": {"classes": 10}}}
        >>> for images, labels in ti.guard(loader, contract, every=10):
        ...     pass  # Train as before.
    """
    if every < 1:
        raise ValueError(f"every must be 1 or more, not {every}")
    return cast(Loader, _guard_of(batches, LoopCheck(Checker.of(contract), every, save_to)))
