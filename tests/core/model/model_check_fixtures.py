"""Tensors that do and do not fit a model, with what they should have been."""

import json
import os
from pathlib import Path

import cv2
import numpy as np
from networks import STATED, Graph, checkpoint, classes_of, classifier, first_layer, saved_weights, scaled, segmenter
from onnx import TensorProto, helper
from PIL import Image
from pipelines import photo
from truth import difference, pasted

GOOD = scaled(photo(), "standardized")
UNIT = scaled(photo(), "unit")
BATCH, BATCH_OF_UNIT = ([scaled(photo(number), family) for number in range(5)] for family in ("standardized", "unit"))
DIM_AND_BRIGHT = np.float32(([np.round(photo(0) * 0.7), np.minimum(photo(1) + 60.0, 255)] - np.array([72.4, 82.9, 73.2]))
                            / [45.3, 46.2, 44.9]).transpose(0, 3, 1, 2).copy()


def detr_folder():
    saved_weights(checkpoint("standardized"), "detr/model.safetensors")
    config = {"image_processor_type": "DetrImageProcessor", "size": {"shortest_edge": 800, "longest_edge": 1333}}
    Path("detr/preprocessor_config.json").write_text(json.dumps(config))
    return "detr"


def weights(family, order="rgb", channels=3):
    return lambda: saved_weights(checkpoint(family, order, channels))


def graph(family, order="rgb", stated_order=None):
    return lambda: Graph().stem(family, order).saved(metadata=stated_order and {"Image.BitmapPixelFormat": stated_order})


def instance_normalizing():
    return Graph().then("InstanceNormalization", np.ones(3, np.float32), np.zeros(3, np.float32)).stem("standardized").saved()


def trained_on_a_second_division():
    _, mean, variance = first_layer("standardized")
    return saved_weights(checkpoint("standardized") | {"stem.norm.running_mean": mean / 255, "stem.norm.running_var": variance / 255**2})


def contradicted():
    return Graph().stem("pixels").saved(metadata=STATED)


def unscaled_somehow():
    """Folded, and with a gain for pixels, though their mean may or may not be subtracted."""
    filters = first_layer("pixels")[0] / 600
    return saved_weights({"conv.weight": filters} | {f"head.{at}.weight": np.ones((4, 4), np.float32) for at in range(3)})


def resized_as_floats(x, size=(100, 70)):
    return cv2.resize(x[0, :, 3:, 5:].transpose(1, 2, 0), size).transpose(2, 0, 1)[None].copy()


def case(model, x, outcome, title="", truth=None, keys=(), options="--order rgb"):
    return {"model": model, "x": x, "outcome": outcome, "title": title, "truth": truth, "keys": keys, "options": options}


CASES = {
    "its own input": case(classifier, GOOD, "clear"),
    "another member of the family": case(weights("standardized"), np.float32((UNIT - 0.45) / 0.225), "clear"),
    "own constants of the family": case(weights("standardized"), np.float32((UNIT - 0.52) / 0.19), "clear"),
    "its own input after a float resize": case(weights("standardized"), resized_as_floats(GOOD), "clear"),
    "BGR for a BGR model": case(weights("unit", "bgr"), scaled(photo(), "unit", "bgr"), "clear", options=""),
    "plain input, which forward may normalize": case(weights("standardized"), UNIT, "suspect", "Normalize may be missing", GOOD,
                                                     ["model-scaling"]),
    "an order that only the weights suggest": case(weights("unit", "bgr"), UNIT, "suspect", "may be in the wrong order",
                                                   scaled(photo(), "unit", "bgr"), ["model-order"]),
    "any scale will do": case(instance_normalizing, scaled(photo(), "pixels"), "clear"),
    "a second division that it was trained on": case(trained_on_a_second_division, GOOD / 255, "clear"),
    "the same with own constants, on dim and bright photos": case(trained_on_a_second_division, DIM_AND_BRIGHT / 255, "clear"),
    "Normalize forgotten": case(graph("standardized"), UNIT, "fault", "Normalize is missing", GOOD, ["recipe"]),
    "the same after a float resize": case(graph("standardized"), resized_as_floats(UNIT, (128, 96)), "fault", "Normalize is missing",
                                          resized_as_floats(GOOD, (128, 96)), ["recipe"]),
    "the division forgotten": case(graph("unit"), scaled(photo(), "pixels"), "fault", "The division by 255 is missing", UNIT, ["recipe"]),
    "Normalize for a YOLO": case(weights("unit"), GOOD, "fault", "Normalize is one step too many", UNIT, ["recipe"]),
    "other constants than are stated": case(classifier, np.float32((UNIT - 0.45) / 0.225), "fault", "another model's", GOOD, ["recipe"]),
    "RGB for a BGR model": case(graph("unit", "bgr", "Bgr8"), UNIT, "fault", "wrong order", scaled(photo(), "unit", "bgr"), ["order"]),
    "BGR under constants for RGB": case(classifier, scaled(photo(), "standardized", "bgr"), "fault", "wrong order", GOOD, ["order"],
                                        "--order bgr"),
    "BGR under constants for BGR": case(
        graph("standardized", stated_order="Rgb8"), GOOD[:, ::-1].copy(), "fault", "wrong order", GOOD, ["order"], "--order bgr"),
    "RGB under constants for BGR": case(weights("standardized"), scaled(photo(), "standardized", "bgr")[:, ::-1].copy(), "suspect",
                                        "different channel orders", keys=["constants-order"]),
    "a guess at the order stays out of a sure fix": case(
        graph("unit", "bgr"), scaled(photo(2), "pixels"), "fault", "division by 255",
        scaled(photo(2), "unit"), ["recipe", "model-order"], ""),
    "everything at once": case(classifier, photo()[..., ::-1].copy(), "fault", "Normalize are missing", GOOD,
                               ["recipe", "order", "shape", "dtype"], "--order bgr"),
    "float64": case(classifier, np.float64(GOOD), "fault", "dtype is not what the model takes", GOOD, ["dtype"]),
    "another size": case(classifier, GOOD[..., :64].copy(), "fault", "shape is not what the model takes", keys=["shape"]),
    "colour for a grey model": case(weights("unit", channels=1), UNIT, "fault", "It takes 1 channel", keys=["shape"]),
    "colours that only suggest RGB": case(weights("unit", "bgr"), scaled(photo(2), "unit"), "suspect", "may be in the wrong order",
                                          scaled(photo(2), "unit", "bgr"), ["model-order"], ""),
    "a model in doubt": case(contradicted, UNIT, "suspect", "Normalize may be missing", GOOD, ["model-scaling"]),
    "neither of two families": case(unscaled_somehow, UNIT, "suspect", "may be scaled for another model", keys=["model-scaling"]),
    "a fault, and then the model's own steps": case(
        classifier, scaled(photo() * 255.0, "standardized").transpose(0, 2, 3, 1).copy(), "fault", "255", GOOD, ["shape", "not-scaled"]),
    "a fault under another recipe": case(weights("symmetric"), scaled(photo() * 255.0, "standardized"), "fault", "255",
                                         scaled(photo(), "symmetric"), ["not-scaled"]),
    "one item that was not normalized": case(classifier, np.concatenate([*BATCH[:3], BATCH_OF_UNIT[3], BATCH[4]]), "fault", "Item 3",
                                             np.concatenate(BATCH), ["recipe", "mixed-recipes"]),
    "a config that bounds the longer side": case(detr_folder, GOOD, "clear"),
    "a fault comes first": case(classifier, GOOD.transpose(0, 2, 3, 1).reshape(GOOD.shape), "fault", "scrambled", GOOD, ["scrambled-axes"]),
}


