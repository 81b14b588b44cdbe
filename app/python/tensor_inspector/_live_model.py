"""Describes a torch module or any callable to the C++ core, and runs it on request. The core does all the analysis."""

from __future__ import annotations

import contextlib
import ctypes
import json
import math
import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from ._arrays import is_a
from ._batch import Batch
from ._model_state import preserving_state
from ._module_layers import INPUT, ModuleLayers, copy_as_float32, leaves_of

Floats = np.ndarray[Any, np.dtype[np.float32]]

# These match layersToWatch for ONNX. Six layers are watched, from about a third of the model's depth to its end, and enough of each
# layer's activations are sampled to measure how much they change.
_SAMPLED_VALUES = 4000
_WATCHED_EIGHTHS = range(3, 9)
_FEWEST_LAYERS = 10
_MOST_OUTPUTS = 16
# The input channels that a first layer can have: grey, colour, or YOLO's Focus.
_STEM_CHANNELS = (1, 3, 12)
_PROBE_SIDE = 224
_MOST_CHANNELS = 4
# A real scaling has a larger gain, even a division by 65,535. A smaller gain is the rounding error that remains when a model subtracts
# a flat image's own mean.
_LEAST_GAIN = 1e-5


class _ReachedConvolution(BaseException):
    """Ends a probe at the first convolution. It is a BaseException so that `except Exception` in the model cannot catch it."""


@dataclass(frozen=True)
class _ProbeShape:
    """The shape of a probe: a flat image that reveals the model's preprocessing before its first convolution."""

    channels: int
    height: int = _PROBE_SIDE
    width: int = _PROBE_SIDE
    is_channels_last: bool = False

    @staticmethod
    def like(shape: tuple[int, ...]) -> _ProbeShape | None:
        if len(shape) != 4:
            return None
        if shape[1] <= _MOST_CHANNELS:
            return _ProbeShape(shape[1], shape[2], shape[3])
        return _ProbeShape(shape[3], shape[1], shape[2], is_channels_last=True) if shape[3] <= _MOST_CHANNELS else None

    def filled_with(self, colour: list[int]) -> Floats:
        values = np.tile(np.array([*colour, 1][:self.channels], np.float32), (1, self.height, self.width, 1))
        return values if self.is_channels_last else np.ascontiguousarray(values.transpose(0, 3, 1, 2))


def _floats_in(value: Any) -> Iterator[Floats]:
    for leaf in leaves_of(value):
        if is_a(leaf, "torch", "Tensor"):
            yield copy_as_float32(leaf)
        elif hasattr(leaf, "__array__") and np.asarray(leaf).dtype.kind in "biuf":
            yield np.array(leaf, np.float32, order="C")


