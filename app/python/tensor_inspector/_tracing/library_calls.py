"""Decides what is recorded for each kind of library call."""

from __future__ import annotations

import weakref
from collections.abc import Iterator
from types import FrameType
from typing import Any

from .journal import Journal, Step
from .models import RecordedModel, is_layer, is_model
from .images import has_type, find_candidates
from .places import Role
from .spans import Lineage, Span
from .statements import Site, Statement
from .variables import arguments_of, attributes_of, locals_of, owner_of
from .workers import Workers

_TRANSFORM_LIBRARIES = ("torchvision", "timm", "albumentations", "kornia", "torch")


def _enclosing_spans(span: Span) -> Iterator[Span]:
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
        self.models: list[RecordedModel] = []
        self._journal = journal
        self._lineage = lineage
        self._model_numbers: dict[tuple[int, bool], tuple[weakref.ref[Any], int]] = {}

    def step_of_statement(self, frame: FrameType, statement: Statement, site: Site, outer: Span | None) -> Step:
        """The step is a plain line, unless it reads from a camera or is in a user's transform class that a Compose calls."""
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
                self.workers.install_hook(owner, site)
        elif role is Role.SESSION or (role is Role.MODULE and is_model(owner)):
            self._begin_model(role, span, owner, arguments[1:])
        else:
            span.step = _step_of_transform(owner, site, span.outer)
            span.members = [(id(member), type(member).__name__) for member in _members_of(owner)]
            self._lineage.record_inputs(span, find_candidates([("", value) for _, value in arguments[1:]]), are_arguments=True)

    def finish(self, role: Role, span: Span, frame: FrameType, value: object) -> None:
        if role is Role.LOADER_START:
            self.workers.remove_hook(arguments_of(frame)[0][1])
        elif span.step.role in ("model", "layer"):
            if span.outer:  # A model returns predictions, which are not a further step of the image.
                span.outer.closed = True
        elif not span.closed:
            if role is Role.LOADER_NEXT:
                self.workers.collect()
            self.record_return(span, value)

    def record_return(self, span: Span, value: object) -> None:
        steps = self._lineage.record_outputs(span, find_candidates([("", value)]), [])
        if span.outer:
            span.outer.received += steps

    def _number_of(self, role: Role, model: Any) -> int:
        """Returns the model's index in `models`. A model that is trained and then evaluated gets two entries."""
        key = id(model), bool(getattr(model, "training", False))
        known = self._model_numbers.get(key)
        if known is None or known[0]() is not model:
            self.models.append(RecordedModel.of_session(model) if role is Role.SESSION else RecordedModel.of_module(model))
            known = self._model_numbers[key] = weakref.ref(model), len(self.models) - 1
        return known[1]

    def _begin_model(self, role: Role, span: Span, model: Any, arguments: list[tuple[str, Any]]) -> None:
        """A model may preprocess the image itself, so the image is followed up to the model's first layer."""
        candidates = find_candidates(arguments)
        model_span = next((outer for outer in _enclosing_spans(span) if outer.step.role == "model"), None)
        if model_span:
            span.step = Step("first layer", span.step.site, "layer")
        else:
            span.step = Step(type(model).__name__, span.step.site, "model")
        if model_span is None and (fed := self._lineage.record_model_input(span, span.step, candidates)) is not None:
            span.step.model = self._journal.steps[fed].model = self._number_of(role, model)
            span.step.name = self._journal.steps[fed].name = self.models[span.step.model].name
        if role is Role.MODULE and not is_layer(model):
            return
        if model_span and model_span.received:
            self._attach_model_to_layer_input(model_span, span, candidates)
        for running in (span, *(_enclosing_spans(span) if model_span else ())):
            running.closed = True
            if running is model_span:
                break

    def _attach_model_to_layer_input(self, model_span: Span, layer: Span, candidates: list[Any]) -> None:
        """The weights show what the first layer expects, so the model is attached to the step that this layer receives."""
        fed = self._journal.steps[model_span.received[0]]
        layer.received = [step for outer in _enclosing_spans(layer) if outer is model_span or model_span in _enclosing_spans(outer)
                          for step in outer.received]
        reached = self._lineage.record_model_input(layer, layer.step, candidates)
        if reached is not None and reached > model_span.received[0]:
            self._journal.steps[reached].model, fed.model = fed.model, None
