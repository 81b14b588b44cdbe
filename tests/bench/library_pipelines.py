"""Pipelines of torchvision, timm, albumentations, kornia and transformers, healthy and with one mistake each."""

from typing import Any, Callable

import albumentations
import kornia.augmentation
import numpy as np
import timm.data
import torch
import transformers
from PIL import Image
from torchvision import transforms as T

Transform = Callable[[Image.Image], torch.Tensor]

torch.set_num_threads(1)

MEAN = torch.tensor([0.485, 0.456, 0.406])
STD = torch.tensor([0.229, 0.224, 0.225])
NORMALIZE = T.Normalize(MEAN, STD)
FRAME = T.Compose([T.Resize(256), T.CenterCrop(224)])
ON_PILLOW = T.Compose([FRAME, T.ToTensor(), NORMALIZE])


def of_processor(processor: Any) -> Transform:
    return lambda photo: processor(images=photo, return_tensors="pt")["pixel_values"][0]


def of_albumentations(*steps: Any) -> Transform:
    pipeline = albumentations.Compose([*steps, albumentations.Normalize()])
    return lambda photo: torch.from_numpy(pipeline(image=np.array(photo))["image"]).permute(2, 0, 1)


def of_kornia(*steps: Any) -> Transform:
    pipeline = torch.nn.Sequential(*steps, kornia.augmentation.Normalize(MEAN, STD))
    return lambda photo: pipeline(T.ToTensor()(photo))[0]


def on_floats(values: Callable[[torch.Tensor], torch.Tensor]) -> Transform:
    """The resize comes after ToTensor, so that no 8-bit grid is left to go by."""
    return lambda photo: values(FRAME(T.ToTensor()(photo)))


def before_resize(change: Callable[[Any], Any]) -> Transform:
    return lambda photo: ON_PILLOW(Image.fromarray(np.ascontiguousarray(change(np.asarray(photo)))))


def with_padded_rows(pixels: Any) -> Any:
    return np.pad(pixels, ((0, 0), (0, 12), (0, 0))).ravel()[:pixels.size].reshape(pixels.shape)


def undone(batch: torch.Tensor) -> torch.Tensor:
    return batch * STD[:, None, None] + MEAN[:, None, None]


EVALUATION: dict[str, Transform] = {
    "torchvision on Pillow": ON_PILLOW,
    "torchvision on floats, bicubic": T.Compose([T.ToTensor(), T.Resize(256, T.InterpolationMode.BICUBIC), T.CenterCrop(224), NORMALIZE]),
    "timm": timm.data.create_transform(224, interpolation="bicubic"),
    "albumentations, letterboxed": of_albumentations(albumentations.LongestMaxSize(224), albumentations.PadIfNeeded(224, 224)),
    "CLIP's processor": of_processor(transformers.CLIPImageProcessor()),
}

TRAINING: dict[str, Transform] = {
    "timm's DeiT recipe": timm.data.create_transform(224, is_training=True, auto_augment="rand-m9-mstd0.5-inc1",
                                                     re_prob=0.25, re_mode="pixel"),
    "AutoAugment": T.Compose([T.RandomResizedCrop(224), T.AutoAugment(), T.ToTensor(), NORMALIZE]),
    "jitter and erasing on floats": T.Compose([T.ToTensor(), T.RandomResizedCrop(224), T.ColorJitter(0.4, 0.4, 0.4), NORMALIZE,
                                               T.RandomErasing(value="random")]),
    "albumentations": of_albumentations(albumentations.Resize(224, 224), albumentations.Rotate(),
                                        albumentations.RandomBrightnessContrast(), albumentations.CoarseDropout()),
    "kornia": of_kornia(kornia.augmentation.RandomResizedCrop((224, 224)), kornia.augmentation.RandomRotation(15)),
}

# The finding that should come first, and the pipeline.
MISTAKES: dict[str, tuple[str, Transform]] = {
    "divided by 255 twice": ("scaled-twice", on_floats(lambda x: NORMALIZE(x / 255))),
    "not divided by 255": ("not-scaled", on_floats(lambda x: NORMALIZE(x * 255))),
    "times 255 afterwards": ("scaled-up", on_floats(lambda x: NORMALIZE(x) * 255)),
    "standardized twice": ("standardized-twice", on_floats(lambda x: NORMALIZE(NORMALIZE(x)))),
    "multiplied by std": ("std-inverted", on_floats(T.Normalize(MEAN, 1 / STD))),
    "mean and std swapped": ("constants-swapped", on_floats(T.Normalize(STD, MEAN))),
    "0..255 floats into ColorJitter": ("clipped", on_floats(lambda x: NORMALIZE(T.ColorJitter(0.4)(x * 255)))),
    "brightened without clipping": ("wrapped-values", lambda photo: torch.from_numpy(np.asarray(FRAME(photo)) * 1.6).int().byte()),
    "planes read as pixels, then resized": ("scrambled-axes", before_resize(lambda x: x.transpose(2, 0, 1).reshape(x.shape))),
    "pixels read as planes, then resized": ("unrelated-channels", before_resize(lambda x: x.reshape(3, *x.shape[:2]).transpose(1, 2, 0))),
    "row padding ignored, then resized": ("streaked", before_resize(with_padded_rows)),
    "wrapped, then resized": ("wrapped-values", before_resize(lambda x: x - np.array([123, 116, 103], np.uint8))),
    "BGR": ("constants-order", before_resize(lambda x: x[..., ::-1])),
}

BREAKAGES: dict[str, Callable[[torch.Tensor], torch.Tensor]] = {
    "no Normalize": undone,
    "-1..1": lambda batch: undone(batch) * 2 - 1,
    "mean and std swapped": lambda batch: T.Normalize(STD, MEAN)(undone(batch)),
    "BGR": lambda batch: NORMALIZE(undone(batch).flip(1)),
}
