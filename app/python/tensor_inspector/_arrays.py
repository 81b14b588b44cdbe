"""Converts any library's array to a NumPy view of its memory. Only sparse arrays and those on another device are copied."""

from __future__ import annotations

import json
import sys
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ._safetensors import DTYPES

_TV_TENSORS = ("BoundingBoxes", "Image", "KeyPoints", "Mask", "Video")
_DLPACK_DEVICES = {2: "cuda", 10: "rocm", 13: "cuda"}


@dataclass(frozen=True)
class Array:
    dtype: str
    # Unsigned integers stand in for a dtype that NumPy lacks.
    values: np.ndarray[Any, Any]
    # Strings that describe the array, such as its backend and device.
    metadata: dict[str, str] = field(default_factory=dict)


class _TensorMemory:
    """Exposes a torch tensor's memory to NumPy. `Tensor.numpy` is avoided because the tensor could never be resized afterwards."""

    def __init__(self, tensor: Any) -> None:
        self.owner = tensor
        size = tensor.element_size()
        self.__array_interface__ = {"version": 3, "typestr": f"=u{size}", "data": (tensor.data_ptr(), True),
                                    "shape": tuple(tensor.shape), "strides": tuple(step * size for step in tensor.stride())}


def is_a(value: object, module: str, name: str) -> bool:
    """Like `isinstance`, but never imports the module. A framework that is not imported cannot have made the value."""
    kind = getattr(sys.modules.get(module), name, None)
    return isinstance(kind, type) and isinstance(value, kind)


def from_numpy(value: Any, **metadata: str) -> Array:
    values = np.asarray(value)
    if values.dtype.name not in DTYPES:
        raise TypeError(f"an array of {values.dtype} cannot be inspected; only real numbers can")
    return Array(values.dtype.name, values, {"backend": "numpy", **metadata})


def _from_masked(value: Any) -> Array | np.ndarray[Any, Any]:
    """Marks masked elements as NaN with the sign bit set, as the C++ core expects. Integers are converted to floats for that."""
    if value.dtype.kind not in "iuf" or not value.mask.any():
        return np.asarray(value)
    if value.dtype.kind != "f" and value.count() and max(int(value.max()), -int(value.min())) > 2**53:
        raise TypeError("a masked array of integers beyond 2**53 cannot be read exactly; pass its filled() values")
    values = np.array(value, value.dtype if value.dtype.kind == "f" else np.promote_types(value.dtype, np.float32))
    values[np.isnan(values)] = np.nan
    values[value.mask] = -np.nan
    return from_numpy(values, masked=value.dtype.name)


def _quantization_of(tensor: Any) -> dict[str, str]:
    if not tensor.is_quantized:
        return {}
    if "per_tensor" in str(tensor.qscheme()):
        return {"scales": json.dumps([tensor.q_scale()]), "zero_points": json.dumps([tensor.q_zero_point()])}
    return {"scales": json.dumps(tensor.q_per_channel_scales().tolist()), "scale_axis": str(tensor.q_per_channel_axis()),
            "zero_points": json.dumps(tensor.q_per_channel_zero_points().tolist())}


def _from_torch(tensor: Any) -> Array:
    torch = sys.modules["torch"]
    metadata = {"backend": "torch", "device": str(tensor.device)} | _quantization_of(tensor)
    if kind := next((name for name in _TV_TENSORS if is_a(tensor, "torchvision.tv_tensors", name)), None):
        box_format = getattr(getattr(tensor, "format", None), "name", None)
        metadata["type"] = f"{kind} {box_format}" if box_format else kind
    if tensor.is_meta:
        raise TypeError("a tensor on the meta device has no values to inspect")
    plain = tensor.detach()
    if plain.layout != torch.strided:
        plain = plain.to_dense()
    plain = (plain.int_repr() if plain.is_quantized else plain).cpu().resolve_neg()
    dtype = str(plain.dtype).removeprefix("torch.")
    if dtype not in DTYPES:
        raise TypeError(f"a tensor of {dtype} cannot be inspected; only real numbers can")
    if plain.numel() == 0:
        return Array(dtype, np.empty(tuple(plain.shape), f"u{plain.element_size()}"), metadata)
    if plain.data_ptr() == 0:
        raise TypeError(f"a {type(tensor).__name__} has no memory of its own to inspect; pass the plain tensor that it stands for")
    return Array(dtype, np.asarray(_TensorMemory(plain)), metadata)


def _from_jax(array: Any) -> Array | None:
    if str(array.dtype).startswith("key<"):
        return None
    device = min(array.devices(), key=lambda device: int(device.id))
    return from_numpy(array, backend="jax", device="cpu" if device.platform == "cpu" else f"{device.platform}:{device.id}")


def _from_pillow(image: Any) -> Array:
    palette = {"palette": json.dumps(image.getpalette() or [])} if image.mode == "P" else {}
    # NumPy reads a bilevel image as booleans whose bytes are 255 instead of 1.
    return from_numpy(np.asarray(image) != 0 if image.mode == "1" else image, mode=image.mode, **palette)


def _accelerator_of(value: Any) -> str | None:
    kind, number = value.__dlpack_device__() if hasattr(value, "__dlpack_device__") else (None, 0)
    return f"{_DLPACK_DEVICES[kind]}:{number}" if kind in _DLPACK_DEVICES else None


def _from_accelerator(value: Any, device: str) -> Array:
    if hasattr(value, "get"):  # CuPy refuses an implicit copy to the host.
        return from_numpy(value.get(), device=device)
    if hasattr(value, "__array__"):
        return from_numpy(value, device=device)
    options: dict[str, Any] = {"device": "cpu"}  # This option needs NumPy 2.1.
    return from_numpy(np.from_dlpack(value, **options), device=device)


def array_of(value: Any) -> Array | np.ndarray[Any, Any] | None:
    """Returns None if the value is not an array. NumPy arrays are returned unwrapped, since they may hold strings or objects."""
    if is_a(value, "numpy.ma", "MaskedArray"):
        return _from_masked(value)
    if isinstance(value, np.ndarray):
        return np.asarray(value)
    if isinstance(value, (np.generic, type)):
        return None
    if is_a(value, "torch", "Tensor"):
        return _from_torch(value)
    if is_a(value, "jax", "Array"):
        return _from_jax(value)
    if is_a(value, "PIL.Image", "Image"):
        return _from_pillow(value)
    if is_a(value, "tensorflow", "SparseTensor"):
        sparse = sys.modules["tensorflow"].sparse
        return np.asarray(sparse.to_dense(sparse.reorder(value)))
    if hasattr(type(value), "todense"):  # SciPy's and JAX's sparse arrays.
        return np.asarray(value.todense())
    if device := _accelerator_of(value):
        return _from_accelerator(value, device)
    if hasattr(value, "__array__") or hasattr(value, "__array_interface__"):
        return np.asarray(value)
    return np.asarray(np.from_dlpack(value)) if hasattr(value, "__dlpack__") else None
