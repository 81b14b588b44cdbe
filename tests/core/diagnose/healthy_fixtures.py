"""Tensors on which no detector may raise an alarm."""

import cv2
import numpy as np
from files import saved
from PIL import Image, ImageOps
from pipelines import MEAN, chw, imagenet, photo, unit
from plain_tensors import (BATCH, DISCS, LOGITS, PHOTO, PHOTOS, REGIONS, SMOOTH_BATCH, SMOOTH_UNIT, TERRAIN,
                           changed, erased, letterboxed, noise, resized)
from samples import segmentation
from scipy.special import softmax
from truth import difference_after


def healthy_tensors():
    random = np.random.default_rng(0)
    pixels = PHOTOS[1]
    grey = pixels[..., 1]
    y, x = np.mgrid[:96, :128]
    page = np.full((96, 128, 3), 255, np.uint8)
    cv2.putText(page, "Text", (5, 60), cv2.FONT_HERSHEY_SIMPLEX, 1.5, (0, 0, 0), 2)
    bands = chw(np.dstack([pixels[..., ::-1], 255 - grey]))
    masked_depth = np.where(DISCS[0] > 0, 2 + unit(grey) * 0.7, 0)
    return {
        "dark": imagenet(pixels // 12),
        "hsv": cv2.cvtColor(pixels, cv2.COLOR_RGB2HSV_FULL),
        "lab": cv2.cvtColor(unit(pixels), cv2.COLOR_RGB2Lab),
        "noise": random.standard_normal((2, 3, 64, 64)),
        "bytes": random.integers(0, 256, (64, 64, 3), np.uint8),
        "page": page,
        "depth": grey.astype(np.uint16) * 19,
        "heatmap": np.exp(-((x - 40.0) ** 2 + (y - 30) ** 2) / 18).astype(np.float32),
        "ramp": np.float32([x, y, x + y]) / 222,
        "diagonal ramp": np.float32([x - y + 96] * 3) / 223,
        "grid": np.float32([(x % 8 == 0) | (y % 48 == 1)] * 3),
        "eye": np.eye(64),
        "padded": chw(np.pad(imagenet(pixels), ((0, 96), (0, 0), (0, 0)))),
        "resized": cv2.resize(imagenet(pixels), (111, 87)),
        "centred": unit(pixels) - MEAN,
        "tokens": np.tril(random.integers(1, 30000, (32, 48))),
        "flow": np.float32([np.sin(x / 20), np.cos(y / 9)]) * 9,
        "ids": grey // 64,
        "softmax": np.float32(grey / grey.sum()),
        "mask": np.float32(grey > 128) / 255,
        "edges": chw(imagenet(np.dstack([cv2.Canny(pixels, 100, 200)] * 3))),
        "hue": cv2.cvtColor(pixels, cv2.COLOR_RGB2HSV_FULL)[..., 0],
        "patches": chw(pixels).reshape(3, 6, 16, 8, 16).transpose(1, 3, 0, 2, 4).reshape(48, 768),
        "nudge": chw(unit(pixels) * 8 / 255 - 4 / 255),
        "solarized": imagenet(np.stack([ImageOps.solarize(ImageOps.equalize(Image.fromarray(PHOTOS[n])), t)
                                        for n, t in enumerate((9, 26, 230, 246))])),
        "erased with noise": erased(SMOOTH_BATCH, noise(4, 3, 40, 50)),
        "bicubic": cv2.resize(imagenet(pixels), (111, 87), interpolation=cv2.INTER_CUBIC),
        "self-standardized": (unit(pixels) - unit(pixels).mean()) / unit(pixels).std(),
        "linear light": (unit(pixels) + random.random(pixels.shape, np.float32) / 255) ** 2.2 * 40,
        "lidar": np.float32((grey * 97.0 + 900) * (random.random(grey.shape) < 0.05) / 256),
        "false colours": cv2.applyColorMap(grey, cv2.COLORMAP_JET)[..., ::-1],
        "mask planes": np.uint8(np.dstack([(abs(x - 30 * n - 20) < 8) & (abs(y - 40) < 12) for n in range(3)])),
        "upright stripes": np.repeat(pixels[40:41], 96, 0),
        "small object": np.float32(cv2.circle(np.zeros((375, 500), np.uint8), (300, 200), 40, 1, -1)),
        "saturated sigmoid": np.where(DISCS[0] > 0, np.float32(1), np.float32(2e-9)),
        "one-hot": np.eye(4, dtype=np.float32)[REGIONS % 4],
        "nested masks": np.float32([cv2.erode(DISCS[0], np.ones((side, side))) > 0 for side in (13, 23, 33)]),
        "a scan on a flat background": np.where(DISCS[0] > 0, grey, 0).astype(np.uint8),
        "a narrow window": chw(imagenet(np.dstack([(resized(np.float32(grey)) * 4 - 350).clip(0, 255)] * 3))),
        "blue, green, red and infrared": np.uint16(bands * 9.0 + random.normal(300, 5, bands.shape)),
        "boxes beside scores": np.float32(np.r_[random.uniform(5, 640, (4, 900)), random.uniform(0, 0.002, (80, 900))])[None],
        "quantized logits": np.float32(random.normal(0, 30, 1024).round() * 0.13),
        "probabilities": softmax(LOGITS, 1),
        "an untrained head": softmax(noise(16, 40) * 0.008, 1),
        "squeezed": cv2.resize(photo(0, 512, 512), (512, 160), interpolation=cv2.INTER_AREA),
        "a matte of bytes": segmentation(np.stack([cv2.GaussianBlur(disc, (0, 0), 2) for disc in DISCS])),
        "event counts": np.uint8(random.poisson(DISCS[:2] / 60)),
        "event polarities": np.int8(random.choice([-1, 0, 1], (3, 96, 128), p=[0.02, 0.96, 0.02])),
        "a weak classifier": softmax(np.c_[random.normal(0.6, 0.15, 64), np.zeros(64)], 1),
        "masked depth over its maximum": np.float32(masked_depth / masked_depth.max()),
        "shifted boxes": letterboxed(32),
        "a soft matte": segmentation(unit(np.stack([cv2.GaussianBlur(disc, (0, 0), 2) for disc in DISCS]))[:, None]),
        "bayer": np.take_along_axis(pixels, (y % 2 + x % 2)[..., None], -1)[..., 0],
    }


def one_of_eight_slanted():
    """Rotating an image can give it a slanted edge, which reads like rows that are one pixel too short."""
    images = np.concatenate([PHOTOS, PHOTOS[:, :, ::-1]])
    return changed(images, 0, photo(1, 129, 96).ravel()[:PHOTO.size].reshape(PHOTO.shape))


HEALTHY = healthy_tensors() | {"one item of many is slanted": one_of_eight_slanted()}


def healthy_names():
    return list(HEALTHY)


def clear_names():
    """A small perturbation has the size of an image that was divided by 255 again, and is rightly suspect."""
    return [name for name in HEALTHY if name != "nudge"]


def healthy(name):
    return saved(HEALTHY[name])


def left_alone_tensors():
    """The usual next action would convert a photo, and must not convert these."""
    down, across = np.gradient(TERRAIN / 20)
    normals = np.float32(np.dstack([-across, -down, np.ones_like(down)]) / np.hypot(np.hypot(across, down), 1)[..., None])
    return {
        "normals": normals,
        "normals from 0 to 1": normals / 2 + 0.5,
        "attention": cv2.resize(np.exp(noise(14, 14)), (112, 112)) / 20,
        "one-hot masks": HEALTHY["one-hot"],
        "Lab": HEALTHY["lab"],
        "radiance": resized(unit(PHOTO)) ** 2.2 * 40,
        "depth in three channels": np.dstack([TERRAIN / TERRAIN.max()] * 3),
        "probabilities of three classes": softmax(resized(imagenet(PHOTO)) * 3, -1),
        "dark tiles with their own mean": (SMOOTH_UNIT * 0.6 - 0.49) / 0.2,
    }


LEFT_ALONE = left_alone_tensors()


def left_alone_names():
    return list(LEFT_ALONE)


def left_alone(name):
    return saved(LEFT_ALONE[name])


def change_by_action(name, code):
    return difference_after(code, LEFT_ALONE[name], LEFT_ALONE[name])


def tiles_with_scrambled(count, side):
    """2,400 square tiles."""
    scene = photo(1, 608 + side, 448 + side)
    tiles = np.stack([scene[top:top + side, left:left + side] for top in range(0, 440, 11) for left in range(0, 600, 10)])
    vivid = np.argsort(-np.ptp(tiles.mean((1, 2)), axis=1))[:count]
    return saved(changed(tiles, vivid, chw(tiles[vivid]).reshape(-1, side, side, 3)))


def degenerate_tensors():
    shape = (3, 32, 40)
    image = chw(unit(photo(0, 40, 32))).astype(float)
    return {
        "zeros": np.zeros(shape),
        "ones": np.ones((32, 40, 3)),
        "sevens": np.full((32, 40), -7.5),
        "no items": np.zeros((0, *shape)),
        "no channels": np.zeros((0, 32, 40)),
        "near the largest float64": (image - 0.5) * 1.7e308 * 2,
        "very large": image * 1e200,
        "very small": image * 1e-300,
        "two extremes": np.where(image > 0.5, 1e308, -1e308),
    }


DEGENERATE = degenerate_tensors()


def degenerate_names():
    return list(DEGENERATE)


def degenerate(name):
    return saved(DEGENERATE[name])


def one_blue_photo():
    return saved(PHOTOS[1, ..., ::-1])


def plain_batch():
    return BATCH
