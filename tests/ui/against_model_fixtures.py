"""Inputs and expected values for against_model_test.cpp."""

import os
import shutil
from pathlib import Path

import numpy as np
from heads import HEIGHT, OBJECTS, WIDTH, detector, yolov8
from networks import IMAGENET_MEAN, IMAGENET_STD, STATED, Graph, classes_of, endless, make_models, scaled
from pipelines import photo
from window_inputs import colour_at, photo_colour  # noqa: F401


def make_inputs():
    make_models()
    endless()
    detector()
    np.save("for_detector.npy", scaled(np.full((HEIGHT, WIDTH, 3), 128), "standardized"))
    np.save("head.npy", yolov8())
    np.save("fewer.npy", yolov8(OBJECTS[:2]))
    Graph().pooled().saved("silent.onnx")
    Graph().stem("unit").saved("for_unit.onnx")
    os.mkdir("folder")
    for name in ("unit.npy", "standardized.npy"):
        shutil.copy(name, "folder")
    shutil.copy("weights.safetensors", "later.safetensors")
    Path("cut.onnx").write_bytes(Path("classifier.onnx").read_bytes()[:60])
    Graph().then("NoSuchOperation").saved("strange.onnx", STATED)
    np.save("batch.npy", np.concatenate([scaled(photo(number), "standardized") for number in range(3)]))


def colour_the_model_sees():
    return colour_at((photo() / 255 * IMAGENET_STD + IMAGENET_MEAN) * 255)


def best(family, order="rgb", number=0):
    """The name and the percentage."""
    top = classes_of(scaled(photo(number), family, order))[0]
    return [top["label"], f"{top['score']:.0%}"]
