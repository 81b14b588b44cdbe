"""Notes, for each layer of a model's first call, whether its values are finite and whether they depend on the input."""

from __future__ import annotations

from typing import Any

from .images import DEEPEST, is_array, parts_of
from .variables import attributes_of, has_type

_MOST_LAYERS = 2000


def first_array(value: Any, depth: int = 0) -> Any:
    """The first array with an axis of items and another one. A model may return its loss before its scores."""
    if is_array(value):
        return value if len(value.shape) > 1 else None
    if depth == DEEPEST or not issubclass(type(value), (dict, list, tuple)):
        return None
    return next((found for _, part in parts_of("", value) if (found := first_array(part, depth + 1)) is not None), None)


def arrays_beside(first: Any, value: Any, depth: int = 0) -> list[Any]:
    """The other arrays of the dict, list or tuple that holds `first`."""
    parts = [part for _, part in parts_of("", value)] if depth < DEEPEST and issubclass(type(value), (dict, list, tuple)) else []
    if any(part is first for part in parts):
        return [part for part in parts if is_array(part) and part is not first]
    return next(filter(None, (arrays_beside(first, part, depth + 1) for part in parts)), [])


class LayerWatch:
    def __init__(self, model: Any, items: int) -> None:
        self._names = {id(module): name for name, module in model.named_modules()}
        self._items = items
        self._inputs: dict[int, dict[str, bool]] = {}
        self.layers: list[dict[str, object]] = []

    def state_of(self, value: object) -> dict[str, bool]:
        """The values stay on their device, since copying every activation would take too long."""
        tensor = first_array(value)
        if not has_type(tensor, "torch", "Tensor") or not tensor.is_floating_point() or tensor.numel() == 0:
            return {}
        values = tensor.detach()
        # Minus infinity masks a score on purpose. NaN is not below anything.
        state = {"finite": bool(values.max() < float("inf"))}
        if len(values) == self._items > 1:
            state["varies"] = not bool((values == values[:1]).all())
        return state

    def enter(self, frame_id: int, module: Any, arguments: object) -> None:
        if id(module) in self._names and not attributes_of(module).get("_modules") and len(self.layers) < _MOST_LAYERS:
            self._inputs[frame_id] = self.state_of(arguments)

    def leave(self, frame_id: int, module: Any, value: object) -> None:
        given = self._inputs.pop(frame_id, None)
        if given is None:
            return
        made = self.state_of(value)
        layer = {"name": self._names[id(module)], "type": type(module).__name__, "input": given, "output": made}
        if made.get("varies") is False:
            weight = dict(module.named_parameters(recurse=False)).get("weight")
            layer["starts_at_zero"] = weight is not None and weight.requires_grad and not bool(weight.detach().any())
        self.layers.append(layer)
