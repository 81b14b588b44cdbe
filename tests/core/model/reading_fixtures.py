"""Models of every form that is read, each with what it is known to expect."""

import json
import pickle
import shutil
from pathlib import Path

import numpy as np
import onnx
from cpp import preprocessed
from files import copied, saved_json
from networks import IMAGENET_MEAN, IMAGENET_STD, RECIPES, STATED, Graph, checkpoint, first_layer, saved_weights, scaled
from networks import endless  # noqa: F401
from onnx import TensorProto, helper, numpy_helper
from PIL import Image
from pipelines import photo
from truth import difference, pasted

GALLERY_MODEL = Path(__file__).resolve().parents[3] / "resources/samples/four-photos.onnx"
PER_CHANNEL = (1, 3, 1, 1)
SYMMETRIC_CONFIG = {"image_processor_type": "ViTImageProcessor", "size": {"height": 96, "width": 128},
                    "image_mean": [0.5] * 3, "image_std": [0.5] * 3}


def wants(family, order=None, words=(), input=None, **recipe):
    expected = {"recipe": {"family": family, **recipe}} | ({"channel_order": {"value": order}} if order else {})
    return {"json": expected | ({"input": input} if input else {}), "words": words}


def renamed(arrays, names):
    return {names.get(name, name): array for name, array in arrays.items()}


def as_flax():
    weights, mean, variance = first_layer("symmetric")
    return saved_weights({"params.conv.kernel": weights.transpose(2, 3, 1, 0).copy(), "batch_stats.bn.mean": mean,
                          "batch_stats.bn.var": variance, "params.bn.scale": np.ones_like(mean)})


def with_focus():
    """YOLO stacks every 2 by 2 pixels as twelve channels. Here only the first of the four counts."""
    arrays = checkpoint("unit")
    arrays["stem.conv.weight"] = np.pad(arrays["stem.conv.weight"], [(0, 0), (0, 9), (0, 0), (0, 0)])
    return saved_weights(arrays)


def with_statistics(mean, variance):
    return saved_weights(checkpoint("unit") | {"stem.norm.running_mean": np.float32(mean), "stem.norm.running_var": np.float32(variance)})


def folder_with(config, family, name="hub"):
    saved_weights(checkpoint(family), f"{name}/model.safetensors")
    Path(name, "preprocessor_config.json").write_text(json.dumps(config))
    Path(name, "config.json").write_text(json.dumps({"model_type": "resnet", "id2label": {"0": "cat", "1": "dog"}}))
    return name


def among_strangers():
    folder_with(SYMMETRIC_CONFIG, "symmetric", "downloads")
    return saved_weights(checkpoint("unit"), "downloads/mine.safetensors")


def normalizing(graph):
    return graph.then("Sub", IMAGENET_MEAN.reshape(PER_CHANNEL)).then("Div", IMAGENET_STD.reshape(PER_CHANNEL)).stem("standardized")


def quantized():
    """Calibrated for -1 to 1, with its BatchNorm folded away."""
    step, zero = np.float32(2 / 255), np.uint8(128)
    return Graph().then("QuantizeLinear", step, zero).then("DequantizeLinear", step, zero).then("Conv", first_layer("unit")[0]).saved()


def with_mask_first():
    graph = Graph().stem("unit")
    graph.inputs.insert(0, helper.make_tensor_value_info("mask", TensorProto.FLOAT, [1, 1, 96, 128]))
    return graph.saved()


def folded():
    """The gallery's model with no statistics left, so that it has to be run, and made to take centred pixels."""
    model = onnx.load(GALLERY_MODEL)
    constants = {one.name: one for one in model.graph.initializer}
    convolution, norm = model.graph.node[:2]
    scale, shift, mean, variance = (numpy_helper.to_array(constants[name]) for name in norm.input[1:])
    factor = scale / np.sqrt(variance + 1e-5)
    weights = numpy_helper.to_array(constants[convolution.input[1]]) * factor[:, None, None, None] / 58
    model.graph.initializer.extend([numpy_helper.from_array(np.float32(weights), "folded"),
                                    numpy_helper.from_array(np.float32(shift - mean * factor), "bias")])
    convolution.input[1:] = ["folded", "bias"]
    convolution.output[0] = norm.output[0]
    model.graph.node.remove(norm)
    onnx.save(model, "folded.onnx")
    return "folded.onnx"


