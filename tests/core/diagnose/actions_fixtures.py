"""Healthy tensors, and what the next action for each target must make of them."""

from typing import Any, NamedTuple

import numpy as np
from files import safetensors, saved, saved_json
from pipelines import MEAN, STD, batch, chw, imagenet, photo, unit
from truth import difference_after

PHOTO = photo()
GREY = PHOTO[..., 1]
BATCH = batch()
UNIT_BATCH = chw(unit(np.stack([PHOTO, photo(1)])))
CAFFE_MEAN = np.float32([103.939, 116.779, 123.68])


class Case(NamedTuple):
    tensor: Any
    options: str
    truth: Any


CASES = {
    "pixels for training": Case(PHOTO, "--target training", BATCH[:1]),
    "BGR pixels for training": Case(PHOTO[..., ::-1], "--target training --order bgr", BATCH[:1]),
    "0..1 planes for training": Case(chw(unit(PHOTO)), "--target training", BATCH[:1]),
    "RGBA for training": Case(np.insert(PHOTO, 3, 255, -1), "--target training", BATCH[:1]),
    "grey for training": Case(GREY, "--target training", ((unit(GREY) - MEAN.mean()) / STD.mean())[None, None]),
    "a standardized image is only rearranged": Case(imagenet(PHOTO), "", BATCH[:1]),
    "a channels-last float64 batch": Case(np.moveaxis(BATCH, 1, -1).astype(np.float64), "", BATCH),
    "a ready batch": Case(BATCH, "--target training", BATCH),
    "a contract's recipe comes first": Case(PHOTO, "--target training --contract symmetric.json", unit(PHOTO) * 2 - 1),
    "standardized planes for display": Case(BATCH[0], "--target display", PHOTO),
    "0..1 for display": Case(unit(PHOTO), "", PHOTO),
    "Caffe's BGR for display": Case(PHOTO[..., ::-1] - CAFFE_MEAN, "--target display", PHOTO),
    "stated BGR for display": Case(PHOTO[..., ::-1], "--order bgr", PHOTO),
    "16 bits for display": Case(GREY.astype(np.uint16) * 257, "--target display", GREY),
    "pixels for display": Case(PHOTO, "--target display", PHOTO),
    "12 bits for display": Case((GREY * (4095 / 255)).round().astype(np.uint16), "--target display", GREY),
    "standardized RGBA for display": Case(np.insert(imagenet(PHOTO), 3, 1, -1), "--target display", PHOTO),
    "a 0..1 batch may be what its model wants": Case(UNIT_BATCH, "", UNIT_BATCH),
    "feature maps are left as they are": Case(BATCH.reshape(12, 96, 128), "--layout CHW", BATCH.reshape(12, 96, 128)),
    "a doubt with no code keeps the target's": Case(PHOTO[None][[0, 0]], "--target training", BATCH[[0, 0]]),
    "a batch of one": Case(BATCH[:1], "", BATCH[:1]),
    "0..1 for inference": Case(unit(PHOTO), "--target inference", unit(PHOTO)),
}


def names():
    return list(CASES)


def arguments(name):
    saved_json({"version": 1, "tensors": {"x": {"recipe": "symmetric"}}}, "symmetric.json")
    return f"{saved(CASES[name].tensor)} {CASES[name].options}"


def difference_after_action(name, code):
    return difference_after(code, CASES[name].tensor, CASES[name].truth)


def planes_of(backend):
    return saved(safetensors({"x": BATCH[0]}, {"format": backend}))
