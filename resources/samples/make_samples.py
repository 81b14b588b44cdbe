#!/usr/bin/python3
"""Writes the samples and the icon. Needs Debian's python3-skimage, whose photos they are made from."""

from pathlib import Path

import numpy as np
import numpy.typing as npt
import skimage.data
from PIL import Image, ImageDraw, ImageOps
from skimage.filters import gaussian

Array = npt.NDArray[np.generic]

HERE = Path(__file__).resolve().parent
MEAN = np.array([0.485, 0.456, 0.406], np.float32)
STD = np.array([0.229, 0.224, 0.225], np.float32)


def photo(name: str, width: int = 128, height: int = 128) -> npt.NDArray[np.uint8]:
    picture = Image.fromarray(getattr(skimage.data, name)())
    return np.asarray(ImageOps.fit(picture, (width, height), Image.Resampling.BILINEAR))


def standardize(values: Array) -> npt.NDArray[np.float32]:
    return (values.astype(np.float32) - MEAN) / STD


def imagenet(pixels: Array) -> npt.NDArray[np.float32]:
    return standardize(pixels.astype(np.float32) / 255)


def nchw(values: Array) -> Array:
    return np.ascontiguousarray(values.transpose(2, 0, 1)[None])


def samples() -> dict[str, Array]:
    astronaut, coffee, cat = photo("astronaut", 224, 224), photo("coffee"), photo("chelsea")
    batch = np.concatenate([nchw(imagenet(photo(name, 96, 96))) for name in ("astronaut", "coffee", "chelsea", "rocket")])
    batch = np.concatenate([batch, batch[..., ::-1]])
    batch[5] /= 255
    holed, cut = imagenet(coffee), nchw(imagenet(cat))
    holed[60:62, 80:83] = np.nan
    cut.reshape(-1)[cut.size // 2:] = 0
    return {
        "healthy": nchw(imagenet(astronaut)),
        "bgr": coffee[..., ::-1],
        "ambiguous": np.concatenate([nchw(imagenet(photo(name, 16, 16))) for name in ("astronaut", "coffee")]),
        "batch": batch,
        "labels": (gaussian(coffee[..., 0], 3) * 5).astype(np.int64),
        "from-cpp": (astronaut[..., ::-1].astype(np.float32) / 255).reshape(1, 3, 224, 224),
        "non-finite": nchw(holed),
        "scaled-twice": nchw(imagenet(cat.astype(np.float32) / 255)),
        "not-scaled": nchw(standardize(coffee)),
        "standardized-twice": nchw(standardize(imagenet(cat))),
        "scrambled-axes": imagenet(coffee).reshape(1, 3, 128, 128),
        "wrong-row-length": nchw(imagenet(photo("chelsea", 144, 108))).reshape(1, 3, 144, 108),
        "wrapped-values": photo("astronaut") - np.array([123, 116, 103], np.uint8),
        "partly-filled": cut,
    }


def icon() -> Image.Image:
    """Three colour planes under a lens."""
    picture = Image.new("RGBA", (1024, 1024))
    draw = ImageDraw.Draw(picture)
    for step, colour in enumerate(("#427cf0", "#30a450", "#e24444")):
        draw.rounded_rectangle((300 - 130 * step, 40 + 130 * step, 920 - 130 * step, 660 + 130 * step), 70, colour)
    draw.line((760, 760, 970, 970), "#2b2e33", 110)
    draw.ellipse((400, 400, 840, 840), "#f4f6f8", "#2b2e33", 64)
    return picture.resize((256, 256), Image.Resampling.LANCZOS)


if __name__ == "__main__":
    for sample, array in samples().items():
        np.savez_compressed(HERE / f"{sample}.npz", x=np.ascontiguousarray(array))
    icon().save(HERE.parent / "icons/tensor-inspector.png")
