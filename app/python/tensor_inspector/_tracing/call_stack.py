"""Knows the user's source files, and what is being recorded on the call stack of a frame."""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, field
from types import CodeType, FrameType

from .journal import Journal
from .places import NOTED_ROLES, CodeClassifier, Role
from .redaction import Redactor
from .samples import RunningSample
from .spans import Span
from .statements import Site, SourceFile
from .variables import can_be_read, is_function
from .watchers import frames_from

# How many callers identify a call stack. More would only distinguish the depths of a recursion.
_CALLERS = 4


@dataclass
class CallContext:
    """The user's frames, the innermost recorded span and the dataset's sample on a frame's call stack."""

    user_frames: list[FrameType] = field(default_factory=list)
    span: Span | None = None
    sample: RunningSample | None = None
    # Whether the frame is inside a library call that is not being recorded, or inside a model that is past its first layer.
    hidden: bool = False

    @property
    def call_stack(self) -> Hashable:
        return tuple((frame.f_code.co_filename, frame.f_lineno) for frame in self.user_frames[:_CALLERS])

    @property
    def passes_in_sample(self) -> Counter[Hashable] | None:
        return self.sample.passes if self.sample else None


class CallStacks:
    def __init__(self, own_file: str, journal: Journal, redactor: Redactor, samples: dict[int, RunningSample]) -> None:
        self.files: dict[str, SourceFile] = {}
        # These are keyed by the id of their frame, because holding the frame would keep its variables alive.
        self.spans: dict[int, Span] = {}
        # The methods of a model that are past their first layer.
        self.closed_methods: dict[int, CodeType] = {}
        # A forked child has the frames of its parent below its own.
        self.bottom: CodeType | None = None
        # In a child process, the user's line that started it.
        self.outer_site: Site | None = None
        self._samples = samples
        self._journal = journal
        self._redactor = redactor
        self._classifier = CodeClassifier(own_file)

    def is_users(self, code: CodeType) -> bool:
        return self._classifier.is_users(code.co_filename)

    def role_of(self, code: CodeType) -> Role | None:
        role = self._classifier.role_of(code)
        if role is not Role.USER or can_be_read(code):
            return role
        self._journal.note(f"The lines of {code.co_name} were not recorded, since before Python 3.13 that would change its locals().")
        return None

    def source_of(self, frame: FrameType) -> SourceFile:
        name = frame.f_code.co_filename
        if name not in self.files:
            self.files[name] = SourceFile(name, self._redactor)
            if not self.files[name].is_known:
                self._journal.note(f"Python has no source for {name}, so only the library calls made there were recorded.")
        return self.files[name]

    def site_of(self, frame: FrameType) -> Site:
        source, code = self.source_of(frame), frame.f_code
        statement = source.statement_at(frame.f_lineno)
        first, last = (statement.first, statement.last) if statement else (frame.f_lineno, frame.f_lineno)
        return source.site(first, last, getattr(code, "co_qualname", code.co_name) if is_function(code) else "")

    def site_in(self, context: CallContext) -> Site | None:
        return self.site_of(context.user_frames[0]) if context.user_frames else self.outer_site

    def span_of(self, frame: FrameType) -> Span | None:
        span = self.spans.get(id(frame))
        return span if span and span.code is frame.f_code else None

    def sample_of(self, frame: FrameType) -> RunningSample | None:
        sample = self._samples.get(id(frame))
        return sample if sample and sample.code is frame.f_code else None

    def is_closed(self, frame: FrameType) -> bool:
        return self.closed_methods.get(id(frame)) is frame.f_code

    def context_of(self, frame: FrameType | None, through_hidden: bool = False) -> CallContext:
        context = CallContext()
        for outer in itertools.takewhile(lambda caller: caller.f_code is not self.bottom, frames_from(frame)):
            context.hidden |= self.is_closed(outer)
            role = self.role_of(outer.f_code)
            if role is None:
                continue
            span = self.span_of(outer)
            context.span = context.span or span
            context.sample = context.sample or self.sample_of(outer)
            if role is Role.USER:
                context.user_frames.append(outer)
            elif role not in NOTED_ROLES and (span is None or span.closed):
                context.hidden = True
            if context.hidden and not through_hidden:
                break
        return context
