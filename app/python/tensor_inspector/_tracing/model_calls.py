"""Records what a model is given and what it returns, however it is called."""

from __future__ import annotations

import weakref
from collections.abc import Iterator
from types import FrameType
from typing import Any

from .dataflow import Origin
from .entries import Step
from .images import find_candidates, is_array, parts_of
from .journal import Journal
from .layer_watch import LayerWatch
from .models import Loaded, RecordedModel, is_layer
from .runtimes import inputs_of, is_interpreter, real_outputs_of
from .spans import Lineage, Span
from .table_lineage import TableLineage
from .training import Training
from .variables import arguments_of, can_be_read, has_type
from .watchers import frames_from

_MOST_CALLERS = 16


def _enclosing_spans(span: Span) -> Iterator[Span]:
    while span.outer:
        span = span.outer
        yield span


def calling_method(frame: FrameType, layer: Any) -> tuple[FrameType, Any] | None:
    """The outermost running method of a module that has this layer and was given images, and that module.

    Methods such as `forward` and `forward_features` run a model without calling the module itself.
    """
    found = None
    for caller, _ in zip(frames_from(frame.f_back), range(_MOST_CALLERS)):
        if caller.f_code.co_varnames[:1] != ("self",) or caller.f_code.co_name.startswith("_") or not can_be_read(caller.f_code):
            continue
        (_, owner), *rest = arguments_of(caller) or [("", None)]
        if owner is not layer and has_type(owner, "torch.nn", "Module") and any(part is layer for part in owner.modules()):
            found = (caller, owner) if any(one.has_channels for one in find_candidates(rest)) else found
    return found


def _includes_size(arguments: list[tuple[str, Any]]) -> bool:
    """Exports of RT-DETR and PaddleDetection take an image's size or scale too, and give their boxes for that."""
    values = [part for _, value in arguments if isinstance(value, dict) for _, part in parts_of("", value)]
    values += [value for _, value in arguments]
    return any(is_array(value) and len(value.shape) == 2 and value.shape[1] == 2 for value in values)


