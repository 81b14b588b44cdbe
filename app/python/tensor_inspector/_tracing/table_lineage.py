"""Links the tables that come out of a statement or library call to the tables that went in."""

from __future__ import annotations

import dataclasses
from typing import Any

from .dataflow import Origin
from .entries import Step
from .journal import MOST_OTHER_STEPS, Journal
from .spans import Span
from .tables import Table, copy_of, find_tables


class TableLineage:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        # The widths of the models' outputs.
        self.classes: set[int] = set()
        # In a dataset's sample, the number of its first step. Each sample has its own steps, even for a table that an earlier one had.
        self.sample_start: int | None = None

    def _find(self, span: Span, named: list[tuple[str, Any]]) -> list[Table]:
        # Half of the room is reserved for samples and the training step.
        room = MOST_OTHER_STEPS // 2 if self.sample_start is None and not span.origin.is_from_model else MOST_OTHER_STEPS
        if self._journal.other_steps >= room:
            return []
        if not span.origin.is_from_model:
            return find_tables(named, set())
        return [table for table in find_tables(named, self.classes) if table.array.values.shape[-1] in self.classes]

    def _known(self, table: Table) -> int | None:
        number = self._journal.find_digest(table.digest)
        return number if number is not None and number >= (self.sample_start or 0) else None

    def _add(self, step: Step, table: Table, inputs: frozenset[int], origin: Origin) -> int:
        # A list of annotations that nothing was computed for has only been looked up, perhaps beside another one.
        if "[*]" in table.name and not origin.is_computed and not origin.is_random:
            inputs = frozenset()
        return self._journal.append(dataclasses.replace(
            step, name=step.name or table.name, variable=table.name, holds="prediction" if origin.is_from_model else "table",
            inputs=sorted(inputs, reverse=True), role="line" if step.role == "reader" else step.role,
            is_computed=origin.is_computed or origin.is_random or (step.role == "arrival" and table.is_array),
            is_from_model=origin.is_from_model, files=(), facts={},
            shape=table.array.values.shape, dtype=table.array.dtype, digest=table.digest, array=copy_of(table.array)))

    def record_input(self, span: Span, name: str, value: object, sources: frozenset[int]) -> None:
        """`sources` are the tables that the value was computed from. They stand in for it unless it is a table itself."""
        tables = self._find(span, [(name, value)])
        steps: set[int] = set() if tables else set(sources)
        for table in tables:
            number = self._known(table)
            if number is None and (sources or not table.is_in_list):
                number = self._add(Step("", span.step.site, "arrival"), table, sources, span.origin)
            steps.update(() if number is None else [number])
        span.origin |= Origin(frozenset(steps))

    def record_argument(self, span: Span, name: str, value: object) -> None:
        """A table that a transform is given may have been made in its caller's line, or by the Compose around it."""
        tables = self._find(span, [(name, value)])
        outer = span.outer
        for table in tables:
            number = self._known(table)
            if number is None and outer:
                number = self._add(outer.template(), table, outer.origin.tables if outer.members else outer.given_tables, outer.origin)
            span.origin |= Origin(frozenset(() if number is None else [number]))

    def record_outputs(self, span: Span, named: list[tuple[str, Any]]) -> list[int]:
        steps = []
        tables = self._find(span, named)
        # A list holds what nested calls returned, of which only the first few were recorded.
        if any(table.is_in_list and (self._known(table) or 0) >= span.first_step > 0 for table in tables):
            tables = [table for table in tables if not table.is_in_list or self._known(table) is not None]
        for table in tables:
            number = self._known(table)
            steps.append(self._add(span.template(), table, span.origin.tables, span.origin) if number is None else number)
        return steps

    def steps_in(self, value: object, steps: list[int]) -> frozenset[int]:
        """Those of the steps whose tables are in the value."""
        digests = {table.digest for table in find_tables([("", value)], self.classes)} if steps else set()
        return frozenset(step for step in steps if self._journal.steps[step].digest in digests)

    def known_steps_in(self, value: object) -> list[int]:
        return [step for table in find_tables([("", value)], set()) if (step := self._known(table)) is not None]

    def record_lost_softmax(self, span: Span) -> None:
        """For a line that takes a softmax of scores and keeps only its maximum or the like."""
        calls_softmax = any(call.callee.rpartition(".")[2] == "softmax" for call in span.step.calls)
        if calls_softmax and span.origin.is_from_model and span.given_tables and not span.has_predictions:
            self._journal.append(dataclasses.replace(span.template(), name="softmax", holds="prediction", inputs=sorted(span.given_tables)))

    def move_to_caller(self, span: Span, steps: list[int]) -> None:
        """A helper such as `softmax` is right in itself, so a prediction that it returns is a step of the line that called it."""
        for number in steps:
            step = self._journal.steps[number]
            if number >= span.first_step and step.holds == "prediction" and step.role == "line" and not span.has_predictions:
                self._journal.edit(number).site = span.step.site
