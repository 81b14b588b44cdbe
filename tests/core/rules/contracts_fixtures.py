"""Examples, model configs and presets with the contract that each must give, and contract files that are wrong."""

import json
from pathlib import Path

import jsonschema
import numpy as np
from files import DATA, ROOT, copied, on_devices, saved, saved_json
from pipelines import batch, chw, imagenet, photo, unit

BATCH = batch()
NCHW = ["batch", "channel", "height", "width"]
IMAGENET = {"mean": [0.485, 0.456, 0.406], "std": [0.229, 0.224, 0.225]}


def model_input(height, width, recipe, **more):
    return {"axes": NCHW, "shape": [None, 3, height, width], "recipe": recipe, **more}


PRESETS = {
    "torchvision-imagenet": {"images": model_input(224, 224, "imagenet", dtype="float32", order="rgb")},
    "clip": {"pixel_values": model_input(224, 224, "clip", dtype="float32", order="rgb")},
    "yolo": {"images": model_input(640, 640, "unit", dtype="float32", order="rgb")},
}

HUGGING_FACE = {
    "CLIP's defaults": ({"image_processor_type": "CLIPImageProcessor", "crop_size": 336, "resample": 3}, model_input(336, 336, "clip")),
    "ViT's one size is a square": ({"feature_extractor_type": "ViTFeatureExtractor", "size": 384}, model_input(384, 384, "symmetric")),
    "DETR's size depends on the picture": ({"image_processor_type": "DetrImageProcessor"}, model_input(None, None, "imagenet")),
    "MobileViT takes BGR": ({"image_processor_type": "MobileViTImageProcessor"}, model_input(256, 256, "unit", order="bgr")),
    "ConvNeXt crops to its shortest edge": (
        {"image_processor_type": "ConvNextImageProcessor", "size": {"shortest_edge": 224},
         "image_mean": IMAGENET["mean"], "image_std": IMAGENET["std"]},
        model_input(224, 224, "imagenet")),
    "own constants": (
        {"size": {"height": 96, "width": 128}, "image_mean": [0.2, 0.4, 0.6], "image_std": 0.2},
        model_input(96, 128, {"mean": [51, 102, 153], "std": [51, 51, 51]})),
    "steps switched off": (
        {"image_processor_type": "ViTImageProcessor", "do_resize": False, "do_rescale": False, "do_normalize": False},
        model_input(None, None, "pixels")),
    "another rescale factor": (
        {"image_processor_type": "ViTImageProcessor", "rescale_factor": 1 / 256, "do_normalize": False},
        model_input(224, 224, "unit256")),
    "nested in a processor": ({"image_processor": {"image_processor_type": "SiglipImageProcessor"}}, model_input(224, 224, "symmetric")),
}

TIMM = {
    "timm": ({"architecture": "resnet50", "pretrained_cfg": {"input_size": [3, 256, 192], **IMAGENET}}, model_input(256, 192, "imagenet")),
    "timm, flat": ({"input_size": [3, 299, 299], "mean": [0.5] * 3, "std": [0.5] * 3}, model_input(299, 299, "symmetric")),
}

# The examples, the options, and the tensors of the contract.
LEARNT = {
    "batches of two sizes": (
        [BATCH[:3], BATCH[:2]], "",
        {"input": {"axes": NCHW, "shape": ["1..3", 3, 96, 128], "dtype": "float32", "recipe": "imagenet"}}),
    "pictures of two widths": (
        [photo(0), photo(1, 100)], "",
        {"input": {"axes": ["height", "width", "channel"], "shape": [96, None, 3], "dtype": "uint8", "recipe": "pixels"}}),
    "a sample": (
        [{"images": BATCH, "labels": np.arange(4), "mask": np.ones((4, 96, 128), bool)}], "",
        {"images": {"axes": NCHW}, "labels": {"axes": ["batch"], "dtype": "int64"}, "mask": {"axes": ["batch", "height", "width"]}}),
    "one entry of a sample": ([{"images": BATCH, "labels": np.arange(4)}], "--key labels", {"labels": {"shape": ["1..4"]}}),
    "an entry that one file lacks": ([{"x": BATCH, "y": [1], "z": [2]}, {"x": BATCH, "y": [1]}], "", {"x": {}, "y": {}}),
    "any GPU": ([on_devices({"x": BATCH}, [device]) for device in ("cuda:0", "cuda:1")], "", {"x": {"device": "cuda"}}),
    "a stated order": ([unit(photo()[..., ::-1])], "--order bgr", {"input": {"order": "bgr", "recipe": "unit"}}),
}


