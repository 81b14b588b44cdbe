"""Examples, model configs and presets with the contract that each must give, and contract files that are wrong."""

import json
from pathlib import Path

import jsonschema
import numpy as np
from detections import boxes, detr, padded, torchvision
from files import DATA, ROOT, copied, on_devices, saved, saved_json
from pipelines import batch, chw, imagenet, photo, unit
from samples import frames

BATCH = batch()
PHOTO_BGR = photo()[..., ::-1]
NCHW = ["batch", "channel", "height", "width"]
IMAGENET = {"mean": [0.485, 0.456, 0.406], "std": [0.229, 0.224, 0.225]}


def model_input(height, width, recipe, **more):
    """A rule that is None must be absent."""
    return {"axes": NCHW, "shape": [None, 3, height, width], "dtype": "float32", "recipe": recipe, "order": "rgb", **more}


def processor(name, **settings):
    return {"image_processor_type": f"{name}ImageProcessor", **settings}


PRESETS = {
    "torchvision-imagenet": {"images": model_input(224, 224, "imagenet")},
    "clip": {"pixel_values": model_input(224, 224, "clip")},
    "yolo": {"images": model_input(640, 640, "unit")},
}

UNCHECKED = dict.fromkeys(["axes", "shape", "dtype", "recipe", "order"])

# The config, the rules, and the tensor's name if it is not pixel_values. The shapes and values are what transformers 5.17 gives.
HUGGING_FACE = {
    "CLIP's defaults": ({"image_processor_type": "CLIPImageProcessor", "crop_size": 336, "resample": 3}, model_input(336, 336, "clip")),
    "ViT's one size is a square": ({"feature_extractor_type": "ViTFeatureExtractor", "size": 384}, model_input(384, 384, "symmetric")),
    "DETR's size depends on the image": (processor("Detr"), model_input(None, None, "imagenet", long_side="800..1349")),
    "a null flag is off": (processor("ViT", do_normalize=None), model_input(224, 224, "unit")),
    "OWL-ViT's older key": (processor("OwlViT", rescale=False, do_normalize=False), model_input(768, 768, "pixels", dtype=None)),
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
        model_input(None, None, "pixels", dtype=None)),
    "another rescale factor": (
        {"image_processor_type": "ViTImageProcessor", "rescale_factor": 1 / 256, "do_normalize": False},
        model_input(224, 224, "unit256")),
    "nested in a processor": ({"image_processor": {"image_processor_type": "SiglipImageProcessor"}}, model_input(224, 224, "symmetric")),
    "a Fast name": ({"image_processor_type": "DeiTImageProcessorFast"}, model_input(224, 224, "symmetric")),
    "a Pil name": ({"image_processor_type": "BlipImageProcessorPil"}, model_input(384, 384, "clip")),
    "no crop leaves a short side": (processor("CLIP", do_center_crop=False), model_input("224..", "224..", "clip")),
    "Perceiver crops before it resizes": (processor("Perceiver", do_center_crop=True, crop_size=256), model_input(224, 224, "imagenet")),
    "rounded up to a divisor": (processor("Mask2Former", size={"height": 300, "width": 200}), model_input(320, 224, "imagenet")),
    "rounded to a multiple": (processor("DPT", size=384, ensure_multiple_of=14), model_input(378, 378, "symmetric")),
    "padded to a size": (processor("Sam"), model_input(1024, 1024, "imagenet")),
    "Donut lists the width first": (processor("Donut", size=[960, 1280]), model_input(1280, 960, "symmetric")),
    "divided by std twice": (processor("EfficientNet"), model_input(346, 346, {"mean": [127.5] * 3, "std": [63.75] * 3})),
    "an offset after rescaling": (
        processor("EfficientNet", rescale_factor=1 / 127.5, rescale_offset=True, do_normalize=False, include_top=False),
        model_input(346, 346, "symmetric")),
    "standardized, then flipped": (processor("PPLCNet"), model_input(224, 224, "imagenet", order="bgr")),
    "pixels that stay bytes": (processor("LayoutLMv2"), model_input(224, 224, "pixels", dtype="uint8", order="bgr")),
    "images that come rescaled": (processor("ViT", do_rescale=False), model_input(224, 224, None)),
    "steps in bfloat16": (processor("Llama4"), model_input(336, 336, None, dtype="bfloat16")),
    "six bands": (processor("ViT", image_mean=[0.5] * 6, image_std=[0.5] * 6), {"shape": [None, 6, 224, 224], "recipe": None}),
    "tiles": (processor("LlavaNext", crop_size=336), {"shape": [None, None, 3, 336, 336], "recipe": "clip", "order": None}),
    "frames": (processor("VideoMAE"), {"axes": ["batch", "time", *NCHW[1:]], "shape": [None, None, 3, 224, 224]}),
    "rows of patches": (processor("Qwen2VL"), {"shape": [None, 1176], "dtype": "float32", "recipe": "clip", "order": None}),
    "padded patches": (processor("Siglip2", max_num_patches=576), {"shape": [None, 576, 768], "recipe": "symmetric"}),
    "patches under another name": (processor("Pix2Struct"), {"shape": [None, 2048, 770], "recipe": None}, "flattened_patches"),
    "colour indices": (processor("ImageGPT", size=32, clusters=[[0, 0, 0]] * 5), {"shape": [None, 1024], "classes": 5}, "input_ids"),
    "a video processor": (
        {"video_processor": {"video_processor_type": "VJEPA2VideoProcessor"}}, {"shape": [None, None, 3, 256, 256]}, "pixel_values_videos"),
    "images beside sound": (
        processor("Phi4Multimodal", sampling_rate=16000), {"shape": [None, None, 3, 448, 448]}, "image_pixel_values"),
    "timm in transformers": (processor("TimmWrapper", data_config={"input_size": [3, 96, 96]}), model_input(96, 96, "imagenet")),
    "an unknown class": (processor("Future", size={"height": 96, "width": 96}), UNCHECKED),
    "an unknown class with constants": (
        processor("Future", do_rescale=True, do_normalize=True, image_mean=0.5, image_std=0.5), UNCHECKED | {"recipe": "symmetric"}),
    "an unknown class that may flip": (
        processor("Future", do_rescale=True, do_normalize=True, image_mean=IMAGENET["mean"][::-1], image_std=IMAGENET["std"][::-1]),
        UNCHECKED),
    "a known name with its own code": (processor("ViT", auto_map={"AutoImageProcessor": "own.ViTImageProcessor"}), UNCHECKED),
}

