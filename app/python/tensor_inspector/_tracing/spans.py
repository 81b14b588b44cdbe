"""Follows images through one statement or library call: those that go in, and those that come out."""

from __future__ import annotations

import dataclasses
from dataclasses import dataclass, field
from types import CodeType

from .contents import Content, content_of
from .journal import Journal, Step
from .images import Sighting
from .signals import is_from_signal_handler
from .statements import Statement


@dataclass
class Passes:
    """Of one statement or call, as it is reached from one place."""

    count: int = 0
    # Once it has been given a recorded image, an unrecorded one would only repeat its steps with less known of them.
    had_lineage: bool = False


@dataclass(eq=False)
class Span:
    """A statement or a library call that is running, and is being recorded."""

    code: CodeType
    # What each image that it makes is recorded as.
    step: Step
    passes: Passes
    outer: Span | None
    statement: Statement | None = None
    # The steps of the images that it was given, by what it calls them, and of those that its calls returned.
    given: dict[str, int] = field(default_factory=dict)
    received: list[int] = field(default_factory=list)
    digests_before: set[str] = field(default_factory=set)
    # The ids and classes of a Compose's members.
    members: list[tuple[int, str]] = field(default_factory=list)
    # Nothing more is recorded in it, since a model has begun to make features of the image.
    closed: bool = False

    @property
    def has_inputs(self) -> bool:
        return bool(self.given or self.received)

    def name_of_first(self, inputs: list[int]) -> str:
        """What it calls the first of these steps; empty if it was not given that."""
        return next((name for name, step in self.given.items() if [step] == inputs[:1]), "")


