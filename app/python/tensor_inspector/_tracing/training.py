"""Records a training step: what the model returns, what the loss is given, and what the optimizer changes."""

from __future__ import annotations

import math
import sys
import weakref
from collections import Counter
from collections.abc import Hashable
from typing import TYPE_CHECKING, Any

from .contents import array_of
from .entries import Step
from .images import is_array, is_being_captured
from .journal import MOST_OTHER_STEPS, Journal
from .layer_watch import LayerWatch, arrays_beside, first_array
from .statements import Site
from .tables import Table, copy_of
from .variables import attributes_of, has_type

if TYPE_CHECKING:
    from .._arrays import Array

_PASSES = 3
# A warm-up may start with a few steps at a rate of 0.
_MOST_OPTIMIZER_STEPS = 32
_MOST_NUMBERS = 1 << 19
# YOLOv5's output has two million numbers for one image.
_MOST_NUMBERS_OF_HEAD = 1 << 22
_FEWEST_ANCHORS = 100
_SAMPLED_WEIGHTS = 256


def _items_to_keep(*arrays: Any) -> int:
    return _MOST_NUMBERS // max(1, *(int(math.prod(array.shape[1:])) for array in arrays))


def _kept(array: Any, items: int) -> Array | None:
    return copy_of(array_of(array, items if array.shape else None)) if items > 0 and math.prod(array.shape) > 0 else None


def _has_long_axis(array: Any) -> bool:
    shorter, longer = sorted(array.shape[-2:])
    return len(array.shape) == 3 and shorter > 4 and longer >= max(_FEWEST_ANCHORS, 3 * shorter) and "float" in _dtype_of(array)


