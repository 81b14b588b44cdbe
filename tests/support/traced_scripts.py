"""Scripts that need only NumPy, OpenCV and Pillow, for the tests of traces and for their benchmark.

Each follows PRELUDE. In a faulty one, the line to be named ends in "# <-" and the finding's id.
"""

import re
import textwrap

PRELUDE = """\
import sys
import cv2
import numpy as np
from PIL import Image

MEAN, STD = np.float32([0.485, 0.456, 0.406]), np.float32([0.229, 0.224, 0.225])
path = sys.argv[1]
"""
RGB = "x = cv2.resize(cv2.cvtColor(cv2.imread(path), cv2.COLOR_BGR2RGB), (128, 96))\n"
UNIT = RGB + "x = x.astype(np.float32) / 255\n"
STANDARDIZE = "x = (x - MEAN) / STD\n"
TO_BATCH = "x = x.transpose(2, 0, 1)[None]\n"
AFTER_PIXELS = "x = x.astype(np.float32) / 255\n" + STANDARDIZE + TO_BATCH
SHRINK = "x = cv2.resize(x, (100, 80))\n"
MASK = """\
mask = np.zeros((96, 128), np.uint8)
mask[10:50, 20:90] = 3
cv2.circle(mask, (80, 60), 25, 12, -1)
"""

