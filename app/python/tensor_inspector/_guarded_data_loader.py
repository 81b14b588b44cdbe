"""A guard that is a real torch DataLoader, since Accelerate and Lightning only shard DataLoaders."""

from __future__ import annotations

import copy
import dataclasses
import functools
from typing import Any, Callable

from ._loop_check import LoopCheck


class _CheckingCollate:
    """A guarded DataLoader's `collate_fn`. It keeps checking when a framework builds a new loader from the guarded one's parts."""

    def __init__(self, collate: Callable[[Any], Any], loop_check: LoopCheck) -> None:
        self._collate = collate
        # The device is not checked, because the new loader moves each batch to its device only after collating it.
        self._loop_check = dataclasses.replace(loop_check, skipped_keys=("device",))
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
        return bool(self._collate == _without_check(other))

    def __hash__(self) -> int:
        return hash(self._collate)


def _without_check(value: Any) -> Any:
    return value._collate if isinstance(value, _CheckingCollate) else value


def _share_attributes(guard: Any, loader: Any) -> None:
    object.__setattr__(guard, "_guarded", loader)
    object.__setattr__(guard, "__dict__", vars(loader))


def guarded_data_loader(loader: Any, loop_check: LoopCheck, guard_of: Callable[[Any, LoopCheck], Any]) -> Any:
    """Returns a guard that shares the loader's attributes. `guard_of` is used to guard its iterators and its copies."""
    loader_class: Any = type(loader)

    class GuardedLoader(loader_class):  # type: ignore[misc]
        __slots__ = ("_guarded",)

        @functools.wraps(loader_class.__init__)
        def __init__(self, *arguments: Any, **options: Any) -> None:
            """Lightning calls the class again, with a sampler of its own."""
            plain_options = {name: _without_check(value) for name, value in options.items()}
            _share_attributes(self, loader_class(*map(_without_check, arguments), **plain_options))

        def __iter__(self) -> Any:
            return guard_of(iter(self._guarded), loop_check)

        @property
        def unchecked(self) -> list[dict[str, str]]:
            return list(loop_check.unchecked or [])

        @property
        def collate_fn(self) -> Any:
            return _CheckingCollate(self._guarded.collate_fn, loop_check)

        @collate_fn.setter
        def collate_fn(self, collate: Any) -> None:
            self._guarded.collate_fn = _without_check(collate)

        def __reduce__(self) -> tuple[Any, ...]:
            return guard_of, (self._guarded, loop_check)

        def __copy__(self) -> Any:
            return guard_of(copy.copy(self._guarded), loop_check)

    guard = object.__new__(GuardedLoader)
    _share_attributes(guard, loader)
    return guard
