"""Sound tensors, and small changes to them, that the cases of the detectors are made from."""

import cv2
import numpy as np
from pipelines import batch, chw, imagenet, photo, unit
from samples import CORNERS, regions


def changed(tensor, index, value):
    tensor = tensor.copy()
    tensor[index] = value
    return tensor


def resized(tensor):
    return cv2.resize(tensor, (101, 77))


def erased(tensor, fill):
    return changed(tensor, np.s_[..., 20:60, 30:80], fill)


def noise(*shape):
    return np.random.default_rng(0).standard_normal(shape, np.float32)


def letterboxed(shift):
    images = chw(unit(np.pad(PHOTOS, ((0, 0), (32, 32), (0, 0), (0, 0)), constant_values=114)))
    return {"images": images, "boxes": np.stack(CORNERS) + np.float32([0, shift, 0, shift])}


PHOTO = photo()
PHOTOS = np.stack([photo(number) for number in range(4)])
BATCH = batch()
SMOOTH_BATCH = chw(np.stack([cv2.resize(imagenet(pixels), (101, 77)) for pixels in PHOTOS]))
SMOOTH_UNIT = chw(np.stack([cv2.resize(unit(pixels), (101, 77)) for pixels in PHOTOS]))
DEPTH = np.float32(PHOTO[..., 1]) * 4.1 + 300
REGIONS = regions()
LOGITS = noise(16, 100) * 4
DISCS = np.stack([cv2.circle(np.zeros((96, 128), np.uint8), (40 + 15 * item, 50), 30, 255, -1) for item in range(4)])
TERRAIN = cv2.GaussianBlur(DEPTH, (0, 0), 2)
