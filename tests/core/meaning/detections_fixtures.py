"""Detectors' outputs with the objects that they were made from, and arrays of like shapes that are none."""

from pathlib import Path

import numpy as np
from files import saved
from heads import CLASSES, FAINT, HEADS, OBJECTS, SIZE, cells, padded, yolov5, yolov8, yolox
from plain_tensors import changed

RANDOM = np.random.default_rng(3)
OTHERS = {
    "tokens": RANDOM.normal(size=(1, 197, 64)),
    "logits": RANDOM.normal(size=(512, 10)),
    "uniform numbers": RANDOM.random((1, 1008, 9)),
    "a point cloud with colours": RANDOM.random((1008, 6)),
    "a one-hot mask": np.eye(5)[np.kron(RANDOM.integers(5, size=(10, 12)), np.ones((16, 16), int))],
    "labels with a flag": np.hstack([OBJECTS[:, :4], np.ones((3, 1)), OBJECTS[:, 5:]]),
    "rotated boxes": np.concatenate([yolov8(), RANDOM.uniform(-0.7, 2.3, (1, 1, len(cells())))], 1),
}


def head_names():
    return list(HEADS)


def other_names():
    return list(OTHERS)


def make_head(name):
    return saved(HEADS[name][0])


def make_other(name):
    return saved(np.float32(OTHERS[name]))


def flaw_in(detections, truth):
    found = np.float32([[*one["box"], one["score"], one["class"]] for one in detections])
    return "" if found.shape == truth.shape and np.allclose(found, truth, 2e-3, 2e-3) else f"{found} should be {truth}"


def flaw_in_head(name, detections):
    _, is_normalized, first_id = HEADS[name]
    return flaw_in(detections, OBJECTS / [*(SIZE if is_normalized else [1] * 4), 1, 1] + [0, 0, 0, 0, 0, first_id])


def coarse(rows):
    background = rows[..., 4] < 0.01
    rows[background, :2] = np.round(rows[background, :2] / 16) * 16
    return rows


def pose():
    columns = yolov8()[0] / np.float32([*SIZE, *[1] * len(CLASSES)])[:, None]
    keypoint = np.vstack([np.clip(columns[:2] + 0.01, 0, 1), np.full_like(columns[:1], 0.8)])
    return np.vstack([columns, *[keypoint] * 5])[None]


def with_many_classes(outputs):
    return outputs | {"logits": np.pad(outputs["logits"], ((0, 0), (0, 0), (0, 75)), constant_values=-9)}


def with_leftovers(outputs):
    return outputs | {"1": changed(outputs["1"], np.s_[0, 3:], 0.37)}


FORMS = {
    "transposed": lambda: (yolov8().transpose(0, 2, 1), OBJECTS),
    "float16": lambda: (np.float16(yolov5()), OBJECTS),
    "coarsely quantized centres": lambda: (coarse(yolov5()), OBJECTS),
    "keypoints from 0 to 1": lambda: (pose(), OBJECTS / [*SIZE, 1, 1]),
    "an infinite centre": lambda: (changed(yolov8(), (0, 1, 0), np.inf), OBJECTS),
    "a batch of tables whose first is empty": lambda: (np.stack([padded(OBJECTS[:0]), padded()]), OBJECTS),
    "logits for many classes": lambda: (with_many_classes(HEADS["RT-DETR's logits and boxes"][0]), OBJECTS / [*SIZE, 1, 1]),
    "leftovers beyond the count": lambda: (with_leftovers(HEADS["TFLite's boxes, classes and scores"][0]), OBJECTS / [*SIZE, 1, 1]),
    "no batch axis": lambda: (yolox()[0], OBJECTS),
    "a batch": lambda: (np.concatenate([yolov8(OBJECTS[:1]), yolov8(OBJECTS[1:])]), OBJECTS),
    "a faint object": lambda: (yolov8(np.vstack([OBJECTS, FAINT])), OBJECTS),
    "no object": lambda: (yolov8(FAINT), np.float32([])),
    "masks' coefficients": lambda: (np.concatenate([yolov8(), np.float32(RANDOM.normal(size=(1, 32, len(cells()))))], 1), OBJECTS),
}


def form_names():
    return list(FORMS)


def make_form(name):
    return saved(FORMS[name]()[0])


def flaw_in_form(name, detections):
    return flaw_in(detections, FORMS[name]()[1])


def named_head():
    Path("names.txt").write_text("\n".join(CLASSES))
    return saved(yolov8()) + " --names names.txt"


def two_sets():
    """Of the three objects, one has moved a little, one has moved away and one has another class."""
    other = OBJECTS + np.float32([[4, 4, 4, 4, -0.1, 0], [-60, 0, -60, 0, 0, 0], [0, 0, 0, 0, 0, 1]])
    return f"{saved(yolov8(), 'a')} {saved(padded(other)[None], 'b')}"


def the_same_set():
    return f"{saved(yolov5(), 'a')} {saved(yolox(), 'b')}"


def without_suppression():
    return f"{saved(OBJECTS, 'a')} {saved(np.vstack([OBJECTS, OBJECTS * [1, 1, 1, 1, 0.9, 1]]), 'b')}"


def in_other_units():
    return f"{saved(OBJECTS, 'a')} {saved(OBJECTS[:2] / [*SIZE, 1, 1], 'b')}"


def in_other_pixels():
    return f"{saved(yolov8(), 'a')} {saved(np.float32(OBJECTS * [3, 3, 3, 3, 1, 1]), 'b')}"
