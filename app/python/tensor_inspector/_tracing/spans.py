"""Links the images that come out of a statement or library call to the images that went in."""

from __future__ import annotations

import dataclasses
from dataclasses import dataclass, field
from types import CodeType
from typing import TYPE_CHECKING

from .contents import Content, content_of
from .dataflow import NOTHING, Origin
from .entries import Step
from .images import ImageCandidate, find_candidates
from .journal import Journal
from .randomness import RandomWatch
from .signals import is_from_signal_handler
from .syntax import Statement
from .tables import copy_of

if TYPE_CHECKING:
    from .samples import RunningSample

# A loop over the colour channels is shown pass by pass, and a longer one as a single step.
_MOST_EDITS = 3


@dataclass
class PassCounter:
    """Counts the passes through one statement or library call, for one call stack."""

    count: int = 0
    # Whether any pass received a recorded image. After that, an unrecorded image would only repeat the same steps with less known about
    # its origin.
    had_lineage: bool = False
    # The forms of the images that it has been given.
    forms: set[tuple[object, ...]] = field(default_factory=set)
    # How many passes in a row have changed the same image in place, and the id of that image.
    edits: int = 0
    edited: int = 0

    @property
    def is_editing_loop(self) -> bool:
        return self.edits >= _MOST_EDITS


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
    # The ids of the members of the containers that it reads. It may pass any of them on unchanged.
    members_before: set[int] = field(default_factory=set)
    # The ids and classes of a Compose's members.
    members: list[tuple[int, str]] = field(default_factory=list)
    # Once a model starts to compute features from the image, nothing more is recorded in this span.
    closed: bool = False
    # What its results are computed from. Its `tables` are the input tables, and those that nested calls returned.
    origin: Origin = NOTHING
    # Only the input tables.
    given_tables: frozenset[int] = frozenset()
    random: RandomWatch | None = None
    # The number of steps that the journal had when the span began.
    first_step: int = 0
    # Whether it has called a model, whose predictions it may go on to use.
    has_predictions: bool = False
    # Whether a random number has decided that it runs at all.
    runs_at_random: bool = False
    # Whether it reads something other than an image that a DataLoader has given.
    reads_loaded_data: bool = False
    sample: RunningSample | None = None
    # For the first layer that a model's method calls: the id and the code of that method's frame.
    closes_method: tuple[int, CodeType] | None = None

    @property
    def is_in_model(self) -> bool:
        return self.outer is not None and (self.outer.step.role == "model" or self.outer.is_in_model)

    def template(self) -> Step:
        """The step of a result, with all that is known by now."""
        is_random = self.origin.is_random or (self.random is not None and self.random.has_drawn())
        return dataclasses.replace(self.step, is_random=is_random, is_from_model=self.origin.is_from_model,
                                   uses_table=bool(self.origin.tables))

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
            may_be_image = candidate.is_image(derived=True) or self._journal.has_size(candidate)
            if not may_be_image or self._journal.is_of_head(candidate):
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

    def steps_in(self, value: object) -> list[int]:
        """The steps of the recorded images in a value."""
        found = (self._journal.find(content.candidate, content.digest) for content in self._contents(find_candidates([("", value)])))
        return [step for step in found if step is not None]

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
        candidate, step = content.candidate, span.template()
        step.input_variable = span.name_of_first(inputs)
        step.is_in_place = self._journal.last_made(candidate) in span.given.values()
        if candidate.is_batch and len(span.origin.files) == candidate.shape[0]:
            step.files = span.origin.files
        if step.is_in_place and len(inputs) == 1:
            passes = span.passes
            passes.edits = passes.edits + 1 if passes.edited == id(candidate.value) else 1
            passes.edited = id(candidate.value)
            step.ends_loop = passes.is_editing_loop
        return self._add(step, content, inputs)

    def _step_of_loop(self, content: Content) -> int | None:
        """If a loop has gone on changing this image in place, its last recorded pass becomes the step of the whole loop."""
        journal = self._journal
        number = journal.last_made(content.candidate)
        if number is None or journal.steps[number].shape != content.candidate.shape:
            return None
        edits, earlier = [], journal.steps[number]
        while earlier.is_in_place and earlier.inputs:
            edits.append(earlier)
            earlier = journal.steps[earlier.inputs[0]]
        # Of the lines in a loop's body, not only the last may show that the loop goes on.
        last_pass = next((place for place in range(1, len(edits)) if edits[place].site == edits[0].site), 1)
        if not any(edit.ends_loop for edit in edits[:last_pass]):
            return None
        step = journal.edit(number)
        looping = [edit.site for edit in edits if edit.ends_loop]
        step.inputs = next(edit for edit in reversed(edits) if edit.site in looping).inputs
        step.digest, step.ends_loop = content.digest, False
        step.array = copy_of(content.array) if step.array and content.array else None
        for folded in (earlier for earlier in range(step.inputs[0] + 1, number) if any(journal.steps[earlier] is edit for edit in edits)):
            journal.edit(folded).role = "arrival"  # An arrival is dropped unless another step was made from it.
        journal.alias(content.candidate, content.digest, number)
        return number

    def _step_of_unknown(self, span: Span, content: Content, is_argument: bool) -> int | None:
        candidate, outer = content.candidate, span.outer
        if outer and outer.origin.is_from_model and candidate.shape in self._journal.output_shapes:
            return self._add(Step("", span.step.site, "arrival", is_from_model=True), content, [])
        if is_argument and outer and outer.has_inputs and candidate.is_image(derived=True):
            # The image was made in the caller's line, as in `model(x.permute(2, 0, 1))`.
            step = dataclasses.replace(outer.template(), name="function") if outer.members else outer.template()
            made = self._add(step, content, self._inputs_of(outer))
            outer.received.append(made)
            return made
        if span.passes.had_lineage or candidate.depth > 1 or not candidate.is_image(derived=False):
            return None
        return self._add(Step("", span.step.site, "arrival", is_from_model=span.origin.is_from_model), content, [])

    def record_inputs(self, span: Span, candidates: list[ImageCandidate], are_arguments: bool) -> None:
        """Records the span's input images. An image that was not seen before gets a step, since it may be changed in place."""
        recorded = len(self._journal.steps)
        for content in self._contents(candidates):
            span.digests_before.add(content.digest)
            step = self._journal.find(content.candidate, content.digest)
            if step is None:
                step = self._step_of_loop(content)
            if step is None:
                step = self._step_of_unknown(span, content, are_arguments)
            if step is not None:
                span.given[content.candidate.name] = step
            span.passes.forms.add(content.candidate.form)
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
        if id(candidate.value) in span.members_before and journal.last_made(candidate) not in span.given.values():
            return known
        # Each sample may start from an equal canvas of its own.
        is_of_other_sample = span.sample and known is not None and known < span.sample.first_step and journal.last_made(candidate) != known
        if span.step.role != "reader" and known is not None and not inputs and not is_of_other_sample:
            # A recorded image was fetched from a cache or list.
            span.passes.had_lineage = True
            return known
        if inputs and content.digest in span.digests_before:  # The image was only passed through, next to the recorded ones.
            return known
        # The image may be flattened only temporarily.
        if not candidate.is_image(derived=bool(inputs) or span.step.role == "batch"):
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
        """Records the span's `results`, and any of the `touched` arrays that it changed in place. Returns their steps."""
        span.passes.had_lineage |= bool(span.received)
        contents = self._contents(results)
        named = {id(candidate.value) for candidate in results}
        others = [candidate for candidate in touched if id(candidate.value) not in named]
        contents += [content for content in self._contents(others) if content.digest not in span.digests_before]
        if span.step.role == "batch":
            contents = self._without_unrecorded_samples(contents, span)
        # A list holds what nested calls returned, of which only the first few were recorded.
        received = {self._journal.steps[step].digest for step in span.received}
        if any(content.candidate.is_in_list and content.digest in received for content in contents):
            contents = [content for content in contents if not content.candidate.is_in_list or content.digest in received]
        steps = []
        for number, content in enumerate(contents):
            inputs = self._inputs_of(span, content.candidate.name, (number, len(contents)))
            if (step := self._step_of_result(span, content, inputs)) is not None:
                self._journal.alias(content.candidate, content.digest, step)
                steps.append(step)
        return steps

    def record_model_input(self, span: Span, step: Step, candidates: list[ImageCandidate]) -> int | None:
        """Records a model's input image as a step, even if the image is unchanged. Only the first image is recorded."""
        images = [candidate for candidate in candidates if candidate.has_channels or candidate.is_clip]
        return self.record_argument(span, step, images[0]) if images else None

    def record_argument(self, span: Span, step: Step, image: ImageCandidate) -> int | None:
        """Records the image that a model or a writer is given. A written image counts only if it comes from a recorded one."""
        contents = self._contents([image])
        if not contents:
            return None
        known = self._journal.find(contents[0].candidate, contents[0].digest)
        if known is not None and step.role == "layer":
            return known
        span_with_inputs = span if span.has_inputs else span.outer or span
        inputs = [known] if known is not None else self._inputs_of(span_with_inputs)
        if not inputs and (span.passes.had_lineage or step.role == "writer"):
            return None
        span.passes.had_lineage |= bool(inputs)
        input_variable = span.outer.name_of_first(inputs) if span.outer else ""
        span.received.append(self._add(dataclasses.replace(step, input_variable=input_variable), contents[0], inputs))
        return span.received[-1]
