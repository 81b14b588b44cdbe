"""Tensors, and the image that the preview must make of each."""

from typing import Any, NamedTuple

import cv2
import numpy as np
from files import saved
from PIL import Image
from pipelines import FAULTS, batch, chw, imagenet, photo, unit
from truth import difference

PHOTO = photo()
PHOTOS = np.stack([photo(number) for number in range(4)])
GREY = PHOTO[..., 1]
BATCH = batch()
IDS = np.kron([[0, 1], [7, 7]], np.ones((32, 32), np.int64))


class Case(NamedTuple):
    content: Any
    image: Any
    options: str = ""
    status: int = 0
    levels_off: int = 0


def as_colour(grey):
    return np.dstack([grey] * 3)


def as_levels(fractions):
    return (fractions.clip(0, 1) * 255).round().astype(np.uint8)


def mapped(colour_map):
    return cv2.applyColorMap(GREY, colour_map)[..., ::-1]


def undone_faults():
    cases = {}
    for fault, mistakes in FAULTS.items():
        for number, mistake in enumerate(mistakes):
            cases[f"{fault} {number}"] = Case(mistake(PHOTO), PHOTO, status=1)
    # These two have lost part of the image.
    del cases["partly-filled 0"]
    padded_rows = FAULTS["wrong-row-length"][1]
    return cases | {"wrong-row-length 1": Case(padded_rows(PHOTO), padded_rows.truth(PHOTO), status=1)}


def modes():
    dim = unit(PHOTO) / 2 + 0.25
    stretched = (dim - dim.min()) / (dim.max() - dim.min())
    scrambled = chw(PHOTO).reshape(PHOTO.shape)
    return {
        "corrected": Case(BATCH, PHOTO, "--mode corrected"),
        "stored clips to 0..1": Case(BATCH, as_levels(imagenet(PHOTO)), "--mode stored", levels_off=1),
        "stored leaves a fault in": Case(scrambled, scrambled, "--mode stored", status=1),
        "stored leaves BGR": Case(PHOTO[..., ::-1], PHOTO[..., ::-1], "--mode stored --order bgr"),
        "stretched": Case(dim, as_levels(stretched), "--mode stretched", levels_off=1),
    }


PALETTED = Image.fromarray(PHOTO).quantize(64)
OWN_RECIPE = (PHOTO // 2 + 60 - np.float32(90)) / 41

CASES = undone_faults() | modes() | {
    "the first item": Case(BATCH, PHOTO),
    "--index": Case(BATCH, PHOTOS[2], "--index 2"),
    "--key": Case({"first": BATCH, "second": PHOTOS[3]}, PHOTOS[3], "--key second"),
    "likely BGR is swapped": Case(PHOTOS[..., ::-1], PHOTO),
    "--order bgr": Case(PHOTO, PHOTO[..., ::-1], "--order bgr"),
    "--order rgb": Case(PHOTOS[..., ::-1], PHOTO[..., ::-1], "--order rgb"),
    "--layout": Case(chw(PHOTO[:, :3]), PHOTO[:, :3], "--layout CHW --order rgb"),
    "--other-memory-order": Case(chw(PHOTO).reshape(PHOTO.shape), PHOTO, "--other-memory-order"),
    "--mean and --std": Case(OWN_RECIPE, PHOTO // 2 + 60, "--mean 90 --std 41 --order rgb"),
    "a missed expectation": Case(PHOTO, PHOTO, "--expect dtype=float32", status=1),
    "--channel": Case(BATCH, as_colour(PHOTO[..., 2]), "--channel 2"),
    "grey": Case(unit(GREY), as_colour(GREY), "--colour-map grey"),
    "viridis": Case(GREY, mapped(cv2.COLORMAP_VIRIDIS), "--colour-map viridis"),
    "inferno": Case(GREY, mapped(cv2.COLORMAP_INFERNO), "--colour-map inferno"),
    "turbo": Case(GREY, mapped(cv2.COLORMAP_TURBO), "--colour-map turbo"),
    "16 bits": Case(PHOTO.astype(np.uint16) * 257, PHOTO),
    "a palette": Case(PALETTED, np.asarray(PALETTED.convert("RGB"))),
}


def names():
    return list(CASES)


def make(name):
    case = CASES[name]
    return {"arguments": f"{saved(case.content)} {case.options}", "status": case.status}


def colours(file):
    return np.asarray(Image.open(file).convert("RGB"))


def difference_of_preview(name, file):
    return difference(colours(file), CASES[name].image, CASES[name].levels_off)


def ramp():
    return np.tile(np.arange(256, dtype=np.uint8), (16, 1))


def blue_minus_red_along_ramp(file):
    row = colours(file)[0].astype(int)
    return [row[x, 2] - row[x, 0] for x in (0, 128, 255)]


def label_map():
    return IDS


def colours_and_pairs_with_ids(file):
    """The two counts are equal to that of the ids if each id has one colour of its own."""
    image = colours(file).reshape(-1, 3)
    pairs = np.column_stack([image, IDS.ravel()])
    return [len(np.unique(image, axis=0)), len(np.unique(pairs, axis=0))]
