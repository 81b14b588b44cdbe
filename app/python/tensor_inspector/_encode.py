"""Arrays as a safetensors file, whose metadata keeps each one's backend, device and type, and the plain values beside them."""

from __future__ import annotations

import json
import struct
import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from ._asides import Aside, aside_of, recorded

_CODES = {
    "bool": "BOOL", "uint8": "U8", "int8": "I8", "uint16": "U16", "int16": "I16", "uint32": "U32", "int32": "I32",
    "uint64": "U64", "int64": "I64", "float16": "F16", "bfloat16": "BF16", "float32": "F32", "float64": "F64",
    "float8_e4m3fn": "F8_E4M3", "float8_e5m2": "F8_E5M2",
}
_TV_TENSORS = ("BoundingBoxes", "Image", "KeyPoints", "Mask", "Video")


@dataclass(frozen=True)
class _Array:
    dtype: str
    shape: tuple[int, ...]
    data: memoryview
    backend: str
    device: str | None
    description: str | None = None


def _is_a(value: object, module: str, name: str) -> bool:
    """A framework that the caller has not imported cannot have made the value, so none is imported here."""
    kind = getattr(sys.modules.get(module), name, None)
    return isinstance(kind, type) and isinstance(value, kind)


def _from_numpy(value: Any, backend: str = "numpy", device: str | None = None) -> _Array:
    array = np.asarray(value)
    if array.dtype.name not in _CODES:
        raise TypeError(f"an array of {array.dtype} cannot be inspected; only real numbers can")
    if not array.dtype.isnative:
        array = array.astype(array.dtype.newbyteorder("="))
    flat = np.ascontiguousarray(array).reshape(-1)
    return _Array(array.dtype.name, array.shape, flat.view(np.uint8).data, backend, device)


def _description(tensor: Any) -> str | None:
    kind = next((name for name in _TV_TENSORS if _is_a(tensor, "torchvision.tv_tensors", name)), None)
    box_format = getattr(getattr(tensor, "format", None), "name", None)
    return f"{kind} {box_format}" if kind and box_format else kind


def _from_torch(tensor: Any) -> _Array:
    torch = sys.modules["torch"]
    plain = tensor.detach().as_subclass(torch.Tensor)
    plain = plain.int_repr() if plain.is_quantized else plain.to_dense()
    dtype = str(plain.dtype).removeprefix("torch.")
    if dtype not in _CODES:
        raise TypeError(f"a tensor of {dtype} cannot be inspected; only real numbers can")
    # As bytes, since NumPy has no bfloat16 or float8.
    flat = plain.cpu().resolve_neg().clone(memory_format=torch.contiguous_format).reshape(-1)
    return _Array(dtype, tuple(plain.shape), flat.view(torch.uint8).numpy().data, "torch", str(tensor.device), _description(tensor))


def _from_jax(array: Any) -> _Array:
    device = min(array.devices(), key=lambda one: int(one.id))
    return _from_numpy(array, "jax", "cpu" if device.platform == "cpu" else f"{device.platform}:{device.id}")


def _walk(value: object, name: str) -> Iterator[tuple[str, _Array | Aside]]:
    def child(key: object) -> str:
        return f"{name}.{key}" if name else str(key)

    if _is_a(value, "torch", "Tensor"):
        yield name, _from_torch(value)
    elif _is_a(value, "jax", "Array"):
        yield name, _from_jax(value)
    elif isinstance(value, Mapping):
        for key, item in value.items():
            yield from _walk(item, child(key))
    elif isinstance(value, (list, tuple)):
        if value and all(isinstance(item, (int, float, np.number)) for item in value):
            yield name, _from_numpy(value)
        elif not hasattr(value, "_fields") and (aside := aside_of(value)):
            yield name, aside
        else:
            for key, item in zip(getattr(value, "_fields", range(len(value))), value):
                yield from _walk(item, child(key))
    elif hasattr(value, "__array_interface__") and not isinstance(value, np.generic):  # NumPy and Pillow.
        array = np.asarray(value)
        if not name or array.dtype.kind not in "OSU":
            yield name, _from_numpy(array)
        elif array.ndim <= 1 and (aside := aside_of(array.reshape(-1), bytes_are_text=array.dtype.kind == "S")):
            yield name, aside
    elif aside := aside_of([value]):
        yield name, aside


def encode(value: object, names: list[str] | None = None) -> list[bytes | memoryview]:
    """The parts of the file. `names` are given to the members of a tuple, which has none of its own."""
    if names and isinstance(value, (list, tuple)) and not hasattr(value, "_fields") and "0" not in names:
        value = {**dict(zip(names, value))}
    found = list(_walk(value, ""))
    arrays = {name: item for name, item in found if isinstance(item, _Array)}
    if not arrays:
        raise TypeError(f"found no NumPy, torch or JAX array and no Pillow image in this {type(value).__name__}")
    metadata = recorded((name, item) for name, item in found if isinstance(item, Aside))
    header: dict[str, object] = {"__metadata__": metadata}
    offset = 0
    for name, array in arrays.items():
        end = offset + array.data.nbytes
        header[name] = {"dtype": _CODES[array.dtype], "shape": array.shape, "data_offsets": [offset, end]}
        metadata[f"backend:{name}"] = array.backend
        if array.device is not None:
            metadata[f"device:{name}"] = array.device
        if array.description is not None:
            metadata[f"type:{name}"] = array.description
        offset = end
    text = json.dumps(header).encode()
    text += b" " * (-len(text) % 8)  # Aligns the data.
    return [struct.pack("<Q", len(text)) + text, *(array.data for array in arrays.values())]
