"""A torch module or any callable, as core asks about it and runs it. All judgement is core's."""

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
from ._untouched import untouched

Floats = np.ndarray[Any, np.dtype[np.float32]]

# As layersToWatch does for ONNX: enough of a layer to measure how far it moves, at six depths from a third of the way on.
_SAMPLED_VALUES = 4000
_WATCHED_EIGHTHS = range(3, 9)
_FEWEST_LAYERS = 10
_MOST_OUTPUTS = 16
# Those of a first layer: grey, colour, or YOLO's Focus.
_STEM_CHANNELS = (1, 3, 12)
_PROBE_SIDE = 224
_MOST_CHANNELS = 4
# A division by 65,535 leaves more, and the rounding of a flat image less its own mean leaves less.
_LEAST_GAIN = 1e-5


class _Reached(BaseException):
    """Ends a probe at the first convolution, past any `except Exception` of the model's."""


@dataclass(frozen=True)
class _ProbeForm:
    """The shape of a flat image that shows what a model does before its first convolution."""

    channels: int
    height: int = _PROBE_SIDE
    width: int = _PROBE_SIDE
    is_channels_last: bool = False

    @staticmethod
    def like(shape: tuple[int, ...]) -> _ProbeForm | None:
        if len(shape) != 4:
            return None
        if shape[1] <= _MOST_CHANNELS:
            return _ProbeForm(shape[1], shape[2], shape[3])
        return _ProbeForm(shape[3], shape[1], shape[2], is_channels_last=True) if shape[3] <= _MOST_CHANNELS else None

    def filled_with(self, colour: list[int]) -> Floats:
        values = np.tile(np.array([*colour, 1][:self.channels], np.float32), (1, self.height, self.width, 1))
        return values if self.is_channels_last else np.ascontiguousarray(values.transpose(0, 3, 1, 2))


def _floats_in(value: Any) -> Iterator[Floats]:
    if isinstance(value, Mapping):
        value = list(value.values())
    if isinstance(value, (list, tuple)):
        for part in value:
            yield from _floats_in(part)
    elif is_a(value, "torch", "Tensor"):
        yield np.array(value.detach().float().cpu().numpy(), order="C")
    elif hasattr(value, "__array__") and np.asarray(value).dtype.kind in "biuf":
        yield np.array(value, np.float32, order="C")


