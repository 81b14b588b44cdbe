"""Writes the inputs of the fixtures into the current folder."""

import io
import json
import shutil
import struct
from pathlib import Path

import numpy as np
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
DATA = ROOT / "tests/data"


def saved(content, stem="input"):
    """The name of a file that holds an array, a dict of arrays, an image or bytes."""
    if isinstance(content, bytes):
        Path(stem).write_bytes(content)
        return stem
    if isinstance(content, dict):
        np.savez(stem, **content)
        return f"{stem}.npz"
    if isinstance(content, Image.Image):
        content.save(f"{stem}.png", compress_level=1)
        return f"{stem}.png"
    np.save(stem, np.asarray(content).copy(order="C"))
    return f"{stem}.npy"


def saved_json(value, name):
    Path(name).write_text(json.dumps(value))
    return name


def copied(path):
    """Brings a file of tests/data here, where its name is sure to have no spaces."""
    return Path(shutil.copy(DATA / path, ".")).name


def encoded(image, kind, **options):
    buffer = io.BytesIO()
    image.save(buffer, kind, **options)
    return buffer.getvalue()


def with_exif(pixels, tags):
    exif = Image.Exif()
    exif.update(tags)
    return encoded(Image.fromarray(pixels), "JPEG", exif=exif, quality=95)


def safetensors(arrays, metadata, code=None):
    """The bytes of a safetensors file. `code` declares a dtype that NumPy lacks."""
    header = {"__metadata__": metadata}
    data = b""
    for name, array in arrays.items():
        own_code = f"{array.dtype.kind.upper()}{array.itemsize * 8}"
        offsets = [len(data), len(data) + array.nbytes]
        header[name] = {"dtype": code or own_code, "shape": array.shape, "data_offsets": offsets}
        data += array.tobytes()
    text = json.dumps(header).encode()
    return struct.pack("<Q", len(text)) + text + data


def on_devices(arrays, devices):
    """Torch tensors as ti.save records them."""
    metadata = {}
    for name, device in zip(arrays, devices, strict=True):
        metadata[f"backend:{name}"] = "torch"
        metadata[f"device:{name}"] = device
    return safetensors(arrays, metadata)