def with_own_photo():
    Image.fromarray(photo()).save("own.png")
    return folded() + " --photo own.png"


def external(location="weights.data"):
    return Graph().stem("unit").saved(save_as_external_data=True, location=location, size_threshold=0)


def pickled(checkpoint_dict):
    Path("model.pkl").write_bytes(pickle.dumps(checkpoint_dict, 4))
    return "model.pkl"


def pruned():
    """What pruning has masked out is left in the weights, and here it is far off."""
    arrays = checkpoint("symmetric")
    weights = arrays.pop("stem.conv.weight")
    wide = np.pad(weights, [(0, 0), (0, 0), (0, 1), (0, 0)], constant_values=9)
    return saved_weights(arrays | {"stem.conv.weight_orig": wide, "stem.conv.weight_mask": np.float32(wide != 9)})


def sharded():
    """The first layer and its BatchNorm are in different shards."""
    arrays = checkpoint("symmetric")
    places = {name: f"part-{1 + ('norm' in name)}.safetensors" for name in arrays}
    for shard in set(places.values()):
        saved_weights({name: arrays[name] for name in arrays if places[name] == shard}, f"shards/{shard}")
    return saved_json({"metadata": {}, "weight_map": places}, "shards/model.safetensors.index.json")


def untrained():
    weights = np.random.default_rng(0).normal(size=(32, 3, 3, 3)).astype(np.float32) * np.float32([1.2, 1, 0.8])[:, None, None]
    return saved_weights(checkpoint("unit") | {"stem.conv.weight": weights})


def with_constant_nodes():
    graph = Graph([1, 96, 128, 3]).then("Div", "white").then("Sub", "mean").then("Div", "std")
    graph.nodes[:0] = [helper.make_node("Constant", [], ["white"], value_float=255.0),
                       helper.make_node("Constant", [], ["mean"], value_floats=IMAGENET_MEAN.tolist()),
                       helper.make_node("Constant", [], ["std"], value_floats=IMAGENET_STD.tolist())]
    graph.nodes.append(helper.make_node("Transpose", [graph.last], ["planes"], perm=[0, 3, 1, 2]))
    graph.last = "planes"
    return graph.stem("standardized").saved()


def scaled_by_own_extremes():
    graph = Graph().then("ReduceMin")
    graph.last = "image"
    centred = graph.then("Sub", "value0").last
    graph.then("ReduceMax").last = centred
    return graph.then("Div", "value2").stem("unit").pooled().saved()


def in_hub_cache():
    """Each file of the snapshot is a link to a blob, and the model has to be run."""
    for folder in ("blobs", "snapshots/main"):
        Path(folder).mkdir(parents=True)
    onnx.save(onnx.load(folded()), "linked.onnx", save_as_external_data=True, location="linked.data")
    for name, blob in {"linked.onnx": "1a2b", "linked.data": "3c4d"}.items():
        Path(name).rename(f"blobs/{blob}")
        Path("snapshots/main", name).symlink_to(f"../../blobs/{blob}")
    return "snapshots/main/linked.onnx"


def finding_nothing():
    graph = Graph().pooled().then("Greater", np.float32(1e9))
    return graph.then("NonZero").then("Cast", to=TensorProto.FLOAT).saved()