TIMM = {
    "timm": ({"architecture": "resnet50", "pretrained_cfg": {"input_size": [3, 256, 192], **IMAGENET}}, model_input(256, 192, "imagenet")),
    "timm with a test size": (
        {"pretrained_cfg": {"input_size": [3, 224, 224], "test_input_size": [3, 288, 288]}},
        model_input("224..288", "224..288", "imagenet")),
    "timm, flat": ({"input_size": [3, 299, 299], "mean": [0.5] * 3, "std": [0.5] * 3}, model_input(299, 299, "symmetric")),
}

# The examples, the options, and the tensors of the contract.
LEARNT = {
    "batches of two sizes": (
        [BATCH[:3], BATCH[:2]], "",
        {"input": {"axes": NCHW, "shape": ["1..3", 3, 96, 128], "dtype": "float32", "recipe": "imagenet", "varied": True}}),
    "images of two widths": (
        [photo(0), photo(1, 100)], "",
        {"input": {"axes": ["height", "width", "channel"], "shape": [96, None, 3], "dtype": "uint8", "recipe": "pixels"}}),
    "a sample": (
        [{"images": BATCH, "labels": np.arange(4), "mask": np.ones((4, 96, 128), bool)}], "",
        {"images": {"axes": NCHW, "varied": True}, "labels": {"axes": ["batch"], "dtype": "int64", "varied": None},
         "mask": {"axes": ["batch", "height", "width"], "varied": None}}),
    "an example that repeats an image": ([BATCH[:2], BATCH[[0, 0]]], "", {"input": {"axes": NCHW, "varied": None}}),
    "one entry of a sample": ([{"images": BATCH, "labels": np.arange(4)}], "--key labels", {"labels": {"shape": ["1..4"]}}),
    "an entry that one file lacks": ([{"x": BATCH, "y": [1], "z": [2]}, {"x": BATCH, "y": [1]}], "", {"x": {}, "y": {}}),
    "any GPU": ([on_devices({"x": BATCH}, [device]) for device in ("cuda:0", "cuda:1")], "", {"x": {"device": "cuda"}}),
    "a stated order": ([unit(photo()[..., ::-1])], "--order bgr", {"input": {"order": "bgr", "recipe": "unit"}}),
    "torchvision's detection batches": (
        [torchvision(), torchvision((2, 6, 3), 1)], "",
        {"images.*": {"axes": NCHW[1:], "shape": [3, None, None], "recipe": "unit", "varied": True},
         "targets.*.boxes": {"axes": ["box", "coordinate"], "shape": [None, 4],
                             "boxes": {"format": "xyxy", "normalized": False, "of": "images.*"}},
         "targets.*.labels": {"axes": ["box"], "shape": [None], "boxes": None}}),
    "DETR's batch": (
        [detr()], "",
        {"pixel_values": {"axes": NCHW}, "pixel_mask": {"axes": ["batch", "height", "width"]},
         "labels.*.boxes": {"boxes": {"format": "cxcywh", "normalized": True, "of": "pixel_values"}},
         "labels.*.size": {"shape": [2]}, "labels.*.orig_size": {"shape": [2]}, "labels.*.image_id": {"shape": [1]},
         **dict.fromkeys(["labels.*.class_labels", "labels.*.area", "labels.*.iscrowd"], {"axes": ["box"], "shape": [None]})}),
    "padded boxes": (
        [{"images": BATCH, "boxes": padded([boxes(count, count, form="xywh") for count in (3, 5, 0, 4)], 0),
          "labels": np.zeros((4, 5), np.int64)}], "",
        {"images": {}, "labels": {"axes": ["batch", "box"], "shape": ["1..4", None]},
         "boxes": {"axes": ["batch", "box", "coordinate"], "shape": ["1..4", None, 4], "boxes": {"format": "xywh"}}}),
    "a flat table of boxes": (
        [{"img": BATCH, "bboxes": boxes(12, form="cxcywh", normalized=True), "cls": np.zeros((12, 1), np.float32),
          "anchors": boxes(9)}], "",
        {"img": {}, "bboxes": {"shape": [None, 4], "boxes": {"format": "cxcywh"}}, "cls": {"shape": [None, 1]},
         "anchors": {"boxes": None}}),
    "boxes that fit two formats": (
        [{"images": BATCH, "boxes": np.float32([[10, 10, 30, 30]])}], "", {"images": {}, "boxes": {"boxes": None}}),
    "a tuple is no list": ([{"0": BATCH[:2], "1": np.arange(2)}], "", {"0": {"axes": NCHW}, "1": {"axes": ["batch"]}}),
    "two views are no list": ([{"0": BATCH[:2], "1": BATCH[2:]}], "", {"0": {}, "1": {}}),
    "layers are no list": (
        [{"layers.0.weight": np.eye(32, 16), "layers.1.weight": np.eye(16, 32), "layers.2.weight": np.eye(4, 16)}], "",
        {"layers.0.weight": {}, "layers.1.weight": {}, "layers.2.weight": {}}),
    "an entry that one member lacks": (
        [torchvision() | {"targets.1.extra": [1]}], "", {"images.*": {}, "targets.*.boxes": {}, "targets.*.labels": {}}),
    "a list's stated order": ([{"0": PHOTO_BGR, "1": PHOTO_BGR[:80], "2": PHOTO_BGR[:64]}], "--order bgr", {"*": {"order": "bgr"}}),
}

