"""Decides which statements and library calls are recorded: the first few passes through each, for each call stack."""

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
from .images import ImageCandidate, find_candidates, has_type
from .places import CodeClassifier, Role
from .redaction import Redactor
from .signals import is_from_signal_handler
from .spans import Lineage, PassCounter, Span
from .statements import Site, SourceFile, Statement
from .variables import Scope, arguments_of, can_be_read, is_function, locals_of
from .watchers import frames_from, new_watcher

# One image may hide a bug, as a dark image hides an overflow, but three images seldom all do.
_PASSES = 3
# A line such as `for t in transforms: x = t(x)` runs many times for each image, so an image that is already recorded is followed for
# more passes.
_PASSES_FOR_RECORDED = 64
# How many callers identify a call stack. More would only distinguish the depths of a recursion.
_CALLERS = 4

_running: weakref.WeakSet[Recorder] = weakref.WeakSet()


def _stop_in_child() -> None:
    for recorder in list(_running):
        recorder.abandon()


def _note_fork() -> None:
    for recorder in list(_running):
        recorder.starts_processes = True


os.register_at_fork(after_in_child=_stop_in_child, after_in_parent=_note_fork)


def _resizes_an_array(frame: FrameType, statement: Statement) -> bool:
    if not statement.resized:
        return False
    with locals_of(frame) as variables:
        return any(has_type(Scope(variables, frame).resolve(owner)[1], "numpy", "ndarray") for owner in statement.resized)


@dataclass
class _CallContext:
    """The user's frames and the innermost recorded span on a frame's call stack."""

    user_frames: list[FrameType] = field(default_factory=list)
    span: Span | None = None
    # Whether the frame is inside a library call that is not being recorded.
    hidden: bool = False

    @property
    def call_stack(self) -> Hashable:
        return tuple((frame.f_code.co_filename, frame.f_lineno) for frame in self.user_frames[:_CALLERS])


