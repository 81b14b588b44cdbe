"""Records the output of every submodule in one run of a torch module, as a graph with ONNX's names."""

from __future__ import annotations

import contextlib
import functools
import sys
import threading
import weakref
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from ._arrays import is_a

INPUT = "(input)"
_OPERATORS = {"Conv2d": "Conv", "ConvTranspose2d": "ConvTranspose", "Linear": "Gemm", "BatchNorm2d": "BatchNormalization",
              "LayerNorm": "LayerNormalization", "ReLU": "Relu", "ReLU6": "Clip", "LeakyReLU": "LeakyRelu", "PReLU": "PRelu",
              "Sigmoid": "Sigmoid", "Hardsigmoid": "HardSigmoid", "Hardswish": "HardSwish", "Tanh": "Tanh", "GELU": "Gelu", "ELU": "Elu",
              "SiLU": "Swish", "Softmax": "Softmax", "MaxPool2d": "MaxPool", "AvgPool2d": "AveragePool", "Upsample": "Resize",
              "ZeroPad2d": "Pad", "ReflectionPad2d": "Pad"}
_NUMBER_ATTRIBUTES = {"ceil_mode": "ceil_mode", "count_include_pad": "count_include_pad", "epsilon": "eps", "alpha": "negative_slope"}


def leaves_of(value: Any) -> Iterator[Any]:
    if isinstance(value, Mapping):
        value = list(value.values())
    if isinstance(value, (list, tuple)):
        for part in value:
            yield from leaves_of(part)
    else:
        yield value


def tensors_in(value: Any) -> Iterator[Any]:
    return (leaf for leaf in leaves_of(value) if is_a(leaf, "torch", "Tensor"))


def copy_as_float32(tensor: Any) -> np.ndarray[Any, np.dtype[np.float32]]:
    real = tensor.dequantize() if tensor.is_quantized else tensor
    return np.array(real.detach().float().cpu().numpy(), order="C")


def _operator_of(module: Any) -> str:
    """A subclass with modules of its own, such as a BatchNorm with an activation, is no longer that operator."""
    known = (operator for name, operator in _OPERATORS.items() if is_a(module, "torch.nn", name))
    own = f"torch.{type(module).__name__}"
    return own if any(True for _ in module.children()) else next(known, own)


def _attributes_of(module: Any, operator: str, rank: int) -> dict[str, object]:
    def pair(value: Any) -> list[int]:
        return [value, value] if isinstance(value, int) else list(value)

    attributes: dict[str, object] = {}
    if operator in ("Conv", "ConvTranspose", "MaxPool", "AveragePool"):
        attributes["strides"] = pair(module.stride or module.kernel_size)
        attributes["dilations"] = pair(getattr(module, "dilation", 1))
        attributes["pads"] = "" if isinstance(module.padding, str) else pair(module.padding) * 2  # Empty is "not known".
    if operator == "Resize":
        attributes["mode"] = module.mode.removeprefix("bi").removesuffix("-exact")
        is_legacy = module.mode == "nearest"
        attributes["coordinate_transformation_mode"] = "align_corners" if module.align_corners else "asymmetric" if is_legacy else ""
        attributes["nearest_mode"] = "floor" if is_legacy else ""
    if operator == "Softmax" and module.dim is not None:
        attributes["axis"] = module.dim % rank
    if operator == "Gelu":
        attributes["approximate"] = getattr(module, "approximate", "none")
    for name, own in _NUMBER_ATTRIBUTES.items():
        if operator in _OPERATORS.values() and isinstance(value := getattr(module, own, None), (int, float)):
            attributes[name] = float(value)
    return attributes


def _dtype_of(tensor: Any) -> str:
    """On a GPU, convolutions of float32 use TF32 by default, which is as precise as float16."""
    name = "float32" if tensor.is_quantized else str(tensor.dtype).removeprefix("torch.")
    return "float16" if name == "float32" and tensor.is_cuda and sys.modules["torch"].backends.cudnn.allow_tf32 else name


