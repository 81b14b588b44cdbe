"""A small residual network as ONNX, in the forms that converters give it and with the mistakes that they make."""

import numpy as np
from networks import Graph, scaled
from numpy.lib.stride_tricks import sliding_window_view
from onnx import TensorProto, helper
from pipelines import photo

X = scaled(photo(0, 64, 48), "standardized")
RANDOM = np.random.default_rng(2)
WIDTH = 8
KERNELS = {name: np.float32(RANDOM.normal(size=(WIDTH, inputs, 3, 3)) / np.sqrt(inputs * 4.5))
           for name, inputs in (("stem", 3), ("inner", WIDTH), ("outer", WIDTH), ("down", WIDTH))}
# Scale, shift, mean and variance.
NORM = np.float32([RANDOM.uniform(0.05, 0.2, WIDTH), RANDOM.normal(0, 0.2, WIDTH), RANDOM.normal(0, 0.2, WIDTH), [0.01] * WIDTH])


def sqnr(a, b):
    return float(10 * np.log10(np.square(a, dtype=float).sum() / np.square(a - b, dtype=float).sum()))


def folded_stem(epsilon=1e-5):
    factor = NORM[0] / np.sqrt(NORM[3] + np.float32(epsilon))
    return KERNELS["stem"] * factor[:, None, None, None], NORM[1] - NORM[2] * factor


def activations(transposed=False):
    """The layers up to the residual sum and the next, by NumPy."""
    def convolved(x, kernel):
        windows = sliding_window_view(np.pad(x, ((0, 0), (0, 0), (1, 1), (1, 1))), (3, 3), (2, 3))
        return np.einsum("nchwij,kcij->nkhw", windows, kernel)

    kernel, bias = folded_stem()
    layers = {"stem": convolved(X, KERNELS["stem"]), "norm": convolved(X, kernel) + bias[:, None, None]}
    layers["relu1"] = np.maximum(layers["norm"], 0)
    layers["inner"] = convolved(layers["relu1"], KERNELS["inner"])
    layers["relu2"] = np.maximum(layers["inner"], 0)
    layers["outer"] = convolved(layers["relu2"], KERNELS["outer"].swapaxes(2, 3) if transposed else KERNELS["outer"])
    layers["relu3"] = np.maximum(layers["outer"] + layers["relu1"], 0)
    layers["relu4"] = np.maximum(convolved(layers["relu3"], KERNELS["down"])[..., ::2, ::2], 0)
    return layers


class Named(Graph):
    def __init__(self, dtype, prefix, ranges):
        super().__init__([1, 3, 48, 64])
        self.dtype, self.prefix, self.ranges = dtype, prefix, ranges

    def layer(self, name, kind, *more, **attributes):
        """A layer that has a range is quantized and dequantized, and its ReLU is left to that."""
        more = [self.prefix + one if isinstance(one, str) else np.asarray(one, self.dtype) for one in more]
        if kind != "Relu" or name not in self.ranges:
            self.then(kind, *more, **attributes)
        if name in self.ranges:
            step, zero = np.float32(self.ranges[name] / 255), np.uint8(0)
            self.then("QuantizeLinear", step, zero).then("DequantizeLinear", step, zero)
        self.last = self.nodes[-1].output[0] = self.prefix + name
        self.nodes[-1].name = f"node of {name}"
        return self


