"""Links the images that come out of a statement or library call to the images that went in."""

from __future__ import annotations

import dataclasses
from dataclasses import dataclass, field
from types import CodeType

from .contents import Content, content_of
from .journal import Journal, Step
from .images import ImageCandidate
from .signals import is_from_signal_handler
from .statements import Statement


@dataclass
class PassCounter:
    """Counts the passes through one statement or library call, for one call stack."""

    count: int = 0
    # Whether any pass received a recorded image. After that, an unrecorded image would only repeat the same steps with less known about
    # its origin.
    had_lineage: bool = False


@dataclass(eq=False)
class Span:
    """A statement or a library call that is running, and is being recorded."""

    code: CodeType
    # The template for the step of each image that the span makes.
    step: Step
    passes: PassCounter
    outer: Span | None
    statement: Statement | None = None
    # `given` has the steps of the input images by variable name. `received` has the steps of the images that nested calls returned.
    given: dict[str, int] = field(default_factory=dict)
    received: list[int] = field(default_factory=list)
    digests_before: set[str] = field(default_factory=set)
    # The ids and classes of a Compose's members.
    members: list[tuple[int, str]] = field(default_factory=list)
    # Once a model starts to compute features from the image, nothing more is recorded in this span.
    closed: bool = False

    @property
    def has_inputs(self) -> bool:
        return bool(self.given or self.received)

    def name_of_first(self, inputs: list[int]) -> str:
        """Returns the span's variable name for the first of these steps, or "" if that step is not one of its inputs."""
        return next((name for name, step in self.given.items() if [step] == inputs[:1]), "")