CONSTANTS = {"mean": IMAGENET_MEAN, "std": IMAGENET_STD}
CASES = {f"{family} weights": (lambda family=family: saved_weights(checkpoint(family)), wants(family, stated=False))
         for family in RECIPES if family != "centred"} | {
    "Caffe's weights": (lambda: saved_weights(checkpoint("centred", "bgr")), wants("centred", "bgr", name="caffe")),
    "BGR weights": (lambda: saved_weights(checkpoint("unit", "bgr")), wants("unit", "bgr", ["BatchNorm"])),
    "grey weights": (lambda: saved_weights(checkpoint("unit", channels=1)), wants("unit", "unknown", std=[255])),
    "Flax's weights": (as_flax, wants("symmetric", "rgb")),
    "a Focus layer": (with_focus, wants("unit")),
    "statistics of another layer": (lambda: with_statistics(np.linspace(-5, 5, 24), [0.5] * 24), wants("unknown", name=None)),
    "untrained statistics": (lambda: with_statistics([0] * 24, [1] * 24), wants("unknown", confidence=0)),
    "statistics that are NaN": (lambda: with_statistics([np.nan] * 24, [np.nan] * 24), wants("unknown")),
    "weights with their own mean": (
        lambda: saved_weights(checkpoint("standardized") | {"pixel_mean": IMAGENET_MEAN * 255, "pixel_std": IMAGENET_STD * 255}),
        wants("pixels", "rgb", ["do not normalize", "pixel_mean"], built_in=True)),
    "constants among the weights": (lambda: pickled({"model": checkpoint("standardized") | CONSTANTS}), wants("unit", confidence=0.8)),
    "constants beside the weights": (lambda: pickled({"model": checkpoint("standardized"), **CONSTANTS}), wants("standardized")),
    "constants of a perceptual loss": (
        lambda: saved_weights(checkpoint("unit") | {"loss.mean": IMAGENET_MEAN, "loss.std": IMAGENET_STD, "loss.vgg.weight": IMAGENET_STD}),
        wants("unit", built_in=False)),
    "a mean that no pixels have": (
        lambda: with_statistics(first_layer("unit")[1] * 40, first_layer("unit")[2] / 400), wants("unknown", mean=None)),
    "pruned": (pruned, wants("symmetric", "rgb")),
    "shards": (sharded, wants("symmetric", "rgb", ["BatchNorm"])),
    "random filters": (untrained, wants("unknown", "unknown", ["look random"])),
    "a torchvision detector": (
        lambda: saved_weights(renamed(checkpoint("standardized"), {"blocks.conv.weight": "rpn.head.cls_logits.weight"})),
        wants("unit", "rgb", ["torchvision detector"], built_in=True, stated=False)),
    "a folder": (lambda: folder_with(SYMMETRIC_CONFIG, "symmetric"), wants("symmetric", "rgb", ["preprocessor_config"], confidence=1)),
    "weights beside their config": (lambda: folder_with(SYMMETRIC_CONFIG, "symmetric") + "/model.safetensors",
                                    wants("symmetric", stated=True)),
    "a config alone": (lambda: folder_with(SYMMETRIC_CONFIG, "symmetric") + "/preprocessor_config.json", wants("symmetric", stated=True)),
    "another model's config beside it": (among_strangers, wants("unit", stated=False)),
    "a config that the weights contradict": (lambda: folder_with(SYMMETRIC_CONFIG, "pixels"),
                                             wants("symmetric", words=["suggest plain pixels"], confidence=0.5)),
    "ONNX with a BatchNorm": (lambda: Graph().stem("standardized").saved(), wants(
        "standardized", "rgb", name="imagenet",
        input={"name": "image", "shape": [None, 3, 96, 128], "dtype": "float32", "layout": "NCHW"})),
    "free sizes": (lambda: Graph(["n", "c", "h", "w"]).stem("unit").saved(), wants("unit", input={"shape": [None, 3, None, None]})),
    "float16": (lambda: Graph(dtype=TensorProto.FLOAT16).then("Cast", to=TensorProto.FLOAT).stem("unit").saved(),
                wants("unit", input={"dtype": "float16"})),
    "uint8, channels last": (
        lambda: normalizing(Graph([1, 96, 128, 3], TensorProto.UINT8).then("Cast", to=TensorProto.FLOAT)
                            .then("Transpose", perm=[0, 3, 1, 2]).then("Mul", np.float32(1 / 255))).saved(),
        wants("pixels", "rgb", ["do not normalize"], input={"dtype": "uint8", "layout": "NHWC"}, stated=True)),
    "int32": (lambda: Graph(dtype=TensorProto.INT32).then("Cast", to=TensorProto.FLOAT).then("Div", np.float32(255)).stem("unit").saved(),
              wants("pixels", input={"dtype": "int32"}, confidence=1)),
    "Constant nodes of plain floats": (with_constant_nodes, wants("pixels", "rgb", ["do not normalize"], built_in=True)),
    "a Div of another domain": (lambda: Graph().then("Div", np.float32(255), domain="custom").stem("unit").saved(),
                                wants("unknown", built_in=False)),
    "InstanceNormalization": (
        lambda: Graph().then("InstanceNormalization", np.ones(3, np.float32), np.zeros(3, np.float32)).stem("standardized").saved(),
        wants("unknown", "rgb", ["each image"], any_scale=True)),
    "min-max scaling in the graph": (scaled_by_own_extremes, wants("unknown", words=["the same under each"], any_scale=True)),
    "links to external data": (in_hub_cache, wants("unknown", words=["Run on 6 photos"], either=["pixels", "centred"])),
    "a detector that finds nothing": (finding_nothing, wants("unknown", words=["responds the same to every photo"])),
    "Normalize in the graph": (lambda: normalizing(Graph()).saved(), wants("unit", "rgb", ["do not normalize"], built_in=True)),
    "a graph that takes -1 to 1": (lambda: normalizing(Graph().then("Mul", np.float32(0.5)).then("Add", np.float32(0.5))).saved(),
                                   wants("symmetric", built_in=False)),
    "a graph that swaps the channels": (
        lambda: Graph().then("Gather", np.int64([2, 1, 0]), axis=1).then("Sub", np.float32([103.939, 116.779, 123.68]).reshape(PER_CHANNEL))
        .stem("centred", "bgr").saved(), wants("pixels", "unknown", built_in=True)),
    "int8 with a zero point of 0": (
        lambda: Graph(dtype=TensorProto.INT8).then("DequantizeLinear", np.float32(1 / 127), np.int8(0)).pooled().saved(),
        wants("centred", words=["or else half"], name="signed", confidence=0.5)),
    "too large to try": (lambda: Graph([1, 3, 8000, 8000]).pooled().saved(), wants("unknown", words=["too large"])),
    "a BatchNorm on the input": (
        lambda: Graph().then("BatchNormalization", *np.float32([[1] * 3, [0] * 3, [122, 116, 103], [68**2] * 3])).saved(), wants("pixels")),
    "quantized": (quantized, wants("symmetric", words=["calibrated"])),
    "a mask before the image": (with_mask_first, wants("unit", input={"name": "image"})),
    "external data": (external, wants("unit", words=["BatchNorm"])),
    "constants in the metadata": (lambda: Graph().pooled().saved(metadata=STATED),
                                  wants("standardized", "rgb", name="imagenet", stated=True)),
    "ONNX's own metadata": (
        lambda: Graph().pooled().saved(metadata={"Image.NominalPixelRange": "NominalRange_0_255", "Image.BitmapPixelFormat": "Bgr8"}),
        wants("pixels", "bgr")),
    "Ultralytics": (lambda: Graph().pooled().saved(metadata={"author": "Ultralytics"}), wants("unit", "rgb")),
    "folded, so run": (folded, wants("unknown", words=["Run on 6 photos", "unscaled pixels"], either=["pixels", "centred"])),
    "run on the user's photo too": (with_own_photo, wants("unknown", words=["Run on 7 photos"], either=["pixels", "centred"])),
    "TFLite's metadata": (lambda: copied("tflite/stated.tflite"), wants(
        "symmetric", "rgb", stated=True, input={"name": "value0", "shape": [1, 96, 128, 3], "dtype": "float32", "layout": "NHWC"})),
    "TFLite from Ultralytics": (lambda: copied("tflite/ultralytics.tflite"), wants("unit", "rgb")),
    "TFLite that normalizes": (lambda: copied("tflite/normalizing.tflite"), wants("pixels", built_in=True)),
    "TFLite, calibrated": (lambda: copied("tflite/calibrated.tflite"), wants("unit", words=["calibrated"])),
    "TFLite, int8": (lambda: copied("tflite/int8.tflite"),
                     wants("unit", input={"dtype": "int8", "quantization": {"scale": 1 / 255, "zero_point": -128}})),
    "TFLite, uint8": (lambda: copied("tflite/uint8.tflite"), wants("symmetric", input={"dtype": "uint8"})),
}