def with_rules(**rules):
    return json.dumps({"version": 1, "tensors": {"x": rules}})


# A file's text, and what its refusal must name.
WRONG = {
    "empty": ("", "empty"),
    "not JSON": ("{\n\n,}", "line 3"),
    "a list": ("[]", "object"),
    "a repeated key": ('{"version": 1, "version": 1}', "twice"),
    "no version": ('{"tensors": {"x": {}}}', "version"),
    "a newer version": ('{"version": 7, "new": 1}', "version 7"),
    "no tensors": ('{"version": 1, "tensors": {}}', "tensors"),
    "an unknown key at the top": ('{"version": 1, "tensors": {"x": {}}, "colour": 1}', "colour"),
    "a mistyped key": (with_rules(dtpye=1), "did you mean 'dtype'"),
    "axes that are no list": (with_rules(axes="batch"), "tensors.x.axes"),
    "a range that runs backwards": (with_rules(shape=["8..1"]), "tensors.x.shape"),
    "axes and shape of two lengths": (with_rules(axes=["batch"], shape=[1, 2]), "tensors.x"),
    "an unknown dtype": (with_rules(dtype="float33"), "tensors.x.dtype"),
    "an unknown range": (with_rules(range="wide"), "tensors.x.range"),
    "a number for a device": (with_rules(device=0), "tensors.x.device"),
    "an unknown recipe": (with_rules(recipe="soup"), "tensors.x.recipe"),
    "a mean without a std": (with_rules(recipe={"mean": 1}), "tensors.x.recipe"),
    "a std of 0": (with_rules(recipe={"mean": 1, "std": 0}), "tensors.x.recipe"),
    "an unknown order": (with_rules(order="grb"), "tensors.x.order"),
    "a word for finite": (with_rules(finite="yes"), "tensors.x.finite"),
    "classes in quotes": (with_rules(classes="9"), "tensors.x.classes"),
    "no classes": (with_rules(classes=0), "tensors.x.classes"),
    "ignore without classes": (with_rules(ignore=[255]), "tensors.x.ignore"),
    "a mask of nothing": (with_rules(masks="absent"), "tensors.x.masks"),
    "real without masks": (with_rules(real=1), "tensors.x.real"),
    "a timm size without channels": ('{"input_size": [224, 224]}', "input_size"),
    "a word for a processor's flag": ('{"do_resize": "yes"}', "do_resize"),
}


def made_names():
    return [*PRESETS, *HUGGING_FACE, *TIMM, *LEARNT]


def make(name):
    if name in PRESETS:
        return {"arguments": f"--preset {name}", "tensors": PRESETS[name]}
    if name in LEARNT:
        _, options, tensors = LEARNT[name]
        return {"arguments": f"{examples(name)} {options}", "tensors": tensors}
    config, rules = (HUGGING_FACE | TIMM)[name]
    tensor = "images" if name in TIMM else "pixel_values"
    return {"arguments": saved_json(config, "config.json"), "tensors": {tensor: rules}}


def learnt_names():
    return list(LEARNT)


def examples(name):
    return " ".join(saved(example, f"example{number}") for number, example in enumerate(LEARNT[name][0]))


def wrong_names():
    return list(WRONG)


def make_wrong(name):
    text, word = WRONG[name]
    Path("wrong.json").write_text(text)
    return word


def schema_errors(name):
    schema = json.loads((ROOT / "resources/contract.schema.json").read_text())
    errors = jsonschema.Draft202012Validator(schema).iter_errors(json.loads(Path(name).read_text()))
    return "; ".join(error.message for error in errors)


def stored_contract():
    return copied("contract_v1.json")


def stored_contract_in(encoding):
    """As an editor on Windows may save it, with the names in their usual capitals."""
    text = (DATA / "contract_v1.json").read_text().replace("imagenet", "ImageNet").replace("rgb", "RGB")
    Path("encoded.json").write_text(text, encoding=encoding, newline="\r\n")
    return "encoded.json"


def contract_of_masked_pairs(count):
    tensors = {}
    for number in range(count):
        tensors |= {f"ids{number}": {}, f"mask{number}": {"masks": f"IDS{number}"}}
    return saved_json({"version": 1, "tensors": tensors}, "pairs.json")


def good_batch():
    return BATCH[:3]


def dark_other_picture():
    return chw(imagenet(photo(4) // 3))[None]


def unstandardized_picture():
    return chw(unit(photo()))[None]


def picture_without_batch_axis():
    return BATCH[0]