class ModelCalls:
    def __init__(self, journal: Journal, lineage: Lineage, tables: TableLineage, training: Training) -> None:
        self._journal = journal
        self._lineage = lineage
        self._tables = tables
        self._training = training
        self._numbers: dict[tuple[int, bool], tuple[weakref.ref[Any], int]] = {}
        self.loaded = Loaded()
        # The span of a model's first call, and what is seen of its layers.
        self._watched: tuple[Span, LayerWatch] | None = None
        # By the id of a LiteRT interpreter: the statement that has taken a view of its input, in order to fill it.
        self._filling: dict[int, Span] = {}

    @property
    def layer_watch(self) -> LayerWatch | None:
        return self._watched[1] if self._watched else None

    def _attach(self, span: Span, fed: int, model: Any) -> None:
        """A model that is trained and then evaluated gets two entries."""
        is_module = has_type(model, "torch.nn", "Module")
        model = model if is_module else self.loaded.files.of(model)
        key = id(model), is_module and bool(model.training)
        known = self._numbers.get(key)
        if known is None or known[0]() is not model:
            recorded = RecordedModel.of_module(model, self.loaded) if is_module else RecordedModel.of_file(model)
            in_training = self._numbers.get((id(model), True))
            if in_training and in_training[0]() is model and (trained := self._journal.models[in_training[1]]).is_learning:
                # After a few steps, its BatchNorm statistics are those of no input.
                recorded.weights, recorded.identity = trained.weights, trained.identity
            known = self._numbers[key] = weakref.ref(model), self._journal.store("models", recorded)
            if is_module and self._watched is None:
                self._watched = span, LayerWatch(model, self._journal.steps[fed].shape[0])
        step = self._journal.edit(fed)
        span.step.model = step.model = known[1]
        span.step.name = step.name = self._journal.models[known[1]].name

    def feed(self, span: Span, arguments: list[tuple[str, Any]]) -> None:
        """Records an input that is set before the model runs. ONNX Runtime's IO binding does not show for which model."""
        span.step = Step("ONNX Runtime", span.step.site, "model")
        fed = self._lineage.record_model_input(span, span.step, find_candidates(arguments))
        if fed is None or "/onnxruntime/" in span.code.co_filename:
            return
        model, named = arguments[0][1], dict(arguments)
        file = self.loaded.files.of(model)
        file.fed = fed
        if len(named.get("arguments", ())) > 2 or not {"scalefactor", "mean"}.isdisjoint(named.get("options", ())):
            file.path, file.problem = None, "setInput scales the input further"
        self._attach(span, fed, model)

    def note_tensor(self, line: Span, interpreter: Any, number: int) -> None:
        """The line takes an output from a LiteRT interpreter, or a view of an input."""
        if any(details["index"] == number for details in interpreter.get_input_details()):
            self._filling[id(interpreter)] = line
        else:
            self._take_output(line, self.loaded.files.of(interpreter).output)

    def _input_set_earlier(self, span: Span, model: Any) -> int | None:
        if span.code.co_name.startswith("run_with"):
            steps = self._journal.steps
            return next((at for at in reversed(range(len(steps))) if steps[at].role == "model" and steps[at].model is None), None)
        if span.code.co_name not in ("invoke", "forward"):
            return None
        file, filling = self.loaded.files.of(model), self._filling.pop(id(model), None)
        fed, file.fed = file.fed, None
        if fed is not None or not is_interpreter(model):
            return fed
        line = filling or span
        step = Step(span.step.name, line.step.site, "model")
        return self._lineage.record_model_input(line, step, find_candidates([("", inputs_of(model))]))

    def begin(self, span: Span, model: Any, arguments: list[tuple[str, Any]], method_owner: Any = None) -> None:
        """A model may preprocess the image itself, so the image is followed up to the model's first layer."""
        candidates = find_candidates(arguments)
        model_span = next((outer for outer in _enclosing_spans(span) if outer.step.role == "model"), None)
        if model_span:
            span.step = Step("first layer", span.step.site, "layer")
        else:
            span.step = Step(type(model).__name__, span.step.site, "model")
            fed = self._lineage.record_model_input(span, span.step, candidates)
            if fed is None and (fed := self._input_set_earlier(span, model)) is not None:
                span.received[:] = [fed]
            if fed is not None and _includes_size(arguments):
                self._journal.edit(fed).facts = {"given_size": True}
            if fed is not None:
                self._attach(span, fed, model if method_owner is None else method_owner)
        if has_type(model, "torch.nn", "Module") and not is_layer(model):
            return
        if model_span and model_span.received:
            self._attach_to_layer_input(model_span, span, candidates)
        for running in (span, *(_enclosing_spans(span) if model_span else ())):
            running.closed = True
            if running is model_span:
                break

    def _attach_to_layer_input(self, model_span: Span, layer: Span, candidates: list[Any]) -> None:
        """The weights show what the first layer expects, so the model is attached to the step that this layer receives."""
        fed = model_span.received[0]
        layer.received = [step for outer in _enclosing_spans(layer) if outer is model_span or model_span in _enclosing_spans(outer)
                          for step in outer.received]
        reached = self._lineage.record_model_input(layer, layer.step, candidates)
        if reached is not None and reached > fed:
            self._journal.edit(reached).model, self._journal.edit(fed).model = self._journal.steps[fed].model, None

    def finish(self, span: Span, model: Any, value: object, has_output: bool) -> None:
        watch = None
        if self._watched and self._watched[0] is span:
            watch, self._watched = self._watched[1], None
        output = None
        if has_output and span.step.role == "model" and span.step.model is not None:
            value = real_outputs_of(model) if is_interpreter(model) else value
            output = self._training.record_output(span.step, span.received[0], model, value, watch)
        if is_interpreter(model):
            self.loaded.files.of(model).output = output
        if output is not None and len(shape := self._journal.steps[output].shape) == 2:
            self._tables.classes.add(shape[1])
        if span.outer:
            self._take_output(span.outer, output)
            span.outer.has_predictions = span.step.role == "model"

    @staticmethod
    def _take_output(line: Span, output: int | None) -> None:
        """A model returns predictions, which are not a further step of the image."""
        line.closed = line.has_predictions = True
        line.origin = Origin(frozenset(() if output is None else [output]), is_from_model=True)
