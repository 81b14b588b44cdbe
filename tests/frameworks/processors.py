"""Finds every image and video processor of transformers, and runs it under its defaults and under changed settings."""

import importlib
import json
from functools import cache
from pathlib import Path
from typing import Any, Iterator

import numpy as np
import torch
import transformers
from PIL import Image
from pipelines import photo

# Painted on the middle of the first image, so that the output shows what becomes of known pixels. It is the sky's blue.
PROBE = (90, 150, 220)
SMALL = 96
SMALL_COUNTS = {"tile_size": 64, "max_num_tiles": 4, "max_soft_tokens": 70, "pooling_kernel_size": 1, "max_num_patches": 64,
                "max_patches": 6, "scale_resolution": 112, "min_image_tokens": 8, "max_image_tokens": 32}

# What a class cannot be made without. Text recognition and fonts are not installed.
NEEDS: dict[str, dict[str, Any]] = {
    "LayoutLM": {"apply_ocr": False},
    "ImageGPT": {"clusters": np.random.default_rng(0).uniform(-1, 1, (16, 3)).tolist()},
    "Ernie4_5_VLMoeVideo": {"draw_on_frames": False},
    "TimmWrapper": {"pretrained_cfg": {"input_size": [3, SMALL, SMALL], "mean": [0.3, 0.4, 0.5], "std": [0.2, 0.3, 0.4]}},
}

# Each is tried on every class, over a smaller size than its own.
CHANGES: dict[str, dict[str, Any]] = {
    "height and width": {"size": {"height": 100, "width": 140}},
    "shortest edge": {"size": {"shortest_edge": 100}, "do_center_crop": False},
    "both edges": {"size": {"shortest_edge": 100, "longest_edge": 120}, "do_center_crop": False},
    "largest height and width": {"size": {"max_height": 100, "max_width": 140}, "do_center_crop": False},
    "cropped": {"do_center_crop": True, "crop_size": {"height": 64, "width": 80}},
    "padded": {"do_pad": True, "pad_size": {"height": 256, "width": 288}},
    "not padded": {"do_pad": False},
    "not resized": {"do_resize": False, "do_center_crop": False},
    "not rescaled": {"do_rescale": False},
    "not normalized": {"do_normalize": False},
    "own constants": {"do_normalize": True, "rescale_factor": 1 / 256, "image_mean": [0.2, 0.4, 0.6], "image_std": [0.3, 0.2, 0.1]},
}

# These are tried on the classes that save such a key. A flag is turned over.
OWN_FLAGS = ("rescale_offset", "include_top", "offset", "do_flip_channel_order", "do_grayscale", "keep_aspect_ratio", "do_thumbnail",
             "do_color_quantize", "do_image_splitting", "do_split_image", "split_image", "crop_to_patches", "do_affine_transform",
             "do_align_long_axis", "return_codebook_pixels")
OWN_NUMBERS = {"size_divisor": 20, "ensure_multiple_of": 14, "patch_size": 8, "temporal_patch_size": 4, "merge_size": 1,
               "pooling_kernel_size": 2, "encoder_patch_size": 8, "max_image_tiles": 2}


def names() -> list[str]:
    found = []
    models = Path(transformers.__file__).parent / "models"
    for file in sorted([*models.glob("*/image_processing_*.py"), *models.glob("*/video_processing_*.py")]):
        if file.parent.name != "auto":
            module = importlib.import_module(f"transformers.models.{file.parent.name}.{file.stem}")
            found += [name for name in module.__all__ if name.endswith(("Processor", "ProcessorPil"))]
    return sorted(set(found))


def needs(name: str) -> dict[str, Any]:
    return next((options for start, options in NEEDS.items() if name.startswith(start)), {})


def made(name: str, options: dict[str, Any]) -> Any:
    return getattr(transformers, name)(**json.loads(json.dumps(needs(name) | options)))


def saved_config(processor: Any) -> dict[str, Any]:
    return dict(json.loads(processor.to_json_string()))


def counts_pixels(config: dict[str, Any]) -> bool:
    """Qwen2-VL and its kin give areas under the names of edges."""
    return "merge_size" in config and "shortest_edge" in config.get("size", {})


def shrunk(config: dict[str, Any]) -> dict[str, Any]:
    """Settings that make the output small, and so the test fast."""
    options = {key: value for key, value in SMALL_COUNTS.items() if key in config}
    if "patch_size" in config and "max_patches" in config:
        options["max_patches"] = 64
    for key in ("size", "crop_size", "pad_size", "high_res_size", "max_image_size"):
        sides = config.get(key)
        if not isinstance(sides, dict) or "max_pixels" in sides:
            continue
        lengths = [side for side in sides.values() if side]
        if counts_pixels(config):
            options[key] = {"shortest_edge": SMALL**2, "longest_edge": 4 * SMALL**2}
        elif min(lengths) > SMALL:
            options[key] = {name: side * SMALL // max(lengths) for name, side in sides.items() if side}
    if "image_grid_pinpoints" in config:
        options["image_grid_pinpoints"] = [[SMALL, 2 * SMALL], [3 * SMALL, SMALL]]
    if config.get("max_image_size") == 980:
        options["max_image_size"] = 490
    return options


def changed_settings(config: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    small = shrunk(config)
    yield "small", small
    for label, change in CHANGES.items():
        if not ("size" in change and counts_pixels(config)):
            yield label, small | change
    for key in config.keys() & set(OWN_FLAGS):
        yield key, small | {key: not config[key]}
    for key in config.keys() & OWN_NUMBERS.keys():
        yield key, small | {key: OWN_NUMBERS[key]}


@cache
def images(mixed: bool) -> list[Image.Image]:
    first = photo(0, 168, 112)
    first[36:76, 60:108] = PROBE
    return [Image.fromarray(first), Image.fromarray(photo(1, 112, 224) if mixed else photo(1, 168, 112))]


def called(name: str, processor: Any, images: list[Image.Image]) -> dict[str, torch.Tensor]:
    arguments: dict[str, Any] = {"images": images}
    if name.endswith("VideoProcessor"):
        arguments = {"videos": [np.stack([image, np.fliplr(image)]) for image in images], "do_sample_frames": False}
    elif name.startswith(("VideoMAE", "Vivit", "Tvp")):
        return dict(processor([[image, image] for image in images], return_tensors="pt"))
    elif name.startswith("VitMatte"):
        arguments["trimaps"] = [np.asarray(image)[..., 1] // 86 * 127 for image in images]
    elif name.startswith("VitPose"):
        arguments["boxes"] = [[[0, 0, *image.size]] for image in images]
    elif name.startswith("Fuyu"):
        arguments["images"] = [[image] for image in images]
    output = processor(**arguments, return_tensors="pt")
    if isinstance(output, torch.Tensor):
        return {"pixel_values": output}
    return {key: value for key, value in output.items() if isinstance(value, torch.Tensor)}


def output_of(name: str, processor: Any) -> dict[str, torch.Tensor]:
    """For a wide and a tall image, or for two wide ones where the class cannot put those in one batch."""
    try:
        return called(name, processor, images(mixed=True))
    except (ValueError, RuntimeError):
        return called(name, processor, images(mixed=False))
