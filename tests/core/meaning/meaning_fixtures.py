"""Tensors whose layout, range, source, target, recipe, channel order and labels are known from how they were made."""

from typing import Any, NamedTuple

import cv2
import numpy as np
from files import saved, with_exif
from PIL import Image
from pipelines import MEAN, STD, batch, chw, imagenet, photo, unit
from truth import difference

PHOTO = photo()
PHOTOS = np.stack([photo(number) for number in range(4)])
BATCH = batch()
IDS = np.kron([[0, 1], [7, 7]], np.ones((32, 32), np.int64))
EXIF_MAKE = 0x010F


class Case(NamedTuple):
    tensor: Any
    report: dict
    options: str = ""


def levels(*constants):
    return [255 * constant for constant in constants]


IMAGENET_MEAN = levels(0.485, 0.456, 0.406)
IMAGENET_STD = levels(0.229, 0.224, 0.225)
CIFAR10_MEAN = levels(0.4914, 0.4822, 0.4465)

# Mean and std as their authors publish them, and whether they are meant for BGR pixels.
RECIPES = {
    "pixels": (0, 1, False),
    "signed": (128, 1, False),
    "unit": (0, 255, False),
    "unit256": (0, 256, False),
    "symmetric": (127.5, 127.5, False),
    "face": (127.5, 128, False),
    "centered128": (128, 128, False),
    "imagenet": (IMAGENET_MEAN, IMAGENET_STD, False),
    "imagenet-bgr": (IMAGENET_MEAN[::-1], IMAGENET_STD[::-1], True),
    "imagenet-mean-only": (IMAGENET_MEAN, 255, False),
    "clip": (levels(0.48145466, 0.4578275, 0.40821073), levels(0.26862954, 0.26130258, 0.27577711), False),
    "caffe": ([103.939, 116.779, 123.68], 1, True),
    "caffe-reversed": ([123.68, 116.779, 103.939], 1, False),
    "caffe-rounded": ([104, 117, 123], 1, True),
    "caffe-0.017": ([103.94, 116.78, 123.68], 1 / 0.017, True),
    "faster-rcnn": ([102.9801, 115.9465, 122.7717], 1, True),
    "detectron2": ([103.53, 116.28, 123.675], 1, True),
    "cifar10": (CIFAR10_MEAN, levels(0.2470, 0.2435, 0.2616), False),
    "cifar10-narrow": (CIFAR10_MEAN, levels(0.2023, 0.1994, 0.2010), False),
    "cifar100": (levels(0.5071, 0.4867, 0.4408), levels(0.2675, 0.2565, 0.2761), False),
    "mnist": (255 * 0.1307, 255 * 0.3081, False),
    "kinetics": (levels(0.43216, 0.394666, 0.37645), levels(0.22803, 0.22145, 0.216989), False),
    "slowfast": (255 * 0.45, 255 * 0.225, False),
}

LAYOUTS = {
    (48, 64): "HW",
    (0, 3): "HW",
    (64, 48, 3): "HWC",
    (4, 224, 3): "HWC",
    (1, 28, 28): "CHW",
    (64, 56, 56): "CHW",
    (8, 3, 32, 32): "NCHW",
    (8, 32, 32, 3): "NHWC",
    (3, 4, 224, 3): "NHWC",
    (3, 224, 3): "ambiguous",
    (1, 224, 3): "ambiguous",
    (224, 224, 5): "ambiguous",
    (1, 3, 3, 3): "ambiguous",
    (8, 3, 16, 16): "ambiguous",
    (1, 64, 56, 56): "ambiguous",
    (): "none",
    (10,): "none",
    (2, 3, 4, 20, 20): "none",
}


def layout_cases():
    cases = {f"layout of {shape}": Case(np.zeros(shape, np.float32), {"layout": name}) for shape, name in LAYOUTS.items()}
    tiny = np.zeros((8, 3, 16, 16), np.float32)
    strip = photo(0, 224, 3)
    return cases | {
        "an ambiguous layout is still shown": Case(tiny, {"layout": "ambiguous", "shown_as": "NCHW"}),
        "an expected layout settles it": Case(tiny, {"layout": "NHWC", "mismatches": []}, "--expect layout=NHWC"),
        "a stated layout overrides": Case(PHOTO, {"layout": "CHW", "mean": list(PHOTO.mean((1, 2)))}, "--layout CHW"),
        "an image file's layout is known": Case(Image.fromarray(strip), {"layout": "HWC"}),
    }


def range_cases():
    def case(values, name):
        return Case(np.array([values, values]), {"range": name})

    return {
        "uint8 is raw": case(np.uint8([0, 1]), "raw"),
        "other integers are unusual": case([0, 1], "unusual"),
        "up to 1.01 is normalized": case([0, 1.01], "normalized"),
        "above 1.01": case([0, 1.02], "unusual"),
        "just below 0": case([-0.01, 0.9], "unusual"),
        "a std of 0.5 is standardized": case([-0.5, 0.5], "standardized"),
        "a std of 1.5 is standardized": case([-1.5, 1.5], "standardized"),
        "a std below 0.5": case([-0.49, 0.49], "unusual"),
        "a std above 1.5": case([-1.51, 1.51], "unusual"),
        "a mean of 0.49 is standardized": case([-0.51, 1.49], "standardized"),
        "a mean of 0.5": case([-0.5, 1.5], "unusual"),
        "the range is that of the finite values": case([0, 1, np.inf, np.nan], "normalized"),
    }