# Examples in which every image has two boxes must not make that a rule, nor tie the two numbers of a size to it.
DETECTORS = {"torchvision": (torchvision, (3, 5, 2, 4)), "DETR": (detr, (3, 5, 2, 4)), "DETR with two boxes each": (detr, (2,) * 4)}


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
    "boxes of nothing": (with_rules(boxes={"format": "xyxy", "of": "absent"}), "tensors.x.boxes"),
    "boxes without a format": (with_rules(boxes={"normalized": True}), "format"),
    "an unknown box format": (with_rules(boxes={"format": "yxyx"}), "yxyx"),
    "a word for boxes": (with_rules(boxes="xyxy"), "tensors.x.boxes"),
    "real without masks": (with_rules(real=1), "tensors.x.real"),
    "a word for varied": (with_rules(varied="yes"), "tensors.x.varied"),
    "a long side without axes": (with_rules(long_side=800), "tensors.x.long_side"),
    "a long side without a height": (with_rules(axes=["batch"], long_side=800), "height and width"),
    "Whisper's config": ('{"feature_extractor_type": "WhisperFeatureExtractor", "sampling_rate": 16000, "do_normalize": true}', "audio"),
    "only the name of an audio class": ('{"feature_extractor_type": "WhisperFeatureExtractor"}', "no image processor"),
    "a tokenizer's config": ('{"tokenizer_class": "BertTokenizer"}', "text"),
    "a model's own config": ('{"model_type": "vit", "image_size": 224}', "preprocessor_config.json"),
    "a processor's std of 0": (json.dumps(processor("ViT", image_std=0)), "image_std"),
    "a negative size": (json.dumps(processor("ViT", size=-1)), "size"),
    "a huge patch": (json.dumps(processor("Qwen2VL", patch_size=10**9)), "patch_size"),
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
    config, rules, *other_name = (HUGGING_FACE | TIMM)[name]
    [tensor] = other_name or ["images" if name in TIMM else "pixel_values"]
    return {"arguments": saved_json(config, "config.json"), "tensors": {tensor: rules}}


