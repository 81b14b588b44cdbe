"""Receives the events of a run, and passes each on to the part that records it."""

from __future__ import annotations

import dataclasses
import inspect
import os
import sys
import threading
import weakref
from types import CodeType, FrameType
from typing import Any, Callable

from .call_stack import CallContext, CallStacks
from .dataflow import Flow, Origin
from .entries import Step
from .files import path_of
from .images import find_candidates
from .journal import MOST_IMAGES, Journal
from .library_calls import LibraryCalls, step_of_statement
from .lines import Lines, images_at, origin_of_value
from .loaders import Loaders
from .model_calls import ModelCalls, calling_method
from .models import is_model
from .noted_calls import NotedCalls
from .opencv import OpenCvWrappers
from .output_uses import OutputUses
from .passes import Passes
from .places import NOTED_ROLES, Role
from .processes import Child, Processes
from .redaction import Redactor
from .samples import SAMPLES_WITH_TARGETS, RunningSample, Samples
from .signals import is_from_signal_handler
from .spans import Lineage, PassCounter, Span
from .syntax import Statement
from .table_lineage import TableLineage
from .training import Training
from .variables import Scope, arguments_of, has_type, locals_of
from .watchers import new_watcher

_running: weakref.WeakSet[Recorder] = weakref.WeakSet()


def _restart_in_child() -> None:
    children = [recorder.processes.forked_child for recorder in _running]
    for recorder in list(_running):
        recorder.abandon()
    for child in filter(None, children):
        child.start()


def _note_fork() -> None:
    for recorder in list(_running):
        if not recorder.processes.is_starting:
            recorder.journal.events.add("skipped-process")


os.register_at_fork(after_in_child=_restart_in_child, after_in_parent=_note_fork)


def _resizes_an_array(frame: FrameType, statement: Statement) -> bool:
    if not statement.resized:
        return False
    with locals_of(frame) as variables:
        return any(has_type(Scope(variables, frame).resolve(owner)[1], "numpy", "ndarray") for owner in statement.resized)


def _file_read(source: object, line: Span | None) -> tuple[str, ...]:
    """A decoder that is given bytes decodes the file that its line has read last."""
    file = path_of(source)
    return (file,) if file else (line.origin.files[-1:] if line else ())