class Lineage:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal

    def _contents(self, sightings: list[Sighting]) -> list[Content]:
        """Of what is an image, or may be one in another shape."""
        contents = []
        for sighting in sightings:
            if not sighting.is_image(derived=True) and not self._journal.has_size(sighting):
                continue
            try:
                contents.append(content_of(sighting, self._journal.most_bytes))
            except Exception as error:  # Such as complex numbers, or a damaged file, which the script will find for itself.
                if is_from_signal_handler(error):
                    raise
        return contents

    def is_loose_end(self, sighting: Sighting) -> bool:
        """Whether this is a recorded image that nothing has been made of yet. Most are ruled out unread."""
        step = self._journal.loose_end(sighting)
        return step is not None and any(content.digest == step.digest for content in self._contents([sighting]))

    def _add(self, step: Step, content: Content, inputs: list[int]) -> int:
        name = content.sighting.name
        step = dataclasses.replace(step, name=step.name or name, variable=name if step.role == "line" else "", inputs=inputs)
        return self._journal.add(step, content)

    def _inputs_of(self, span: Span, name: str = "", place: tuple[int, int] = (0, 0)) -> list[int]:
        """For the output of this name, which is the first of `place` among as many as the second."""
        namesake = [span.given[name]] if name in span.given else []
        inputs = self._journal.without_ancestors([*span.received, *namesake, *span.given.values()])
        number, count = place
        if count == len(inputs) > 1 and (span.received or not namesake):  # As in `a, b = f(a), f(b)`, or a list.
            inputs.insert(0, inputs.pop(number))
        elif span.step.role != "batch" and span.received and span.received[-1] in inputs:  # As in `f(g(a))`.
            inputs.insert(0, inputs.pop(inputs.index(span.received[-1])))
        return inputs

    def _add_made(self, span: Span, content: Content, inputs: list[int]) -> int:
        return self._add(dataclasses.replace(span.step, input_variable=span.name_of_first(inputs)), content, inputs)

    def _step_of_unknown(self, span: Span, content: Content, is_argument: bool) -> int | None:
        sighting, outer = content.sighting, span.outer
        if is_argument and outer and outer.has_inputs and sighting.is_image(derived=True):
            # It was made in the caller's line, as in `model(x.permute(2, 0, 1))`.
            step = dataclasses.replace(outer.step, name="function") if outer.members else outer.step
            made = self._add(step, content, self._inputs_of(outer))
            outer.received.append(made)
            return made
        if span.passes.had_lineage or sighting.depth > 1 or not sighting.is_image(derived=False):
            return None
        return self._add(Step("", span.step.site, "arrival"), content, [])

    def take(self, span: Span, sightings: list[Sighting], are_arguments: bool) -> None:
        """Notes what the span is given. An image that is new here gets a step, since it may be changed in place."""
        recorded = len(self._journal.steps)
        for content in self._contents(sightings):
            span.digests_before.add(content.digest)
            step = self._journal.find(content.sighting, content.digest)
            if step is None:
                step = self._step_of_unknown(span, content, are_arguments)
            if step is not None:
                span.given[content.sighting.name] = step
        span.passes.had_lineage |= any(step < recorded or self._journal.steps[step].inputs for step in span.given.values())

    def pass_on(self, outer: Span, sightings: list[Sighting]) -> None:
        """Records what a statement has made for the function that it calls."""
        self.take(Span(outer.code, outer.step, Passes(had_lineage=True), outer), sightings, are_arguments=True)

    def _step_of_result(self, span: Span, content: Content, inputs: list[int]) -> int | None:
        journal, sighting = self._journal, content.sighting
        for step in (*inputs, *span.received, *span.given.values()):
            if journal.steps[step].digest == content.digest:
                return step
        known = journal.find(sighting, content.digest)
        if span.step.role != "reader" and known is not None and not inputs:  # Fetched from wherever it was kept.
            span.passes.had_lineage = True
            return known
        if inputs and content.digest in span.digests_before:  # Only handed on, beside those that are recorded.
            return known
        if not sighting.is_image(derived=bool(inputs)):  # Flattened for a moment, perhaps.
            return inputs[0] if inputs else None
        if not inputs and span.passes.had_lineage:
            return None
        return self._add_made(span, content, inputs)

    def _without_unrecorded_samples(self, contents: list[Content], span: Span) -> list[Content]:
        """A loader that hands the recorded samples on as they are does so with the others, which are not made of them."""
        recorded = {content.digest for content in contents if self._journal.find(content.sighting, content.digest) is not None}
        if not recorded:
            return contents
        unrecorded = {content.digest for content in contents if not content.sighting.is_batch} - recorded
        if span.outer:
            span.outer.digests_before |= unrecorded
        return [content for content in contents if content.digest not in unrecorded]

    def give(self, span: Span, results: list[Sighting], touched: list[Sighting]) -> list[int]:
        """Records its `results`, and what it has changed in place among the `touched`. Returns the results' steps."""
        span.passes.had_lineage |= bool(span.received)
        contents = self._contents(results)
        named = {id(sighting.value) for sighting in results}
        contents += [content for content in self._contents([one for one in touched if id(one.value) not in named])
                     if content.digest not in span.digests_before]
        if span.step.role == "batch":
            contents = self._without_unrecorded_samples(contents, span)
        steps = []
        for number, content in enumerate(contents):
            inputs = self._inputs_of(span, content.sighting.name, (number, len(contents)))
            if (step := self._step_of_result(span, content, inputs)) is not None:
                self._journal.alias(content.sighting, content.digest, step)
                steps.append(step)
        return steps

    def feed(self, span: Span, step: Step, sightings: list[Sighting]) -> int | None:
        """Records what a model is given, even if it is as it was. Only the first image counts."""
        contents = self._contents([sighting for sighting in sightings if sighting.has_channels][:1])
        if not contents:
            return None
        known = self._journal.find(contents[0].sighting, contents[0].digest)
        if known is not None and step.role == "layer":
            return known
        inputs = [known] if known is not None else self._inputs_of(span if span.has_inputs else span.outer or span)
        if not inputs and span.passes.had_lineage:
            return None
        span.passes.had_lineage |= bool(inputs)
        called = span.outer.name_of_first(inputs) if span.outer else ""
        span.received.append(self._add(dataclasses.replace(step, input_variable=called), contents[0], inputs))
        return span.received[-1]
