"""Pairs for compare's options, with the JSON that arithmetic gives for them."""

from typing import Any, NamedTuple

import numpy as np
from files import saved
from pipelines import batch, chw, photo, unit

PHOTO = photo()
BATCH = batch()
PLANES = chw(unit(PHOTO))
CONTAINER = {"x": BATCH, "y": [1, 2], "z": [3]}
CHANGED_CONTAINER = {"y": [1, 2], "x": BATCH[:, ::-1]}


class Case(NamedTuple):
    a: Any
    b: Any
    options: str
    json: dict
    status: int


def agree(a, b, options, verdict="identical"):
    return Case(a, b, options, {"verdict": verdict, "causes": []}, 0)


def metrics(a, b):
    a = a.astype(float)
    error = abs(b - a)
    rmse = (error ** 2).mean() ** 0.5
    return {
        "max_abs": error.max(),
        "mean_abs": error.mean(),
        "rmse": rmse,
        "psnr": -20 * np.log10(rmse),
        "cosine": (a * b).sum() / np.linalg.norm(a) / np.linalg.norm(b.astype(float)),
        "out_of_tolerance": (error > 1e-5 + 1e-4 * abs(a)).mean(),
        "non_finite_mismatches": 0,
    }


def swapped_channels():
    before = metrics(PLANES, PLANES[::-1])
    before["levels"] = {"max_abs": before["max_abs"] * 255}
    json = {"verdict": "explained", "before": before, "after": {"max_abs": 0, "psnr": None, "ssim": 1}, "pipeline": None,
            "causes": [{"id": "channel-order", "left": {"max_abs": 0, "rmse": 0}}]}
    return Case(PLANES, PLANES[::-1], "", json, 1)


def one_changed_element(value, before):
    b = PLANES.copy()
    b[1, 20, 30] = value
    return Case(PLANES, b, "", {"verdict": "different", "before": before | {"worst_index": [1, 20, 30]}}, 1)


def containers():
    entries = [
        {"key": "x", "verdict": "explained", "causes": [{"id": "channel-order"}]},
        {"key": "y", "verdict": "identical"},
        {"key": "z", "verdict": "different", "before": None},
    ]
    return Case(CONTAINER, CHANGED_CONTAINER, "", {"key": "z", "verdict": "different", "entries": entries}, 1)


SCALED = [{"id": "scaling"}]
ERRORS_BY_CHANNEL = [{"max_abs": 0}, {"max_abs": 2 - PLANES[1, 20, 30]}, {"max_abs": 0}]

CASES = {
    "the metrics": swapped_channels(),
    "the worst element": one_changed_element(2, {"channels": ERRORS_BY_CHANNEL}),
    "NaN adds to no sum": one_changed_element(np.nan, {"non_finite_mismatches": 1, "mean_abs": 0}),
    "other shapes have no metrics before": Case(PLANES, PLANES[:, 5:85], "", {"before": None, "after": {"max_abs": 0}}, 1),
    "another dtype is only close": agree(PLANES, PLANES.astype(float), "", "close"),
    "within --atol": agree(PLANES, PLANES + np.float32(0.01), "--atol 0.011 --rtol 0", "close"),
    "beyond --atol": Case(PLANES, PLANES + np.float32(0.01), "--atol 0.009 --rtol 0", {"causes": SCALED}, 1),
    "within --rtol": agree(PLANES, PLANES * np.float32(1.01), "--atol 0 --rtol 0.011", "close"),
    "beyond --rtol": Case(PLANES, PLANES * np.float32(1.01), "--atol 0 --rtol 0.009", {"causes": SCALED}, 1),
    "containers go by name": containers(),
    "--key": agree(CONTAINER, CHANGED_CONTAINER, "--key y"),
    "--key-b": agree(CONTAINER, {"x": BATCH[:, ::-1], "other": BATCH}, "--key x --key-b other"),
    "a dump borrows dtype and shape": agree(CONTAINER, BATCH.tobytes(), ""),
    "A may be the dump": agree(BATCH.tobytes(), BATCH, ""),
    "a dump is read as told": agree(PLANES, PLANES.astype(">f4").tobytes(), "--dtype float32 --shape 3,96,128 --big-endian"),
    "--layout-a and --layout": Case(PHOTO[:3, :, :], chw(PHOTO[:3]), "--layout-a HWC --layout CHW", {"causes": [{"id": "layout"}]}, 1),
}


def names():
    return list(CASES)


def make(name):
    def file(content, stem):
        return saved(content, f"{stem}.bin" if isinstance(content, bytes) else stem)

    case = CASES[name]
    return {"arguments": f"{file(case.a, 'a')} {file(case.b, 'b')} {case.options}", "json": case.json, "status": case.status}
