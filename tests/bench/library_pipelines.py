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
RESIZE_AND_CROP = T.Compose([T.Resize(256), T.CenterCrop(224)])
STANDARD_PIPELINE = T.Compose([RESIZE_AND_CROP, T.ToTensor(), NORMALIZE])


def from_processor(processor: Any) -> Transform:
    return lambda photo: processor(images=photo, return_tensors="pt")["pixel_values"][0]


def from_albumentations(*steps: Any) -> Transform:
    pipeline = albumentations.Compose([*steps, albumentations.Normalize()])
    return lambda photo: torch.from_numpy(pipeline(image=np.array(photo))["image"]).permute(2, 0, 1)


def from_kornia(*steps: Any) -> Transform:
    pipeline = torch.nn.Sequential(*steps, kornia.augmentation.Normalize(MEAN, STD))
    return lambda photo: pipeline(T.ToTensor()(photo))[0]


def after_float_resize(change: Callable[[torch.Tensor], torch.Tensor]) -> Transform:
    """The resize comes after ToTensor, so the values are no longer 256 evenly spaced levels that show the scale."""
    return lambda photo: change(RESIZE_AND_CROP(T.ToTensor()(photo)))


def before_resize(change: Callable[[Any], Any]) -> Transform:
    return lambda photo: STANDARD_PIPELINE(Image.fromarray(np.ascontiguousarray(change(np.asarray(photo)))))


def with_padded_rows(pixels: Any) -> Any:
    return np.pad(pixels, ((0, 0), (0, 12), (0, 0))).ravel()[:pixels.size].reshape(pixels.shape)


def denormalized(batch: torch.Tensor) -> torch.Tensor:
    return batch * STD[:, None, None] + MEAN[:, None, None]


EVALUATION: dict[str, Transform] = {
    "torchvision on Pillow": STANDARD_PIPELINE,
    "torchvision on floats, bicubic": T.Compose([T.ToTensor(), T.Resize(256, T.InterpolationMode.BICUBIC), T.CenterCrop(224), NORMALIZE]),
    "timm": timm.data.create_transform(224, interpolation="bicubic"),
    "albumentations, letterboxed": from_albumentations(albumentations.LongestMaxSize(224), albumentations.PadIfNeeded(224, 224)),
    "CLIP's processor": from_processor(transformers.CLIPImageProcessor()),
}

TRAINING: dict[str, Transform] = {
    "timm's DeiT recipe": timm.data.create_transform(224, is_training=True, auto_augment="rand-m9-mstd0.5-inc1",
                                                     re_prob=0.25, re_mode="pixel"),
    "AutoAugment": T.Compose([T.RandomResizedCrop(224), T.AutoAugment(), T.ToTensor(), NORMALIZE]),
    "jitter and erasing on floats": T.Compose([T.ToTensor(), T.RandomResizedCrop(224), T.ColorJitter(0.4, 0.4, 0.4), NORMALIZE,
                                               T.RandomErasing(value="random")]),
    "albumentations": from_albumentations(albumentations.Resize(224, 224), albumentations.Rotate(),
                                          albumentations.RandomBrightnessContrast(), albumentations.CoarseDropout()),
    "kornia": from_kornia(kornia.augmentation.RandomResizedCrop((224, 224)), kornia.augmentation.RandomRotation(15)),
}

# For each mistake, the finding that the report should list first, and a pipeline that makes the mistake.
MISTAKES: dict[str, tuple[str, Transform]] = {
    "divided by 255 twice": ("scaled-twice", after_float_resize(lambda x: NORMALIZE(x / 255))),
    "not divided by 255": ("not-scaled", after_float_resize(lambda x: NORMALIZE(x * 255))),
    "times 255 afterwards": ("scaled-up", after_float_resize(lambda x: NORMALIZE(x) * 255)),
    "standardized twice": ("standardized-twice", after_float_resize(lambda x: NORMALIZE(NORMALIZE(x)))),
    "multiplied by std": ("std-inverted", after_float_resize(T.Normalize(MEAN, 1 / STD))),
    "mean and std swapped": ("constants-swapped", after_float_resize(T.Normalize(STD, MEAN))),
    "0..255 floats into ColorJitter": ("clipped", after_float_resize(lambda x: NORMALIZE(T.ColorJitter(0.4)(x * 255)))),
    "brightened without clipping": ("wrapped-values",
                                    lambda photo: torch.from_numpy(np.asarray(RESIZE_AND_CROP(photo)) * 1.6).int().byte()),
    "planes read as pixels, then resized": ("scrambled-axes", before_resize(lambda x: x.transpose(2, 0, 1).reshape(x.shape))),
    "pixels read as planes, then resized": ("unrelated-channels", before_resize(lambda x: x.reshape(3, *x.shape[:2]).transpose(1, 2, 0))),
    "row padding ignored, then resized": ("streaked", before_resize(with_padded_rows)),
    "wrapped, then resized": ("wrapped-values", before_resize(lambda x: x - np.array([123, 116, 103], np.uint8))),
    "BGR": ("constants-order", before_resize(lambda x: x[..., ::-1])),
}

BATCH_MISTAKES: dict[str, Callable[[torch.Tensor], torch.Tensor]] = {
    "no Normalize": denormalized,
    "-1..1": lambda batch: denormalized(batch) * 2 - 1,
    "mean and std swapped": lambda batch: T.Normalize(STD, MEAN)(denormalized(batch)),
    "BGR": lambda batch: NORMALIZE(denormalized(batch).flip(1)),
}