class Recorder:
    def __init__(self, own_file: str, most_bytes: int, child: Child | None = None) -> None:
        journal = self.journal = Journal(most_bytes)
        self.redactor = Redactor(getattr(sys, "argv", []))
        self.processes = Processes(journal, own_file)
        self._child = child
        self._lineage, self._tables, training = Lineage(journal), TableLineage(journal), Training(journal)
        # Two workers share the samples between them.
        self._samples = Samples(journal, SAMPLES_WITH_TARGETS * 3 // 4 if child else SAMPLES_WITH_TARGETS)
        self.stacks = CallStacks(own_file, journal, self.redactor, self._samples.running)
        self._passes = Passes(journal, self._lineage)
        uses = OutputUses(journal)
        self._lines = Lines(self._lineage, self._tables, training, uses)
        self._calls = LibraryCalls(self._lineage, self._tables)
        self._models = ModelCalls(journal, self._lineage, self._tables, training)
        self._loaders = Loaders(journal, self.redactor)
        self._noted = NotedCalls(journal, self.stacks, training, self.processes, self._models, uses)
        self._opencv = OpenCvWrappers(self._on_read)
        self._watcher = new_watcher(self)
        self._flows: dict[int, Flow] = {}
        self._lock = threading.RLock()
        self._busy = False

    def start(self, frame: FrameType) -> None:
        if self._child:
            self.stacks.outer_site = self._child.site
            self.stacks.bottom = sys.modules["multiprocessing.process"].BaseProcess.start.__code__
        _running.add(self)
        self._opencv.wrap(frame.f_globals)
        self._watcher.start(frame)

    def abandon(self) -> None:
        _running.discard(self)
        self._watcher.stop()
        self._opencv.unwrap()

    def stop(self) -> None:
        self.abandon()
        with self._lock:
            self.processes.close()
        notes = self.journal.notes
        notes += self._watcher.notes
        if self.journal.is_full:
            notes.append(f"Recording stopped at {MOST_IMAGES} images. Put `with ti.trace():` around the part that you want to see.")

    def role_of(self, code: CodeType) -> Role | None:
        return self.stacks.role_of(code)

    def enter(self, frame: FrameType) -> bool:
        return self._safely(self._enter, frame)

    def line(self, frame: FrameType) -> bool:
        return self._safely(self._line, frame)

    def leave(self, frame: FrameType, value: object) -> bool:
        return self._safely(self._leave, frame, value)

    def forget_running(self) -> bool:
        """Drops the running statements and returns True, unless a recorded library call has yet to return."""
        with self._lock:
            if any(span.statement is None for span in self.stacks.spans.values()):
                return False
            self.stacks.spans.clear()
            return True

    def _on_read(self, frame: FrameType, reader: str, order: str, source: object, image: object) -> None:
        if self._safely(self._read, frame, reader, order, source, image):
            self._watcher.wake(frame)

    def _safely(self, handle: Callable[..., bool], frame: FrameType, *more: object) -> bool:
        """Runs the handler so that an error in the recorder never reaches the script."""
        with self._lock:
            if self._busy:
                return True
            self._busy = True
            try:
                was_useful = handle(frame, *more)
                self._send_to_parent()
                return was_useful
            except Exception as error:
                if is_from_signal_handler(error):
                    raise
                cause = f"{type(error).__name__}: {self.redactor.text(str(error))}"
                self.journal.note(f"A step in {frame.f_code.co_name} could not be recorded ({cause}).")
                return False
            finally:
                self._busy = False

    def _send_to_parent(self) -> None:
        try:
            if self._child:
                self._child.send(self.journal)
        except OSError:  # The trace has ended before the child, or the disk is full.
            self.abandon()

    def _begin_span(self, frame: FrameType, step: Step, passes: PassCounter, context: CallContext) -> Span:
        outer, sample = context.span, context.sample
        if outer and outer.random:
            outer.random.has_drawn()
        self._tables.sample_start = sample.first_step if sample else None
        span = self.stacks.spans[id(frame)] = Span(frame.f_code, step, passes, outer, first_step=len(self.journal.steps))
        span.sample = sample
        return span

    def _end_span(self, span: Span) -> None:
        if span.sample:
            self._samples.note_span(span.sample, span)
        if span.outer and span.outer.random:
            span.outer.random.skip_draws()

    def _begin_sample(self, frame: FrameType, context: CallContext) -> RunningSample | None:
        (_, dataset), *rest = arguments_of(frame) or [("", None)]
        if context.sample or (frame.f_code.co_name == "__iter__" and not has_type(dataset, "torch.utils.data", "IterableDataset")):
            return None
        return self._samples.begin(id(frame), frame.f_code, dataset, rest[0][1] if rest else None)

    def _line(self, frame: FrameType) -> bool:
        statement = self.stacks.source_of(frame).statement_at(frame.f_lineno)
        running = self.stacks.spans.get(id(frame))
        if running and running.statement is statement:
            return False
        if running:
            self._finish_statement(frame, self.stacks.spans.pop(id(frame)), None)
        if statement and _resizes_an_array(frame, statement) and self._watcher.pause_for_resize(frame):
            self.stacks.spans.clear()
            return True
        has_begun = statement is not None and self._begin_statement(frame, statement)
        return has_begun or running is not None

    def _flow_of(self, frame: FrameType, caller: Span | None) -> Flow:
        """The arguments of a function take their origin from the line that calls it. A library passes what it has loaded."""
        if id(frame) not in self._flows and self.stacks.sample_of(frame):  # A sample owes nothing to the one before.
            self._flows[id(frame)] = Flow({}, is_called_at_random=False)
        if id(frame) not in self._flows:
            origin = Origin(is_from_loader=True)
            if caller:
                origin = dataclasses.replace(caller.origin, tables=caller.given_tables, is_random=caller.template().is_random)
            arguments = {name: origin_of_value(origin, value) for name, value in arguments_of(frame)} if caller or frame.f_back else {}
            self._flows[id(frame)] = Flow(arguments, caller is not None and caller.runs_at_random)
        return self._flows[id(frame)]

    def _begin_statement(self, frame: FrameType, statement: Statement) -> bool:
        context = self.stacks.context_of(frame.f_back)
        if context.hidden or self.stacks.is_closed(frame):
            return False
        context.sample = context.sample or self.stacks.sample_of(frame)
        if frame.f_code.co_name == "__iter__" and frame.f_code.co_flags & inspect.CO_GENERATOR:
            context.sample = context.sample or self._begin_sample(frame, context)
        key = (frame.f_code.co_filename, statement.first, context.call_stack)
        passes = self._passes.count(key, lambda: images_at(frame, statement.reads), context.passes_in_sample)
        if passes is None:
            if id(frame) in self._flows:
                self._flows[id(frame)].skip(statement)
            return False
        self._opencv.wrap(frame.f_globals)
        flow = self._flow_of(frame, context.span)
        span = self._begin_span(frame, step_of_statement(frame, statement, self.stacks.site_of(frame), context.span), passes, context)
        span.statement, span.runs_at_random = statement, flow.runs_at_random(statement)
        self._lines.begin(frame, span, statement, flow, context.sample.stored if context.sample else None)
        return True

    def _finish_statement(self, frame: FrameType, span: Span, returned: object) -> list[int]:
        if span.statement is None:
            return []
        self._tables.sample_start = span.sample.first_step if span.sample else None
        steps = self._lines.finish(frame, span, span.statement, self._flow_of(frame, span.outer), returned)
        self._end_span(span)
        return steps

    def _enter(self, frame: FrameType) -> bool:
        # An earlier frame may have had the same id.
        stale: tuple[dict[int, Any], ...] = self.stacks.spans, self.stacks.closed_methods, self._samples.running, self._flows
        for by_frame in stale:
            by_frame.pop(id(frame), None)
        role = self.role_of(frame.f_code)
        is_watching_layer = role is Role.MODULE and (watch := self._models.layer_watch) is not None
        if role is Role.MODULE and watch:
            (_, module), *arguments = arguments_of(frame)
            watch.enter(id(frame), module, [value for _, value in arguments])
        if role in NOTED_ROLES and role not in (Role.DATASET, Role.FILE):
            return self._noted.enter(role, frame)
        context = self.stacks.context_of(frame.f_back)
        if context.hidden or role is None:
            return is_watching_layer
        if role in (Role.READER, Role.FILE):
            self._note_file(arguments_of(frame)[0][1], context)
        if frame.f_code.co_name == "__getitem__":
            return (sample := self._begin_sample(frame, context)) is not None and sample.passes is not None
        if role is Role.USER:
            self._record_arguments(frame, context)
            return False
        return (role is not Role.FILE and self._enter_library(frame, role, context)) or is_watching_layer

    def _record_arguments(self, frame: FrameType, context: CallContext) -> None:
        caller = context.span
        if caller and caller.has_inputs and not caller.closed:
            if self._passes.count((frame.f_code, context.call_stack), list, context.passes_in_sample):
                self._lineage.record_call_arguments(caller, find_candidates(arguments_of(frame)))

    def _note_file(self, source: object, context: CallContext) -> None:
        if (file := path_of(source)) is None:
            return
        if context.sample:
            context.sample.note_file(file)
        caller = context.user_frames[0] if context.user_frames else None
        if span := caller and self.stacks.span_of(caller):
            span.origin |= Origin(files=(file,))
        elif id(caller) in self._flows:
            self._flows[id(caller)].note_file(file)

    def _enter_library(self, frame: FrameType, role: Role, context: CallContext) -> bool:
        if not context.user_frames and self.stacks.outer_site is None:
            return False
        arguments = arguments_of(frame)
        owner, outer = arguments[0][1], context.span
        if type(owner).__module__ == "torch.nn.modules.loss":
            return False
        if role is Role.LOADER_START and self._loaders.note_start(owner):
            # With a new dataset, the same lines do different work, as in `for phase in ("train", "val")`.
            self._passes.start_again()
            self._noted.follow_processes_again()
        in_transform_or_model = outer is not None and outer.statement is None and outer.step.role != "batch"
        if in_transform_or_model and role in (Role.TRANSFORM, Role.MODULE):
            passes: PassCounter | None = PassCounter()  # A transform is recorded whenever its Compose is.
        else:
            key = (frame.f_code, type(owner), context.call_stack)
            passes = self._passes.count(key, lambda: find_candidates(arguments), context.passes_in_sample)
        site = passes and self.stacks.site_in(context)
        if not passes or not site:
            return False
        span = self._begin_span(frame, Step("", site), passes, context)
        if role is Role.READER:
            span.origin = Origin(files=_file_read(owner, outer))
        if role is Role.SESSION or (role is Role.MODULE and is_model(owner)):
            self._begin_model(frame, span, arguments, context)
        elif role is Role.BINDING:
            self._models.feed(span, arguments)
        else:
            self._calls.begin(role, span, arguments)
        return True

    def _begin_model(self, frame: FrameType, span: Span, arguments: list[tuple[str, Any]], context: CallContext) -> None:
        (_, model), *given = arguments
        method = None if span.is_in_model or not has_type(model, "torch.nn", "Module") else calling_method(frame, model)
        if method and method[0] in context.user_frames[:-1]:  # The line to show is the one that calls the method.
            span.step.site = self.stacks.site_of(context.user_frames[context.user_frames.index(method[0]) + 1])
        self._models.begin(span, model, given, method and method[1])
        if method:
            span.closes_method = id(method[0]), method[0].f_code

    def _leave(self, frame: FrameType, value: object) -> bool:
        role = self.role_of(frame.f_code)
        span, sample = self.stacks.span_of(frame), self.stacks.sample_of(frame)
        self.stacks.spans.pop(id(frame), None)
        steps: list[int] = []
        if role is Role.USER:
            steps = self._finish_statement(frame, span, value) if span else []
            self._flows.pop(id(frame), None)
            if span and not span.sample and value is not None:
                self._samples.note_return(value, steps)
        elif role in NOTED_ROLES and role is not Role.DATASET:
            return self._noted.leave(role, frame, value)
        elif role is not Role.DATASET:
            return self._leave_library(frame, role, span, value)
        if sample:
            del self._samples.running[id(frame)]
            self._samples.end(sample, value, self._members_of(value, sample))
        return span is not None or sample is not None

    def _members_of(self, value: object, sample: RunningSample) -> list[int]:
        if sample.passes is None:
            return []
        self._tables.sample_start = sample.first_step
        return self._lineage.steps_in(value) + self._tables.known_steps_in(value)

    def _leave_library(self, frame: FrameType, role: Role | None, span: Span | None, value: object) -> bool:
        if role is Role.MODULE and (watch := self._models.layer_watch):
            watch.leave(id(frame), arguments_of(frame)[0][1], value)
        steps: list[int] = []
        if span and span.step.role in ("model", "layer") and role is not Role.BINDING:
            self._models.finish(span, arguments_of(frame)[0][1], value, has_output=span.closes_method is None)
            self.stacks.closed_methods.update([span.closes_method] if span.closes_method else [])
        elif span and role is not Role.LOADER_START:
            if role is Role.LOADER_NEXT:
                self.processes.collect()
            self._tables.sample_start = span.sample.first_step if span.sample else None
            steps = self._calls.record_return(span, value)
        if span:
            self._end_span(span)
        if role is Role.LOADER_NEXT and span and span.outer:
            span.outer.origin |= Origin(is_from_loader=True)
            if span.outer.statement and span.outer.statement.is_for_loop:  # Whatever else the loop assigns is of the batch too.
                span.outer.step = span.step
        if role is Role.LOADER_NEXT and self._loaders.note_batch(arguments_of(frame)[0][1], value, steps):
            return True
        # The return of another call to the same function may still have to be recorded.
        return span is not None or any(other.code is frame.f_code for other in self.stacks.spans.values())

    def _read(self, frame: FrameType, reader: str, order: str, source: object, image: object) -> bool:
        context = self.stacks.context_of(frame)
        site = None if context.hidden else self.stacks.site_in(context)
        if site:
            self._note_file(source, context)
        passes = site and self._passes.count((reader, context.call_stack), list, context.passes_in_sample)
        if not site or not passes:
            return False
        step = Step(reader, site, "reader", order=order, files=_file_read(source, context.span))
        self._calls.record_return(Span(frame.f_code, step, passes, context.span), image)
        return True