def written(name, content):
    Path(name).write_bytes(content)
    return name


def without_data():
    external("lost.data")
    Path("lost.data").unlink()
    return "model.onnx"


def with_data_outside():
    model = onnx.load(external(), load_external_data=False)
    for tensor in model.graph.initializer:
        tensor.external_data[0].value = "../weights.data"
    return written("model.onnx", model.SerializeToString())


def oversized():
    with open("huge.onnx", "wb") as file:
        file.truncate(2**31 + 1)
    return "huge.onnx"


def with_two_models():
    saved_weights(checkpoint("unit"), "runs/best.safetensors")
    return str(Path(shutil.copy("runs/best.safetensors", "runs/last.safetensors")).parent)


REFUSED = {
    "cut short": (lambda: written("cut.onnx", Path(Graph().stem("unit").saved()).read_bytes()[:900]), "cut short"),
    "empty": (lambda: written("empty.onnx", b""), "empty"),
    "a Git LFS pointer": (lambda: written("lfs.onnx", b"version https://git-lfs.github.com/spec/v1\n"), "git lfs pull"),
    "over 2 GiB": (oversized, "2 GiB"),
    "for text": (lambda: Graph([1, 128], TensorProto.INT64).then("Identity").saved(), "takes no images"),
    "for sound": (lambda: Graph([1, 80, 3000]).then("Identity").saved(), "(1, 80, 3000)"),
    "weights for text": (lambda: saved_weights({f"{at}.weight": np.ones((8, 8), np.float32) for at in range(5)}), "no model for images"),
    "its data is missing": (without_data, "lost.data"),
    "its data is elsewhere": (with_data_outside, "outside its folder"),
    "two models in a folder": (with_two_models, "give one of them"),
    "an index of nothing": (lambda: saved_json({"metadata": {}}, "model.bin.index.json"), "weight_map"),
    "TFLite, cut short": (lambda: written("cut.tflite", Path(copied("tflite/int8.tflite")).read_bytes()[:400]), "cut short"),
    "Keras": (lambda: written("model.keras", b"PK\x03\x04" + bytes(40)), "TFLiteConverter"),
    "Keras in HDF5": (lambda: written("model.h5", b"\x89HDF\r\n\x1a\n" + bytes(40)), "TFLiteConverter"),
    "ncnn": (lambda: written("model.param", b"7767517\n2 2\n"), "an ncnn model"),
    "TensorRT": (lambda: written("model.engine", b"ftrt" + bytes(40)), "give the ONNX file"),
    "ONNX Runtime's own": (lambda: written("model.ort", b"\x14\0\0\0ORTM" + bytes(40)), "give the ONNX file"),
    "no such file": (lambda: "absent.onnx", "no such file"),
}


