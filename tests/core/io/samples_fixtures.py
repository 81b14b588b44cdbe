"""Containers with plain values beside their tensors, TIFF series with named axes, and samples with a right default."""

import io
import pickle
import sys
from pathlib import Path, PurePosixPath, PureWindowsPath
from types import SimpleNamespace
from urllib.parse import DefragResult

import numpy as np
import tifffile
from files import DATA, ROOT, safetensors, saved

sys.path.insert(0, str(ROOT / "app/python"))
import tensor_inspector as ti  # noqa: E402

X = np.zeros((2, 2), np.float32)
SAMPLE = {
    "x": X,
    "im_file": ("a.jpg", PurePosixPath("/data/b.jpg"), PureWindowsPath(r"C:\data\c.jpg"), np.str_("é.jpg")),
    "targets": [{"image_id": 139, "area": np.float32(2.5), "path": "猫\n.png"}],
    "pair": (X, 3, None, "cat"),
    "strings": np.array(["a", "bcé"]),
    "objects": np.array(["a", "bc"], object),
    "grid": np.array([["a"], ["b"]]),
    "empty": [],
    "raw": b"\xff\xd8",
}
SAMPLE_METADATA = {
    "im_file": ["a.jpg", "/data/b.jpg", r"C:\data\c.jpg", "é.jpg"],
    "targets.0.image_id": [139], "targets.0.area": [2.5], "targets.0.path": [r"猫\x0a.png"],
    "pair.1": [3], "pair.3": ["cat"], "strings": ["a", "bcé"], "objects": ["a", "bc"],
}
SAMPLE_ENTRIES = ["x", "pair.0", "strings", "grid"]


def written(save, *values, **named):
    buffer = io.BytesIO()
    save(buffer, *values, **named)
    return buffer.getvalue()


def by_ti_save(value):
    ti.save(value, "saved")
    return Path("saved").read_bytes()


def model_check_itself():
    loop = [X, "a"]
    loop.append(loop)
    return loop


# For a name: what makes the file, its metadata, and its entries, with their descriptions if they have any.
CASES = {
    f"pickle protocol {number}": (lambda number=number: pickle.dumps(SAMPLE, number), SAMPLE_METADATA, SAMPLE_ENTRIES)
    for number in range(2, 6)
} | {
    "ti.save": (lambda: by_ti_save(SAMPLE), SAMPLE_METADATA, ["x", "pair.0"]),
    "ti.save of release 1": (lambda: (DATA / "saved_v1.safetensors").read_bytes(), {},
                             ["images", "views.0", "views.1", "target.labels", "target.mask"]),
    "lists of numbers": (lambda: pickle.dumps([X, [3, 0.5, np.int16(-2), True], [1, "a"]]),
                         {"1": [3, 0.5, -2, 1], "2.0": [1], "2.1": ["a"]}, ["0"]),
    "a named tuple and an object": (lambda: pickle.dumps([DefragResult(X, 3), SimpleNamespace(path="a")]),
                                    {"0.1": [3], "1.path": ["a"]}, ["0.0"]),
    "several pickles": (lambda: pickle.dumps((X, 3)) + pickle.dumps({"path": "a"}), {"0.1": [3], "1.path": ["a"]}, ["0.0"]),
    "a list that holds itself": (lambda: pickle.dumps(model_check_itself()), {"1": ["a"]}, ["0"]),
    "items appended to None": (lambda: pickle.dumps(X, 2)[:-1] + b"N" * 99_000 + b"a" * 98_999 + b"\x86.", {}, ["0"]),
    "a long text and a long key": (lambda: pickle.dumps({"x": X, "text": "a" + "é" * 999, "k" * 2000: 1}),
                                   {"text": ["a" + "é" * 511]}, ["x"]),
    "a dict in a .npy": (lambda: written(np.save, {"x": X, "id": 7}), {"id": [7]}, ["x"]),
    "appended dicts": (lambda: written(np.save, {"x": X, "id": 7}) * 2, {"0.id": [7], "1.id": [7]}, ["0.x", "1.x"]),
    "an .npz": (lambda: written(np.savez_compressed, x=X, wide=np.array(["é", "猫b"], ">U3"), narrow=np.array([b"a", b"bc"]), lone="a",
                                grid=[["a"]], objects=np.array(["a", "b"], object), nested={"x": X, "id": 7}),
                {"wide": ["é", "猫b"], "narrow": ["a", "bc"], "lone": ["a"], "objects": ["a", "b"], "nested.id": [7]},
                ["x", "wide", "narrow", "lone", "grid", "objects", "nested.x"]),
    "torchvision": (lambda: (DATA / "files/tv_sample.pt").read_bytes(),
                    {"path": ["/data/a.jpg"], "image_id": [139]},
                    {"image": "Image", "clip": "Video", "mask": "Mask", "boxes": "BoundingBoxes CXCYWH", "points": "KeyPoints",
                     "model.weight": ""}),
    "safetensors metadata": (lambda: safetensors({"x": X}, {"type:x": "Mask", "numbers:id": "[7]", "texts:cut": '["a"', "texts:lone": '"a"',
                                                            "texts:mixed": '["a", 1]', "texts:deep": "[" * 999}),
                             {"id": [7]}, {"x": "Mask"}),
}