def case_names():
    return list(CASES)


def make(name):
    one = CASES[name]
    np.save("x.npy", one["x"])
    return {"arguments": f"x.npy --model {one['model']()} {one['options']}".strip(), "has_fix": one["truth"] is not None,
            **{key: one[key] for key in ("outcome", "title", "keys")}}


def flaw_in_fix(name, code):
    return difference(pasted(code, x=CASES[name]["x"].copy()), CASES[name]["truth"], 1e-4)


def make_files():
    classifier()
    segmenter()
    os.mkdir("batches")
    for name, x in {"batches/good": GOOD, "batches/unit": UNIT, "noisy": GOOD + np.float32(1e-3), "labels": np.arange(8)}.items():
        np.save(name, x)
    np.save("batches/slowfast", np.float32((UNIT - 0.45) / 0.225))
    np.save("faint", scaled(photo(1) * 0.25 + 115, "standardized"))
    np.save("interleaved", np.concatenate(BATCH).transpose(0, 2, 3, 1).copy())
    Image.fromarray(photo()).save("photo.png")
    Path("names.txt").write_text("one\ntwo\nthree\n")
    Graph().stem("standardized").saved("inferred.onnx")
    Graph().pooled().then("Add", np.float32([9, 0, 0])).saved("angles.onnx", STATED)
    np.savez("dump.npz", input=UNIT, **checkpoint("standardized"))


def answers():
    as_is, fixed = ([{"index": one["index"], "label": one["label"]} for one in classes_of(x)] for x in (UNIT, GOOD))
    assert as_is[0] != fixed[0], "the fix has to change the best class"
    return {"as_is": as_is, "fixed": fixed}


def best_score():
    return classes_of(GOOD)[0]["score"]


def share_of_changed_pixels():
    first, second = (np.pad(x[0], [(0, 1), (0, 0), (0, 0)]).argmax(0) for x in (UNIT, GOOD))
    return (first != second).mean()


def with_more_inputs():
    """It takes float16, a mask and the image's size, and gives what the classifier does without its bias."""
    graph = Graph(dtype=TensorProto.FLOAT16).then("Cast", to=TensorProto.FLOAT).then("Mul", "mask").pooled()
    graph.inputs += [helper.make_tensor_value_info("mask", TensorProto.FLOAT, ["batch", 1, "height", "width"]),
                     helper.make_tensor_value_info("image_size", TensorProto.INT64, [1, 2])]
    return [graph.saved("several.onnx", STATED), int(GOOD.mean((0, 2, 3)).argmax())]


def with_external_data():
    return Graph().pooled().then("Mul", np.float32([0, 0, -1])).saved("outside.onnx", STATED, save_as_external_data=True,
                                                                      location="outside.data", size_threshold=0)


def contract_of(name):
    return json.loads(Path(name).read_text())["tensors"][""]