HEALTHY = {
    "plain": UNIT + STANDARDIZE + TO_BATCH,
    "Pillow": "x = np.asarray(Image.open(path).convert('RGB').resize((128, 96)))\n" + AFTER_PIXELS,
    "resized as floats": UNIT + SHRINK + STANDARDIZE + TO_BATCH,
    "Caffe's BGR": "x = cv2.imread(path).astype(np.float32)\nx -= (103.939, 116.779, 123.68)\n" + TO_BATCH,
    "swapped for Caffe": "x = np.asarray(Image.open(path).convert('RGB'), np.float32)\nx = x[..., ::-1]\n"
                         "x = x - np.float32([103.939, 116.779, 123.68])\n" + TO_BATCH,
    "swapped last": "x = cv2.imread(path) / 255\nx = (x - MEAN[::-1]) / STD[::-1]\nx = x[..., ::-1]\n" + TO_BATCH,
    "blobFromImage": "x = cv2.dnn.blobFromImage(cv2.imread(path), 1 / 255, (128, 96), swapRB=True)\n",
    "letterbox": RGB + "canvas = np.full((192, 192, 3), 114, np.uint8)\ncanvas[48:144, 32:160] = x\nx = canvas / 255\n" + TO_BATCH,
    "odd in between": RGB + "x = x.astype(np.float32)\nx = x / STD\nx -= MEAN / STD * 255\nx /= 255\n" + TO_BATCH,
    "channel by channel": UNIT + "for c in range(3):\n    x[..., c] = (x[..., c] - MEAN[c]) / STD[c]\n" + TO_BATCH,
    "to -1..1 in steps": UNIT + "x = x - 0.5\nx = x * 2\n" + TO_BATCH,
    "a narrow window": "x = cv2.imread(path, cv2.IMREAD_GRAYSCALE).astype(np.int16) * 8 - 1000\n"
                       "x = (np.clip(x, 0, 80) / 80).astype(np.float32)\n"
                       "x = np.stack([x] * 3, -1)\n" + STANDARDIZE + TO_BATCH,
    "a steep curve, then bytes": "x = cv2.imread(path, cv2.IMREAD_GRAYSCALE).astype(np.float32)\nx = np.exp((x - x.max()) / 12)\n"
                                 "x = np.uint8(x * 255)\n",
    "a steeper one, on a photo with a highlight": "x = cv2.imread(path, cv2.IMREAD_GRAYSCALE) // 2\nx[3, 3] = 255\n"
                                                  "x = np.exp((x.astype(np.float32) - 255) / 30)\nx = np.uint8(x * 255)\n",
    "min-max": RGB + "x = x.astype(np.float32)\nx = (x - x.min()) / (x.max() - x.min())\n" + TO_BATCH,
    "shown again": UNIT + STANDARDIZE + "y = x * STD + MEAN\ny = np.clip(y * 255, 0, 255).astype(np.uint8)\n"
                   "y = cv2.cvtColor(y, cv2.COLOR_RGB2BGR)\ncv2.rectangle(y, (5, 5), (60, 60), (0, 255, 0), 2)\n",
    "through OpenCV and back": "x = np.array(Image.open(path).convert('RGB'))\nx = cv2.cvtColor(x, cv2.COLOR_RGB2BGR)\n"
                               "x = cv2.GaussianBlur(x, (5, 5), 0)\nx = cv2.cvtColor(x, cv2.COLOR_BGR2RGB)\n" + AFTER_PIXELS,
    "another hue": RGB + "x = np.array(Image.fromarray(x).convert('HSV'))\nx[..., 0] += np.uint8(90)\n"
                   "x = np.array(Image.frombytes('HSV', (128, 96), x.tobytes()).convert('RGB'))\n" + AFTER_PIXELS,
    "Lab and CLAHE": RGB + "x = cv2.cvtColor(x, cv2.COLOR_RGB2LAB)\nx[..., 0] = cv2.createCLAHE().apply(x[..., 0].copy())\n"
                     "x = cv2.cvtColor(x, cv2.COLOR_LAB2RGB)\n" + AFTER_PIXELS,
    "grey": "x = cv2.imread(path, cv2.IMREAD_GRAYSCALE)\nx = cv2.equalizeHist(x)\nx = (x / 255 - 0.5) / 0.5\nx = x[None, None]\n",
    "edges and thresholds": RGB + "grey = cv2.cvtColor(x, cv2.COLOR_RGB2GRAY)\nedges = cv2.Canny(grey, 50, 150)\n"
                            "slope = cv2.Sobel(grey, cv2.CV_32F, 1, 0)\nbright = (grey > 128).astype(np.uint8) * 255\n"
                            "_, dark = cv2.threshold(grey, 100, 255, cv2.THRESH_BINARY_INV)\n",
    "masked and erased": RGB + MASK + "x = x * (mask > 0)[..., None]\nx[:20] = 0\n" + AFTER_PIXELS,
    "turned": RGB + "x = np.rot90(x)\nx = x[:, ::-1]\nx = cv2.warpAffine(x, cv2.getRotationMatrix2D((48, 64), 40, 0.8), (96, 128))\n"
              + AFTER_PIXELS,
    "gamma and noise": UNIT + "x = x ** 0.8\nx = np.clip(x + np.random.default_rng(0).normal(0, 0.02, x.shape), 0, 1)\n" + STANDARDIZE,
    "inverted": RGB + "x = 255 - x\n" + AFTER_PIXELS,
    "flat for a moment": RGB + "flat = x.reshape(-1)\nx = flat.reshape(96, 128, 3)\n" + AFTER_PIXELS,
    "a random gain": "def burn(x, gain):\n    return np.clip(x * gain, 0, 255).astype(np.uint8)\n" + RGB
                     + "gain = np.random.uniform(3.9, 4)\nx = burn(x, gain)\n" + AFTER_PIXELS,
    "a gain on a random branch": RGB + "if np.random.rand() < 2:\n    x = np.clip(x * 4.0, 0, 255).astype(np.uint8)\n" + AFTER_PIXELS,
    "a drawing loop": RGB + "for n in range(300):\n    cv2.circle(x, (n % 120, n % 90), 1, (255, 0, 0))\n" + AFTER_PIXELS,
    "white painted black": RGB + "x[:4] = 255\nx[:2, :50] = 0\n" + AFTER_PIXELS,
    "a mask by its nearest": MASK + "mask = cv2.resize(mask, (200, 150), interpolation=cv2.INTER_NEAREST)\n",
    "a threshold that speaks of CLIP": RGB + "clip_input = np.where(x > 127, 255, 0).astype(np.uint8)  # Not clip(x).\n",
    "NaN for what is missing": UNIT + "x[x > 0.5] = np.nan\nmean = np.nanmean(x)\n",
    "Lab, standardized": "x = cv2.cvtColor(cv2.imread(path), cv2.COLOR_BGR2LAB)\n" + AFTER_PIXELS,
    "cut out and swapped at once": "x = cv2.imread(path)[40:88, 50:98, ::-1]\n" + AFTER_PIXELS,
    "cut down to a white sky": RGB + "x[:48] = 255\nx[8, 8, :2] = 250\nx = cv2.resize(x[:40, :40], (64, 64))\n" + AFTER_PIXELS,
    "a grey photo as Lab": "x = cv2.cvtColor(cv2.imread(path, 0), cv2.COLOR_GRAY2BGR)\nx = cv2.cvtColor(x, cv2.COLOR_BGR2LAB)\n",
    "stacked": RGB + "x = np.stack([x, x[::-1], x[:, ::-1]])\nx = x / 255\nx = x.transpose(0, 3, 1, 2)\n",
}

