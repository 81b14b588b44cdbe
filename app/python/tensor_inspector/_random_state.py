"""Restores the random state after a trial run of a model, unless another thread may have drawn numbers meanwhile."""

from __future__ import annotations

import contextlib
import functools
import random
import sys
import threading
import time
from collections.abc import Iterator
from typing import Callable

import numpy as np


def _processor_time(native_id: int) -> int | None:
    """Returns the thread's CPU time, or None if the thread has ended."""
    # This is Linux's MAKE_THREAD_CPUCLOCK, since `time.pthread_getcpuclockid` may crash for a thread that has ended.
    thread_scheduler_clock = 6
    try:
        return time.clock_gettime_ns(~native_id << 3 | thread_scheduler_clock)
    except OSError:
        return None


def _times_of_other_threads() -> dict[int, int | None]:
    others = [thread.native_id for thread in threading.enumerate() if thread is not threading.current_thread()]
    return {native_id: _processor_time(native_id) for native_id in others if native_id}


def _restorers() -> list[Callable[[], object]]:
    """Returns a function for each global random generator that restores its current state."""
    restorers: list[Callable[[], object]] = [functools.partial(random.setstate, random.getstate()),
                                             functools.partial(np.random.set_state, np.random.get_state())]
    if torch := sys.modules.get("torch"):
        restorers.append(functools.partial(torch.set_rng_state, torch.get_rng_state()))
        if torch.cuda.is_initialized():
            restorers.append(functools.partial(torch.cuda.set_rng_state_all, torch.cuda.get_rng_state_all()))
    return restorers


@contextlib.contextmanager
def random_state_kept() -> Iterator[None]:
    """Restores the global random generators on exit.

    All threads share them, so if another thread has run meanwhile they are left alone, since that thread's random numbers would
    otherwise repeat.
    """
    times_before = _times_of_other_threads()
    restorers = _restorers()
    try:
        yield
    finally:
        for restore in restorers:
            if _times_of_other_threads() == times_before:
                restore()
