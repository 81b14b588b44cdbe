"""Inputs for the numeric kernels, with what NumPy, scikit-image and Pillow make of them."""

import numpy as np
from PIL import Image
from pipelines import chw, imagenet, photo, unit
from skimage.metrics import structural_similarity

# Large offsets show a variance that loses its digits.
OFFSETS = {"u1": 0, "i1": -99, "u2": 6e4, ">i2": 0, "i4": 1e9, "f2": 0, "f4": 1e6, "f8": 1e9}


def statistics_case(random, dtype, channels):
    values = (random.random((2, 67, 53, channels)) * 200 + OFFSETS[dtype]).astype(dtype)
    if values.dtype.kind == "f" and channels == 3:
        values[1, 5, 7] = [np.nan, np.inf, -np.inf]
    finite = np.where(np.isfinite(values), values.astype(np.longdouble), np.nan)
    figures = np.float64([figure(finite, (0, 1, 2)) for figure in (np.nanmin, np.nanmax, np.nanmean, np.nanstd)])
    return {"name": f"{dtype} in {channels} channels", "NHWC": values, "NCHW": chw(values), "figures": figures}


def statistics_cases():
    random = np.random.default_rng(0)
    return [statistics_case(random, dtype, channels) for dtype in OFFSETS for channels in (1, 3, 4, 5)]


def every_float16(dtype):
    return np.arange(65536, dtype=np.uint16).view(np.float16).astype(dtype)


def pair_with_metrics(tolerance):
    a = chw(unit(photo(0, 61, 47)))
    b = a ** 1.7
    error = abs(b.astype(float) - a)
    ssim = structural_similarity(a, b, channel_axis=0, data_range=1, gaussian_weights=True, use_sample_covariance=False)
    return {"a": a, "b": b, "largest": error.max(), "mean": error.mean(), "rms": (error ** 2).mean() ** 0.5,
            "outside": (error > tolerance).mean(), "ssim": ssim}


def standardized_photo():
    return chw(imagenet(photo()))


def counts_of_green_levels():
    return np.trim_zeros(np.bincount(photo()[..., 1].ravel()))


def image_to_resize():
    return photo(2, 150, 100)


def resized_by_pillow(name):
    return np.asarray(Image.fromarray(image_to_resize()).resize((45, 130), Image.Resampling[name]))