class Lineage:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal

    def _contents(self, candidates: list[ImageCandidate]) -> list[Content]:
        """Reads the candidates that are images, or that may be a reshaped image."""
        contents = []
        for candidate in candidates:
            if not candidate.is_image(derived=True) and not self._journal.has_size(candidate):
                continue
            try:
                contents.append(content_of(candidate, self._journal.most_bytes))
            except Exception as error:  # For example, complex numbers or a damaged file. The script will get its own error.
                if is_from_signal_handler(error):
                    raise
        return contents

    def is_leaf_image(self, candidate: ImageCandidate) -> bool:
        """Whether this is a recorded image from which no step has been derived yet. Most arrays are ruled out without being read."""
        step = self._journal.leaf_step(candidate)
        return step is not None and any(content.digest == step.digest for content in self._contents([candidate]))

    def _add(self, step: Step, content: Content, inputs: list[int]) -> int:
        name = content.candidate.name
        step = dataclasses.replace(step, name=step.name or name, variable=name if step.role == "line" else "", inputs=inputs)
        return self._journal.add(step, content)

    def _inputs_of(self, span: Span, name: str = "", position: tuple[int, int] = (0, 0)) -> list[int]:
        """Returns the input steps of an output, the likeliest first. `position` is (the output's index, the number of outputs)."""
        same_name = [span.given[name]] if name in span.given else []
        inputs = self._journal.without_ancestors([*span.received, *same_name, *span.given.values()])
        number, count = position
        if count == len(inputs) > 1 and (span.received or not same_name):  # As in `a, b = f(a), f(b)`, or a list.
            inputs.insert(0, inputs.pop(number))
        elif span.step.role != "batch" and span.received and span.received[-1] in inputs:  # As in `f(g(a))`.
            inputs.insert(0, inputs.pop(inputs.index(span.received[-1])))
        return inputs

    def _add_made(self, span: Span, content: Content, inputs: list[int]) -> int:
        return self._add(dataclasses.replace(span.step, input_variable=span.name_of_first(inputs)), content, inputs)

    def _step_of_unknown(self, span: Span, content: Content, is_argument: bool) -> int | None:
        candidate, outer = content.candidate, span.outer
        if is_argument and outer and outer.has_inputs and candidate.is_image(derived=True):
            # The image was made in the caller's line, as in `model(x.permute(2, 0, 1))`.
            step = dataclasses.replace(outer.step, name="function") if outer.members else outer.step
            made = self._add(step, content, self._inputs_of(outer))
            outer.received.append(made)
            return made
        if span.passes.had_lineage or candidate.depth > 1 or not candidate.is_image(derived=False):
            return None
        return self._add(Step("", span.step.site, "arrival"), content, [])

    def record_inputs(self, span: Span, candidates: list[ImageCandidate], are_arguments: bool) -> None:
        """Records the span's input images. An image that was not seen before gets a step, since it may be changed in position."""
        recorded = len(self._journal.steps)
        for content in self._contents(candidates):
            span.digests_before.add(content.digest)
            step = self._journal.find(content.candidate, content.digest)
            if step is None:
                step = self._step_of_unknown(span, content, are_arguments)
            if step is not None:
                span.given[content.candidate.name] = step
        span.passes.had_lineage |= any(step < recorded or self._journal.steps[step].inputs for step in span.given.values())

    def record_call_arguments(self, outer: Span, candidates: list[ImageCandidate]) -> None:
        """Records the images that a statement has computed as arguments for the function that it calls."""
        self.record_inputs(Span(outer.code, outer.step, PassCounter(had_lineage=True), outer), candidates, are_arguments=True)

    def _step_of_result(self, span: Span, content: Content, inputs: list[int]) -> int | None:
        journal, candidate = self._journal, content.candidate
        for step in (*inputs, *span.received, *span.given.values()):
            if journal.steps[step].digest == content.digest:
                return step
        known = journal.find(candidate, content.digest)
        if span.step.role != "reader" and known is not None and not inputs:  # A recorded image was fetched from a cache or list.
            span.passes.had_lineage = True
            return known
        if inputs and content.digest in span.digests_before:  # The image was only passed through, next to the recorded ones.
            return known
        if not candidate.is_image(derived=bool(inputs)):  # The image may be flattened only temporarily.
            return inputs[0] if inputs else None
        if not inputs and span.passes.had_lineage:
            return None
        return self._add_made(span, content, inputs)

    def _without_unrecorded_samples(self, contents: list[Content], span: Span) -> list[Content]:
        """Drops the unrecorded samples if the loader returns recorded samples unchanged.

        The others are then separate samples too, and were not derived from the recorded ones.
        """
        recorded = {content.digest for content in contents if self._journal.find(content.candidate, content.digest) is not None}
        if not recorded:
            return contents
        unrecorded = {content.digest for content in contents if not content.candidate.is_batch} - recorded
        if span.outer:
            span.outer.digests_before |= unrecorded
        return [content for content in contents if content.digest not in unrecorded]

    def record_outputs(self, span: Span, results: list[ImageCandidate], touched: list[ImageCandidate]) -> list[int]:
        """Records the span's `results`, and any of the `touched` arrays that it changed in position. Returns their steps."""
        span.passes.had_lineage |= bool(span.received)
        contents = self._contents(results)
        named = {id(candidate.value) for candidate in results}
        others = [candidate for candidate in touched if id(candidate.value) not in named]
        contents += [content for content in self._contents(others) if content.digest not in span.digests_before]
        if span.step.role == "batch":
            contents = self._without_unrecorded_samples(contents, span)
        steps = []
        for number, content in enumerate(contents):
            inputs = self._inputs_of(span, content.candidate.name, (number, len(contents)))
            if (step := self._step_of_result(span, content, inputs)) is not None:
                self._journal.alias(content.candidate, content.digest, step)
                steps.append(step)
        return steps

    def record_model_input(self, span: Span, step: Step, candidates: list[ImageCandidate]) -> int | None:
        """Records a model's input image as a step, even if the image is unchanged. Only the first image is recorded."""
        contents = self._contents([candidate for candidate in candidates if candidate.has_channels][:1])
        if not contents:
            return None
        known = self._journal.find(contents[0].candidate, contents[0].digest)
        if known is not None and step.role == "layer":
            return known
        span_with_inputs = span if span.has_inputs else span.outer or span
        inputs = [known] if known is not None else self._inputs_of(span_with_inputs)
        if not inputs and span.passes.had_lineage:
            return None
        span.passes.had_lineage |= bool(inputs)
        input_variable = span.outer.name_of_first(inputs) if span.outer else ""
        span.received.append(self._add(dataclasses.replace(step, input_variable=input_variable), contents[0], inputs))
        return span.received[-1]
