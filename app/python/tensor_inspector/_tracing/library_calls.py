"""What is recorded of each kind of library call."""

from __future__ import annotations

import weakref
from collections.abc import Iterator
from types import FrameType
from typing import Any

from .journal import Journal, Step
from .models import FedModel, is_layer, is_model
from .images import has_type, sightings_in
from .places import Role
from .spans import Lineage, Span
from .statements import Site, Statement
from .variables import arguments_of, attributes_of, locals_of, owner_of
from .workers import Workers

_TRANSFORM_LIBRARIES = ("torchvision", "timm", "albumentations", "kornia", "torch")


def _spans_around(span: Span) -> Iterator[Span]:
    while span.outer:
        span = span.outer
        yield span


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


class LibraryCalls:
    def __init__(self, journal: Journal, lineage: Lineage, own_file: str) -> None:
        self.workers = Workers(journal, own_file)
        self.models: list[FedModel] = []
        self._journal = journal
        self._lineage = lineage
        self._model_numbers: dict[tuple[int, bool], tuple[weakref.ref[Any], int]] = {}

    def step_of_statement(self, frame: FrameType, statement: Statement, site: Site, outer: Span | None) -> Step:
        """A plain line, unless it reads a camera, or is in a class of the user's that a Compose calls."""
        if has_type(owner_of(frame, statement.method, "read", "retrieve"), "cv2", "VideoCapture"):
            return Step("cv2.VideoCapture", site, "reader", order="bgr")
        with locals_of(frame) as variables:
            owner = variables.get("self")
        in_transform = owner is not None and outer is not None and outer.step.role == "transform"
        return Step(type(owner).__name__ if in_transform else "", site)

    def begin(self, role: Role, span: Span, arguments: list[tuple[str, Any]]) -> None:
        owner, site = arguments[0][1], span.step.site
        if role is Role.READER:
            name = "Image.open" if span.code.co_name == "open" else span.code.co_name
            span.step = Step(name, site, "reader", order="rgb")
        elif role in (Role.FETCH, Role.LOADER_NEXT):
            span.step = Step("DataLoader", site, "batch")
        elif role is Role.LOADER_START:
            if span.passes.count == 1 and owner.num_workers > 0:
                self.workers.equip(owner, site)
        elif role is Role.SESSION or (role is Role.MODULE and is_model(owner)):
            self._begin_model(role, span, owner, arguments[1:])
        else:
            span.step = _step_of_transform(owner, site, span.outer)
            span.members = [(id(member), type(member).__name__) for member in _members_of(owner)]
            self._lineage.take(span, sightings_in([("", value) for _, value in arguments[1:]]), are_arguments=True)

    def finish(self, role: Role, span: Span, frame: FrameType, value: object) -> None:
        if role is Role.LOADER_START:
            self.workers.unequip(arguments_of(frame)[0][1])
        elif span.step.role in ("model", "layer"):
            if span.outer:  # What it gives back are answers, and no later step of the image.
                span.outer.closed = True
        elif not span.closed:
            if role is Role.LOADER_NEXT:
                self.workers.collect()
            self.hand_back(span, value)

    def hand_back(self, span: Span, value: object) -> None:
        steps = self._lineage.give(span, sightings_in([("", value)]), [])
        if span.outer:
            span.outer.received += steps

    def _number_of(self, role: Role, model: Any) -> int:
        """A model that is trained and then evaluated is noted twice."""
        key = id(model), bool(getattr(model, "training", False))
        known = self._model_numbers.get(key)
        if known is None or known[0]() is not model:
            self.models.append(FedModel.of_session(model) if role is Role.SESSION else FedModel.of_module(model))
            known = self._model_numbers[key] = weakref.ref(model), len(self.models) - 1
        return known[1]

    def _begin_model(self, role: Role, span: Span, model: Any, arguments: list[tuple[str, Any]]) -> None:
        """A model may go on to prepare the image itself, so that is followed up to its first layer."""
        sightings = sightings_in(arguments)
        whole = next((outer for outer in _spans_around(span) if outer.step.role == "model"), None)
        span.step = Step("first layer", span.step.site, "layer") if whole else Step(type(model).__name__, span.step.site, "model")
        if whole is None and (fed := self._lineage.feed(span, span.step, sightings)) is not None:
            span.step.model = self._journal.steps[fed].model = self._number_of(role, model)
            span.step.name = self._journal.steps[fed].name = self.models[span.step.model].name
        if role is Role.MODULE and not is_layer(model):
            return
        if whole and whole.received:
            self._hold_at_first_layer(whole, span, sightings)
        for running in (span, *(_spans_around(span) if whole else ())):
            running.closed = True
            if running is whole:
                break

    def _hold_at_first_layer(self, whole: Span, layer: Span, sightings: list[Any]) -> None:
        """The weights say what the first layer expects, so the model moves on to the step that this is given."""
        fed = self._journal.steps[whole.received[0]]
        layer.received = [step for outer in _spans_around(layer) if outer is whole or whole in _spans_around(outer)
                          for step in outer.received]
        reached = self._lineage.feed(layer, layer.step, sightings)
        if reached is not None and reached > whole.received[0]:
            self._journal.steps[reached].model, fed.model = fed.model, None
