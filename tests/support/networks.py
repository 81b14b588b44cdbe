"""Small networks whose training input is known, because NumPy works out their statistics from photos scaled by it."""

from pathlib import Path

import numpy as np
import onnx
from files import safetensors
from numpy.lib.stride_tricks import sliding_window_view
from onnx import TensorProto, helper, numpy_helper
from pipelines import chw, imagenet, photo, unit

IMAGENET_MEAN = np.float32([0.485, 0.456, 0.406])
IMAGENET_STD = np.float32([0.229, 0.224, 0.225])
# Mean and std in levels.
RECIPES = {"pixels": (0, 1), "centred": (np.float32([104, 117, 123]), 1), "unit": (0, 255), "symmetric": (127.5, 127.5),
           "standardized": (IMAGENET_MEAN * 255, IMAGENET_STD * 255), "other": (100, 12000)}
CLASSES = ["red", "green", "<b>blue</b>"]
STATED = {"mean": "0.485, 0.456, 0.406", "std": "[0.229, 0.224, 0.225]", "Image.BitmapPixelFormat": "Rgb8"}


def scaled(pixels, family, order="rgb"):
    mean, deviation = RECIPES[family]
    return chw(np.float32(((pixels[..., ::-1] if order == "bgr" else pixels) - np.float32(mean)) / deviation))[None]


def first_layer(family, order="rgb", channels=3):
    """Filters that weigh red above blue, as trained ones do, with the mean and variance of their outputs."""
    random = np.random.default_rng(1)
    brightness = np.float32([0.9, 1, 0.7] if order == "rgb" else [0.7, 1, 0.9])[:channels, None, None]
    weights = np.float32(random.normal(size=(24, 1, 3, 3)) * brightness + random.normal(0, 0.2, (24, channels, 1, 1)))
    images = np.concatenate([scaled(photo(number, 224, 224), family, order)[:, :channels] for number in range(3)])
    outputs = np.einsum("nchwij,kcij->knhw", sliding_window_view(images, (3, 3), (2, 3))[:, :, ::3, ::3], weights).reshape(24, -1)
    return weights, outputs.mean(1), outputs.var(1)


def checkpoint(family, order="rgb", channels=3):
    """Sorted by name, as safetensors are, the first layer and its BatchNorm come after others of their size."""
    weights, mean, variance = first_layer(family, order, channels)
    later = {"blocks.bn.running_mean": np.linspace(-3, 3, 24, dtype=np.float32), "blocks.bn.running_var": np.ones(24, np.float32) / 2,
             "blocks.conv.weight": np.ones((24, 24, 1, 1), np.float32)}
    return later | {"stem.conv.weight": weights, "stem.norm.running_mean": mean, "stem.norm.running_var": variance}


def saved_weights(arrays, name="weights.safetensors"):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_bytes(safetensors(arrays, {}))
    return name


class Graph:
    """A chain of nodes, each of which takes the last one's output first."""

    def __init__(self, shape=("batch", 3, 96, 128), dtype=TensorProto.FLOAT):
        self.inputs = [helper.make_tensor_value_info("image", dtype, shape)]
        self.nodes, self.constants, self.last = [], [], "image"

    def name_of(self, value):
        if isinstance(value, str):
            return value
        self.constants.append(numpy_helper.from_array(np.asarray(value), f"constant{len(self.constants)}"))
        return self.constants[-1].name

    def then(self, kind, *more, **attributes):
        output = f"value{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, [self.last, *map(self.name_of, more)], [output], **attributes))
        self.last = output
        return self

    def stem(self, family, order="rgb"):
        weights, mean, variance = first_layer(family, order)
        return self.then("Conv", weights).then("BatchNormalization", np.ones_like(mean), np.zeros_like(mean), mean, variance)

    def pooled(self):
        return self.then("GlobalAveragePool").then("Flatten")

    def saved(self, name="model.onnx", metadata=None, output_shape=None, **options):
        output = helper.make_empty_tensor_value_info(self.last)
        if output_shape:  # OpenCV insists on it.
            output = helper.make_tensor_value_info(self.last, TensorProto.FLOAT, output_shape)
        graph = helper.make_graph(self.nodes, "test", self.inputs, [output], self.constants)
        model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 13)], ir_version=7)
        helper.set_model_props(model, metadata or {})
        onnx.save(model, name, **options)
        return name


# The classifier's scores are the means of the channels and these, so a forgotten Normalize changes its best class.
CLASS_BIAS = np.float32([2, 2, 2.4])


def classifier(name="classifier.onnx"):
    return Graph().pooled().then("Add", CLASS_BIAS).saved(name, STATED | {"names": str(dict(enumerate(CLASSES)))})


def classes_of(x):
    """What the classifier gives for a batch of one, best first."""
    odds = np.exp(np.float64(x[0].mean((1, 2)) + CLASS_BIAS))
    return [{"index": int(at), "label": CLASSES[at], "score": odds[at] / odds.sum()} for at in np.argsort(-odds)]


def segmenter(name="segmenter.onnx"):
    """Each pixel's class is its highest channel, or 3 if they are all below 0."""
    return Graph().then("Conv", np.eye(4, 3, dtype=np.float32)[..., None, None]).saved(name, STATED)


def endless():
    """It loops for ever on its input."""
    go, value = helper.make_tensor_value_info("go", TensorProto.BOOL, []), helper.make_tensor_value_info("x", TensorProto.FLOAT, None)
    body = helper.make_graph([helper.make_node("Identity", ["go"], ["more"]), helper.make_node("Neg", ["x"], ["y"])], "body",
                             [helper.make_tensor_value_info("turn", TensorProto.INT64, []), go, value],
                             [helper.make_tensor_value_info("more", TensorProto.BOOL, []), helper.make_empty_tensor_value_info("y")])
    graph = Graph()
    graph.last = graph.name_of(np.int64(2**62))
    return graph.then("Loop", np.bool_(True), "image", body=body).saved("endless.onnx")


def make_models():
    """For the tests of the window."""
    classifier()
    segmenter()
    saved_weights(checkpoint("standardized"))
    np.save("unit.npy", chw(unit(photo()))[None])
    np.save("standardized.npy", chw(imagenet(photo()))[None])
