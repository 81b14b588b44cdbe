"""Records what a model reveals about its expected input, without running the model."""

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
    """Whether the module has the weights of a convolution or a linear layer, which no transform has."""
    stored = attributes_of(module)
    if "quantized" in type(module).__module__ and hasattr(module, "weight"):
        return True
    is_lazy = sys.modules["torch"].nn.parameter.is_lazy
    parameters = dict(stored["_parameters"].items()).values()
    return any(parameter is not None and (is_lazy(parameter) or parameter.ndim > 1) for parameter in parameters)


def is_model(module: Any) -> bool:
    return any(_has_own_weights(part) for part in module.modules())


def is_layer(module: Any) -> bool:
    """Whether tracing ends at this module, because it has weights and no submodules that could be watched."""
    if has_type(module, "torch.jit", "ScriptModule"):
        return is_model(module)
    return _has_own_weights(module) and next(module.children(), None) is None


@dataclass
class RecordedModel:
    name: str
    # A model that is being trained may be about to adapt to whatever input it is given.
    is_learning: bool = False
    is_in_training_mode: bool = False
    path: str | None = None
    weights: Batch | None = None
    configs: tuple[str, ...] = ()

    @staticmethod
    def of_session(session: Any) -> RecordedModel:
        path = attributes_of(session).get("_model_path")
        return RecordedModel(os.path.basename(path), path=os.path.abspath(path)) if path else RecordedModel(type(session).__name__)

    @staticmethod
    def of_module(module: Any) -> RecordedModel:
        """Call this before the first forward pass, which changes the BatchNorm statistics of a model that is being trained."""
        from .._live_model import configs_of, stem_and_batch_norm_weights
        # `state_dict` would run hooks, and wait for the other ranks of a sharded model.
        named = {f"{prefix}.{name}".lstrip("."): value for prefix, part in module.named_modules()
                 for name, value in (*part.named_parameters(recurse=False), *part.named_buffers(recurse=False))}
        weights = stem_and_batch_norm_weights(named)
        is_learning = module.training and sys.modules["torch"].is_grad_enabled()
        configs: list[str] = next(filter(None, map(configs_of, module.modules())), [])
        return RecordedModel(type(module).__name__, is_learning, module.training, weights=weights and weights.copy(),
                             configs=tuple(configs))

    def as_record(self) -> dict[str, object]:
        """The record includes the C++ core's analysis of the model, so that a saved trace does not need the model."""
        from .._native import call, file_input
        record: dict[str, object] = {"name": self.name, "learning": self.is_learning, "training_mode": self.is_in_training_mode}
        if self.path:
            request = file_input(self.path) | {"python": sys.executable}
        elif self.weights:
            request = {"name": self.name, "weights": self.weights.as_input(self.name), "configs": self.configs}
        else:
            return record | {"problem": "its weights could not be read"}
        try:
            return record | {"expects": json.loads(call({"command": "expects", "of": request}))}
        except InspectorError as error:
            return record | {"problem": str(error)}
