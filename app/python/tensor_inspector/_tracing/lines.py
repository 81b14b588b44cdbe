"""Records what one statement of the user's code does to images and tables, and follows its other variables."""

from __future__ import annotations

import ast
import dataclasses
from types import FrameType
from typing import Any

from .callees import calls_of, operations_of
from .dataflow import Flow, Origin
from .images import ImageCandidate, find_candidates, ids_of_members, is_array
from .output_uses import OutputUses
from .randomness import RandomWatch
from .spans import Lineage, Span
from .stored_data import StoredData
from .syntax import Statement, differences_in, variable_of
from .table_lineage import TableLineage
from .training import Training
from .variables import Scope, attributes_of, has_type, locals_of

_RANDOM_MODULES = ("random.", "numpy.random.", "torch.rand", "jax.random.")


def _resolved(frame: FrameType, paths: list[ast.expr]) -> list[tuple[str, Any]]:
    with locals_of(frame) as variables:
        return [Scope(variables, frame).resolve(path) for path in paths]


def images_at(frame: FrameType, paths: list[ast.expr]) -> list[ImageCandidate]:
    return find_candidates(_resolved(frame, paths))


def _is_stored_item(name: str, frame: FrameType) -> bool:
    """Whether the path picks an item of a container that outlives the sample, as `self.images[index]` does."""
    variable, bracket, rest = name.partition("[")
    is_stored = variable.startswith("self.") or (variable in frame.f_globals and variable not in frame.f_code.co_varnames)
    return is_stored and bool(bracket) and any(index[:1].isidentifier() for index in rest.split("["))


def origin_of_value(origin: Origin, value: object) -> Origin:
    """An image has its own steps. An object such as a model is not random just because it was initialized at random."""
    images = [one for one in find_candidates([("", value)]) if one.is_image(derived=True)]
    if images and images[0].depth == 0:
        return Origin(files=origin.files, is_computed=True, is_from_model=origin.is_from_model)
    is_object = bool(attributes_of(value)) and not is_array(value) and not issubclass(type(value), (dict, tuple))
    if images or is_object or has_type(value, "torch.nn", "Module"):
        return dataclasses.replace(origin, is_random=False)
    return origin


class Lines:
    def __init__(self, lineage: Lineage, tables: TableLineage, training: Training, uses: OutputUses) -> None:
        self._uses = uses
        self._training = training
        self._lineage = lineage
        self._tables = tables

    def begin(self, frame: FrameType, span: Span, statement: Statement, flow: Flow, stored: StoredData | None) -> None:
        with locals_of(frame) as variables:
            scope = Scope(variables, frame)
            reads = [scope.resolve(path) for path in statement.reads]
            span.step.calls, span.step.operations = calls_of(statement, scope), list(operations_of(statement, scope))
            if flow.origin_of(statement).is_from_model:
                self._uses.record_statement(statement, scope, flow, span.step.site)
                for sides in differences_in(statement):
                    left, right = map(scope.value_or_module_attribute, sides)
                    self._training.record_difference(left, right, span.step.site)
        draws = any(call.callee.startswith(_RANDOM_MODULES) and not call.callee.endswith("seed") for call in span.step.calls)
        span.origin = flow.origin_of(statement) | Origin(is_random=draws)
        span.reads_loaded_data = span.origin.is_from_loader
        span.random = RandomWatch(value for _, value in reads)
        span.members_before = set().union(*(ids_of_members(value) for _, value in reads))
        self._lineage.record_inputs(span, find_candidates(reads), are_arguments=False)
        if statement.grown_list is not None:  # What is appended is not made from the list's earlier members.
            members = f"{ast.unparse(statement.grown_list)}["
            span.given = {name: step for name, step in span.given.items() if not name.startswith(members)}
        for path, (name, value) in zip(statement.reads, reads):
            # A list is recorded once it is complete.
            is_growing = statement.grown_list is not None and variable_of(path) == variable_of(statement.grown_list)
            self._tables.record_input(span, name, None if is_growing else value, flow.tables_behind([path]))
            if stored and _is_stored_item(name, frame):
                stored.watch(name, value)
        span.given_tables = span.origin.tables

    def finish(self, frame: FrameType, span: Span, statement: Statement, flow: Flow, returned: object) -> list[int]:
        """Returns the steps of the images and then of the tables that the statement has made or returned."""
        if span.outer and span.outer.closed:
            return []
        targets = _resolved(frame, statement.targets)
        results = [*targets, ("return", returned)]
        images: list[int] = []
        if not span.closed:
            images = self._lineage.record_outputs(span, find_candidates(targets) + find_candidates(results[-1:]),
                                                  images_at(frame, statement.reads))
        tables = self._tables.record_outputs(span, results) if span.has_predictions or not span.closed else []
        self._tables.move_to_caller(span, tables)
        if not tables:
            self._tables.record_lost_softmax(span)
        origin = dataclasses.replace(span.origin, is_random=span.template().is_random)
        flow.note_test(statement, origin.is_random)
        self._assign(flow, statement, targets, origin, tables)
        if returned is not None and span.outer:
            span.outer.received += images
            span.outer.origin |= dataclasses.replace(origin_of_value(origin, returned), tables=frozenset(tables) or origin.tables)
        return images + tables

    def _assign(self, flow: Flow, statement: Statement, targets: list[tuple[str, Any]], origin: Origin, tables: list[int]) -> None:
        for path, (_, value) in zip(statement.targets, targets):
            own = self._tables.steps_in(value, tables)
            flow.assign(path, origin_of_value(dataclasses.replace(origin, tables=own or origin.tables), value),
                        is_part=isinstance(path, ast.Subscript))
        if statement.grown_list is not None:
            flow.assign(statement.grown_list, origin, is_part=True)
