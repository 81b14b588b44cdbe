"""Records what a model reveals about its expected input, without running the model."""

from __future__ import annotations

import json
import os
import sys
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from .._errors import InspectorError
from .runtimes import ModelFile, ModelFiles
from .variables import attributes_of, has_type

if TYPE_CHECKING:
    from .._batch import Batch


def _has_own_weights(module: Any) -> bool:
    """Whether the module has the weights of a convolution or a linear layer, which no transform has."""
    if "quantized" in type(module).__module__ and hasattr(module, "weight"):
        return True
    is_lazy = sys.modules["torch"].nn.parameter.is_lazy
    return any(is_lazy(parameter) or parameter.ndim > 1 for parameter in module.parameters(recurse=False))


def is_model(module: Any) -> bool:
    return any(_has_own_weights(part) for part in module.modules())


def is_layer(module: Any) -> bool:
    """Whether tracing ends at this module, because it has weights and no submodules that could be watched."""
    if has_type(module, "torch.jit", "ScriptModule"):
        return is_model(module)
    return _has_own_weights(module) and next(module.children(), None) is None


def _layers_that_differ_in_training(module: Any) -> list[str]:
    """The kinds of layer that are in training mode, and would answer differently after `eval()`."""
    kinds = set()
    for part in (part for part in module.modules() if part.training):
        if has_type(part, "torch.nn.modules.dropout", "_DropoutNd") and part.p > 0:
            kinds.add("dropout")
        elif has_type(part, "torch.nn.modules.batchnorm", "_BatchNorm") and part.track_running_stats:
            kinds.add("BatchNorm")
    return sorted(kinds)


def _has_running_statistics(module: Any) -> bool:
    means = (buffer for name, buffer in module.named_buffers() if name.endswith("running_mean") and type(buffer).__name__ == "Tensor")
    return any(not mean.is_meta and bool(mean.any()) for mean in means)


@dataclass
class Loaded:
    """What the script has loaded for its models."""

    # The ids of the modules that were given a state dict.
    modules: set[int] = field(default_factory=set)
    # The config of each Hugging Face image processor, by the name that it was loaded from.
    processors: dict[str, str] = field(default_factory=dict)
    files: ModelFiles = field(default_factory=ModelFiles)

    def add_processor(self, name: object, processor: Any) -> None:
        if has_type(processor, "transformers.image_processing_base", "ImageProcessingMixin"):
            self.processors[str(name)] = processor.to_json_string()

    def processor_of(self, module: Any) -> list[str]:
        names = (attributes_of(attributes_of(part).get("config")).get("_name_or_path") for part in module.modules())
        return next(([self.processors[name]] for name in names if name in self.processors), [])


@dataclass
class RecordedModel:
    name: str
    # A model that is being trained may be about to adapt to whatever input it is given.
    is_learning: bool = False
    is_in_training_mode: bool = False
    path: str | None = None
    weights: Batch | None = None
    configs: tuple[str, ...] = ()
    training_layers: tuple[str, ...] = ()
    # Whether its weights were loaded, or its BatchNorm layers have seen data.
    is_pretrained: bool = False
    # The same for the entries of one model that is trained and then evaluated.
    identity: str = ""
    # Why it cannot be checked, if it has neither a path nor weights.
    problem: str = "its weights could not be read"
    converts_input: bool = False

    @staticmethod
    def of_file(file: ModelFile) -> RecordedModel:
        return RecordedModel(file.name, path=file.path, problem=file.problem, converts_input=file.converts_input)

    @staticmethod
    def of_module(module: Any, loaded: Loaded) -> RecordedModel:
        """Call this before the first forward pass, which changes the BatchNorm statistics of a model that is being trained."""
        from .._live_model import configs_of, stem_and_batch_norm_weights
        # `state_dict` would run hooks, and wait for the other ranks of a sharded model.
        named = {f"{prefix}.{name}".lstrip("."): value for prefix, part in module.named_modules()
                 for name, value in (*part.named_parameters(recurse=False), *part.named_buffers(recurse=False))}
        weights = stem_and_batch_norm_weights(named)
        is_learning = module.training and sys.modules["torch"].is_grad_enabled()
        configs: list[str] = next(filter(None, map(configs_of, module.modules())), [])
        is_pretrained = any(id(part) in loaded.modules for part in module.modules()) or _has_running_statistics(module)
        return RecordedModel(type(module).__name__, is_learning, module.training, weights=weights and weights.copy(),
                             configs=(*configs, *loaded.processor_of(module)),
                             training_layers=tuple(_layers_that_differ_in_training(module)),
                             is_pretrained=is_pretrained, identity=f"{os.getpid()} {id(module)}")

    def as_record(self) -> dict[str, object]:
        """The record includes the C++ core's analysis of the model, so that a saved trace does not need the model."""
        from .._native import call, file_input
        record: dict[str, object] = {"name": self.name, "learning": self.is_learning, "training_mode": self.is_in_training_mode,
                                     "training_layers": self.training_layers, "pretrained": self.is_pretrained,
                                     "identity": self.identity, "converts_input": self.converts_input}
        if self.path:
            request = file_input(self.path) | {"python": sys.executable}
        elif self.weights:
            request = {"name": self.name, "weights": self.weights.as_input(self.name), "configs": self.configs}
        else:
            return record | {"problem": self.problem}
        try:
            return record | {"expects": json.loads(call({"command": "expects", "of": request}))}
        except InspectorError as error:
            return record | {"problem": str(error)}
