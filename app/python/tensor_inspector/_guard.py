"""Stands in for a loader, and keeps a contract on while a training loop goes through it."""

from __future__ import annotations

import copy
import functools
import itertools
import os
import sys
from collections.abc import Iterable, Iterator
from typing import Any, Callable, TypeVar, cast

from ._check import Checker, ContractLike
from ._loop_check import LoopCheck

Loader = TypeVar("Loader", bound=Iterable[Any])


class _Guard:
    """Passes on to the loader whatever is read, set or deleted on it."""

    __slots__ = ("_guarded", "_loop_check", "_numbers", "__weakref__")

    def __init__(self, loader: Any, loop_check: LoopCheck) -> None:
        object.__setattr__(self, "_guarded", loader)
        object.__setattr__(self, "_loop_check", loop_check)
        object.__setattr__(self, "_numbers", itertools.count())

    @property
    def unchecked(self) -> list[dict[str, str]]:
        """The contract's rules that none of the batches so far could be checked against."""
        return list(self._loop_check.unchecked or [])

    def __iter__(self) -> Any:
        if isinstance(self._guarded, Iterator):
            return self
        return _guard_of(iter(self._guarded), self._loop_check)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):  # Such as `__deepcopy__` and `__array__`, which would give the batches unguarded.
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
    """Not a generator, which would end for good at the first error that the loop catches."""
    __tracebackhide__ = True
    batch = next(guard._guarded)
    guard._loop_check.check(batch, next(guard._numbers))
    return batch


def _item(guard: _Guard, index: Any) -> object:
    __tracebackhide__ = True
    if isinstance(index, slice):
        return _guard_of(guard._guarded[index], guard._loop_check)
    batch = guard._guarded[index]
    guard._loop_check.check(batch, next(guard._numbers))
    return batch


def _enter(guard: _Guard) -> object:
    entered = guard._guarded.__enter__()
    return guard if entered is guard._guarded else _guard_of(entered, guard._loop_check)


# Callers ask which of these a loader has, so a guard has just those of its loader.
_SPECIAL_METHODS: dict[str, Callable[..., object]] = {
    "__next__": _next,
    "__getitem__": _item,
    "__len__": lambda guard: len(guard._guarded),
    "__enter__": _enter,
    "__exit__": lambda guard, *error: guard._guarded.__exit__(*error),
}


@functools.cache
def _guard_class(methods: tuple[str, ...]) -> type[_Guard]:
    return type("Guard", (_Guard,), {"__slots__": (), **{name: _SPECIAL_METHODS[name] for name in methods}})


class _CheckingCollate:
    """A guarded DataLoader's `collate_fn`. A framework that builds a new loader from this one's parts stays guarded by it."""

    def __init__(self, collate: Callable[[Any], Any], loop_check: LoopCheck) -> None:
        self._collate = collate
        self._loop_check = loop_check
        self._count = 0

    def __call__(self, samples: Any) -> Any:
        batch = self._collate(samples)
        self._count += 1
        self._loop_check.check(batch, self._count - 1)
        return batch

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self._collate, name)

    def __eq__(self, other: object) -> bool:
        return bool(self._collate == (other._collate if isinstance(other, _CheckingCollate) else other))

    def __hash__(self) -> int:
        return hash(self._collate)


def _guarded_data_loader(loader: Any, loop_check: LoopCheck) -> Any:
    """A true DataLoader with the very same attributes, since Accelerate and Lightning shard nothing else."""
    kind: Any = type(loader)

    def stand_in_for(guard: Any, plain: Any) -> None:
        object.__setattr__(guard, "_guarded", plain)
        object.__setattr__(guard, "__dict__", vars(plain))

    class GuardedLoader(kind):  # type: ignore[misc]
        __slots__ = ("_guarded",)

        @functools.wraps(kind.__init__)
        def __init__(self, *arguments: Any, **options: Any) -> None:
            """Lightning calls the class again, with a sampler of its own."""
            stand_in_for(self, kind(*arguments, **options))

        def __iter__(self) -> Any:
            return _guard_of(iter(self._guarded), loop_check)

        @property
        def unchecked(self) -> list[dict[str, str]]:
            return list(loop_check.unchecked or [])

        @property
        def collate_fn(self) -> Any:
            return _CheckingCollate(self._guarded.collate_fn, loop_check)

        @collate_fn.setter
        def collate_fn(self, collate: Any) -> None:
            self._guarded.collate_fn = collate

        def __reduce__(self) -> tuple[Any, ...]:
            return _guard_of, (self._guarded, loop_check)

        def __copy__(self) -> Any:
            return _guard_of(copy.copy(self._guarded), loop_check)

    guard = object.__new__(GuardedLoader)
    stand_in_for(guard, loader)
    return guard


def _guard_of(loader: Any, loop_check: LoopCheck) -> Any:
    data_loader = getattr(sys.modules.get("torch.utils.data"), "DataLoader", None)
    # By its type, since Accelerate's own loaders only claim to be one.
    if data_loader and issubclass(type(loader), data_loader):
        return _guarded_data_loader(loader, loop_check)
    methods = tuple(name for name in _SPECIAL_METHODS if hasattr(type(loader), name))
    return _guard_class(methods)(loader, loop_check)


def guard(batches: Loader, contract: ContractLike, every: int = 1, *, save_to: str | os.PathLike[str] = ".") -> Loader:
    """Gives the same batches, and checks the first and then one in `every`.

    A batch that breaks the contract is saved in a new folder under `save_to`, and ContractError names the file. The loop
    may catch that and go on. Rules that the first batch cannot show give one warning, and `unchecked` lists those that
    no batch has shown yet.
    """
    if every < 1:
        raise ValueError(f"every must be 1 or more, not {every}")
    return cast(Loader, _guard_of(batches, LoopCheck(Checker.of(contract), every, save_to)))