def network(file, folded=False, half=False, prefix="", ranges={}, epsilon=1e-5, stem_gain=1, gain=1, transposed=False, flipped=False,
            retrained=False, pads=(1, 1, 1, 1), own_pad=False, function="Relu", ceil_mode=0, pool="MaxPool", divides=False,
            resize="half_pixel", ending=None, unsorted=False, dead=False, inner=KERNELS["inner"]):
    graph, same = Named(np.float16 if half else np.float32, prefix, ranges), {"pads": [1] * 4}
    if half:
        graph.then("Cast", to=TensorProto.FLOAT16)
    if divides:
        graph.layer("divided", "Div", 255)
    if folded:
        graph.layer("norm", "Conv", *folded_stem(epsilon), **same)
    else:
        graph.layer("stem", "Conv", KERNELS["stem"] * stem_gain, **same).layer("norm", "BatchNormalization", *NORM, epsilon=epsilon)
    if dead:  # Converters round a tiny weight to the smallest float16.
        inner = np.sign(inner) * 6e-8 if half else inner * 1e-15
    graph.layer("relu1", "Relu").layer("inner", "Conv", inner * gain, **same).layer("relu2", function)
    outer = KERNELS["outer"].swapaxes(2, 3) if transposed else KERNELS["outer"][..., ::-1, ::-1] if flipped else KERNELS["outer"]
    graph.layer("outer", "Conv", (KERNELS["inner"] if retrained else outer) / gain, **same)
    graph.layer("sum", "Add", "relu1").layer("relu3", "Relu")
    if own_pad:
        graph.then("Pad", np.int64([0, 0, *pads[:2], 0, 0, *pads[2:]]))
    graph.layer("down", "Conv", KERNELS["down"], strides=[2, 2], pads=[0] * 4 if own_pad else list(pads)).layer("relu4", "Relu")
    graph.layer("pool", pool, kernel_shape=[3, 3], strides=[2, 2], ceil_mode=ceil_mode)
    graph.nodes.append(helper.make_node("Resize", [graph.last, "", graph.name_of(np.float32([1, 1, 2, 2]))], [prefix + "resize"],
                                        mode="linear", coordinate_transformation_mode=resize))
    graph.last = prefix + "resize"
    graph.pooled()
    if ending:
        graph.layer("ending", ending)
    if unsorted:
        graph.nodes.append(graph.nodes.pop(0))
    return graph.saved(file)


RANGES = {name: float(values.max()) for name, values in activations().items() if "relu" in name}
SOUND = {
    "folded and renamed": {"folded": True, "prefix": "other/"},
    "a Pad of its own": {"own_pad": True},
    "float16": {"half": True, "folded": True},
    "int8": {"ranges": RANGES, "folded": True},
    "its nodes out of order": {"half": True, "unsorted": True},
    "a dead layer in float16": {"half": True, "dead": True},
    "a reshape at the end": {"ending": "Squeeze", "folded": True},
}
# The change, the layer of B that does the harm, the cause, and words of the summary.
MISTAKES = {
    "a transposed kernel": ({"transposed": True, "folded": True}, "outer", "weights", "transposed"),
    "a flipped kernel": ({"flipped": True}, "outer", "weights", "180 degrees"),
    "other weights": ({"retrained": True}, "outer", "weights", "other weights"),
    "other weights in int8": ({"retrained": True, "ranges": RANGES}, "outer", "weights", "other weights"),
    "another epsilon": ({"epsilon": 1e-3}, "norm", "attribute", "epsilon = 1e-05 in A, and 0.001 in B"),
    "another epsilon, folded": ({"epsilon": 1e-3, "folded": True}, "norm", "weights", "a scale plus an offset"),
    "TensorFlow's padding": ({"pads": (0, 0, 1, 1)}, "down", "attribute", "0, 0, 1, 1 in B"),
    "the same in a Pad": ({"pads": (0, 0, 1, 1), "own_pad": True}, "down", "attribute", "its weights"),
    "ceil_mode": ({"ceil_mode": 1}, "pool", "attribute", "ceil_mode"),
    "a resize's corners": ({"resize": "align_corners"}, "resize", "attribute", "align_corners"),
    "another activation": ({"function": "LeakyRelu"}, "relu2", "operator", "LeakyRelu in B"),
    "another pooling": ({"pool": "AveragePool"}, "pool", "operator", "AveragePool in B"),
    "a softmax at the end": ({"ending": "Softmax"}, "ending", "operator", "B goes on after A's output"),
    "one other filter": ({"inner": KERNELS["inner"][[1, *range(1, WIDTH)]]}, "inner", "weights", "other weights"),
    "weights of zero": ({"inner": KERNELS["inner"] * 0}, "inner", "weights", "other weights"),
    "other weights, out of order": ({"retrained": True, "half": True, "unsorted": True}, "outer", "weights", "other weights"),
    "a division built in": ({"divides": True}, "stem", "operator", "Only B scales"),
    "a narrow range": ({"ranges": RANGES | {"relu2": RANGES["relu2"] / 40}}, "relu2", "quantization-range", "too narrow"),
    "a wide range": ({"ranges": RANGES | {"relu3": RANGES["relu3"] * 400}}, "relu3", "quantization-range", "too wide"),
    "an overflow": ({"half": True, "gain": 30000}, "inner", "overflow", "65504"),
}


def make_model_pairs():
    """For the tests of the window."""
    network("first.onnx")
    network("transposed.onnx", transposed=True)
    network("half.onnx", half=True)
    np.save("x.npy", X)
    np.savez("layers-a.npz", **activations())
    np.savez("layers-b.npz", **activations(transposed=True))
