"""Preprocessing as users write it, for the tests and benchmarks. The photos are scikit-image's."""

from importlib.util import find_spec
from pathlib import Path
from typing import Any, Callable

import numpy as np
from PIL import Image, ImageOps

Array = Any

MEAN = np.array([0.485, 0.456, 0.406], np.float32)
STD = np.array([0.229, 0.224, 0.225], np.float32)
PHOTOS = ("astronaut.png", "coffee.png", "chelsea.png", "motorcycle_left.png", "rocket.jpg")


def source(number: int = 0) -> Image.Image:
    package = find_spec("skimage")
    assert package and package.origin, "scikit-image is not installed"
    return Image.open(Path(package.origin).parent / "data" / PHOTOS[number]).convert("RGB")


def fitted(picture: Image.Image, width: int = 128, height: int = 96) -> Array:
    return np.array(ImageOps.fit(picture, (width, height), Image.Resampling.BILINEAR))


def photo(number: int = 0, width: int = 128, height: int = 96) -> Array:
    return fitted(source(number), width, height)


def unit(pixels: Array) -> Array:
    return pixels.astype(np.float32) / 255


def standardize(values: Array) -> Array:
    return (values.astype(np.float32) - MEAN) / STD


def imagenet(pixels: Array) -> Array:
    return standardize(unit(pixels))


def chw(values: Array) -> Array:
    return np.ascontiguousarray(np.moveaxis(values, -1, -3))


def batch(count: int = 4) -> Array:
    return chw(imagenet(np.stack([photo(number) for number in range(count)])))


def _half_written(pixels: Array) -> Array:
    values = chw(imagenet(pixels))
    values.reshape(-1)[values.size // 2:] = 0
    return values


# For each fault, ways to commit it on HWC pixels.
FAULTS: dict[str, list[Callable[[Array], Array]]] = {
    "scaled-twice": [lambda p: unit(p) / 255, lambda p: chw(imagenet(unit(p))), lambda p: chw(imagenet(p))[None] / 255],
    "not-scaled": [lambda p: chw(standardize(p)), lambda p: (p - MEAN * 0.9) / (STD * 1.2)],
    "standardized-twice": [lambda p: chw(standardize(imagenet(p)))],
    "std-inverted": [lambda p: (unit(p) - MEAN) * STD],
    "scrambled-axes": [lambda p: imagenet(p).reshape(chw(p).shape)[None], lambda p: chw(imagenet(chw(p).reshape(p.shape)))],
    "wrong-row-length": [lambda p: unit(p).reshape(p.shape[1], p.shape[0], 3),
                         lambda p: np.pad(p, ((0, 0), (0, 8), (0, 0))).reshape(-1)[:p.size].reshape(p.shape)],
    "wrapped-values": [lambda p: p - np.array([123, 116, 103], np.uint8), lambda p: unit(p.view(np.int8))],
    "misread-bytes": [lambda p: chw(imagenet(p)).byteswap()],
    "partly-filled": [_half_written],
}
