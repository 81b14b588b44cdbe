"""A signal handler may run in the middle of this package's code, and an exception that it raises must reach the script."""

from __future__ import annotations

import signal
import traceback


def is_from_signal_handler(error: Exception) -> bool:
    handlers = [getattr(signal.getsignal(number), "__code__", None) for number in signal.valid_signals()]
    return any(frame.f_code in handlers for frame, _ in traceback.walk_tb(error.__traceback__))