class ModuleLayers:
    def __init__(self, root: Any) -> None:
        self._root = root
        self._thread = threading.get_ident()
        self.layers: list[dict[str, Any]] = []
        self.arrays: list[np.ndarray[Any, np.dtype[np.float32]]] = []
        self.weights: dict[str, Any] = {}
        # By the id of a tensor: a reference to it, its version when it was recorded, and its layer's name.
        self._known: dict[int, tuple[weakref.ref[Any], int, str]] = {}
        self._unused = {INPUT: None}
        self._inputs: dict[int, list[str]] = {}

    @contextlib.contextmanager
    def recording(self) -> Iterator[None]:
        with contextlib.ExitStack() as stack:
            for name, module in self._root.named_modules():
                if not is_a(module, "torch.jit", "ScriptModule"):  # These refuse hooks.
                    stack.callback(module.register_forward_pre_hook(self._before).remove)
                    stack.callback(module.register_forward_hook(functools.partial(self._after, name)).remove)
            yield

    def _name_of(self, tensor: Any) -> str | None:
        """None if no layer has given these very values, since `+=` and an in-place ReLU change a tensor."""
        reference, version, name = self._known.get(id(tensor), (None, 0, None))
        return name if reference and reference() is tensor and version == _version_of(tensor) else None

    def _before(self, module: Any, inputs: tuple[Any, ...]) -> None:
        """An input that no module has returned is taken to come from all the layers that nothing has used yet."""
        if threading.get_ident() != self._thread:
            return
        if module is self._root and inputs:
            self._known[id(inputs[0])] = weakref.ref(inputs[0]), _version_of(inputs[0]), INPUT
        names = [self._name_of(tensor) for tensor in tensors_in(inputs)]
        self._inputs[id(module)] = [name for name in names if name] + (list(self._unused) if None in names or not names else [])

    def _after(self, name: str, module: Any, _inputs: object, output: object) -> None:
        if threading.get_ident() != self._thread:
            return
        is_leaf = not any(True for _ in module.children())
        inputs = self._inputs[id(module)] if is_leaf else list(self._unused)
        if "." in name and any(is_a(module, "torch.nn", idle) for idle in ("Identity", "Dropout")):
            name = name.rpartition(".")[0]  # It hands on what its parent has computed.
            module = self._root.get_submodule(name)
        for tensor in tensors_in(output):
            if self._name_of(tensor) is None and (tensor.is_floating_point() or tensor.is_quantized) and module is not self._root:
                self._add(name, module, tensor, inputs)

    def _add(self, name: str, module: Any, tensor: Any, inputs: list[str]) -> str:
        taken = {layer["name"] for layer in self.layers}
        name = next(one for one in (name, *(f"{name}#{count}" for count in range(2, len(taken) + 3))) if one not in taken)
        operator = f"Quantized{type(module).__name__}" if tensor.is_quantized else _operator_of(module)
        attributes = _attributes_of(module, operator, max(tensor.ndim, 1))
        layer = {"name": name, "op": operator, "inputs": inputs, "attributes": attributes, "dtype": _dtype_of(tensor)}
        if operator in ("Conv", "ConvTranspose", "Gemm") and is_a(module.weight, "torch", "Tensor"):
            self.weights[name], layer["weights"] = module.weight, tuple(module.weight.shape)
        self.layers.append(layer)
        self.arrays.append(copy_as_float32(tensor))
        self._known[id(tensor)] = weakref.ref(tensor), _version_of(tensor), name
        self._unused = {one: None for one in (*self._unused, name) if one not in inputs}
        return name

    def names_of_outputs(self, output: object) -> list[str]:
        """Adds the outputs that no submodule has returned as they are."""
        unused = list(self._unused)
        return [self._name_of(tensor) or self._add("(output)", self._root, tensor, unused) for tensor in tensors_in(output)]


def _version_of(tensor: Any) -> int:
    """A tensor from inference mode does not count its changes."""
    return -1 if tensor.is_inference() else int(tensor._version)
