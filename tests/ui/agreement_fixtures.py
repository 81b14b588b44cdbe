"""One input of every kind for agreement_test.cpp, with the outcome that follows from how it was made."""

import os
import sys
from pathlib import Path

import numpy as np
from labelled import garden
from layered import make_model_pairs
from PIL import Image
from pipelines import batch, chw, photo, unit
from trace_inputs import PACKAGE, make_traces

sys.path.insert(0, str(PACKAGE))
import tensor_inspector as ti  # noqa: E402

MODEL = str(PACKAGE.parents[1] / "resources/samples/four-photos.onnx")
# The files, the option that names the last of them, and the outcome. Two files with no option are compared.
CASES = {
    "a healthy batch": (["healthy.npy"], "", "clear"),
    "a faulty batch": (["twice.npy"], "", "fault"),
    "a suspect batch": (["copies.npy"], "", "suspect"),
    "an ambiguous layout": (["small.npy"], "", "clear"),
    "an empty tensor": (["empty.npy"], "", "suspect"),
    "an image file": (["photo.png"], "", "clear"),
    "a label map": (["labels.npy"], "", "clear"),
    "a headerless dump": (["dump.bin"], "", "clear"),
    "a sample with crossed boxes": (["crossed.npz"], "", "fault"),
    "a sample with NaN beside its images": (["nan.npz"], "", "fault"),
    "a file from ti.save": (["saved.safetensors"], "", "fault"),
    "a tensor and a contract": (["unit.npy", "contract.json"], "contract", "fault"),
    "a tensor and a model": (["unit.npy", MODEL], "model", "fault"),
    "a healthy trace": (["training.trace"], "", "clear"),
    "a faulty trace": (["twice.trace"], "", "fault"),
    "a trace with no step": (["empty.trace"], "", "unknown"),
    "equal tensors": (["healthy.npy", "same.npy"], "", "clear"),
    "tensors that differ": (["healthy.npy", "swapped.npy"], "", "suspect"),
    "traces that differ": (["training.trace", "serving.trace"], "", "suspect"),
    "models that are close": (["first.onnx", "half.onnx"], "", "clear"),
    "models that diverge": (["first.onnx", "transposed.onnx"], "", "fault"),
    "a dataset": (["garden"], "", "fault"),
    "saved activations": (["layers-a.npz", "layers-b.npz"], "", "fault"),
}


def make_inputs():
    healthy = batch(4)
    arrays = {"healthy": healthy, "same": healthy, "swapped": healthy[:, ::-1],
              "twice": chw(unit(np.stack([photo(number) for number in range(4)]))) / 255,
              "copies": healthy[[0, 1, 2, 1]], "small": chw(unit(photo(0, 14, 14)))[None], "empty": healthy[:0],
              "labels": np.arange(96 * 128).reshape(96, 128) // 3072, "unit": chw(unit(photo(0, 224, 224)))[None]}
    for name, array in arrays.items():
        np.save(name, np.ascontiguousarray(array))
    Image.fromarray(photo()).save("photo.png")
    photo().tofile("dump.bin")
    boxes = np.float32([[[50, 40, 120, 90], [70, 30, 125, 95]]] * 4)
    boxes[2] = boxes[2][:, [2, 1, 0, 3]]
    np.savez("crossed", images=healthy, boxes=boxes)
    np.savez("nan", images=healthy, weights=np.float32([1, np.nan, 1, 1]))
    ti.save(arrays["twice"], "saved.safetensors")
    Path("contract.json").write_text('{"version": 1, "tensors": {"x": {"recipe": "imagenet"}}}')
    garden()
    make_traces()
    make_model_pairs()


def names():
    return list(CASES)


def case(name):
    """The case, with the answer of the Python package."""
    files, option, outcome = CASES[name]
    paths = [os.path.abspath(file) for file in files]
    compares = len(paths) == 2 and not option
    command, judge = ("audit", ti.audit) if os.path.isdir(paths[0]) else ("report", ti.inspect)
    result = ti.compare(*paths) if compares else judge(paths[0], **({option: paths[1]} if option else {}))
    words = ["compare" if compares else command, paths[0], *([f"--{option}"] if option else []), *paths[1:]]
    return {"paths": paths, "arguments": " ".join(words), "outcome": outcome, "compares": compares,
            "python": {"text": str(result), "ok": result.ok, "outcome": result.fields.get("outcome")}}
