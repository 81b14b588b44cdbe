"""The cases that both the accuracy test and the accuracy benchmarks make from a photo. `p` is its HWC uint8 RGB pixels."""

from typing import Callable

import cv2
import numpy as np
from pipelines import Array, chw, imagenet, standardize, unit
from skimage.segmentation import felzenszwalb

Pipeline = Callable[[Array], Array]

# Width and height of the photos that the cases start from.
IMAGE_SIZE = (160, 120)
SAMPLE_SIZE = (320, 240)  # For masks and video clips.


def float_resized(values: Array) -> Array:
    """Interpolation leaves more than 256 evenly spaced levels, so their spacing no longer shows the scale."""
    return cv2.resize(values, (141, 103))


HEALTHY: dict[str, Pipeline] = {
    "pixels": lambda p: p,
    "dark": lambda p: chw(imagenet(p // 12)),
    "grey": lambda p: unit(p[..., 1]),
    "letterboxed": lambda p: chw(unit(np.pad(p, ((20, 20), (0, 0), (0, 0)), constant_values=114))),
    "resized as floats": lambda p: float_resized(imagenet(p)),
    "HSV": lambda p: cv2.cvtColor(p, cv2.COLOR_RGB2HSV_FULL),
}
FAULTS_THEN_RESIZED: dict[str, Pipeline] = {
    "scaled-twice": lambda p: float_resized(imagenet(unit(p))),
    "not-scaled": lambda p: float_resized(standardize(p)),
    "standardized-twice": lambda p: float_resized(standardize(imagenet(p))),
}
# What happens to a mask but not to its image, given its index in the batch.
MASK_CHANGES: dict[str, Callable[[int, Array], Array]] = {
    "aligned": lambda index, mask: mask,
    "every second one flipped": lambda index, mask: mask[:, ::-1] if index % 2 == 0 else mask,
    "shifted by a tenth": lambda index, mask: np.pad(mask[20:, 30:], ((0, 20), (0, 30)), "edge"),
    "cropped and enlarged": lambda index, mask: cv2.resize(mask[10:190, 70:310], SAMPLE_SIZE, interpolation=cv2.INTER_NEAREST),
}


def exact_mask(pixels: Array) -> Array:
    """A label map whose outlines follow the photo's edges."""
    return (felzenszwalb(pixels, scale=600, min_size=1500) % 250).astype(np.uint8)


def loose_mask(regions: Array, random: np.random.Generator) -> Array:
    """Three regions of a label map as coarse polygons with corners a few pixels off, as people draw objects."""
    drawn = np.zeros(regions.shape, np.uint8)
    for number, label in enumerate(random.permutation(np.unique(regions))[:3], 1):
        outlines, _ = cv2.findContours((regions == label).astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
        polygons = [cv2.approxPolyDP(outline, 3, True) for outline in outlines]
        cv2.fillPoly(drawn, [(corners + random.integers(-2, 3, corners.shape)).astype(np.int32) for corners in polygons], number)
    return drawn


def panning_clip(pixels: Array, random: np.random.Generator) -> Array:
    """Eight standardized frames of a camera that pans across the photo, as 1xTxCxHxW."""
    step = int(random.integers(1, 12))
    return chw(imagenet(np.stack([pixels[40:200, step * frame:step * frame + 160] for frame in range(8)])))[None]


def reshaped_to_channels_first(clip: Array) -> Array:
    """The mistake of going from NTCHW to NCTHW with reshape instead of transpose."""
    return clip.reshape(clip.swapaxes(1, 2).shape)
