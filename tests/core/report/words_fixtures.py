"""Tensors and pairs whose right description is known from how they were made."""

import cv2
import numpy as np
from files import saved
from PIL import Image
from pipelines import batch, chw, imagenet, photo, standardize, unit

PHOTO = photo(2, 300, 200)


def with_item(number, values):
    items = batch(4)
    items[number] = values
    return items


def standardized_twice():
    return chw(standardize(imagenet(photo(1))))


def own_constants():
    """Levels 0 to 235 leave room for a mean up to 20 levels higher."""
    grey = photo()[..., 1].astype(np.float32)
    return ((np.round((grey - grey.min()) / np.ptp(grey) * 235) - 102) / (0.31 * 255)).astype(np.float32)


TENSORS = {
    "unit": lambda: chw(unit(photo())),
    "pixels": photo,
    "imagenet": lambda: batch(4),
    "resized as floats": lambda: chw(cv2.resize(imagenet(PHOTO), (211, 157))),
    "own constants": own_constants,
    "12 bits": lambda: photo().astype(np.uint16) * 16,
    "labels": lambda: np.kron(np.arange(6).reshape(2, 3), np.ones((32, 32), np.int64)),
    "one item standardized twice": lambda: with_item(2, standardized_twice()),
    "one blank item": lambda: with_item(1, 0),
    "one item of NaN": lambda: with_item(3, np.nan),
    "five channels": lambda: np.arange(5, dtype=np.float32)[:, None, None] * np.ones((5, 32, 32), np.float32),
    "planes": lambda: chw(imagenet(photo())),
    "planes reversed": lambda: chw(imagenet(photo()[..., ::-1])),
    "another photo": lambda: chw(imagenet(photo(1))),
    "centre crop": lambda: chw(imagenet(cv2.resize(PHOTO, (150, 100))[10:90, 35:115])),
    "centre crop as BGR": lambda: chw(imagenet(cv2.resize(PHOTO, (150, 100))[10:90, 35:115, ::-1])),
    "source": lambda: Image.fromarray(PHOTO),
}


def make(name):
    return saved(TENSORS[name](), name.replace(" ", "_"))


def lowest_standardized_twice():
    return f"{standardized_twice().min():.3g}"


def turned_crop(quarter_turns, mirrored):
    """Columns 20 to 250 and rows 30 to 190 of the source."""
    crop = np.rot90(PHOTO[30:190, 20:250], quarter_turns)
    return saved(unit(crop[:, ::-1] if mirrored else crop), f"turned{quarter_turns}{mirrored}")
