"""Pipelines as people write them with OpenCV, and image files that the libraries read in ways of their own."""

from pathlib import Path

import cv2
import numpy as np
from cpp import preprocessed
from files import saved
from PIL import Image
from pipelines import MEAN, STD, chw, imagenet, photo, unit
from truth import ROUNDING, difference, pasted

FIRST = photo(2, 301, 200)
SECOND = photo(1, 213, 290)
EXIF_ORIENTATION = 0x0112


def scaled(pixels, scale):
    height, width = pixels.shape[:2]
    return cv2.resize(pixels, (round(width * scale), round(height * scale)))


def centre(pixels, size):
    top, left = ((side - size) // 2 for side in pixels.shape[:2])
    return pixels[top:top + size, left:left + size]


def boxed(values, centred=True, **how):
    spare = [128 - side for side in values.shape[:2]]
    sides = [(n // 2, n - n // 2) if centred else (0, n) for n in spare]
    return np.pad(values, [*sides, (0, 0)], **how)


def fitted(pixels):
    return scaled(pixels, 128 / max(pixels.shape[:2]))


PIPELINES = {
    "short side and centre crop": lambda p: chw(imagenet(centre(scaled(p, 110 / min(p.shape[:2])), 96)))[None],
    "centre square, then resized": lambda p: unit(cv2.resize(centre(p, min(p.shape[:2])), (96, 96))),
    "squashed BGR with Caffe's mean": lambda p: cv2.resize(p, (96, 80))[..., ::-1] - np.float32([103.939, 116.779, 123.68]),
    "letterbox": lambda p: chw(unit(boxed(fitted(p), constant_values=114))),
    "zeros after standardizing": lambda p: chw(boxed(imagenet(fitted(p)), centred=False)),
    "reflected": lambda p: boxed(fitted(p), mode="reflect"),
    "resized as floats": lambda p: (cv2.resize(unit(p), (96, 80), interpolation=cv2.INTER_CUBIC) - MEAN) / STD,
    "rotated, with its channels rolled": lambda p: cv2.resize(np.ascontiguousarray(np.rot90(p)), (96, 80))[..., [1, 2, 0]],
    "GRB, channels first": lambda p: chw(cv2.resize(p, (96, 80))[..., [1, 0, 2]]),
    "blobFromImage": lambda p: cv2.dnn.blobFromImage(p, 1 / 127.5, (90, 90), (127.5,) * 3, crop=True),
}


def as_torchvision(pixels, method):
    height, width = pixels.shape[:2]
    resized = Image.fromarray(pixels).resize([side * 110 // min(height, width) for side in (width, height)], method)
    left, top = (round((side - 96) / 2) for side in resized.size)
    return chw(imagenet(np.asarray(resized)[top:top + 96, left:left + 96]))[None]


# OpenCV's Python cannot reproduce Pillow's filters, but our C++ header can.
CPP_PIPELINES = PIPELINES | {
    "Resize and CenterCrop": lambda p: as_torchvision(p, Image.BILINEAR),
    "the same, bicubic": lambda p: as_torchvision(p, Image.BICUBIC),
    "squashed by Lanczos": lambda p: unit(np.asarray(Image.fromarray(p).resize((96, 80), Image.LANCZOS))),
}


def pipeline_names():
    return list(PIPELINES)


def make_pipeline(name):
    return f"{saved(Image.fromarray(FIRST), 'a')} {saved(CPP_PIPELINES[name](FIRST), 'b')}"


def difference_on_two_photos(name, code):
    other = saved(Image.fromarray(SECOND), "other")
    return "".join(difference(pasted(code, path=path), PIPELINES[name](pixels), ROUNDING)
                   for path, pixels in (("a.png", FIRST), (other, SECOND)))


def cpp_pipeline_names():
    return list(CPP_PIPELINES)


def difference_of_cpp_programs(programs):
    results = preprocessed(list(programs.values()), (FIRST, SECOND))
    differences = [(difference(one, CPP_PIPELINES[name](pixels), ROUNDING), code)
                   for (name, code), made in zip(programs.items(), results) for one, pixels in zip(made, (FIRST, SECOND))]
    return "".join(f"{text}\n{code}" for text, code in differences if text)


def turned(file, **options):
    exif = Image.Exif()
    exif[EXIF_ORIENTATION] = 6
    Image.fromarray(FIRST).save(file, exif=exif, **options)


def one_bit():
    return Image.fromarray(FIRST[..., 1] > 110)


# For a file: what writes it, and the pixels from which the tensor is made.
SOURCES = {
    "alpha.png": (lambda file: Image.fromarray(np.dstack([FIRST, FIRST[::-1, :, 0]])).save(file), FIRST),
    "grey.png": (lambda file: Image.fromarray(FIRST[..., 1]).save(file), FIRST[..., [1, 1, 1]]),
    "one-bit.png": (lambda file: one_bit().save(file), np.asarray(one_bit().convert("RGB"))),
    "upright.png": (turned, np.rot90(FIRST, -1)),
    "as-stored.png": (turned, FIRST),
    "upright.tif": (turned, np.rot90(FIRST, -1)),
    "as-stored.tif": (turned, FIRST),
}


def source_names():
    return list(SOURCES)


def make_source(file):
    write, pixels = SOURCES[file]
    Path(file).unlink(missing_ok=True)
    write(file)
    return f"{file} {saved(chw(imagenet(cv2.resize(np.ascontiguousarray(pixels), (120, 104)))), 'b')}"


def difference_from_source(file, code):
    return difference(pasted(code, path=file), np.load("b.npy"), ROUNDING)
