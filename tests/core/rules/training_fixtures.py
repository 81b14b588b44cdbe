"""Batches as real training makes them, off every grid and erased, with the ways in which they get broken."""

import cv2
import numpy as np
from files import saved, saved_json
from pipelines import MEAN, STD, chw, imagenet, photo, standardize, unit
from truth import difference_after

PHOTOS = [photo(number, 160, 120) for number in range(5)]


def cropped(seed):
    """Five images in 0..1, channels last."""
    corners = np.random.default_rng(seed).integers(0, 20, (len(PHOTOS), 2))
    return np.stack([cv2.resize(unit(pixels)[top:top + 99, left:left + 139], (96, 96)) for pixels, (top, left) in zip(PHOTOS, corners)])


def erased(values):
    values = values.copy()
    values[::2, 10:40, 30:60] = np.random.default_rng(0).standard_normal((3, 30, 30, 3))
    return values


HEALTHY = {
    "resized as floats": standardize(cropped(9)),
    "erased with noise": erased(standardize(cropped(9))),
    "noise added without a clamp": standardize(cropped(9) + np.random.default_rng(0).normal(0, 0.1, (5, 96, 96, 3))),
    "dark": standardize(cropped(9) / 9),
    "low in contrast": standardize(cropped(9) / 4 + 0.4),
    "padded with a value out of range": np.pad(standardize(cropped(9))[:, :80], ((0, 0), (0, 16), (0, 0), (0, 0)), constant_values=-9),
}
BROKEN = {
    "not standardized": cropped(9),
    "one image, not standardized": cropped(9)[:1],
    "one item not standardized": np.concatenate([cropped(9)[:1], standardize(cropped(9)[1:])]),
    "to -1..1": cropped(9) * 2 - 1,
    "mean and std swapped": (cropped(9) - STD) / MEAN,
    "not standardized, and erased": erased(standardize(cropped(9))) * STD + MEAN,
}


def healthy_names():
    return list(HEALTHY)


def broken_names():
    return list(BROKEN)


def batch_named(name):
    return saved(chw((HEALTHY | BROKEN)[name]).astype(np.float32))


def imagenet_contract():
    return saved_json({"version": 1, "tensors": {"x": {"recipe": "imagenet"}}}, "imagenet.json")


def files_of(tensors):
    return " ".join(saved(tensor, f"example{number}") for number, tensor in enumerate(tensors))


EXAMPLES = {
    "erased batches": [chw(erased(standardize(cropped(seed)))) for seed in range(3)],
    "single BGR images": [unit(pixels[..., ::-1]) for pixels in PHOTOS],
    "one blue image, many times": [unit(PHOTOS[1][..., ::-1])] * 6,
    "two recipes": [imagenet(PHOTOS[0]), imagenet(PHOTOS[1]), unit(PHOTOS[2])],
    "no recipe": [cropped(0)[0] * 37 - 5],
    "a faulty one": [imagenet(PHOTOS[0]), standardize(PHOTOS[1])],
    "a no-data value": [np.where(np.arange(120)[:, None] < 5, np.float32(-9999), PHOTOS[0][..., 0])],
}


def examples(name):
    return files_of(EXAMPLES[name])


def blank_batch():
    return saved(np.zeros((5, 3, 96, 96), np.float32))


# What is given, what is expected of it, and what the action must make of it.
CASTS = {
    "bytes to int8": (PHOTOS[0], "dtype=int8", (PHOTOS[0] - 128.0).astype(np.int8)),
    "0..1 to int8": (unit(PHOTOS[0]), "dtype=int8", (PHOTOS[0] - 128.0).astype(np.int8)),
    "floats to int16": (np.float32([-300.6, 0.4, 900.5]), "dtype=int16", np.int16([-301, 0, 900])),
    "ids that would wrap stay": (np.int64([-100, 3, 999]), "dtype=uint8", np.int64([-100, 3, 999])),
    "values that would overflow stay": (np.float32([1, 1e6]), "dtype=float16", np.float32([1, 1e6])),
    "no transpose gives another size": (PHOTOS[0], "shape=3,224,224", PHOTOS[0]),
}


def cast_names():
    return list(CASTS)


def make_cast(name):
    return f"{saved(CASTS[name][0])} --order rgb --expect {CASTS[name][1]}"


def difference_after_cast(name, code):
    return difference_after(code, CASTS[name][0], CASTS[name][2])