def names():
    return list(CASES)


def make(name):
    content, metadata, entries = CASES[name]
    descriptions = entries if isinstance(entries, dict) else dict.fromkeys(entries, "")
    return {"file": saved(content()), "metadata": metadata, "descriptions": descriptions}


OVERSIZED = {
    "many values": lambda: pickle.dumps({"ids": dict.fromkeys(range(30_000), 1), "x": X}),
    "a long list": lambda: pickle.dumps({"ids": [1] * 99_000, "x": X}),
    "one text many times": lambda: pickle.dumps({"texts": ["a" * 999] * 20_000, "x": X}),
    "a large array of strings": lambda: written(np.savez_compressed, names=np.full(99_000, "a" * 40), x=X),
    "more than a header holds": lambda: by_ti_save({"texts": ["猫" * 999] * 9000, "x": X}),
}


def oversized_names():
    return list(OVERSIZED)


def make_oversized(name):
    return saved(OVERSIZED[name]())


# For a name: tifffile's options, and the letters.
TIFFS = {
    "ImageJ": ({"imagej": True, "metadata": {"axes": "TCYX"}}, "TCYX"),
    "OME": ({"ome": True, "metadata": {"axes": "TZYX"}}, "TZYX"),
    "tifffile": ({"metadata": {"axes": "ZCYX"}}, "ZCYX"),
    "no letters": ({}, ""),
    "too few letters": ({"description": '{"shape": [2, 3, 5, 7], "axes": "YX"}', "metadata": None}, ""),
}


def tiff_names():
    return list(TIFFS)


def make_tiff(name):
    options, axes = TIFFS[name]
    tifffile.imwrite("input.tif", np.zeros((2, 3, 5, 7), np.uint8), photometric="minisblack", **options)
    return {"file": "input.tif", "axes": axes}


def zeros(*shape, dtype=np.float32):
    return np.zeros(shape, dtype)


# For a name: the default, and the entries.
DEFAULTS = {
    "Mask R-CNN": ("images.0", {"targets.0.masks": zeros(20, 32, 48, dtype=np.uint8), "images.0": zeros(3, 32, 48)}),
    "three masks": ("0", {"masks": zeros(3, 64, 64, dtype=np.uint8), "0": zeros(3, 32, 48)}),
    "masks with no name": ("1", {"0": zeros(20, 32, 48, dtype=np.uint8), "1": zeros(32, 48, 3, dtype=np.uint8)}),
    "a one-hot mask": ("x", {"y": zeros(2, 21, 32, 32), "x": zeros(2, 3, 32, 32)}),
    "a grey image": ("x", {"y": zeros(5, 32, 32, dtype=bool), "x": zeros(32, 32)}),
    "Ultralytics": ("img", {"masks": zeros(99, 16, 16), "img": zeros(2, 3, 64, 64, dtype=np.uint8)}),
    "a language model's inputs": ("pixel_values", {"input_ids": zeros(64, 128, dtype=np.int64), "attention_mask": zeros(1, 1, 99, 99),
                                                   "logits": zeros(3, 99, 200), "pixel_values": zeros(1, 3, 16, 16)}),
    "tiles": ("pixel_values", {"image_sizes": zeros(2, 2, dtype=np.int64), "pixel_values": zeros(2, 5, 3, 24, 24)}),
    "clips": ("1", {"0": zeros(2, 400), "1": zeros(2, 2, 3, 8, 16, 16)}),
    "bands beside a smaller target": ("0", {"1": zeros(4, 32, 32), "0": zeros(4, 13, 32, 32)}),
    "the first largest of the images": ("b", {"image": zeros(3, 16, 16), "b": zeros(3, 32, 32), "c": zeros(32, 32, 3)}),
    "3-D convolutions": ("fc", {"conv": zeros(64, 64, 3, 7, 7), "fc": zeros(10, 64)}),
    "a transformer's weights": ("mlp.weight", {"pos_embed": zeros(1, 50, 64), "patch.weight": zeros(8, 3, 16, 16),
                                               "mlp.weight": zeros(256, 64)}),
    "no images": ("masks", {"boxes": zeros(5, 4), "masks": zeros(5, 32, 32, dtype=bool)}),
    "no tables": ("a", {"names": np.array(["a"]), "a": zeros(2), "b": zeros(9)}),
}


def default_names():
    return list(DEFAULTS)


def make_with_default(name):
    default, arrays = DEFAULTS[name]
    return {"file": saved(arrays), "default": default}
