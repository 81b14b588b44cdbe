"""Each function fills a folder of its own name, and returns that name."""

from pathlib import Path

import numpy as np
from files import saved, saved_json
from pipelines import FAULTS, PHOTOS, batch, chw, imagenet, photo, standardize, unit


def _folder(name, contents):
    Path(name).mkdir(exist_ok=True)
    for stem, content in contents.items():
        saved(content, f"{name}/{stem}")
    return name


def _good(count=20):
    """No two are equal."""
    return {f"good{number:02}": chw(imagenet(np.roll(photo(number % len(PHOTOS)), number, 1))) for number in range(count)}


def figures_of_good():
    values = np.float64(list(_good(30).values()))
    return {"mean": values.mean((0, 2, 3)).tolist(), "std": values.std((0, 2, 3)).tolist()}


def with_copy():
    return _folder("with_copy", _good() | {"later": _good()["good03"]})


def _with_nan(values):
    values[0, 0, 0] = np.nan
    return values


def healthy():
    return _folder("healthy", _good())


def mixed():
    return _folder("mixed", _good(30) | {
        "broken.npy": b"\x93NUMPY\x01",
        "notes.txt": b"skipped",
        "nan": _with_nan(chw(imagenet(photo())).astype(np.float64)),
        "twice": FAULTS["standardized-twice"][0](photo()),
        "double": chw(imagenet(photo())).astype(np.float64),
        "double_small": chw(imagenet(photo(0, 64, 64))).astype(np.float64),
        "last": imagenet(photo()),
        "small": chw(imagenet(photo(0, 64, 64))),
        "unit": chw(unit(photo())),
    })


def contract():
    return saved_json({"version": 1, "tensors": {"x": {"shape": [3, 96, 128], "dtype": "float32"}}}, "contract.json")


def batches():
    good = {f"good{number}": np.roll(batch(5), number, 3) for number in range(8)}
    return _folder("batches", good | {"short": batch(2), "swapped": chw(imagenet(_all_photos()[..., ::-1]))})


def _all_photos():
    return np.stack([photo(number) for number in range(len(PHOTOS))])


def off_grid():
    def resized(number):
        pixels = np.roll(photo(number % len(PHOTOS), 256, 192), 2 * number, 1).astype(np.float32)
        stretched = np.clip(pixels * 1.6 - 50, 0, 255)
        return unit(stretched[::2, ::2] * 0.61803 + stretched[1::2, 1::2] * 0.38197)

    good = {f"good{number}": chw(standardize(resized(number))) for number in range(10)}
    return _folder("off_grid", good | {"pixels": chw(resized(0)) * 255})


def one_bgr_image():
    return _folder("one_bgr_image", _good() | {"swapped": chw(imagenet(photo()[..., ::-1]))})


def one_scene():
    return _folder("one_scene", {f"frame{number}": chw(imagenet(np.roll(photo(), number, 1)[..., ::-1])) for number in range(10)})


def upright():
    return _folder("upright", _good() | {"upright": chw(imagenet(photo(0, 96, 128)))})


def divided():
    images = {f"image{number}": chw(imagenet(photo(number))) for number in range(5)}
    return _folder("divided", images | {f"labels{number}": np.arange(8) for number in range(5)})


def too_few():
    return _folder("too_few", _good(3))


def samples():
    boxes = np.float32([[[50, 40, 120, 90], [70, 30, 125, 95]]] * 4)
    crossed = boxes.copy()
    crossed[2] = boxes[2][:, [2, 1, 0, 3]]
    good = {f"good{number}": {"images": np.roll(batch(), number + 1, 3), "boxes": boxes} for number in range(5)}
    return _folder("samples", good | {"crossed": {"images": batch(), "boxes": crossed},
                                      "copies": {"images": batch()[[0, 1, 2, 1]], "boxes": boxes}})
