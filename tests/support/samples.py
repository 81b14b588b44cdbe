"""Clips, volumes and samples as loaders give them, for the tests of core and of the window."""

import cv2
import numpy as np
from pipelines import chw, imagenet, photo, unit
from skimage.segmentation import felzenszwalb

WIDTH = 128
HEIGHT = 96
SIDES = np.float32([WIDTH, HEIGHT, WIDTH, HEIGHT])
# Left, top, right and bottom for each of four images.
CORNERS = [np.float32(boxes) for boxes in (
    [[10, 20, 60, 70], [70, 8, 120, 50], [40, 50, 100, 90]],
    [[5, 5, 40, 30], [64, 40, 126, 94], [30, 44, 50, 80]],
    [[80, 60, 110, 88], [2, 10, 90, 40], [50, 50, 70, 70]],
    [[20, 30, 44, 92], [60, 4, 100, 36], [88, 48, 124, 80]])]
CLASS_IDS = [np.int64([0, 1, 2]), np.int64([2, 2, 1]), np.int64([1, 0, 0]), np.int64([2, 1, 0])]
CLASS_NAMES = ["cat", "dog", "<b>bird</b>"]


def photos():
    return np.stack([photo(number) for number in range(4)])


def frames(count=8):
    """A pan of three pixels a frame, as THWC."""
    scene = photo(1, WIDTH + 3 * count, HEIGHT)
    return np.stack([scene[:, 3 * frame:3 * frame + WIDTH] for frame in range(count)])


def volume(depth=24):
    """A ball of bone in soft tissue in air, in Hounsfield units, with sides that all differ."""
    z, y, x = np.ogrid[:depth, :HEIGHT, :WIDTH]
    distance = np.sqrt((4 * (z - depth / 2)) ** 2 + (y - 50) ** 2 + (x - 60) ** 2)
    return np.int16(np.interp(distance, [10, 16, 40, 50], [900, 60, 20, -1000]) + (x + y + z) % 7)


def bands(count=13):
    mixes = np.random.default_rng(0).dirichlet([1, 1, 1], count)
    return np.uint16(np.einsum("hwc,bc->bhw", photo(), mixes) * 12 + 300)


def in_format(corners, form, normalized):
    start, size = corners[:, :2], corners[:, 2:] - corners[:, :2]
    numbers = {"xyxy": corners, "xywh": np.c_[start, size], "cxcywh": np.c_[start + size / 2, size]}[form]
    return np.float32(numbers / SIDES if normalized else numbers)


def detection(boxes=CORNERS, labels=CLASS_IDS, **more):
    """As torchvision's: a list of images and a list of dicts. Further lists become further members of the dicts."""
    sample = {f"images.{item}": chw(unit(pixels)) for item, pixels in enumerate(photos())}
    for name, members in {"boxes": boxes, "labels": labels, **more}.items():
        sample |= {f"targets.{item}.{name}": member for item, member in enumerate(members)}
    return sample


def keypoints():
    """Three visible points along the diagonal of each box."""
    steps = np.float32([0.2, 0.5, 0.8])[:, None]
    return [np.insert(boxes[:, None, :2] * (1 - steps) + boxes[:, None, 2:] * steps, 2, 1, -1) for boxes in CORNERS]


def regions():
    return np.stack([felzenszwalb(pixels, scale=400, min_size=250) % 9 for pixels in photos()])


def loosened(ids):
    """Each region as a coarse polygon, as people draw them."""
    drawn = np.zeros(ids.shape, np.uint8)
    for label in np.unique(ids):
        outlines, _ = cv2.findContours(np.uint8(ids == label), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
        cv2.fillPoly(drawn, [cv2.approxPolyDP(outline, 1.5, True) for outline in outlines], int(label))
    return drawn


def segmentation(masks):
    return {"image": chw(imagenet(photos())), "mask": masks}
