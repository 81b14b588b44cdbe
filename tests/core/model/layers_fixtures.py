"""A small residual network, converted soundly and with one mistake each. NumPy works out the expected figures."""

import shutil
from pathlib import Path

import numpy as np
from files import ROOT, copied, saved
from layered import MISTAKES, SOUND, X, activations, network, sqnr
from networks import Graph
from onnx import TensorProto
from PIL import Image
from pipelines import chw, photo, unit

SAMPLES = ROOT / "resources/samples"


def sound_names():
    return list(SOUND)


def mistake_names():
    return list(MISTAKES)


def pair(**changes):
    reference = {name: value for name, value in changes.items() if name in ("gain", "dead")}
    return f"{network('a.onnx', **reference)} {network('b.onnx', **changes)} --input {saved(X)}"


def sound_pair(name):
    return pair(**SOUND[name])


def same_pair():
    return pair()


def mistaken_pair(name):
    changes, layer, cause, words = MISTAKES[name]
    return {"arguments": pair(**changes), "first_divergence": {"b": layer, "cause": cause}, "words": words}


def scaled_channels():
    """The stem's output is half as large again, so its figures follow from A's alone."""
    a = activations()["stem"]
    layer = {"a": "stem", "b": "stem", "shape": a.shape, "sqnr_db": sqnr(a, a * 1.5), "cosine": 1, "max_abs": float(np.abs(a).max() / 2)}
    return {"arguments": pair(stem_gain=1.5), "layer": layer}


def unrelated_pair():
    return f"{network('a.onnx')} {shutil.copy(SAMPLES / 'four-photos.onnx', '.')} --input {saved(X)}"


def channel_means(order):
    return Graph([1, 3, 96, 128]).pooled().then("Gather", np.int64(order), axis=1).saved(f"means{order[0]}.onnx")


def pair_that_agrees_on_green():
    """B exchanges the classes red and blue. Of the four inputs, one is green."""
    colours = np.float32([[0, 1, 0], [1, 0, 0], [0, 0, 1], [1, 0, 0]])
    x = colours[:, :, None, None] + chw(unit(photo())) / 9
    Path("photos").mkdir(exist_ok=True)
    for number, one in enumerate(x):
        Image.fromarray(np.uint8(one.transpose(1, 2, 0) * 200)).save(f"photos/{number}.png")
    return f"{channel_means([0, 1, 2])} {channel_means([2, 1, 0])} --input", saved(x)


def across_formats(scale):
    return f"{channel_means([0, 1, 2])} {copied('tflite/int8.tflite')} --input {saved(chw(unit(photo()))[None] * scale)}"


def saved_pair(name):
    """B has other names, its channels last, and no layer from before a ReLU."""
    a, b = activations(), activations(**({"transposed": True} if name == "transposed" else {}))
    dtype = np.float16 if name == "float16" else np.float32
    shown = {f"blob{number}": dtype(np.moveaxis(values, 1, -1)) for number, (layer, values) in enumerate(b.items()) if "relu" in layer}
    return f"{saved(a, 'a')} {saved(shown, 'b')}"


def pair_that_ends_early():
    return f"{network('a.onnx', ending='Softmax')} {network('b.onnx')} --input {saved(X)}"


def pyramids():
    """Independent outputs, whose names are sorted as text. The third and the eleventh of B are ruined."""
    random = np.random.default_rng(0)
    a = {name: np.float32(random.normal(size=(1, 8, 12, 12))) for name in sorted(f"p{number}" for number in range(12))}
    return f"{saved(a, 'a')} {saved(a | {'p2': a['p2'] * np.nan, 'p10': a['p10'] * 1000}, 'b')}"


def with_hostile_names():
    return f"{network('a.onnx', prefix='<img src=x>')} {network('b.onnx', prefix='<img src=x>', transposed=True)} --input {saved(X)}"


REFUSED = {
    "an input that is no image": (lambda: f"{network('a.onnx')} a.onnx --input {saved(np.ones(5))}", "not that of images"),
    "an input of NaN": (lambda: f"{network('a.onnx')} a.onnx --input {saved(X * np.nan)}", "holds NaN or Inf"),
    "an empty folder": (lambda: f"{network('a.onnx')} a.onnx --input {Path('empty').mkdir() or 'empty'}", "no tensors or images"),
    "a model that cannot run": (lambda: f"{network('a.onnx')} {Graph().then('Strange').saved('b.onnx')}", "b.onnx: ONNX Runtime says"),
    "a model for text": (lambda: f"{network('a.onnx')} {Graph([1, 9], TensorProto.INT64).then('Abs').saved('b.onnx')}", "takes no images"),
    "a model and a tensor": (lambda: f"{network('a.onnx')} {saved(X)}", "a model, not a tensor"),
    "an input for two tensors": (lambda: f"{saved(X)} input.npy --input input.npy", "what two models are run on"),
}


def refused_names():
    return list(REFUSED)


def make_refused(name):
    return [REFUSED[name][0](), REFUSED[name][1]]
