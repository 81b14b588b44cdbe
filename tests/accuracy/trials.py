"""Makes cases whose truth is known from how they were made, and notes what the product says about each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
import tensor_inspector as ti
from accuracy_cases import (FAULTS_THEN_RESIZED, HEALTHY, IMAGE_SIZE, MASK_CHANGES, SAMPLE_SIZE, Pipeline, exact_mask, loose_mask,
                            panning_clip, reshaped_to_channels_first)
from other_data import OTHER_DATA
from photos import Crop, random_crops
from pipelines import FAULTS, Array, chw, imagenet, unit

BATCH_SIZE = 8

RECIPES: dict[str, Pipeline] = {
    "unit": lambda p: chw(unit(p)),
    "symmetric": lambda p: chw(unit(p) * 2 - 1),
    "imagenet": lambda p: chw(imagenet(p)),
    "clip": lambda p: chw((unit(p) - [0.48145466, 0.4578275, 0.40821073]) / [0.26862954, 0.26130258, 0.27577711]),
    "caffe": lambda p: p[..., ::-1] - np.array([103.939, 116.779, 123.68], np.float32),
}
OTHER_FAULTS: dict[str, list[Pipeline]] = {
    "stray-channel": [lambda p: np.insert(p, 3, 255, -1).ravel()[:p.size].reshape(p.shape)],
    "non-finite": [lambda p: np.where(p == p.max(), np.nan, imagenet(p))],
}
# For each cause, a pipeline that differs from `imagenet` in that alone.
DIFFERENCES: dict[str, Pipeline] = {
    "layout": lambda p: chw(imagenet(p)),
    "scrambled": lambda p: chw(imagenet(p)).reshape(p.shape),
    "row-length": lambda p: imagenet(p).reshape(p.shape[1], p.shape[0], 3),
    "orientation": lambda p: imagenet(p[:, ::-1]),
    "resize": lambda p: imagenet(cv2.resize(p, (120, 90))),
    "crop": lambda p: imagenet(p[9:105, 21:149]),
    "padding": lambda p: imagenet(np.pad(p, ((20, 20), (0, 0), (0, 0)), constant_values=114)),
    "channel-order": lambda p: imagenet(p[..., ::-1]),
    "gamma": lambda p: imagenet((255 * unit(p) ** 1.3).round()),
    "scaling": lambda p: unit(p) * 2 - 1,
    "precision": lambda p: imagenet(p).astype(np.float16),
}


@dataclass(frozen=True)
class Trial:
    """A rate is the share of its trials in which the event that it names `happened`."""

    rate: str
    happened: bool
    case: str
    answer: object


def findings(report: Any) -> list[str]:
    return [finding["id"] for finding in report.findings if not finding["routine"]]


def faults(report: Any) -> list[str]:
    return [finding["id"] for finding in report.findings if finding["severity"] == "fault"]


def recipe_name(report: Any) -> str | None:
    return report.recipe["name"] if report.recipe else None


def false_alarms(sort: str, case: str, report: Any) -> Iterator[Trial]:
    yield Trial(f"false fault: {sort}", report.outcome == "fault", case, findings(report))
    yield Trial(f"suspect: {sort}", report.outcome == "suspect", case, findings(report))


def random_batches(count: int, crops: list[Crop], random: np.random.Generator) -> Iterator[tuple[str, Array, Array]]:
    """The name, the indices into `crops` and the NHWC pixels of each batch."""
    for _ in range(count):
        items = random.choice(len(crops), BATCH_SIZE, replace=False)
        yield f"crops {items.tolist()}", items, np.stack([crops[item].pixels for item in items])


def augmented(pixels: Array, random: np.random.Generator) -> Array:
    """Rotation with black corners, contrast jitter on floats, and an erased rectangle."""
    rotation = cv2.getRotationMatrix2D((IMAGE_SIZE[0] / 2, IMAGE_SIZE[1] / 2), random.uniform(-20, 20), 1)
    rotated = cv2.warpAffine(pixels, rotation, IMAGE_SIZE)
    values = imagenet(((rotated - rotated.mean()) * random.uniform(0.6, 1.4) + rotated.mean()).clip(0, 255))
    top, left = random.integers(0, 80, 2)
    values[top:top + 30, left:left + 40] = 0
    return chw(values)


def faulty_images(random: np.random.Generator) -> Iterator[Trial]:
    mistakes: dict[str, Sequence[Pipeline]] = {**FAULTS, **OTHER_FAULTS}
    for crop in random_crops(8, IMAGE_SIZE, random):
        for fault, makers in mistakes.items():
            for number, make in enumerate(makers):
                report = ti.inspect(make(crop.pixels))
                yield Trial(f"named: {fault}", faults(report) == [fault], f"mistake {number} on {crop.name}", findings(report))
        for fault, make in FAULTS_THEN_RESIZED.items():
            report = ti.inspect(make(crop.pixels))
            yield Trial(f"named: {fault}, then resized", faults(report) == [fault], crop.name, findings(report))


def healthy_images(random: np.random.Generator) -> Iterator[Trial]:
    for crop in random_crops(12, IMAGE_SIZE, random):
        for sort, make in HEALTHY.items():
            yield from false_alarms(sort, crop.name, ti.inspect(make(crop.pixels)))
        yield from false_alarms("augmented", crop.name, ti.inspect(augmented(crop.pixels, random)))
        for recipe, make in RECIPES.items():
            report: Any = ti.inspect(make(crop.pixels))
            yield from false_alarms("recipes", f"{recipe} on {crop.name}", report)
            yield Trial(f"recipe: {recipe}", recipe_name(report) == recipe and report.recipe["exact"], crop.name, report.recipe)
        found = recipe_name(ti.inspect(HEALTHY["resized as floats"](crop.pixels)))
        yield Trial("recipe: imagenet, then resized", found == "imagenet", crop.name, found)


def other_data(random: np.random.Generator) -> Iterator[Trial]:
    for sort, make in OTHER_DATA.items():
        for _ in range(200):
            values = make(random)
            yield from false_alarms(sort, f"{values.dtype} {values.shape}", ti.inspect(values))


def channel_orders(random: np.random.Generator) -> Iterator[Trial]:
    crops = random_crops(12, IMAGE_SIZE, random)
    cases = [("one image", crop.name, crop.pixels) for crop in crops]
    cases += [("batch", name, pixels) for name, _, pixels in random_batches(100, crops, random)]
    for sort, name, rgb in cases:
        for truth, pixels in (("rgb", rgb), ("bgr", rgb[..., ::-1])):
            order = ti.inspect(chw(unit(pixels))).channel_order["value"]
            yield Trial(f"order right: {sort}", order == truth, f"{truth} of {name}", order)
            yield Trial(f"order wrong: {sort}", {order, truth} == {"rgb", "bgr"}, f"{truth} of {name}", order)


def masks(random: np.random.Generator) -> Iterator[Trial]:
    crops = random_crops(2, SAMPLE_SIZE, random)
    exact = [exact_mask(crop.pixels) for crop in crops]
    for name, items, pixels in random_batches(40, crops, random):
        exact_masks = [exact[item] for item in items]
        for outlines, aligned in (("exact", exact_masks), ("loose", [loose_mask(mask, random) for mask in exact_masks])):
            for change, apply in MASK_CHANGES.items():
                changed = np.stack([apply(index, mask) for index, mask in enumerate(aligned)])
                found = findings(ti.inspect({"image": chw(pixels), "mask": changed}))
                yield Trial(f"mask-misaligned: {change}", "mask-misaligned" in found, f"{outlines} masks of {name}", found)


def boxes(random: np.random.Generator) -> Iterator[Trial]:
    for name, _, pixels in random_batches(60, random_crops(2, IMAGE_SIZE, random), random):
        sizes = random.uniform(0.1, 0.6, (BATCH_SIZE, 4, 2))
        starts = random.uniform(0, 1 - sizes)
        xyxy = (np.concatenate([starts, starts + sizes], -1) * (IMAGE_SIZE * 2)).astype(np.float32)
        flipped = xyxy.copy()
        flipped[::2, :, ::2] = IMAGE_SIZE[0] - xyxy[::2, :, ::2]  # Mirrors x1 and x2 in every second image, and does not swap them.
        yield from false_alarms("batch with boxes", name, ti.inspect({"images": chw(pixels), "boxes": xyxy}))
        for finding, wrong in (("inverted-boxes", flipped), ("boxes-outside", xyxy * 2), ("targets-unscaled", xyxy / 2)):
            found = findings(ti.inspect({"images": chw(pixels), "boxes": wrong}))
            yield Trial(f"boxes: {finding}", finding in found, name, found)


def clips(random: np.random.Generator) -> Iterator[Trial]:
    for crop in random_crops(3, SAMPLE_SIZE, random):
        clip = panning_clip(crop.pixels, random)
        yield from false_alarms("video", crop.name, ti.inspect(clip))
        report = ti.inspect(reshaped_to_channels_first(clip))
        yield Trial("named: scrambled-axes, in a video", faults(report) == ["scrambled-axes"], crop.name, findings(report))


def comparisons(random: np.random.Generator) -> Iterator[Trial]:
    def causes(a: Array, b: Array) -> list[str]:
        return [cause["id"] for cause in ti.compare(imagenet(a), b).causes]

    crops = random_crops(2, IMAGE_SIZE, random)
    for number, crop in enumerate(crops):
        for cause, make in DIFFERENCES.items():
            found = causes(crop.pixels, make(crop.pixels))
            yield Trial(f"compare: {cause}", found == [cause], crop.name, found)
        found = causes(crop.pixels, chw(unit(crop.pixels[:, ::-1, ::-1])))
        yield Trial("compare: four causes at once", found == ["layout", "orientation", "channel-order", "scaling"], crop.name, found)
        other = crops[number - 1]
        found = causes(crop.pixels, imagenet(other.pixels))
        yield Trial("compare: a cause for unrelated photos", bool(found), f"{crop.name} and {other.name}", found)