FAULTY = {
    "reshaped in a function with a random name": "def denoise(x):\n    return x.reshape(3, 96, 128)  # <- scrambled-axes\n" + UNIT
                                                 + "x = denoise(x)\n",
    "divided twice on a random branch": UNIT + "if np.random.rand() < 2:\n    x = x / 255  # <- scaled-twice\n" + STANDARDIZE,
    "clamped under another name": "from numpy import clip as limit\n" + RGB + "x = limit(x.astype(np.float32), 0, 1)  # <- clipped\n",
    "divided twice": UNIT + "x /= 255  # <- scaled-twice\n" + STANDARDIZE + TO_BATCH,
    "divided twice after a float resize": UNIT + SHRINK + "x = x / 255  # <- scaled-twice\n" + STANDARDIZE,
    "not divided": RGB + "x = x.astype(np.float32)\n" + SHRINK + "x = (x - MEAN) / STD  # <- not-scaled\n" + TO_BATCH,
    "standardized twice": UNIT + STANDARDIZE + "x = (x - MEAN) / STD  # <- standardized-twice\n" + TO_BATCH,
    "times std": UNIT + SHRINK + "x = (x - MEAN) * STD  # <- std-inverted\n" + TO_BATCH,
    "mean for std": UNIT + SHRINK + "x = (x - STD) / MEAN  # <- constants-swapped\n" + TO_BATCH,
    "reshaped to CHW": UNIT + "y = x.reshape(1, 3, 96, 128)  # <- scrambled-axes\n",
    "reshaped and scaled at once": RGB + "x = (x / 255).reshape(3, 96, 128)  # <- scrambled-axes\n",
    "reshaped by way of a flat array": RGB + "flat = x.ravel()\nx = flat.reshape(3, 96, 128)  # <- scrambled-axes\n",
    "sides swapped in a reshape": RGB + "x = x.reshape(128, 96, 3)  # <- wrong-row-length\n" + SHRINK + AFTER_PIXELS,
    "all axes reversed": UNIT + STANDARDIZE + "x = x.T  # <- sides-exchanged\n",
    "brightened in bytes": RGB + "x = x + np.uint8(100)  # <- wrapped-values\n" + SHRINK + AFTER_PIXELS,
    "mean taken off in bytes": RGB + "x -= np.uint8([124, 116, 104])  # <- wrapped-values\n" + SHRINK,
    "cast with no clip": RGB + "x = (x * 2.5).astype(np.int32).astype(np.uint8)  # <- wrapped-values\n" + SHRINK,
    "signed bytes": RGB + "x = x.astype(np.int8)  # <- wrapped-values\n",
    "cast from 0..1": UNIT + "x = x.astype(np.uint8)  # <- truncated-values\n",
    "clamped after standardizing": UNIT + STANDARDIZE + "x = np.clip(x, 0, 1)  # <- clipped\n" + SHRINK,
    "clamped before dividing": RGB + "x = np.clip(x.astype(np.float32), 0, 1)  # <- clipped\n",
    "never swapped": "x = cv2.imread(path)\nx = x / 255\n" + SHRINK + "x = (x - MEAN) / STD  # <- constants-order\n",
    "never swapped, and turned": "x = cv2.imread(path)\nx = cv2.warpAffine(x, cv2.getRotationMatrix2D((90, 70), 40, 1), (200, 150))\n"
                                 "x = (x / 255 - MEAN) / STD  # <- constants-order\n",
    "never swapped, and cut out": "x = cv2.imread(path)[40:70, 10:120]\nx = (x / 255 - MEAN) / STD  # <- constants-order\n",
    "never swapped, and brightened": "x = cv2.convertScaleAbs(cv2.imread(path), alpha=1.2, beta=10)\n"
                                     "x = (x / 255 - MEAN) / STD  # <- constants-order\n",
    "no brackets": UNIT + "x = x - MEAN / STD  # <- odd-scale\n" + TO_BATCH,
    "NumPy's resize": RGB + "x = np.resize(x, (80, 100, 3))  # <- wrong-row-length\n" + AFTER_PIXELS,
    "not divided, channel by channel": RGB + "x = x.astype(np.float32)\nfor c in range(3):\n"
                                             "    x[..., c] = (x[..., c] - MEAN[c]) / STD[c]  # <- not-scaled\n" + TO_BATCH,
    "swapped twice": RGB + "x = x[..., ::-1]  # <- second-swap\n" + AFTER_PIXELS,
    "Pillow's RGB swapped": "x = np.array(Image.open(path).convert('RGB'))\nx = cv2.cvtColor(x, cv2.COLOR_BGR2RGB)  # <- second-swap\n"
                            "x = x / 255\n" + TO_BATCH,
    "divided by zero": UNIT + "with np.errstate(all='ignore'):\n    x = x / (x - x.min())  # <- non-finite\n" + TO_BATCH,
    "a mask interpolated": MASK + "mask = cv2.resize(mask, (200, 150))  # <- interpolated-labels\n",
}


def source_of(body: str) -> str:
    return PRELUDE + textwrap.dedent(body)


def culprit_in(source: str) -> tuple[str, int]:
    """The id and the line that a faulty script marks."""
    return next((found[1], number) for number, line in enumerate(source.splitlines(), 1) if (found := re.search("# <- (.+)", line)))