def source_and_target_cases():
    def case(tensor, source, target, options=""):
        return Case(tensor, {"likely_source": source, "likely_target": target}, options)

    noise = np.random.default_rng(0).standard_normal((2, 3, 64, 64))
    return {
        "noise": case(noise, "random init", "training"),
        "a camera's EXIF": case(with_exif(PHOTO, {EXIF_MAKE: "Maker"}), "camera", "display"),
        "twelve bits": case(PHOTO.astype(np.uint16) * 16, "camera", "display"),
        "stated BGR": case(PHOTO, "OpenCV", "display", "--order bgr"),
        "likely BGR": case(PHOTOS[..., ::-1], "OpenCV", "training"),
        "a BGR recipe": case(chw(with_recipe("caffe"))[None], "OpenCV", "inference"),
        "float planes": case(chw(unit(PHOTO)), "torchvision", "training"),
        "uint8 planes": case(chw(PHOTO), "torchvision", "display"),
        "0..1, channels last": case(unit(PHOTO), "PIL", "display"),
        "standardized, channels last": case(imagenet(PHOTO), "PIL", "training"),
        "a stated target": case(BATCH, "torchvision", "display", "--target display"),
    }


def recipe_cases():
    def case(tensor, options="", **recipe):
        return Case(tensor, {"recipe": recipe}, options)

    own = (unit(PHOTO) - np.float32([0.3, 0.4, 0.5])) / np.float32([0.2, 0.25, 0.3])
    own_recipe = {"name": "stated", "exact": True, "mean": levels(0.3, 0.4, 0.5), "std": levels(0.2, 0.25, 0.3)}
    return {
        "a dark image keeps its recipe": case(imagenet(PHOTO // 12), name="imagenet", exact=True),
        "padding is left aside": case(np.pad(BATCH[0], ((0, 0), (0, 32), (0, 0))), name="imagenet", exact=True),
        "a float resize leaves no grid": case(cv2.resize(imagenet(PHOTO), (111, 87)), name="imagenet", exact=False),
        "a fault's recipe is the one that was meant": case((PHOTO - MEAN) / STD, name="imagenet", exact=True),
        "constants stated in 0..1 units": case(own, "--mean 0.3,0.4,0.5 --std 0.2,0.25,0.3", **own_recipe),
        "constants stated in levels": case(own, "--mean 76.5,102,127.5 --std 51,63.75,76.5", **own_recipe),
        "noise has no recipe": Case(np.random.default_rng(0).standard_normal((3, 64, 64)), {"recipe": None}),
    }


def order_and_label_cases():
    def case(tensor, options="", **order):
        return Case(tensor, {"channel_order": order}, options)

    counts = [{"id": 0, "count": 1024}, {"id": 1, "count": 1024}, {"id": 7, "count": 2048}]
    return {
        "RGB photos": case(BATCH, value="rgb", basis="inferred"),
        "BGR photos": case(BATCH[:, ::-1], value="bgr", basis="inferred"),
        "grey has no order": case(PHOTO[..., [1, 1, 1]], value="unknown"),
        "a stated order outweighs the colours": case(BATCH, "--order bgr", value="bgr", confidence=1),
        "an image file is RGB": case(Image.fromarray(PHOTO[..., ::-1]), value="rgb", confidence=1),
        "int64 ids are counted": Case(IDS, {"labels": counts}),
        "uint8 ids are counted": Case(IDS.astype(np.uint8), {"labels": counts}),
    }


def with_recipe(name):
    mean, std, bgr = RECIPES[name]
    pixels = PHOTO[..., ::-1] if bgr else PHOTO
    return (pixels - np.float32(mean)).astype(np.float32) / np.float32(std)


CASES = layout_cases() | range_cases() | source_and_target_cases() | recipe_cases() | order_and_label_cases()


def names():
    return list(CASES)


def make(name):
    case = CASES[name]
    return {"arguments": f"{saved(case.tensor)} {case.options}", "report": case.report}


def recipe_names():
    return list(RECIPES)


def make_recipe(name):
    mean, std, _ = RECIPES[name]
    recipe = {"name": name, "exact": True, "mean": list(np.broadcast_to(mean, 3)), "std": list(np.broadcast_to(std, 3))}
    return {"file": saved(with_recipe(name)), "recipe": recipe}


def imagenet_in_float16():
    return chw(imagenet(PHOTO)).astype(np.float16)


def difference_from_photo(preview):
    return difference(Image.open(preview), PHOTO)


def unlisted_recipe(mean, std):
    return (PHOTO - np.float32(mean)) / np.float32(std)


def faint_photos(bgr):
    """Pale, so that the confidence stays under its cap and can show a bias."""
    pixels = cv2.addWeighted(PHOTOS[:2], 0.2, PHOTOS[:2, ..., [1, 1, 1]], 0.8, 0)
    return saved(pixels[..., ::-1] if bgr else pixels)


def photo_batch(bgr):
    return saved(BATCH[:, ::-1] if bgr else BATCH)


def fast_pan():
    scene = photo(0, 256, 96)
    return np.stack([chw(unit(scene[:, 16 * frame:16 * frame + 128])) for frame in range(8)])[None]


def frames_of_one_scene(count):
    return np.stack([np.minimum(PHOTO, 255 - number) for number in range(count)])
