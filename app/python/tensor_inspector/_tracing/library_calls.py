"""Decides what is recorded for a call of a reader, a transform, a DataLoader or a writer."""

from __future__ import annotations

from types import FrameType
from typing import Any

from .dataflow import Origin
from .entries import Step
from .files import facts_of_opened
from .images import find_candidates
from .places import Role
from .randomness import RandomWatch
from .spans import Lineage, Span
from .statements import Site
from .syntax import Statement
from .table_lineage import TableLineage
from .variables import attributes_of, has_type, locals_of, owner_of
from .writers import written_image

_TRANSFORM_LIBRARIES = ("torchvision", "timm", "albumentations", "kornia", "torch")


def _members_of(transform: Any) -> list[Any]:
    if has_type(transform, "torch.nn", "Sequential"):
        return list(transform)
    members = attributes_of(transform).get("transforms")
    return list(members) if isinstance(members, (list, tuple)) else []


def _step_of_transform(transform: object, site: Site, outer: Span | None) -> Step:
    package = type(transform).__module__.partition(".")[0]
    step = Step(type(transform).__name__, site, "transform", library=package if package in _TRANSFORM_LIBRARIES else "")
    ids = [identity for identity, _ in outer.members] if outer else []
    if outer and id(transform) in ids:
        step.member = tuple(name for _, name in outer.members), ids.index(id(transform))
    return step


def step_of_statement(frame: FrameType, statement: Statement, site: Site, outer: Span | None) -> Step:
    """The step is a plain line, unless it reads from a camera or is in a user's transform class that a Compose calls."""
    if has_type(owner_of(frame, statement.method, "read", "retrieve"), "cv2", "VideoCapture"):
        return Step("cv2.VideoCapture", site, "reader", order="bgr")
    with locals_of(frame) as variables:
        owner = variables.get("self")
    in_transform = owner is not None and outer is not None and outer.step.role == "transform"
    return Step(type(owner).__name__ if in_transform else "", site)


class LibraryCalls:
    def __init__(self, lineage: Lineage, tables: TableLineage) -> None:
        self._lineage = lineage
        self._tables = tables

    def begin(self, role: Role, span: Span, arguments: list[tuple[str, Any]]) -> None:
        owner, site = arguments[0][1], span.step.site
        if role is Role.READER:
            name = "Image.open" if span.code.co_name == "open" else span.code.co_name
            span.step = Step(name, site, "reader", order="rgb", files=span.origin.files)
        elif role in (Role.FETCH, Role.LOADER_NEXT):
            span.step = Step("DataLoader", site, "batch")
        elif role is Role.WRITER:
            span.closed = True  # One writer may call another.
            if written := written_image(span.code, arguments, site):
                written[0].is_from_model = span.outer is not None and span.outer.origin.is_from_model
                self._lineage.record_argument(span, *written)
        elif role is not Role.LOADER_START:
            self._begin_transform(span, owner, [("", value) for _, value in arguments[1:]])

    def _begin_transform(self, span: Span, transform: object, given: list[tuple[str, Any]]) -> None:
        outer = span.outer
        span.step = _step_of_transform(transform, span.step.site, outer)
        span.members = [(id(member), type(member).__name__) for member in _members_of(transform)]
        span.random = RandomWatch([transform])
        if outer:
            span.origin = Origin(is_random=outer.statement is None and outer.template().is_random, is_from_model=outer.origin.is_from_model)
        self._lineage.record_inputs(span, find_candidates(given), are_arguments=True)
        for name, value in given:
            self._tables.record_argument(span, name, value)

    def record_return(self, span: Span, value: object) -> list[int]:
        """Returns the steps of the images and then of the tables."""
        if span.closed or span.step.role == "model":
            return []
        if span.step.role == "reader":
            span.step.facts = facts_of_opened(value)
        steps = self._lineage.record_outputs(span, find_candidates([("", value)]), [])
        tables = self._tables.record_outputs(span, [("", value)]) if span.step.role == "transform" else []
        if span.outer:
            span.outer.received += steps
            span.outer.origin |= Origin(frozenset(tables))
        return steps + tables
