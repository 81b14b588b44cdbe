"""Notes what a model shows of the input that it expects, without running it."""

from __future__ import annotations

import json
import os
import sys
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from .._errors import InspectorError
from .images import has_type
from .variables import attributes_of

if TYPE_CHECKING:
    from .._batch import Batch


def _has_own_weights(module: Any) -> bool:
    """Those of a convolution or a linear layer, which no transform has."""
    stored = attributes_of(module)
    if "quantized" in type(module).__module__ and hasattr(module, "weight"):
        return True
    lazy = sys.modules["torch"].nn.parameter.is_lazy
    return any(one is not None and (lazy(one) or one.ndim > 1) for one in dict(stored["_parameters"].items()).values())


def is_model(module: Any) -> bool:
    return any(_has_own_weights(part) for part in module.modules())


def is_layer(module: Any) -> bool:
    """Whether the image ends here: it has weights, and nothing below it that could be watched."""
    if has_type(module, "torch.jit", "ScriptModule"):
        return is_model(module)
    return _has_own_weights(module) and next(module.children(), None) is None


@dataclass
class FedModel:
    name: str
    # Then it may be about to learn whatever it is given.
    is_learning: bool = False
    is_in_training_mode: bool = False
    path: str | None = None
    weights: Batch | None = None
    configs: tuple[str, ...] = ()

    @staticmethod
    def of_session(session: Any) -> FedModel:
        path = attributes_of(session).get("_model_path")
        return FedModel(os.path.basename(path), path=os.path.abspath(path)) if path else FedModel(type(session).__name__)

    @staticmethod
    def of_module(module: Any) -> FedModel:
        """Before its first pass, which changes the statistics of a model that is being trained."""
        from .._live_model import configs_of, telling_weights
        # `state_dict` would run hooks, and wait for the other ranks of a sharded model.
        named = {f"{prefix}.{name}".lstrip("."): value for prefix, part in module.named_modules()
                 for name, value in (*part.named_parameters(recurse=False), *part.named_buffers(recurse=False))}
        weights = telling_weights(named)
        is_learning = module.training and sys.modules["torch"].is_grad_enabled()
        configs: list[str] = next(filter(None, map(configs_of, module.modules())), [])
        return FedModel(type(module).__name__, is_learning, module.training, weights=weights and weights.copy(), configs=tuple(configs))

    def as_record(self) -> dict[str, object]:
        """With what core makes of it, so that a saved trace needs no model."""
        from .._native import call, file_input
        record: dict[str, object] = {"name": self.name, "learning": self.is_learning, "training_mode": self.is_in_training_mode}
        if self.path:
            request = file_input(self.path) | {"python": sys.executable}
        elif self.weights:
            request = {"name": self.name, "weights": self.weights.as_input(self.name), "configs": self.configs}
        else:
            return record | {"problem": "its weights were out of reach"}
        try:
            return record | {"expects": json.loads(call({"command": "expects", "of": request}))}
        except InspectorError as error:
            return record | {"problem": str(error)}
