"""Healthy tensors that are no everyday photos, in the forms in which people feed them to models.

The scans, tissue, pages, depth and terrain are real, from Debian packages. The rest is derived from photos or drawn.
"""

import gzip
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import cv2
import nibabel
import numpy as np
import pydicom
from photos import random_crops
from PIL import Image
from pipelines import Array, chw, imagenet, unit
from pydicom.data import get_testdata_file
from scipy import signal, special

SKIMAGE = Path("/usr/lib/python3/dist-packages/skimage/data")
MATPLOTLIB = Path("/usr/share/matplotlib/mpl-data/sample_data")
NIBABEL = Path(nibabel.__file__).parent / "tests/data"
Random = np.random.Generator


@cache
def image(name: str, mode: str = "RGB") -> Array:
    return np.asarray(Image.open(SKIMAGE / name).convert(mode))


@cache
def scenes() -> list[Array]:
    return [crop.pixels for crop in random_crops(2, (192, 160), np.random.default_rng(0))]


def one_of(random: Random, *choices: Any) -> Any:
    return choices[random.integers(len(choices))]


def window_of(random: Random, values: Array, least: float = 0.6) -> Array:
    """A random part, at least this share of each side."""
    height, width = (int(side * random.uniform(least, 1)) for side in values.shape[:2])
    top, left = random.integers(values.shape[0] - height + 1), random.integers(values.shape[1] - width + 1)
    return values[top:top + height, left:left + width]


def as_input(random: Random, pixels: Array) -> Array:
    """8-bit pixels, or 0..1 floats times 255, as they are read or as a pretrained colour model takes them."""
    colour = pixels if pixels.ndim == 3 else np.dstack([pixels] * 3)
    return one_of(random, pixels, chw(unit(colour))[None], chw(imagenet(colour))[None])


def regions(random: Random, classes: int) -> Array:
    fields = [cv2.GaussianBlur(random.normal(size=(160, 192)), (0, 0), random.uniform(6, 16)) for _ in range(classes)]
    return np.argmax([field / field.std() for field in fields], 0)


def binary_mask(random: Random) -> Array:
    mask = np.zeros(one_of(random, (256, 256), (360, 480), (512, 384)), np.uint8)
    for _ in range(random.integers(1, 4)):
        cv2.ellipse(mask, random.integers(30, 220, 2).tolist(), random.integers(3, 70, 2).tolist(), random.uniform(0, 180), 0, 360, 1, -1)
    return one_of(random, mask * 255, mask * 7, np.float32(mask)[None], np.float64(mask), np.int64(mask)[None],
                  np.float16(mask)[None, None])


def class_masks(random: Random) -> Array:
    ids = regions(random, classes := int(random.integers(2, 7)))
    one_hot = np.eye(classes, dtype=np.float32)[ids]
    nested = np.float32([ids > 0, ids > 1, ids > 2]) if classes > 3 else chw(one_hot)
    return one_of(random, np.uint8(ids), one_hot, chw(one_hot)[None], nested[None])


def ct(random: Random) -> Array:
    scan = pydicom.dcmread(get_testdata_file("CT_small.dcm"))
    units = cv2.resize(np.float32(window_of(random, scan.pixel_array)) + float(scan.RescaleIntercept), (160, 160))
    level, width = one_of(random, (35, 80), (50, 350), (-500, 1400), (500, 2000))
    windowed = ((units - level) / width + 0.5).clip(0, 1)
    return one_of(random, np.int16(units), windowed[None, None], chw(imagenet(np.dstack([windowed] * 3) * 255))[None],
                  as_input(random, np.uint8(windowed * 255)))


def mri(random: Random) -> Array:
    head = np.frombuffer(gzip.decompress((MATPLOTLIB / "s1045.ima.gz").read_bytes()), ">u2").reshape(256, 256).astype(np.uint16)
    volume = np.asarray(nibabel.load(NIBABEL / one_of(random, "anatomical.nii", "example4d.nii.gz")).dataobj)
    volume = np.int16(volume if volume.ndim == 3 else volume[..., 1]).transpose(random.permutation(3))
    values = one_of(random, window_of(random, head, 0.8), volume)
    return one_of(random, values, np.float32(values / values.max()), np.float32((values - values.mean()) / values.std())[None, None])


def microscopy(random: Random) -> Array:
    pixels = one_of(random, image("ihc.png"), image("retina.jpg"), image("cell.png", "L"), image("microaneurysms.png", "L"))
    return as_input(random, cv2.resize(window_of(random, pixels, 0.4), (192, 192), interpolation=cv2.INTER_AREA))


def bands(random: Random) -> Array:
    """Blue, green, red and a near-infrared band, with the noise and the depth of a satellite's sensor."""
    scene = np.float32(one_of(random, *scenes()))
    infrared = 2 * scene[..., 1:2] - 0.5 * scene[..., :1] + 130
    counts = np.dstack([scene[..., ::-1], infrared]) * 9 + 300 + random.normal(0, 6, (*scene.shape[:2], 4))
    return one_of(random, chw(np.uint16(counts)), np.uint16(counts), chw(np.float32(counts / 10000))[None])


