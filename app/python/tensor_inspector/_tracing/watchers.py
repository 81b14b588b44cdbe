"""The two ways in which Python reports calls and lines. Both stop doing so once nothing new has happened for a while."""

from __future__ import annotations

import sys
import threading
import time
from collections.abc import Iterator
from types import CodeType, FrameType
from typing import Any, Protocol

from .places import Role
from .variables import drop_copy_of_locals

# Events in a row that were of no use. They take some microseconds each.
_PATIENCE = 2000


class Listener(Protocol):
    """Each event's handler returns whether the event was of use."""

    def role_of(self, code: CodeType) -> Role | None: ...
    def enter(self, frame: FrameType) -> bool: ...
    def line(self, frame: FrameType) -> bool: ...
    def leave(self, frame: FrameType, value: object) -> bool: ...
    def forget_running(self) -> bool: ...


def frames_from(frame: FrameType | None) -> Iterator[FrameType]:
    while frame:
        yield frame
        frame = frame.f_back


class MonitoringWatcher:
    """Since Python 3.12. Each line that only repeats itself is switched off, and then costs nothing. The first new one
    switches all on again. It leaves `sys.settrace` to debuggers and coverage tools."""

    def __init__(self, listener: Listener) -> None:
        self.notes: list[str] = []
        self._listener = listener
        self._monitoring: Any = getattr(sys, "monitoring")
        self._tool: int | None = None
        self._watched: dict[int, CodeType] = {}
        self._idle = 0

    def _callbacks(self) -> dict[int, object]:
        events = self._monitoring.events
        return {events.PY_START: self._on_start, events.LINE: self._on_line, events.PY_RETURN: self._on_return,
                events.PY_YIELD: self._on_return, events.PY_UNWIND: self._on_unwind}

    def start(self, frame: FrameType) -> None:
        monitoring = self._monitoring
        # The others are meant for debuggers, coverage, profilers and optimizers.
        self._tool = next((tool for tool in (4, 3) if monitoring.get_tool(tool) is None), None)
        if self._tool is None:
            self.notes.append("Other tools have taken Python's monitoring hooks, so no line was recorded.")
            return
        monitoring.use_tool_id(self._tool, "tensor_inspector")
        for event, callback in self._callbacks().items():
            monitoring.register_callback(self._tool, event, callback)
        for running in frames_from(frame):
            self._watch(running.f_code)
        monitoring.set_events(self._tool, monitoring.events.PY_START | monitoring.events.PY_UNWIND)
        monitoring.restart_events()

    def stop(self) -> None:
        tool, self._tool = self._tool, None
        if tool is None:
            return
        self._monitoring.set_events(tool, 0)
        for code in self._watched.values():
            self._monitoring.set_local_events(tool, code, 0)
        for event in self._callbacks():
            self._monitoring.register_callback(tool, event, None)
        self._monitoring.free_tool_id(tool)

    def wake(self, _frame: FrameType | None = None) -> None:
        if self._idle > _PATIENCE:
            self._monitoring.restart_events()
        self._idle = 0

    def step_aside(self, _frame: FrameType) -> bool:
        """There is no need, since no line can tell that it is watched."""
        return False

    def _watch(self, code: CodeType) -> bool:
        role = self._listener.role_of(code)
        if role and id(code) not in self._watched and self._tool is not None:
            self._watched[id(code)] = code
            events = self._monitoring.events
            within = events.LINE | events.PY_YIELD if role is Role.USER else 0
            self._monitoring.set_local_events(self._tool, code, events.PY_RETURN | within)
        return role is not None

    def _after(self, was_of_use: bool) -> object:
        if was_of_use:
            self.wake()
        else:
            self._idle += 1
        return self._monitoring.DISABLE if self._idle > _PATIENCE else None

    def _on_start(self, code: CodeType, _offset: int) -> object:
        return self._after(self._listener.enter(sys._getframe(1))) if self._watch(code) else self._monitoring.DISABLE

    def _on_line(self, _code: CodeType, _line: int) -> object:
        return self._after(self._listener.line(sys._getframe(1)))

    def _on_return(self, _code: CodeType, _offset: int, value: object) -> object:
        return self._after(self._listener.leave(sys._getframe(1), value))

    def _on_unwind(self, code: CodeType, _offset: int, _error: BaseException) -> None:
        if id(code) in self._watched:
            self._listener.leave(sys._getframe(1), None)