class Recorder:
    def __init__(self, own_file: str, most_bytes: int, outer_site: Site | None = None) -> None:
        """In a DataLoader worker, `outer_site` is the user's line that started the loader."""
        self.journal = Journal(most_bytes)
        self.files: dict[str, SourceFile] = {}
        self.redactor = Redactor(getattr(sys, "argv", []))
        # Whether a line that handles images has run without being recorded.
        self.skips_passes = False
        self.starts_processes = False
        self._outer_site = outer_site
        self._classifier = CodeClassifier(own_file)
        self._lineage = Lineage(self.journal)
        self.calls = LibraryCalls(self.journal, self._lineage, own_file)
        self._readers = OpenCvReaders(self._on_read)
        self._watcher = new_watcher(self)
        # The spans are keyed by the id of their frame, because holding the frame would keep its variables alive.
        self._spans: dict[int, Span] = {}
        self._passes: dict[Hashable, PassCounter] = {}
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
        # These start methods do not fork here. Python imports each module when it first starts a process that way.
        self.starts_processes |= any(f"multiprocessing.popen_{method}" in sys.modules for method in ("spawn_posix", "forkserver"))
        notes = self.journal.notes
        notes += self._watcher.notes
        if self.journal.is_full:
            notes.append(f"Recording stopped at {MOST_STEPS} steps. Put `with ti.trace():` around the part that you want to see.")

    def is_users(self, code: CodeType) -> bool:
        return self._classifier.is_users(code.co_filename)

    def role_of(self, code: CodeType) -> Role | None:
        role = self._classifier.role_of(code)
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
        """Drops the running statements and returns True, unless a recorded library call has yet to return."""
        with self._lock:
            if any(span.statement is None for span in self._spans.values()):
                return False
            self._spans.clear()
            return True

    def _on_read(self, frame: FrameType, reader: str, order: str, image: object) -> None:
        if self._safely(self._read, frame, reader, order, image):
            self._watcher.wake(frame)

    def _safely(self, handle: Callable[..., bool], frame: FrameType, *more: object) -> bool:
        """Runs the handler so that an error in the recorder never reaches the script."""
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

    def _context_of(self, frame: FrameType | None) -> _CallContext:
        context = _CallContext()
        for outer in itertools.takewhile(lambda caller: caller.f_code is not self._bottom, frames_from(frame)):
            role = self.role_of(outer.f_code)
            if role is None:
                continue
            span = self._spans.get(id(outer))
            span = span if span and span.code is outer.f_code else None
            context.span = context.span or span
            if role is Role.USER:
                context.user_frames.append(outer)
            elif span is None or span.closed:
                context.hidden = True
                break
        return context

    def _count_pass(self, key: Hashable, find_inputs: Callable[[], list[ImageCandidate]]) -> PassCounter | None:
        """Counts a pass, and returns None if the pass should not be recorded."""
        passes = self._passes.setdefault(key, PassCounter())
        passes.count += 1
        if self._is_worth_recording(passes, find_inputs):
            return passes
        self.skips_passes |= passes.had_lineage
        return None

    def _is_worth_recording(self, passes: PassCounter, find_inputs: Callable[[], list[ImageCandidate]]) -> bool:
        if self.journal.is_full or passes.count > _PASSES_FOR_RECORDED:
            return False
        if passes.count == 1 or (passes.count <= _PASSES and self.journal.has_room_for_repeats):
            return True
        return any(map(self._lineage.is_leaf_image, find_inputs()))

    def _line(self, frame: FrameType) -> bool:
        statement = self.source_of(frame).statement_at(frame.f_lineno)
        running = self._spans.get(id(frame))
        if running and running.statement is statement:
            return False
        if running:
            self._finish_statement(frame, self._spans.pop(id(frame)), None)
        if statement and _resizes_an_array(frame, statement) and self._watcher.pause_for_resize(frame):
            self._spans.clear()
            return True
        has_begun = statement is not None and self._begin_statement(frame, statement)
        return has_begun or running is not None

    def _candidates(self, frame: FrameType, paths: list[Any]) -> list[ImageCandidate]:
        with locals_of(frame) as variables:
            named = [Scope(variables, frame).resolve(path) for path in paths]
        return find_candidates(named)

    def _begin_statement(self, frame: FrameType, statement: Statement) -> bool:
        context = self._context_of(frame.f_back)
        if context.hidden:
            return False
        key = (frame.f_code.co_filename, statement.first, context.call_stack)
        passes = self._count_pass(key, lambda: self._candidates(frame, statement.reads))
        if passes is None:
            return False
        self._readers.wrap(frame.f_globals)
        step = self.calls.step_of_statement(frame, statement, self.site_of(frame), context.span)
        span = self._spans[id(frame)] = Span(frame.f_code, step, passes, context.span, statement)
        self._lineage.record_inputs(span, self._candidates(frame, statement.reads), are_arguments=False)
        return True

    def _finish_statement(self, frame: FrameType, span: Span, returned: object) -> None:
        if span.closed or span.statement is None or (span.outer and span.outer.closed):
            return
        results = self._candidates(frame, span.statement.targets) + find_candidates([("return", returned)])
        steps = self._lineage.record_outputs(span, results, self._candidates(frame, span.statement.reads))
        if returned is not None and span.outer:
            span.outer.received += steps

    def _enter(self, frame: FrameType) -> bool:
        self._spans.pop(id(frame), None)
        role, context = self.role_of(frame.f_code), self._context_of(frame.f_back)
        if context.hidden or role is None:
            return False
        if role is Role.USER:
            caller = context.span
            if caller is None or not caller.has_inputs or caller.closed:
                return False
            if self._count_pass((frame.f_code, context.call_stack), list):
                self._lineage.record_call_arguments(caller, find_candidates(arguments_of(frame)))
            return False
        return self._enter_library(frame, role, context)

    def _enter_library(self, frame: FrameType, role: Role, context: _CallContext) -> bool:
        site = self._site_in(context)
        if site is None:
            return False
        arguments = arguments_of(frame)
        if role is Role.LOADER_START and id(arguments[0][1].dataset) not in self._datasets:
            # With a new dataset, the same lines do different work, as in `for phase in ("train", "val")`.
            self._datasets.add(id(arguments[0][1].dataset))
            for counted in self._passes.values():
                counted.count = 0
        outer = context.span
        in_transform_or_model = outer is not None and outer.statement is None and outer.step.role != "batch"
        if in_transform_or_model and role in (Role.TRANSFORM, Role.MODULE):
            passes: PassCounter | None = PassCounter()  # A transform is recorded whenever its Compose is.
        else:
            passes = self._count_pass((frame.f_code, type(arguments[0][1]), context.call_stack), lambda: find_candidates(arguments))
        if passes is None:
            return False
        span = self._spans[id(frame)] = Span(frame.f_code, Step("", site()), passes, outer)
        self.calls.begin(role, span, arguments)
        return True

    def _site_in(self, context: _CallContext) -> Callable[[], Site] | None:
        if context.user_frames:
            return lambda: self.site_of(context.user_frames[0])
        if self._outer_site is None:
            return None
        outer: Site = self._outer_site
        return lambda: outer

    def _leave(self, frame: FrameType, value: object) -> bool:
        span = self._spans.pop(id(frame), None)
        role = self.role_of(frame.f_code)
        if span is None or span.code is not frame.f_code or role is None:
            # The return of another call to the same function may still have to be recorded.
            return role is not Role.USER and any(other.code is frame.f_code for other in self._spans.values())
        if role is Role.USER:
            self._finish_statement(frame, span, value)
        else:
            self.calls.finish(role, span, frame, value)
        return True

    def _read(self, frame: FrameType, reader: str, order: str, image: object) -> bool:
        context = self._context_of(frame)
        site = None if context.hidden else self._site_in(context)
        passes = site and self._count_pass((reader, context.call_stack), list)
        if not site or not passes:
            return False
        span = Span(frame.f_code, Step(reader, site(), "reader", order=order), passes, context.span)
        self.calls.record_return(span, image)
        return True
