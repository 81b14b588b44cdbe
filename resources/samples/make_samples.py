#!/usr/bin/python3
"""Writes the samples and the icon. Needs Debian's python3-skimage, whose photos they are made from."""

from pathlib import Path

import numpy as np
import numpy.typing as npt
import skimage.data
from PIL import Image, ImageDraw, ImageOps
from skimage.filters import gaussian
from skimage.segmentation import felzenszwalb

Array = npt.NDArray[np.generic]

HERE = Path(__file__).resolve().parent
MEAN = np.array([0.485, 0.456, 0.406], np.float32)
STD = np.array([0.229, 0.224, 0.225], np.float32)
# By the photo and its size: each object, with its corners as shares of that size.
OBJECTS = {
    ("astronaut", 192, 192): [("person", 0.04, 0.03, 0.72, 1), ("face", 0.34, 0.13, 0.54, 0.35),
                              ("model shuttle", 0.69, 0, 0.92, 0.56), ("helmet", 0.55, 0.67, 0.99, 1)],
    ("coffee", 240, 160): [("cup", 0.28, 0.04, 0.69, 0.77), ("spoon", 0.53, 0.16, 0.71, 0.82), ("saucer", 0.12, 0.17, 0.8, 0.98)],
    ("chelsea", 240, 160): [("cat", 0, 0, 0.89, 1), ("eye", 0.29, 0.28, 0.47, 0.5), ("eye", 0.65, 0.36, 0.78, 0.54)],
    ("rocket", 240, 160): [("rocket", 0.48, 0.29, 0.53, 0.96), ("tower", 0.27, 0.28, 0.33, 0.99), ("tower", 0.67, 0.28, 0.73, 0.99)],
}


def photo(name: str, width: int = 128, height: int = 128) -> npt.NDArray[np.uint8]:
    image = Image.fromarray(getattr(skimage.data, name)())
    return np.asarray(ImageOps.fit(image, (width, height), Image.Resampling.BILINEAR))


def standardize(values: Array) -> npt.NDArray[np.float32]:
    return (values.astype(np.float32) - MEAN) / STD


def imagenet(pixels: Array) -> npt.NDArray[np.float32]:
    return standardize(pixels.astype(np.float32) / 255)


def nchw(values: Array) -> Array:
    return np.ascontiguousarray(values.transpose(2, 0, 1)[None])


def trial_photos() -> Image.Image:
    """What a model is tried on: six squares of 224, one below the other. Two are a face and a corner of the first."""
    whole = Image.fromarray(skimage.data.astronaut())
    parts = [whole.crop(box).resize((224, 224), Image.Resampling.BILINEAR) for box in ((130, 30, 330, 230), (256, 0, 512, 256))]
    photos = [photo(name, 224, 224) for name in ("astronaut", "chelsea", "coffee", "rocket")]
    return Image.fromarray(np.concatenate([*photos, *map(np.asarray, parts)]))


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
        "not-normalized": nchw(photo("coffee", 224, 224).astype(np.float32) / 255),
        "detector-input": nchw(astronaut.astype(np.float32)),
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
        "video": video(),
        "volume": volume(),
    }


def detection() -> dict[str, Array]:
    """As torchvision's detectors take it: images of their own sizes, and for each a dict of boxes and labels."""
    classes = ["person", "face", "model shuttle", "helmet", "cup", "spoon", "saucer", "cat", "eye", "rocket", "tower"]
    # A class, and the left, top, right and bottom as shares of the photo.
    sample: dict[str, Array] = {}
    for item, ((name, width, height), found) in enumerate(OBJECTS.items()):
        sample[f"images.{item}"] = photo(name, width, height).transpose(2, 0, 1)
        shares = np.array([one[1:] for one in found], np.float32)
        sample[f"targets.{item}.boxes"] = (shares * np.array([width, height] * 2, np.float32)).round()
        sample[f"targets.{item}.labels"] = np.array([classes.index(one[0]) for one in found])
    return {**sample, "files": np.array([f"{name}.png" for name, _, _ in OBJECTS]), "classes": np.array(classes)}


def segmentation() -> dict[str, Array]:
    """The last two images were flipped without their masks."""
    photos = np.stack([photo(name, 160, 120) for name in ("astronaut", "coffee", "coffee", "astronaut")])
    masks = np.stack([felzenszwalb(one, scale=500, min_size=350) % 8 for one in photos]).astype(np.uint8)
    photos[2:] = photos[2:, :, ::-1]
    return {"image": photos.transpose(0, 3, 1, 2), "mask": masks}


def video() -> Array:
    """A pan, as NCTHW."""
    scene = photo("coffee", 192, 128)
    frames = [scene[16:112, 6 * frame:6 * frame + 120] for frame in range(12)]
    return np.expand_dims(np.stack(frames).transpose(3, 0, 1, 2), 0)


def volume() -> Array:
    """A chest made of ellipsoids, in Hounsfield units."""
    z, y, x = np.meshgrid(*(np.linspace(-1, 1, size) for size in (64, 96, 96)), indexing="ij", sparse=True)
    scan = np.full((64, 96, 96), -1000.0)
    for centre, radii, units in [((0, 0, 0), (3, 0.68, 0.92), -90), ((0, 0, 0), (3, 0.6, 0.84), 45),
                                 ((0, -0.02, -0.42), (0.9, 0.45, 0.32), -820), ((0, -0.02, 0.42), (0.9, 0.45, 0.32), -820),
                                 ((0.15, -0.15, 0.1), (0.45, 0.26, 0.28), 160), ((0, 0.42, 0), (3, 0.12, 0.12), 700),
                                 ((0, 0.2, 0.08), (3, 0.07, 0.07), 260), ((0, 0.1, -0.48), (0.08, 0.06, 0.06), 30)]:
        scan[sum(((axis - at) / radius) ** 2 for axis, at, radius in zip((z, y, x), centre, radii)) < 1] = units
    noise = np.random.default_rng(0).integers(-2, 3, scan.shape) * 4
    return np.asarray(gaussian(scan, 0.6) + noise * (scan > -1000), np.int16)


def icon() -> Image.Image:
    """Three colour planes under a lens."""
    image = Image.new("RGBA", (1024, 1024))
    draw = ImageDraw.Draw(image)
    for step, colour in enumerate(("#427cf0", "#30a450", "#e24444")):
        draw.rounded_rectangle((300 - 130 * step, 40 + 130 * step, 920 - 130 * step, 660 + 130 * step), 70, colour)
    draw.line((760, 760, 970, 970), "#2b2e33", 110)
    draw.ellipse((400, 400, 840, 840), "#f4f6f8", "#2b2e33", 64)
    return image.resize((256, 256), Image.Resampling.LANCZOS)


if __name__ == "__main__":
    for sample, array in samples().items():
        np.savez_compressed(HERE / f"{sample}.npz", x=np.ascontiguousarray(array))
    for sample, entries in (("detection", detection()), ("segmentation", segmentation())):
        np.savez_compressed(HERE / f"{sample}.npz", **{name: np.ascontiguousarray(array) for name, array in entries.items()})
    trial_photos().save(HERE / "trial_photos.jpg", quality=90)
    icon().save(HERE.parent / "icons/tensor-inspector.png")
