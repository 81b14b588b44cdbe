"""Notices that code drew random numbers, from the states of the generators. No state is changed."""

from __future__ import annotations

import sys
import zlib
from collections.abc import Iterable
from typing import Any

from .variables import attributes_of, has_type

_MOST_ATTRIBUTES = 64


def _global_generators() -> list[object]:
    places = (("random", "_inst"), ("numpy.random.mtrand", "_rand"), ("torch", "default_generator"))
    return [getattr(sys.modules.get(module), "__dict__", {}).get(name) for module, name in places]


def _state_of(generator: Any) -> int | None:
    """A checksum that is the same in every process. None if this is no generator."""
    if has_type(generator, "_random", "Random"):
        return hash(sys.modules["_random"].Random.getstate(generator))
    if has_type(generator, "numpy.random", "RandomState"):
        generator = generator._bit_generator
    elif has_type(generator, "numpy.random", "Generator"):
        generator = generator.bit_generator
    if has_type(generator, "numpy.random", "BitGenerator"):
        state = generator.state["state"]
        return zlib.crc32(b"".join(part.tobytes() if hasattr(part, "tobytes") else str(part).encode() for part in state.values()))
    if has_type(generator, "torch", "Generator") and not sys.modules["torch"].jit.is_tracing():
        from .contents import checksum_of
        return checksum_of(generator.get_state())
    return None


class RandomWatch:
    """Watches the global generators, and any that are among `values` or their attributes."""

    def __init__(self, values: Iterable[object]) -> None:
        nearby = [one for value in values for one in (value, *list(attributes_of(value).values())[:_MOST_ATTRIBUTES])]
        self._states = [(one, state) for one in _global_generators() + nearby if (state := _state_of(one)) is not None]
        # The state before the first draw that was seen.
        self.first_draw: int | None = None

    def has_drawn(self) -> bool:
        if self.first_draw is None:
            self.first_draw = next((state for generator, state in self._states if _state_of(generator) != state), None)
        return self.first_draw is not None

    def skip_draws(self) -> None:
        """Leaves out the draws since the last look, which were those of a nested call."""
        if self.first_draw is None:
            self._states = [(generator, _state_of(generator) or 0) for generator, _ in self._states]