def _sampled(values: Floats) -> Floats:
    return np.ascontiguousarray(values.ravel()[::values.size // _SAMPLED_VALUES | 1])


def telling_weights(named: Mapping[str, Any]) -> Batch | None:
    """Only what can be a first layer or a BatchNorm, since the rest may have to come from a GPU."""
    wanted = {name: value for name, value in named.items()
              if is_a(value, "torch", "Tensor") and not sys.modules["torch"].nn.parameter.is_lazy(value) and not value.is_meta
              and (value.ndim == 1 or (value.ndim == 4 and value.shape[1] in _STEM_CHANNELS))}
    return Batch.of(wanted) if wanted else None


def configs_of(model: object) -> list[str]:
    """timm's models carry their preprocessing, and those of transformers their classes."""
    labels = getattr(getattr(model, "config", None), "id2label", None)
    parts = {"pretrained_cfg": getattr(model, "pretrained_cfg", None), "id2label": labels}
    return [json.dumps({key: value}, default=str) for key, value in parts.items() if isinstance(value, dict)]


class LiveModel:
    def __init__(self, model: Any, fed: Batch | None) -> None:
        if not callable(model):
            raise TypeError(f"model must be a path, a torch module or a function, not a {type(model).__name__}")
        self._model = model
        self._is_module = is_a(model, "torch.nn", "Module")
        largest = max(fed.arrays.values(), key=lambda array: array.values.size) if fed else None
        facts = largest.facts if largest else {}
        self._dtype = largest.dtype if largest else "float32"
        self._torch_device = facts.get("device") if facts.get("backend") == "torch" else None
        self._fed_shape = largest.values.shape if largest else ()
        self._watched = self._layers_to_watch() if self._is_module else []
        # What the request and the last reply point to.
        self._lent_weights: Batch | None = None
        self._lent_outputs: list[Floats] = []

    def _layers_of(self, *kinds: str) -> list[Any]:
        return [layer for layer in self._model.modules() if any(is_a(layer, "torch.nn", kind) for kind in kinds)]

    def _layers_to_watch(self) -> list[Any]:
        layers = self._layers_of("Conv2d")
        if len(layers) < _FEWEST_LAYERS:
            layers = self._layers_of("Conv2d", "Linear")
        return [layers[eighth * (len(layers) - 1) // 8] for eighth in _WATCHED_EIGHTHS] if len(layers) >= _FEWEST_LAYERS else []

    def _dtype_for(self, values: Floats) -> str:
        """That of the user's tensor, unless these values of a trial are no such integers."""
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
        like = next((one for one in self._model.parameters() if one.is_floating_point()), x)
        return self._model(x.to(like.device, like.dtype))

    def _learnt_convolutions(self) -> list[Any]:
        """Without one that only scales or mixes the colours, as EDSR's MeanShift does."""
        return [layer for layer in self._layers_of("Conv2d") if max(layer.kernel_size) > 1 or layer.out_channels > _MOST_CHANNELS]

    def _first_convolution_gets(self, form: _ProbeForm, colour: list[int]) -> list[float]:
        """For a flat image, in its middle. Empty if the image does not get there with the layer's channels."""
        def stop(layer: Any, inputs: tuple[Any, ...]) -> None:
            first = inputs[0][0]
            fits = layer.in_channels in (0, len(first))  # A lazy layer has none yet.
            raise _Reached(*first[:3 if fits else 0, first.shape[1] // 2, first.shape[2] // 2].tolist())

        with contextlib.ExitStack() as stack:
            stack.enter_context(untouched(self._model))
            for layer in self._learnt_convolutions():
                stack.callback(layer.register_forward_pre_hook(stop).remove)
            try:
                self._call(form.filled_with(colour))
            except _Reached as reached:
                return list(reached.args * 3)[:3]
            except Exception:  # Such as for another size. Running it on the tensor will say why.
                pass
        return []

    def _built_in_scaling(self) -> dict[str, object] | None:
        """None if the first convolution gets other channels, or no rising function of the pixels, as after InstanceNorm2d."""
        layers = self._learnt_convolutions()
        if not layers:
            return {}
        usual = _ProbeForm(1 if layers[0].in_channels == 1 else 3)
        form = _ProbeForm.like(self._fed_shape) or usual
        black = self._first_convolution_gets(form, [0, 0, 0])
        if not black and form != usual:
            form = usual
            black = self._first_convolution_gets(form, [0, 0, 0])
        white, first = (self._first_convolution_gets(form, colour) for colour in ([1, 1, 1], [1, 0, 0]))
        steps = [high - low for low, high in zip(black, white)]
        if not steps:
            return {}
        if form.channels != usual.channels or not all(_LEAST_GAIN < step < math.inf for step in steps):
            return None
        return {"built_in": {"mean": [-low / step for low, step in zip(black, steps)], "std": [1 / step for step in steps],
                             "moves_channels": first[:1] != white[:1]}}

    def _what_the_weights_show(self) -> dict[str, object]:
        """Nothing if the first layer does not get the input, since they then say nothing of it."""
        built_in = self._built_in_scaling()
        if built_in is None:
            return {}
        self._lent_weights = telling_weights(self._model.state_dict())
        return built_in | ({"weights": self._lent_weights.as_input("the model")} if self._lent_weights else {})

    def as_request(self) -> dict[str, object]:
        request = {"name": getattr(self._model, "__name__", type(self._model).__name__), "is_module": self._is_module,
                   "sees_inside": bool(self._watched), "configs": configs_of(self._model)}
        return request | (self._what_the_weights_show() if self._is_module else {})

    def _outputs(self, values: Floats, inside: bool) -> list[Floats]:
        activations: dict[int, Floats] = {}

        def keep(layer: object, _inputs: object, output: object) -> None:
            activations[id(layer)] = _sampled(next(_floats_in(output)))

        with contextlib.ExitStack() as stack:
            stack.enter_context(untouched(self._model))
            for layer in self._watched if inside else []:
                stack.callback(layer.register_forward_hook(keep).remove)
            outputs = list(_floats_in(self._call(values)))[:_MOST_OUTPUTS]
        if not inside:
            return outputs
        return list(activations.values()) or [_sampled(output) for output in outputs]

    def reply(self, question: Mapping[str, Any]) -> dict[str, object]:
        memory = (ctypes.c_float * math.prod(question["shape"])).from_address(question["address"])
        try:
            outputs = self._outputs(np.array(memory, np.float32).reshape(question["shape"]), question["inside"])
        except Exception as error:
            return {"error": f"it raised {type(error).__name__}: {' '.join(str(error).split())[:300]}".rstrip(".")}
        self._lent_outputs = outputs
        return {"arrays": [{"shape": one.shape, "address": one.ctypes.data} for one in outputs]}
