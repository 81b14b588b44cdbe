"""Decides which statements and library calls are recorded: the first few passes of each, from each place."""

from __future__ import annotations

import itertools
import os
import sys
import threading
import weakref
from collections.abc import Hashable
from dataclasses import dataclass, field
from types import CodeType, FrameType
from typing import Any, Callable

from .journal import MOST_STEPS, Journal, Step
from .library_calls import LibraryCalls
from .opencv import OpenCvReaders
from .images import Sighting, holds_places, has_type, sightings_in
from .places import Places, Role
from .redaction import Redactor
from .signals import is_from_signal_handler
from .spans import Lineage, Passes, Span
from .statements import Site, SourceFile, Statement
from .variables import Scope, arguments_of, can_be_read, is_function, locals_of
from .watchers import frames_from, new_watcher

# One image may hide a fault, as a dark one does an overflow; three seldom all do.
_PASSES = 3
# A line such as `for t in transforms: x = t(x)` takes many passes for each image, so a recorded one is followed further.
_PASSES_FOR_RECORDED = 64
# The callers that tell one place from another. More would only tell the depths of a recursion apart.
_CALLERS = 4
_PLACES_NOTE = "Not checked: boxes and keypoints, which a trace does not follow. ti.show(batch) draws them and checks them."

_running: weakref.WeakSet[Recorder] = weakref.WeakSet()


def _stop_in_child() -> None:
    for recorder in list(_running):
        recorder.abandon()


os.register_at_fork(after_in_child=_stop_in_child)


def _resizes_an_array(frame: FrameType, statement: Statement) -> bool:
    if not statement.resized:
        return False
    with locals_of(frame) as variables:
        return any(has_type(Scope(variables, frame).resolve(owner)[1], "numpy", "ndarray") for owner in statement.resized)


@dataclass
class _Surroundings:
    """What is running around a frame."""

    users: list[FrameType] = field(default_factory=list)
    span: Span | None = None
    # Whether it is inside a library call that is not being recorded.
    hidden: bool = False

    @property
    def place(self) -> Hashable:
        return tuple((frame.f_code.co_filename, frame.f_lineno) for frame in self.users[:_CALLERS])