class SettraceWatcher:
    """Before Python 3.12, tracing slows all code for as long as it is on. So a thread that has only repeated itself for
    a while stops being traced, until it opens a file from a new place, as a validation loop does after training."""

    _IDLE_SECONDS = 1
    _sleepers: list[SettraceWatcher] = []
    _hears_of_files = False

    def __init__(self, listener: Listener) -> None:
        self.notes: list[str] = []
        self._listener = listener
        self._running = False
        self._idle = 0
        self._last_use = 0.0
        self._asleep: set[int] = set()
        self._openers: set[tuple[tuple[str, int], ...]] = set()

    def start(self, frame: FrameType) -> None:
        if sys.gettrace() is not None:
            self.notes.append("A debugger or a coverage tool is using Python's tracing hook, so no line was recorded. "
                              "Run without it, or with Python 3.12 or later.")
            return
        self._running = True
        threading.settrace(self._on_call)
        self._attach(frame)

    def stop(self) -> None:
        if not self._running:
            return
        self._running = False
        threading.settrace(None)  # type: ignore[arg-type]
        if sys.gettrace() == self._on_call:
            self._detach()
        elif sys.gettrace() is None and threading.get_ident() not in self._asleep:
            self.notes.append("Python's tracing hook was switched off, as by a RecursionError or a debugger that has ended, "
                              "so later lines were not recorded. Python 3.12 and later keep it on.")
        elif sys.gettrace() is not None:
            self.notes.append("A debugger or a coverage tool took Python's tracing hook over, so later lines were not recorded. "
                              "Run without it, or with Python 3.12 or later.")
        if self in self._sleepers:
            self._sleepers.remove(self)

    def wake(self, frame: FrameType | None = None) -> None:
        self._idle = 0
        self._last_use = time.monotonic()
        if frame and self._running and threading.get_ident() in self._asleep and sys.gettrace() is None:
            self._asleep.discard(threading.get_ident())
            self._attach(frame)

    def _attach(self, frame: FrameType) -> None:
        for running in reversed(list(frames_from(frame))):
            running.f_trace = self._on_call(running, "call", None)
            if self._listener.role_of(running.f_code) is Role.USER:
                self._listener.line(running)
        sys.settrace(self._on_call)

    def _detach(self) -> None:
        """Python 3.9 stops counting the lines of a frame that is left with a trace function, and its tracebacks would be wrong."""
        sys.settrace(None)
        for running in frames_from(sys._getframe()):
            if running.f_trace == self._on_event:
                running.f_trace = None

    def step_aside(self, frame: FrameType) -> bool:
        """For `ndarray.resize`, which takes a traced call for a second reference to the array, and refuses."""
        self._sleep("To let ndarray.resize work")
        drop_copy_of_locals(frame)
        return True

    def _sleep(self, why: str) -> None:
        self._detach()
        self._asleep.add(threading.get_ident())
        if self not in self._sleepers:
            self._sleepers.append(self)
            self.notes.append(f"{why}, this Python stopped watching until a file was opened from a new place, "
                              "so later lines may be missing. Python 3.12 and later miss none.")
        if not SettraceWatcher._hears_of_files:  # Such a hook cannot be removed, so one serves every trace.
            SettraceWatcher._hears_of_files = True
            sys.addaudithook(SettraceWatcher._on_audit)

    @staticmethod
    def _on_audit(event: str, _arguments: object) -> None:
        if event == "open":
            for watcher in SettraceWatcher._sleepers:
                watcher._on_open(sys._getframe(0).f_back)

    def _on_open(self, frame: FrameType | None) -> None:
        users = (one for one in frames_from(frame) if self._listener.role_of(one.f_code) is Role.USER)
        place = tuple((one.f_code.co_filename, one.f_lineno) for one in users)
        if place not in self._openers and threading.get_ident() in self._asleep:
            self._openers.add(place)
            self.wake(frame)

    def _after(self, was_of_use: bool) -> None:
        if was_of_use:
            self.wake()
            return
        self._idle += 1
        if self._idle > _PATIENCE and time.monotonic() - self._last_use > self._IDLE_SECONDS and self._listener.forget_running():
            self._sleep("To keep a long loop fast")

    def _on_call(self, frame: FrameType, _event: str, _argument: object) -> Any:
        role = self._listener.role_of(frame.f_code)
        if role is None:
            return None
        if not self._running:  # In a thread that has outlived the trace.
            self._detach()
            return None
        frame.f_trace_lines = role is Role.USER
        frame.f_trace = self._on_event
        self._after(self._listener.enter(frame))
        return frame.f_trace

    def _on_event(self, frame: FrameType, event: str, value: object) -> Any:
        if self._running and event == "line":
            self._after(self._listener.line(frame))
        elif self._running and event == "return":
            self._after(self._listener.leave(frame, value))
            frame.f_trace = None  # A generator may be resumed after the trace has ended.
        return frame.f_trace


def new_watcher(listener: Listener) -> MonitoringWatcher | SettraceWatcher:
    return MonitoringWatcher(listener) if hasattr(sys, "monitoring") else SettraceWatcher(listener)
