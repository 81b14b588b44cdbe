"""Receives Python's call and line events, through sys.monitoring or sys.settrace.

Both watchers pause once nothing new has happened for a while.
"""

from __future__ import annotations

import sys
import threading
import time
from collections.abc import Iterator
from types import CodeType, FrameType
from typing import Any, Protocol

from .places import Role
from .variables import drop_copy_of_locals

# A watcher pauses after this many useless events in a row. Each event takes a few microseconds.
_MOST_IDLE_EVENTS = 2000


class Listener(Protocol):
    """Each handler returns whether the event was useful."""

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
    """The watcher for Python 3.12 and later.

    The events of a line that only repeats are disabled, and then cost nothing. The first useful event enables all lines again.
    `sys.settrace` stays free for debuggers and coverage tools.
    """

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
        # The other tool ids are reserved for debuggers, coverage, profilers and optimizers.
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
        if self._idle > _MOST_IDLE_EVENTS:
            self._monitoring.restart_events()
        self._idle = 0

    def pause_for_resize(self, _frame: FrameType) -> bool:
        """No pause is needed, since sys.monitoring has no effect on `ndarray.resize`."""
        return False

    def _watch(self, code: CodeType) -> bool:
        role = self._listener.role_of(code)
        if role and id(code) not in self._watched and self._tool is not None:
            self._watched[id(code)] = code
            events = self._monitoring.events
            within = events.LINE | events.PY_YIELD if role is Role.USER else 0
            self._monitoring.set_local_events(self._tool, code, events.PY_RETURN | within)
        return role is not None

    def _after(self, was_useful: bool) -> object:
        if was_useful:
            self.wake()
        else:
            self._idle += 1
        return self._monitoring.DISABLE if self._idle > _MOST_IDLE_EVENTS else None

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
    """The watcher for Python before 3.12, where tracing slows all code while it is on.

    A thread that has only repeated itself for a while stops being traced. Tracing resumes when the thread opens a file from a new call
    stack, as a validation loop does after training.
    """

    _IDLE_SECONDS = 1
    _paused_watchers: list[SettraceWatcher] = []
    _has_audit_hook = False

    def __init__(self, listener: Listener) -> None:
        self.notes: list[str] = []
        self._listener = listener
        self._running = False
        self._idle = 0
        self._last_use = 0.0
        self._paused_threads: set[int] = set()
        self._seen_call_stacks: set[tuple[tuple[str, int], ...]] = set()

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
        elif sys.gettrace() is None and threading.get_ident() not in self._paused_threads:
            self.notes.append("Python's tracing hook was switched off, as by a RecursionError or a debugger that has ended, "
                              "so later lines were not recorded. Python 3.12 and later keep it on.")
        elif sys.gettrace() is not None:
            self.notes.append("A debugger or a coverage tool took Python's tracing hook over, so later lines were not recorded. "
                              "Run without it, or with Python 3.12 or later.")
        if self in self._paused_watchers:
            self._paused_watchers.remove(self)

    def wake(self, frame: FrameType | None = None) -> None:
        self._idle = 0
        self._last_use = time.monotonic()
        if frame and self._running and threading.get_ident() in self._paused_threads and sys.gettrace() is None:
            self._paused_threads.discard(threading.get_ident())
            self._attach(frame)

    def _attach(self, frame: FrameType) -> None:
        for running in reversed(list(frames_from(frame))):
            running.f_trace = self._on_call(running, "call", None)
            if self._listener.role_of(running.f_code) is Role.USER:
                self._listener.line(running)
        sys.settrace(self._on_call)

    def _detach(self) -> None:
        """Also clears each frame's trace function.

        Otherwise Python 3.9 stops updating the frame's line number, and tracebacks are wrong.
        """
        sys.settrace(None)
        for running in frames_from(sys._getframe()):
            if running.f_trace == self._on_event:
                running.f_trace = None

    def pause_for_resize(self, frame: FrameType) -> bool:
        """Pauses tracing for `ndarray.resize`, which mistakes a traced call for a second reference to the array and fails."""
        self._pause("To let ndarray.resize work")
        drop_copy_of_locals(frame)
        return True

    def _pause(self, why: str) -> None:
        self._detach()
        self._paused_threads.add(threading.get_ident())
        if self not in self._paused_watchers:
            self._paused_watchers.append(self)
            self.notes.append(f"{why}, this Python stopped watching until a file was opened from a new place, "
                              "so later lines may be missing. Python 3.12 and later miss none.")
        if not SettraceWatcher._has_audit_hook:  # An audit hook cannot be removed, so one serves all traces.
            SettraceWatcher._has_audit_hook = True
            sys.addaudithook(SettraceWatcher._on_audit)

    @staticmethod
    def _on_audit(event: str, _arguments: object) -> None:
        if event == "open":
            for watcher in SettraceWatcher._paused_watchers:
                watcher._on_open(sys._getframe(0).f_back)

    def _on_open(self, frame: FrameType | None) -> None:
        user_frames = (caller for caller in frames_from(frame) if self._listener.role_of(caller.f_code) is Role.USER)
        call_stack = tuple((caller.f_code.co_filename, caller.f_lineno) for caller in user_frames)
        if call_stack not in self._seen_call_stacks and threading.get_ident() in self._paused_threads:
            self._seen_call_stacks.add(call_stack)
            self.wake(frame)

    def _after(self, was_useful: bool) -> None:
        if was_useful:
            self.wake()
            return
        self._idle += 1
        is_idle = self._idle > _MOST_IDLE_EVENTS and time.monotonic() - self._last_use > self._IDLE_SECONDS
        if is_idle and self._listener.forget_running():
            self._pause("To keep a long loop fast")

    def _on_call(self, frame: FrameType, _event: str, _argument: object) -> Any:
        role = self._listener.role_of(frame.f_code)
        if role is None:
            return None
        if not self._running:  # This thread has outlived the trace.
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
