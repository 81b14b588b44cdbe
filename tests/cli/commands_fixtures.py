"""Inputs for report, list, export and check, with the figures that NumPy gives for them."""

import base64
import io
import os
import re
from pathlib import Path

import numpy as np
from files import copied, on_devices, saved, saved_json
from PIL import Image
from pipelines import batch, chw, photo, source, standardize
from truth import difference

PHOTO = photo()
BATCH = batch()


def four_numbers():
    return np.int16([[0, 2], [4, 6]])


def report_with_every_key():
    tensor = BATCH.copy()
    tensor[1, 0, 0, :3] = [np.nan, np.inf, -np.inf]
    finite = np.ma.masked_invalid(tensor.astype(float))
    report = {
        "backend": "torch", "device": "cuda:0", "rank": 4, "layout": "NCHW", "shown_as": "NCHW", "dtype": "float32",
        "shape": tensor.shape, "guessed": False, "range": "standardized", "min": finite.min(), "max": finite.max(),
        "mean": finite.mean((0, 2, 3)).tolist(), "std": finite.std((0, 2, 3)).tolist(), "nan": 1, "inf": 2,
        "likely_source": "torchvision", "likely_target": "training",
        "recipe": {"name": "imagenet", "exact": True},
        "channel_order": {"value": "rgb", "confidence": 1},
        "findings": [{"id": "non-finite", "severity": "fault", "items": [1]}],
        "mismatches": [{"key": "dtype", "expected": "float16", "got": "float32"}],
        "notes": [],
    }
    return {"arguments": saved(on_devices({"x": tensor}, ["cuda:0"])) + " --order rgb --expect dtype=float16", "report": report}


def only_nan():
    return np.full((2, 2), np.nan)


def not_scaled():
    return chw(standardize(PHOTO))


def a_photo():
    return saved(PHOTO, "photo")


def difference_from_photo(file):
    return difference(np.load(file), PHOTO)


def planes_declared_as_pixels():
    return chw(PHOTO).reshape(PHOTO.shape)


def entry_named_like_markup():
    return saved({"<b>\nnext: x": PHOTO, "y": [1]})


def difference_of_image_in_page(page):
    image = re.search(r'[Cc]orrected" src="data:image/png;base64,([\w+/=]+)', Path(page).read_text())[1]
    return difference(Image.open(io.BytesIO(base64.b64decode(image))).convert("RGB"), PHOTO)


def container():
    entries = {"labels": np.arange(99_999), "small": PHOTO[:20], "first": PHOTO, "second": ~PHOTO, "words": np.array(["a"])}
    listing = [{"key": key, "dtype": array.dtype.name, "shape": array.shape, "device": None, "problem": None}
               for key, array in entries.items()]
    listing[-1] = {"key": "words", "dtype": None, "shape": None}
    return {"file": saved(entries), "listing": {"default": "first", "entries": listing}}


def data_set():
    """Three good files, one with an unknown label, one that is cut short, and one that is no data."""
    Path("data/more").mkdir(parents=True, exist_ok=True)
    Path("data/notes.txt").touch()
    for name, count, label in (("1-one", 1, 0), ("2-full", 4, 9), ("3-short", 3, 1), ("more/4-unknown", 4, 10)):
        np.savez(f"data/{name}.npz", images=BATCH[:count], labels=np.full(count, label), mask=np.ones((count, 96, 128), bool))
    source().save("data/5-cut.jpg")
    os.truncate("data/5-cut.jpg", 9000)
    return copied("contract_v1.json")


def mean_of_the_good_files():
    red = np.concatenate([BATCH[:count, 0] for count in (1, 4, 3)])
    return f"mean=[{red.mean(dtype=float):.5g}"


def check_lines_of_the_data_set():
    def line(name, status, **more):
        return {"file": f"data/{name}", "status": status, **more}

    full = BATCH.astype(float)
    figures = {"mean": list(full.mean((0, 2, 3))), "std": list(full.std((0, 2, 3))), "count": full[:, 0].size}
    unknown_label = {"tensor": "labels", "key": "classes", "expected": "0..9", "got": "10 at [0]"}
    return [
        line("1-one.npz", "pass"),
        line("2-full.npz", "pass", mismatches=[], unchecked=[{"tensor": "images", "key": "device"}], statistics={"images": figures}),
        line("3-short.npz", "pass"),
        line("5-cut.jpg", "rejected"),
        line("more/4-unknown.npz", "fail", mismatches=[unknown_label]),
    ]


def folder_with_a_hidden_file():
    Path("hidden").mkdir(exist_ok=True)
    saved(PHOTO, "hidden/.photo")
    return "hidden"


def contract_for_pixels():
    return saved_json({"version": 1, "tensors": {"x": {"dtype": "uint8", "shape": [96, 128, 3]}}}, "pixels.json")


def photo_as_dump():
    PHOTO.tofile("photo.raw")
    return "photo.raw"


def with_far_values():
    depth = photo()[..., 1].astype(np.uint16) * 8 + 500
    depth[5:8, 5:8] = 65535
    np.save("far.npy", depth)
    return "far.npy"