class Recorder:
    def __init__(self, own_file: str, most_bytes: int, outer_site: Site | None = None) -> None:
        """`outer_site` is the user's line that a worker is working for."""
        self.journal = Journal(most_bytes)
        self.files: dict[str, SourceFile] = {}
        self.redactor = Redactor(getattr(sys, "argv", []))
        self._outer_site = outer_site
        self._places = Places(own_file)
        self._lineage = Lineage(self.journal)
        self.calls = LibraryCalls(self.journal, self._lineage, own_file)
        self._readers = OpenCvReaders(self._on_read)
        self._watcher = new_watcher(self)
        # By the id of the frame that each runs in. Holding the frame would keep its variables alive.
        self._spans: dict[int, Span] = {}
        self._passes: dict[Hashable, Passes] = {}
        self._datasets: set[int] = set()
        # A forked worker has the frames of its parent below its own.
        self._bottom: CodeType | None = None
        self._lock = threading.RLock()
        self._busy = False

    def start(self, frame: FrameType, in_worker: bool = False) -> None:
        self._bottom = frame.f_back.f_code if in_worker and frame.f_back else None
        _running.add(self)
        self._readers.wrap(frame.f_globals)
        self._watcher.start(frame)

    def abandon(self) -> None:
        _running.discard(self)
        self._watcher.stop()
        self._readers.unwrap()

    def stop(self) -> None:
        self.abandon()
        with self._lock:
            self.calls.workers.close()
        notes = self.journal.notes
        notes += self._watcher.notes
        if self.journal.is_full:
            notes.append(f"Recording stopped at {MOST_STEPS} steps. Put `with ti.trace():` around the part that you want to see.")

    def is_users(self, code: CodeType) -> bool:
        return self._places.is_users(code.co_filename)

    def role_of(self, code: CodeType) -> Role | None:
        role = self._places.role_of(code)
        if role is not Role.USER or can_be_read(code):
            return role
        self.journal.note(f"The lines of {code.co_name} were not recorded, since before Python 3.13 that would change its locals().")
        return None

    def enter(self, frame: FrameType) -> bool:
        return self._safely(self._enter, frame)

    def line(self, frame: FrameType) -> bool:
        return self._safely(self._line, frame)

    def leave(self, frame: FrameType, value: object) -> bool:
        return self._safely(self._leave, frame, value)

    def forget_running(self) -> bool:
        """Gives up the statements that are running, unless a library call is about to return what is waited for."""
        with self._lock:
            if any(span.statement is None for span in self._spans.values()):
                return False
            self._spans.clear()
            return True

    def _on_read(self, frame: FrameType, reader: str, order: str, image: object) -> None:
        if self._safely(self._read, frame, reader, order, image):
            self._watcher.wake(frame)

    def _safely(self, handle: Callable[..., bool], frame: FrameType, *more: object) -> bool:
        """No failure of ours may reach the script."""
        with self._lock:
            if self._busy:
                return True
            self._busy = True
            try:
                return handle(frame, *more)
            except Exception as error:
                if is_from_signal_handler(error):
                    raise
                cause = f"{type(error).__name__}: {self.redactor.text(str(error))}"
                self.journal.note(f"A step in {frame.f_code.co_name} could not be recorded ({cause}).")
                return False
            finally:
                self._busy = False

    def source_of(self, frame: FrameType) -> SourceFile:
        name = frame.f_code.co_filename
        if name not in self.files:
            self.files[name] = SourceFile(name, self.redactor)
            if not self.files[name].is_known:
                self.journal.note(f"Python has no source for {name}, so only the library calls made there were recorded.")
        return self.files[name]

    def site_of(self, frame: FrameType) -> Site:
        source, code = self.source_of(frame), frame.f_code
        statement = source.statement_at(frame.f_lineno)
        first, last = (statement.first, statement.last) if statement else (frame.f_lineno, frame.f_lineno)
        return source.site(first, last, getattr(code, "co_qualname", code.co_name) if is_function(code) else "")

    def _around(self, frame: FrameType | None) -> _Surroundings:
        around = _Surroundings()
        for outer in itertools.takewhile(lambda one: one.f_code is not self._bottom, frames_from(frame)):
            role = self.role_of(outer.f_code)
            if role is None:
                continue
            span = self._spans.get(id(outer))
            span = span if span and span.code is outer.f_code else None
            around.span = around.span or span
            if role is Role.USER:
                around.users.append(outer)
            elif span is None or span.closed:
                around.hidden = True
                break
        return around

    def _admit(self, key: Hashable, given: Callable[[], list[Sighting]]) -> Passes | None:
        """Counts a pass. None if it is not to be recorded."""
        passes = self._passes.setdefault(key, Passes())
        passes.count += 1
        if self.journal.is_full or passes.count > _PASSES_FOR_RECORDED:
            return None
        if passes.count == 1 or (passes.count <= _PASSES and self.journal.has_room_for_repeats):
            return passes
        return passes if any(map(self._lineage.is_loose_end, given())) else None

    def _line(self, frame: FrameType) -> bool:
        statement = self.source_of(frame).statement_at(frame.f_lineno)
        running = self._spans.get(id(frame))
        if running and running.statement is statement:
            return False
        if running:
            self._finish_statement(frame, self._spans.pop(id(frame)), None)
        if statement and _resizes_an_array(frame, statement) and self._watcher.step_aside(frame):
            self._spans.clear()
            return True
        return (statement is not None and self._begin_statement(frame, statement)) or running is not None

    def _sightings(self, frame: FrameType, paths: list[Any]) -> list[Sighting]:
        with locals_of(frame) as variables:
            named = [Scope(variables, frame).resolve(path) for path in paths]
        if any(holds_places(name, value) for name, value in named):
            self.journal.note(_PLACES_NOTE)
        return sightings_in(named)

    def _begin_statement(self, frame: FrameType, statement: Statement) -> bool:
        around = self._around(frame.f_back)
        if around.hidden:
            return False
        key = (frame.f_code.co_filename, statement.first, around.place)
        passes = self._admit(key, lambda: self._sightings(frame, statement.reads))
        if passes is None:
            return False
        self._readers.wrap(frame.f_globals)
        step = self.calls.step_of_statement(frame, statement, self.site_of(frame), around.span)
        span = self._spans[id(frame)] = Span(frame.f_code, step, passes, around.span, statement)
        self._lineage.take(span, self._sightings(frame, statement.reads), are_arguments=False)
        return True

    def _finish_statement(self, frame: FrameType, span: Span, returned: object) -> None:
        if span.closed or span.statement is None or (span.outer and span.outer.closed):
            return
        results = self._sightings(frame, span.statement.targets) + sightings_in([("return", returned)])
        steps = self._lineage.give(span, results, self._sightings(frame, span.statement.reads))
        if returned is not None and span.outer:
            span.outer.received += steps

    def _enter(self, frame: FrameType) -> bool:
        self._spans.pop(id(frame), None)
        role, around = self.role_of(frame.f_code), self._around(frame.f_back)
        if around.hidden or role is None:
            return False
        if role is Role.USER:
            caller = around.span
            if caller and caller.has_inputs and not caller.closed and self._admit((frame.f_code, around.place), list):
                self._lineage.pass_on(caller, sightings_in(arguments_of(frame)))
            return False
        return self._enter_library(frame, role, around)

    def _enter_library(self, frame: FrameType, role: Role, around: _Surroundings) -> bool:
        site = self._site_around(around)
        if site is None:
            return False
        arguments = arguments_of(frame)
        if role is Role.LOADER_START and id(arguments[0][1].dataset) not in self._datasets:
            # The same lines then do other work, as in `for phase in ("train", "val")`.
            self._datasets.add(id(arguments[0][1].dataset))
            for counted in self._passes.values():
                counted.count = 0
        outer = around.span
        if outer and outer.statement is None and role in (Role.TRANSFORM, Role.MODULE) and outer.step.role != "batch":
            passes: Passes | None = Passes()  # A member is recorded whenever its Compose is.
        else:
            passes = self._admit((frame.f_code, type(arguments[0][1]), around.place), lambda: sightings_in(arguments))
        if passes is None:
            return False
        span = self._spans[id(frame)] = Span(frame.f_code, Step("", site()), passes, outer)
        self.calls.begin(role, span, arguments)
        return True

    def _site_around(self, around: _Surroundings) -> Callable[[], Site] | None:
        if around.users:
            return lambda: self.site_of(around.users[0])
        if self._outer_site is None:
            return None
        outer: Site = self._outer_site
        return lambda: outer

    def _leave(self, frame: FrameType, value: object) -> bool:
        span = self._spans.pop(id(frame), None)
        role = self.role_of(frame.f_code)
        if span is None or span.code is not frame.f_code or role is None:
            # Another call of the same function may still have to be seen returning.
            return role is not Role.USER and any(other.code is frame.f_code for other in self._spans.values())
        if role is Role.USER:
            self._finish_statement(frame, span, value)
        else:
            self.calls.finish(role, span, frame, value)
        return True

    def _read(self, frame: FrameType, reader: str, order: str, image: object) -> bool:
        around = self._around(frame)
        site = None if around.hidden else self._site_around(around)
        passes = site and self._admit((reader, around.place), list)
        if not site or not passes:
            return False
        span = Span(frame.f_code, Step(reader, site(), "reader", order=order), passes, around.span)
        self.calls.hand_back(span, image)
        return True