def _sampled(values: Floats) -> Floats:
    return np.ascontiguousarray(values.ravel()[::values.size // _SAMPLED_VALUES | 1])


def stem_and_batch_norm_weights(named: Mapping[str, Any]) -> Batch | None:
    """Selects the tensors that could belong to a first layer or a BatchNorm. Copying the rest from a GPU would be wasted."""
    def is_wanted(value: Any) -> bool:
        if not is_a(value, "torch", "Tensor") or sys.modules["torch"].nn.parameter.is_lazy(value) or value.is_meta:
            return False
        return bool(value.ndim == 1 or (value.ndim == 4 and value.shape[1] in _STEM_CHANNELS))

    wanted = {name: value for name, value in named.items() if is_wanted(value)}
    return Batch.of(wanted) if wanted else None


def configs_of(model: object) -> list[str]:
    """Returns configs as JSON: timm's models carry their preprocessing, and transformers' models their class names."""
    labels = getattr(getattr(model, "config", None), "id2label", None)
    parts = {"pretrained_cfg": getattr(model, "pretrained_cfg", None), "id2label": labels}
    return [json.dumps({key: value}, default=str) for key, value in parts.items() if isinstance(value, dict)]


class LiveModel:
    def __init__(self, model: Any, batch: Batch | None) -> None:
        if not callable(model):
            raise TypeError(f"model must be a path, a torch module or a function, not a {type(model).__name__}")
        self._model = model
        self._is_module = is_a(model, "torch.nn", "Module")
        largest = max(batch.arrays.values(), key=lambda array: array.values.size) if batch else None
        metadata = largest.metadata if largest else {}
        self._dtype = largest.dtype if largest else "float32"
        self._torch_device = metadata.get("device") if metadata.get("backend") == "torch" else None
        self._input_shape = largest.values.shape if largest else ()
        self._watched = self._layers_to_watch() if self._is_module else []
        # The request and the last reply hold the addresses of these arrays, so they are kept alive here.
        self._kept_weights: Batch | None = None
        self._kept_outputs: list[Floats] = []
        self._weights_of_layers: dict[str, Any] = {}

    def _layers_of(self, *kinds: str) -> list[Any]:
        return [layer for layer in self._model.modules() if any(is_a(layer, "torch.nn", kind) for kind in kinds)]

    def _layers_to_watch(self) -> list[Any]:
        layers = self._layers_of("Conv2d")
        if len(layers) < _FEWEST_LAYERS:
            layers = self._layers_of("Conv2d", "Linear")
        if len(layers) < _FEWEST_LAYERS:
            return []
        return [layers[eighth * (len(layers) - 1) // 8] for eighth in _WATCHED_EIGHTHS]

    def _dtype_for(self, values: Floats) -> str:
        """The dtype of the user's tensor, or float32 if that is an integer dtype that cannot hold these trial values."""
        if "float" in self._dtype:
            return self._dtype
        return self._dtype if np.array_equal(values.astype(self._dtype), values) else "float32"

    def _call(self, values: Floats) -> Any:
        if not self._is_module and self._torch_device is None:
            return self._model(values.astype(self._dtype_for(values)))
        torch = sys.modules["torch"]
        x = torch.from_numpy(values)
        if not self._is_module:
            return self._model(x.to(self._torch_device, getattr(torch, self._dtype_for(values))))
        like = next((parameter for parameter in self._model.parameters() if parameter.is_floating_point()), x)
        return self._model(x.to(like.device, like.dtype))

    def _learnt_convolutions(self) -> list[Any]:
        """The convolutions, except any that only scales or mixes the colours, as EDSR's MeanShift does."""
        return [layer for layer in self._layers_of("Conv2d") if max(layer.kernel_size) > 1 or layer.out_channels > _MOST_CHANNELS]

    def _first_convolution_input(self, probe: _ProbeShape, colour: list[int]) -> list[float]:
        """Returns the centre pixel that the first convolution receives for a flat image.

        The result is empty if the image does not reach that layer with the right number of channels.
        """
        def stop(layer: Any, inputs: tuple[Any, ...]) -> None:
            first = inputs[0][0]
            fits = layer.in_channels in (0, len(first))  # A lazy layer still has 0 input channels.
            raise _ReachedConvolution(*first[:3 if fits else 0, first.shape[1] // 2, first.shape[2] // 2].tolist())

        with contextlib.ExitStack() as stack:
            stack.enter_context(preserving_state(self._model))
            for layer in self._learnt_convolutions():
                stack.callback(layer.register_forward_pre_hook(stop).remove)
            try:
                self._call(probe.filled_with(colour))
            except _ReachedConvolution as reached:
                return list(reached.args * 3)[:3]
            except Exception:  # For example, the size is wrong. The later run on the user's tensor reports the error.
                pass
        return []

    def _built_in_scaling(self) -> dict[str, object] | None:
        """Measures the normalization that the model applies before its first convolution.

        Returns None if that layer receives other channels, or values that do not rise with the pixels, as after InstanceNorm2d.
        """
        layers = self._learnt_convolutions()
        if not layers:
            return {}
        usual = _ProbeShape(1 if layers[0].in_channels == 1 else 3)
        probe = _ProbeShape.like(self._input_shape) or usual
        black = self._first_convolution_input(probe, [0, 0, 0])
        if not black and probe != usual:
            probe = usual
            black = self._first_convolution_input(probe, [0, 0, 0])
        white, first = (self._first_convolution_input(probe, colour) for colour in ([1, 1, 1], [1, 0, 0]))
        gains = [high - low for low, high in zip(black, white)]
        if not gains:
            return {}
        if probe.channels != usual.channels or not all(_LEAST_GAIN < gain < math.inf for gain in gains):
            return None
        return {"built_in": {"mean": [-low / gain for low, gain in zip(black, gains)], "std": [1 / gain for gain in gains],
                             "moves_channels": first[:1] != white[:1]}}

    def _weight_evidence(self) -> dict[str, object]:
        """The result is empty if the first layer does not receive the input image, since the weights then say nothing about it."""
        built_in = self._built_in_scaling()
        if built_in is None:
            return {}
        self._kept_weights = stem_and_batch_norm_weights(self._model.state_dict())
        return built_in | ({"weights": self._kept_weights.as_input("the model")} if self._kept_weights else {})

    def as_request(self, with_evidence: bool = True) -> dict[str, object]:
        convolutions = self._layers_of("Conv2d") if self._is_module else []
        request = {"name": getattr(self._model, "__name__", type(self._model).__name__), "is_module": self._is_module,
                   "sees_inside": bool(self._watched), "configs": configs_of(self._model),
                   "channels": 1 if convolutions and convolutions[0].in_channels == 1 else -1}
        return request | (self._weight_evidence() if self._is_module and with_evidence else {})

    def _outputs(self, values: Floats, inside: bool) -> list[Floats]:
        activations: dict[int, Floats] = {}

        def keep(layer: object, _inputs: object, output: object) -> None:
            activations[id(layer)] = _sampled(next(_floats_in(output)))

        with contextlib.ExitStack() as stack:
            stack.enter_context(preserving_state(self._model))
            for layer in self._watched if inside else []:
                stack.callback(layer.register_forward_hook(keep).remove)
            outputs = list(_floats_in(self._call(values)))[:_MOST_OUTPUTS]
        if not inside:
            return outputs
        return list(activations.values()) or [_sampled(output) for output in outputs]

    def _layers(self, values: Floats) -> tuple[list[Floats], dict[str, object]]:
        layers = ModuleLayers(self._model)
        with preserving_state(self._model), layers.recording():
            outputs = layers.names_of_outputs(self._call(values))
        self._weights_of_layers = layers.weights
        return layers.arrays, {"layers": layers.layers, "input": INPUT, "outputs": outputs}

    def _answer(self, question: Mapping[str, Any]) -> tuple[list[Floats], dict[str, object]]:
        if question["wanted"] == "weights":
            return [copy_as_float32(self._weights_of_layers[question["layer"]])], {}
        memory = (ctypes.c_float * math.prod(question["shape"])).from_address(question["address"])
        values = np.array(memory, np.float32).reshape(question["shape"])
        return self._layers(values) if question["wanted"] == "layers" else (self._outputs(values, question["wanted"] == "samples"), {})

    def reply(self, question: Mapping[str, Any]) -> dict[str, object]:
        try:
            self._kept_outputs, fields = self._answer(question)
        except Exception as error:
            return {"error": f"it raised {type(error).__name__}: {' '.join(str(error).split())[:300]}".rstrip(".")}
        return fields | {"arrays": [{"shape": output.shape, "address": output.ctypes.data} for output in self._kept_outputs]}