def learnt_names():
    return list(LEARNT)


def examples(name):
    return " ".join(saved(example, f"example{number}") for number, example in enumerate(LEARNT[name][0]))


def detector_names():
    return list(DETECTORS)


def detection_files(name):
    make_batch, counts = DETECTORS[name]
    later = [saved(make_batch(others, 2), f"later{len(others)}") for others in [(1, 9, 0, 7), (0, 1), (0,)]]
    return {"example": saved(make_batch(counts), "example"), "later": " ".join(later),
            "broken": saved(make_batch(counts, 3, form="xywh"), "broken")}


def clips(count, scale=imagenet):
    return np.stack([scale(frames()).transpose(3, 0, 1, 2)] * count)


def flat_targets(count):
    owners = np.arange(count) * 4 // count
    return {"0": BATCH, "1": np.float32(np.c_[owners, np.ones(count), boxes(count, form="cxcywh", normalized=True)])}


def patches(rows):
    pixels = imagenet(photo(0, 128, 16 * rows)).reshape(rows, 16, 8, 16, 3)
    return pixels.transpose(0, 2, 4, 1, 3).reshape(-1, 768)


def padded_to(width):
    return {"pixel_values": np.pad(BATCH, ((0, 0), (0, 0), (0, 0), (0, width - 128))),
            "pixel_mask": np.pad(np.ones((4, 96, 128), np.int64), ((0, 0), (0, 0), (0, width - 128)))}


# An example, a later batch that is as good, and perhaps one that is not.
LOADERS = {
    "clips": lambda: (clips(2), clips(1), clips(2, unit)),
    "a flat table of targets": lambda: (flat_targets(9), flat_targets(14)),
    "patches": lambda: (patches(6), patches(9)),
    "padded images": lambda: (padded_to(140), padded_to(160)),
}


def loader_names():
    return list(LOADERS)


def loader_files(name):
    return {role: saved(content, role) for role, content in zip(("example", "later", "broken"), LOADERS[name]())}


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


def dark_other_image():
    return chw(imagenet(photo(4) // 3))[None]


def unstandardized_image():
    return chw(unit(photo()))[None]


def image_without_batch_axis():
    return BATCH[0]
