"""Preprocessing as users write it, for the tests and benchmarks. The photos are scikit-image's."""

from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Callable

import numpy as np
from PIL import Image, ImageOps

Array = Any

MEAN = np.array([0.485, 0.456, 0.406], np.float32)
STD = np.array([0.229, 0.224, 0.225], np.float32)
PHOTOS = ("astronaut.png", "coffee.png", "chelsea.png", "motorcycle_left.png", "rocket.jpg")
ROW_PADDING = 8


def source(number: int = 0) -> Image.Image:
    package = find_spec("skimage")
    assert package and package.origin, "scikit-image is not installed"
    return Image.open(Path(package.origin).parent / "data" / PHOTOS[number]).convert("RGB")


def fitted(image: Image.Image, width: int = 128, height: int = 96) -> Array:
    return np.array(ImageOps.fit(image, (width, height), Image.Resampling.BILINEAR))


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


def _padded_rows(pixels: Array) -> Array:
    return np.pad(pixels, ((0, 0), (0, ROW_PADDING), (0, 0))).reshape(-1)[:pixels.size].reshape(pixels.shape)


def _rows_that_fit(pixels: Array) -> Array:
    """Padding pushes the last rows out of the buffer, and no fix can bring those back."""
    height, width = pixels.shape[:2]
    return pixels[:height * width // (width + ROW_PADDING)]


def _planar(pixels: Array) -> Array:
    return chw(imagenet(pixels))


def _own_constants(values: Array) -> Array:
    return (values - MEAN * 0.9) / (STD * 1.2)


@dataclass(frozen=True)
class Mistake:
    """Called with HWC pixels, it gives the faulty tensor. `truth` gives the one that the fix must leave."""

    commit: Callable[[Array], Array]
    truth: Callable[[Array], Array]

    def __call__(self, pixels: Array) -> Array:
        return self.commit(pixels)


# For each fault, ways to commit it.
FAULTS: dict[str, list[Mistake]] = {
    "scaled-twice": [
        Mistake(lambda p: unit(p) / 255, truth=unit),
        Mistake(lambda p: _planar(unit(p)), truth=_planar),
        Mistake(lambda p: _planar(p)[None] / 255, truth=lambda p: _planar(p)[None]),
    ],
    "not-scaled": [
        Mistake(lambda p: chw(standardize(p)), truth=_planar),
        Mistake(_own_constants, truth=lambda p: _own_constants(unit(p))),
    ],
    "scaled-up": [Mistake(lambda p: _planar(p) * 255, truth=_planar)],
    "constants-swapped": [Mistake(lambda p: (unit(p) - STD) / MEAN, truth=imagenet)],
    "mixed-units": [Mistake(lambda p: (np.float32(p) - MEAN) / (STD * 255), truth=imagenet)],
    "standardized-twice": [Mistake(lambda p: chw(standardize(imagenet(p))), truth=_planar)],
    "std-inverted": [Mistake(lambda p: (unit(p) - MEAN) * STD, truth=imagenet)],
    "scrambled-axes": [
        Mistake(lambda p: imagenet(p).reshape(chw(p).shape)[None], truth=lambda p: _planar(p)[None]),
        Mistake(lambda p: _planar(chw(p).reshape(p.shape)), truth=_planar),
    ],
    "wrong-row-length": [
        Mistake(lambda p: unit(p).reshape(p.shape[1], p.shape[0], 3), truth=unit),
        Mistake(_padded_rows, truth=_rows_that_fit),
    ],
    "wrapped-values": [
        # The fix gives back the pixels, from which the mean can then be taken in float.
        Mistake(lambda p: p - np.array([123, 116, 103], np.uint8), truth=lambda p: p),
        Mistake(lambda p: unit(p.view(np.int8)), truth=unit),
    ],
    "misread-bytes": [Mistake(lambda p: _planar(p).byteswap(), truth=_planar)],
    "partly-filled": [Mistake(_half_written, truth=_planar)],
}