def _kept_outputs(first: Any, others: list[Any]) -> list[Array]:
    """A detector's outputs are decoded together, so the same items are kept of each. Further feature maps are left out."""
    items = _items_to_keep(first)
    if items == 0 and _has_long_axis(first) and math.prod(first.shape[1:]) <= _MOST_NUMBERS_OF_HEAD:
        items = 1
    tables = [one for one in others if len(one.shape) <= 3 and math.prod(one.shape[1:]) <= _MOST_NUMBERS_OF_HEAD // 2]
    kept = [_kept(one, items) for one in (first, *tables)]
    return [one for one in kept if one] if kept[0] else []


def _dtype_of(array: Any) -> str:
    return str(getattr(array.dtype, "name", array.dtype)).removeprefix("torch.")


def _is_plain(parameter: Any) -> bool:
    """Reading a sharded parameter would wait for the other ranks."""
    is_dense = type(parameter).__name__ in ("Parameter", "Tensor") and not parameter.is_meta and not parameter.is_sparse
    return is_dense and not is_being_captured(parameter)


def _weight_sample(parameter: Any) -> Any:
    flat = parameter.detach().flatten()
    return flat[::max(len(flat) // _SAMPLED_WEIGHTS, 1)].clone()


def _has_gradient(parameter: Any) -> bool:
    gradient = parameter.grad if parameter.is_leaf else None
    return gradient is not None and (gradient.is_sparse or bool(gradient.any()))


class Training:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._passes: Counter[Hashable] = Counter()
        self._latest: list[int] = []
        self._model: weakref.ref[Any] | None = None
        # By the id of the frame of a running `step`: its facts, and a sample of each weight before it.
        self._stepping: dict[int, tuple[int, Step, list[tuple[Any, Any]]]] = {}
        self._backward_calls = 0

    def _append(self, step: Step) -> int:
        step.inputs = step.inputs or self._latest
        self._latest = [self._journal.append(step)]
        return self._latest[0]

    def _is_due(self, key: Hashable, most: int = _PASSES) -> bool:
        self._passes[key] += 1
        return self._passes[key] <= most and self._journal.other_steps < MOST_OTHER_STEPS

    def record_output(self, model_step: Step, fed: int, model: object, value: object, watch: LayerWatch | None) -> int | None:
        output = first_array(value)
        if has_type(model, "torch.nn", "Module"):
            self._model = weakref.ref(model)
        if output is None or self._journal.other_steps >= MOST_OTHER_STEPS:
            return None
        kept = _kept_outputs(output, arrays_beside(output, value))
        step = Step(model_step.name, model_step.site, "output", "prediction", [fed], shape=tuple(output.shape), dtype=_dtype_of(output),
                    array=kept[0] if kept else None, further=kept[1:])
        if _has_long_axis(output):
            self._journal.head_shapes.add(step.shape[-2:])
        self._journal.output_shapes.add(step.shape)
        step.digest = Table("", step.array, False).digest if step.array else ""
        if watch and (state := watch.state_of(output)) and not all(state.values()):
            step.facts = {"layers": watch.layers, "output": state}
        self._journal.latest_output = self._append(step)
        return self._journal.latest_output

    def record_loss(self, name: str, arguments: dict[str, Any], site: Site, is_from_loader: bool, has_failed: bool) -> bool:
        prediction, target = arguments["input"], arguments["target"]
        key = name, site.file, site.line
        is_due = self._passes[key] > _PASSES and self._is_due((key, "failed"), 1) if has_failed else self._is_due(key)
        if not is_array(prediction) or not is_array(target) or not is_due:
            return False
        items = _items_to_keep(prediction, target)
        ignored = arguments.get("ignore_index")
        facts = {"target_shape": tuple(target.shape), "target_from_loader": is_from_loader,
                 "ignore_index": ignored if type(ignored) is int else None,
                 "made_by": type(prediction.grad_fn).__name__.rstrip("0123456789").removesuffix("Backward")}
        self._append(Step(name, site, "loss", "prediction", facts=facts, shape=tuple(prediction.shape), dtype=_dtype_of(prediction),
                          array=_kept(prediction, items), target=_kept(target, items)))
        return True

    def record_difference(self, left: Any, right: Any, site: Site) -> None:
        """A loss that is written by hand subtracts. That is recorded if the two sides have as many numbers, but other shapes."""
        if not (is_array(left) and is_array(right)) or left.shape == right.shape or math.prod(left.shape) != math.prod(right.shape):
            return
        # If both sides have gradients, this is a pairwise distance and neither is a target.
        has_one_target = getattr(left, "requires_grad", False) != getattr(right, "requires_grad", False)
        if has_one_target and self._is_due(("subtraction", site.file, site.line), 1):
            facts = {"target_shape": tuple(right.shape), "target_from_loader": False, "ignore_index": None, "made_by": ""}
            self._append(Step("subtraction", site, "loss", "prediction", facts=facts, shape=tuple(left.shape), dtype=_dtype_of(left)))

    def note_optimizer(self) -> bool:
        self._journal.events.add("optimizer")
        return True

    def note_backward(self, site: Site) -> bool:
        """A second call with no step of the optimizer so far is recorded, in case there never is one."""
        self._journal.events.add("backward")
        self._backward_calls += 1
        if self._backward_calls == 2 and "step" not in self._journal.events and self._latest:
            self._append(Step("backward", site, "optimizer", "nothing"))
        return self._backward_calls <= 2

    def begin_step(self, frame_id: int, optimizer: Any, site: Site) -> bool:
        self._journal.events.add("step")
        if self._stepping or not self._latest or not self._is_due(id(optimizer), _MOST_OPTIMIZER_STEPS):
            return False
        groups = attributes_of(optimizer).get("param_groups", [])
        own = [parameter for group in groups for parameter in group["params"]]
        rate = max((float(group.get("lr") or 0) for group in groups), default=0)
        if not all(map(_is_plain, own)) or sys.modules["torch"].jit.is_tracing():
            self._journal.events.add("unread-step")
            return False
        model, ids = self._model() if self._model else None, set(map(id, own))
        named = model.named_parameters() if model is not None else ()
        left_out = [name for name, parameter in named if id(parameter) not in ids and _is_plain(parameter) and _has_gradient(parameter)]
        facts = {"rate": rate if math.isfinite(rate) else 0, "has_gradient": any(map(_has_gradient, own)),
                 "trainable": sum(parameter.requires_grad for parameter in own), "left_out": left_out[:8]}
        step = Step(type(optimizer).__name__, site, "optimizer", "nothing", facts=facts)
        self._stepping[frame_id] = id(optimizer), step, [(parameter, _weight_sample(parameter)) for parameter in own]
        return True

    def finish_step(self, frame_id: int) -> bool:
        if frame_id not in self._stepping:
            return bool(self._stepping)
        optimizer, step, before = self._stepping.pop(frame_id)
        step.facts["changed"] = sum(not parameter_sample.equal(_weight_sample(parameter)) for parameter, parameter_sample in before)
        if self._passes[optimizer] <= _PASSES or step.facts["changed"]:
            self._append(step)
        if step.facts["changed"]:
            self._passes[optimizer] = _MOST_OPTIMIZER_STEPS
        return True