def case_names():
    return list(CASES)


def refused_names():
    return list(REFUSED)


def make(name):
    return {"arguments": CASES[name][0](), **CASES[name][1]}


def make_refused(name):
    return [REFUSED[name][0](), REFUSED[name][1]]


def greedy():
    """It asks for 1.5 GB."""
    return Graph().then("Tile", np.int64([10, 1, 32, 32])).pooled().saved("greedy.onnx")


def silent_tflite():
    """Without its zipped metadata, it says nothing of its input."""
    return written("silent.tflite", Path(copied("tflite/ultralytics.tflite")).read_bytes().partition(b"PK\x03\x04")[0])


def mutated_models(extension):
    model = normalizing(Graph()).saved() if extension == "onnx" else copied("tflite/stated.tflite")
    whole = np.frombuffer(Path(model).read_bytes(), np.uint8)
    random = np.random.default_rng(5)
    for number in range(300):
        changed = whole.copy()
        changed[random.integers(400 if number % 2 else len(whole), size=2)] = random.integers(256, size=2)
        written(f"mutated{number}.{extension}", changed.tobytes())
    return 300


def code_case(name):
    Image.fromarray(photo()).save("source.png")
    return make(name)["arguments"]


def flaw_in_code(dialect, code, family, order, channels_last):
    made = preprocessed([code], [photo()])[0][0] if dialect == "opencv" else pasted(code, path="source.png")
    if family == "signed":
        return difference(made, np.int8(photo() - 128.0)[None])
    truth = scaled(photo(), family, order)
    return difference(made, np.uint8(truth.transpose(0, 2, 3, 1)) if channels_last else truth, 1e-5)
