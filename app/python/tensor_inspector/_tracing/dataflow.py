"""Follows what each variable was computed from, through values that are not recorded, such as numbers and lists."""

from __future__ import annotations

import ast
import dataclasses
from collections.abc import Iterable
from dataclasses import dataclass

from .syntax import Statement, variable_of

# More than the frames of a clip or the slices of most scans.
_MOST_FILES = 512


@dataclass(frozen=True)
class Origin:
    # The steps of the tables that it was computed from.
    tables: frozenset[int] = frozenset()
    # The files that were read for it, in order.
    files: tuple[str, ...] = ()
    is_random: bool = False
    # Whether it was multiplied, divided or taken from an image, and so is no longer as an annotation file gave it.
    is_computed: bool = False
    is_from_loader: bool = False
    is_from_model: bool = False

    def __or__(self, other: Origin) -> Origin:
        if other is NOTHING or other is self:
            return self
        files = self.files + tuple(file for file in other.files if file not in self.files)
        return Origin(self.tables | other.tables, files[:_MOST_FILES], self.is_random or other.is_random,
                      self.is_computed or other.is_computed, self.is_from_loader or other.is_from_loader,
                      self.is_from_model or other.is_from_model)

    def without_tables(self) -> Origin:
        return dataclasses.replace(self, tables=frozenset()) if self.tables else self


NOTHING = Origin()


class Flow:
    """The origins of the variables of one running function."""

    def __init__(self, arguments: dict[str, Origin], is_called_at_random: bool) -> None:
        self._origins = arguments
        self._random_tests: set[int] = set()
        self._is_called_at_random = is_called_at_random
        # The variables that the running statement sets, if it is not recorded.
        self._being_set: list[ast.expr] = []

    def runs_at_random(self, statement: Statement) -> bool:
        return self._is_called_at_random or not self._random_tests.isdisjoint(statement.guards)

    def origin_of(self, statement: Statement) -> Origin:
        """What the statement's results are computed from, apart from tables."""
        origin = Origin(is_random=self.runs_at_random(statement), is_computed=statement.scales)
        for variable in statement.variables:
            origin |= self._origins.get(variable, NOTHING)
        return origin.without_tables()

    def is_from_model(self, variable: str) -> bool:
        return self._origins.get(variable, NOTHING).is_from_model

    def tables_behind(self, paths: Iterable[ast.expr]) -> frozenset[int]:
        return frozenset().union(*(self._origins.get(variable_of(path), NOTHING).tables for path in paths))

    def note_test(self, statement: Statement, is_random: bool) -> None:
        if is_random:
            self._random_tests.add(statement.first)
        else:
            self._random_tests.discard(statement.first)

    def skip(self, statement: Statement) -> None:
        """Follows a pass that is not recorded, so that no variable keeps the origin that it had in an earlier pass."""
        origin = self.origin_of(statement)
        self._being_set = [statement.grown_list] if statement.grown_list else statement.targets
        for path in self._being_set:
            self.assign(path, origin, is_part=path is statement.grown_list or isinstance(path, ast.Subscript))

    def note_file(self, file: str) -> None:
        """A pass that is not recorded has read a file."""
        for path in self._being_set:
            self.assign(path, Origin(files=(file,)), is_part=True)

    def assign(self, path: ast.expr, origin: Origin, is_part: bool) -> None:
        """If only a part is assigned, the variable keeps its earlier origin as well."""
        variable = variable_of(path)
        self._origins[variable] = self._origins.get(variable, NOTHING) | origin if is_part else origin