def depth(random: Random) -> Array:
    disparity = window_of(random, np.load(SKIMAGE / "motorcycle_disp.npz")["arr_0"], 0.4)
    metres = np.where(np.isfinite(disparity), 192 / (disparity + 31), np.nan).astype(np.float32)
    return one_of(random, disparity, metres, metres[None], np.uint16(np.nan_to_num(metres) * 1000), np.nan_to_num(metres)[None, None])


def terrain(random: Random) -> Array:
    heights = np.float32(window_of(random, np.load(MATPLOTLIB / "jacksboro_fault_dem.npz")["elevation"], 0.4))
    down, across = np.gradient(heights / 30)
    normals = np.dstack([-across, -down, np.ones_like(down)]) / np.hypot(np.hypot(across, down), 1)[..., None]
    return one_of(random, np.int16(heights), (heights - heights.min()) / np.ptp(heights), normals, chw(normals)[None],
                  np.float32([across, down]))


def document(random: Random) -> Array:
    sheet = np.full((400, 320), one_of(random, 255, 245), np.uint8)
    for top in range(30, random.integers(50, 390), 18):
        words = "".join(random.choice(list("etaoin shrdlu 01"), random.integers(8, 34)))
        cv2.putText(sheet, words, (15, top), cv2.FONT_HERSHEY_SIMPLEX, 0.45, 0, 1, one_of(random, cv2.LINE_AA, cv2.LINE_8))
    real = one_of(random, image("page.png", "L"), image("text.png", "L"), image("bw_text.png", "L"))
    return as_input(random, one_of(random, sheet, window_of(random, real)))


def edges(random: Random) -> Array:
    grey = cv2.cvtColor(one_of(random, *scenes()), cv2.COLOR_RGB2GRAY)
    canny = cv2.Canny(grey, 20, 60)
    return one_of(random, as_input(random, canny), as_input(random, 255 - canny), cv2.Laplacian(unit(grey), cv2.CV_32F)[None, None])


def colour_spaces(random: Random) -> Array:
    scene = one_of(random, *scenes())
    return one_of(random, chw(cv2.cvtColor(unit(scene), cv2.COLOR_RGB2Lab)), cv2.cvtColor(scene, cv2.COLOR_RGB2YCrCb),
                  chw(cv2.cvtColor(unit(scene), cv2.COLOR_RGB2HSV))[None], chw(unit(cv2.cvtColor(scene, cv2.COLOR_RGB2Lab)))[None])


def spectrogram(random: Random) -> Array:
    time = np.arange(24000) / 12000
    sound = sum(signal.chirp(time, start, 2, start * random.uniform(0.5, 2)) * np.sin(time * start / 90).clip(0)
                for start in random.uniform(150, 2500, 5))
    power = np.float32(signal.spectrogram(sound + random.normal(0, 0.01, time.size), nperseg=190, noverlap=90)[2])
    decibels = 10 * np.log10(power / power.max() + 1e-8)
    return one_of(random, power, decibels, decibels[None, None], ((decibels - decibels.mean()) / decibels.std())[None])


def heat_map(random: Random) -> Array:
    cells = special.softmax(cv2.GaussianBlur(random.normal(size=(14, 14)), (0, 0), 0.8) * random.uniform(2, 9)).astype(np.float32)
    large = cv2.resize(cells, (224, 224), interpolation=one_of(random, cv2.INTER_NEAREST, cv2.INTER_CUBIC))
    return one_of(random, cells, (large - large.min()) / np.ptp(large), large[None, None],
                  special.expit(40 * np.float32(regions(random, 2) - 0.5)))


def model_output(random: Random) -> Array:
    classes = one_of(random, 2, 10, 80, 1000)
    logits = np.float32(random.normal(0, one_of(random, 0.02, 0.3, 3), (one_of(random, 1, 16), classes)))
    quantized = np.round(logits / logits.std() * 25) * np.float32(0.11)
    head = np.float32(np.c_[random.uniform(2, 640, (1500, 4)), special.expit(random.normal(-9, 2, (1500, min(classes, 80))))])
    return one_of(random, logits, quantized, special.softmax(logits, 1), head[None], head.T[None], head)


OTHER_DATA: dict[str, Callable[[Random], Array]] = {
    "binary masks": binary_mask,
    "class and one-hot masks": class_masks,
    "CT": ct,
    "MRI": mri,
    "microscopy and fundus photos": microscopy,
    "four satellite bands": bands,
    "depth with holes": depth,
    "terrain, slopes and normals": terrain,
    "documents": document,
    "edge maps": edges,
    "Lab, YCrCb and HSV": colour_spaces,
    "spectrograms": spectrogram,
    "heat maps": heat_map,
    "logits, probabilities and detector heads": model_output,
}
