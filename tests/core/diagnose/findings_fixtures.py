"""A tensor for every finding, with the true tensor where the fix can give it back, and tensors that are healthy."""

import io
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from files import encoded, saved, with_exif
from heads import OBJECTS, padded, yolov8
from PIL import Image
from pipelines import FAULTS, MEAN, STD, chw, imagenet, photo, standardize, unit
from plain_tensors import (BATCH, DEPTH, DISCS, LOGITS, PHOTO, PHOTOS, REGIONS, SMOOTH_BATCH, SMOOTH_UNIT, TERRAIN,
                           changed, erased, letterboxed, noise, resized)
from samples import CLASS_IDS, CORNERS, SIDES, detection, frames, in_format, keypoints, segmentation
from scipy.special import softmax
from truth import difference_after

BLOCKS = np.concatenate([PHOTO[:1, ::16].repeat(16, 0).repeat(16, 1), PHOTO[16:]])
LARGE = photo(1, 320, 240)
RGBA = np.insert(PHOTO, 3, 255, -1)
IDS = np.kron([[0, 1], [7, 7]], np.ones((32, 32), np.int64))
EXIF_ORIENTATION = 0x0112


@dataclass
class Case:
    finding: str
    tensor: Any
    items: list | None = None
    truth: Any = None
    options: str = ""
    words: tuple = ()
    routine: bool = False
    entry: str | None = None
    is_fix_exact: bool | None = None


def shrunk(pixels):
    """Resized and cropped, as every real pipeline does after the step that went wrong."""
    return chw(imagenet(np.asarray(Image.fromarray(np.ascontiguousarray(pixels)).resize((192, 144)))[8:136, 32:160]))


def npy_of(array):
    content = io.BytesIO()
    np.save(content, array)
    return content.getvalue()


def one_of_eight_overflowed():
    images = np.concatenate([PHOTOS, PHOTOS[:, :, ::-1]])
    return changed(images, 0, ((PHOTO - 128.0) * 1.3 + 128).astype(np.int32).astype(np.uint8))


def wrapped_by_two_means():
    return PHOTOS[:2] - np.uint8([[123, 116, 103], [128, 128, 128]])[:, None, None]


def written_up_to(count):
    return changed(BATCH.ravel(), np.s_[count:], 0).reshape(BATCH.shape)


def shared_faults():
    cases = {}
    for fault, mistakes in FAULTS.items():
        for number, mistake in enumerate(mistakes):
            # What was never written cannot be brought back.
            truth = None if fault == "partly-filled" else mistake.truth(PHOTO)
            cases[f"{fault} {number}"] = Case(fault, mistake(PHOTO), truth=truth)
    return cases


def non_finite_in_two_items():
    with_nan = changed(BATCH, np.s_[1, 2, 30, 40:43], np.nan)
    tensor = changed(with_nan, np.s_[3, 0, 5, 6:8], [np.inf, -np.inf])
    zeroed = np.where(np.isfinite(tensor), BATCH, np.float32(0))
    return Case("non-finite", tensor, [1, 3], zeroed, words=("3 NaN", "2 Inf", "[1, 2, 30, 40]"))


def large_batch():
    strips = [photo(0, 160, 32), photo(1, 160, 32)]
    tensor = chw(imagenet(np.stack([np.roll(strip, shift, 1) for strip in strips for shift in range(128)])))
    tensor[77] = np.moveaxis(tensor[77], 0, -1).reshape(3, 32, 160)
    tensor[130] = 0
    tensor[201] = tensor[9]
    return tensor


FAULTY = shared_faults() | {
    "one item scaled twice": Case("scaled-twice", changed(BATCH, 2, BATCH[2] / 255), [2], BATCH),
    "scaled twice in float16": Case("scaled-twice", (unit(PHOTO) / 255).astype(np.float16), truth=unit(PHOTO)),
    "not scaled, then resized": Case("not-scaled", resized(standardize(PHOTO)), truth=resized(imagenet(PHOTO))),
    "multiplied by a std in levels": Case("std-inverted", (PHOTO - MEAN * 255) * (STD * 255), truth=imagenet(PHOTO)),
    "items and channels scrambled": Case("scrambled-axes", BATCH.swapaxes(0, 1).reshape(BATCH.shape), truth=BATCH),
    "scrambled RGBA": Case("scrambled-axes", RGBA.reshape(4, 96, 128), truth=chw(RGBA)),
    "one item scrambled": Case("scrambled-axes", changed(BATCH, 1, imagenet(PHOTOS[1]).reshape(3, 96, 128)), [1], BATCH),
    "cast without clipping": Case("wrapped-values", ((PHOTO - 128.0) * 1.3 + 128).astype(np.int32).astype(np.uint8)),
    "bytes read as floats": Case("misread-bytes", photo(0, 512, 96).reshape(-1).view(np.float32).reshape(3, 96, 128)),
    "the last items never written": Case("partly-filled", written_up_to(BATCH.size * 5 // 8), [2, 3]),
    "one level as NaN": Case("non-finite", np.where(PHOTO == 77, np.float32("nan"), imagenet(PHOTO)),
                             truth=np.where(PHOTO == 77, np.float32(0), imagenet(PHOTO))),
    "NaN and Inf in two items": non_finite_in_two_items(),
    "inverted std, then resized": Case("std-inverted", resized((unit(PHOTO) - MEAN) * STD), truth=resized(imagenet(PHOTO))),
    "times 255, then resized": Case("scaled-up", resized(imagenet(PHOTO) * 255), truth=resized(imagenet(PHOTO))),
    "swapped constants, then resized": Case("constants-swapped", chw((np.moveaxis(SMOOTH_UNIT, 1, -1) - STD) / MEAN), truth=SMOOTH_BATCH),
    "to -1..1, then standardized": Case("standardized-twice", standardize(unit(PHOTO) * 2 - 1), truth=imagenet(PHOTO)),
    "scaled twice inside zero padding": Case("scaled-twice", np.pad(resized(standardize(unit(PHOTO) / 255)), ((0, 40), (0, 9), (0, 0)))),
    "scaled twice, then erased": Case("scaled-twice", erased(chw(resized(standardize(unit(PHOTO) / 255))), 0)),
    "scaled twice with many flat areas, then erased": Case("scaled-twice", erased(chw(resized(standardize(unit(BLOCKS) / 255))), 0)),
    "scaled twice, then erased with noise": Case("scaled-twice", erased(chw(resized(standardize(unit(PHOTO) / 255))), noise(3, 40, 50))),
    "not scaled, beside alpha": Case("not-scaled", np.insert(standardize(PHOTO), 3, 1, -1), truth=np.insert(imagenet(PHOTO), 3, 1, -1)),
    "a soft image standardized twice, then resized": Case("standardized-twice", resized(standardize(imagenet(PHOTO * 0.8 + 20))),
                                                          truth=resized(imagenet(PHOTO * 0.8 + 20))),
    "pixels times 255": Case("scaled-up", PHOTO * np.float32(255), truth=np.float32(PHOTO)),
    "scrambled, then resized": Case("scrambled-axes", shrunk(chw(LARGE).reshape(LARGE.shape))),
    "RGBA read as RGB": Case("stray-channel", RGBA.ravel()[:PHOTO.size].reshape(PHOTO.shape), words=("255",)),
    "standardized, then cast to bytes": Case("wrapped-values", (imagenet(PHOTO) * 255).astype(np.int32).astype(np.uint8)),
}

RISKY = {
    "no elements": Case("empty-tensor", np.zeros((0, 3, 32, 32), np.float32)),
    "one wild value": Case("outliers", changed(BATCH, (2, 1, 30, 40), 1e6), [2], changed(BATCH, (2, 1, 30, 40), BATCH.max()),
                           words=("1 value", "[2, 1, 30, 40]")),
    "a no-data value": Case("outliers", changed(DEPTH, np.s_[:9, 5:], -9999), words=("missing data", "1107 values")),
    "a wild value beside a blank item": Case("outliers", changed(changed(BATCH, 2, 0), (0, 0, 5, 5), 1e6), [0]),
    "masked scores": Case("outliers", np.where(np.tri(40, dtype=bool), noise(8, 40, 40), np.finfo(np.float32).min), routine=True),
    "only red standardized": Case("odd-scale", np.dstack([imagenet(PHOTO)[..., 0], PHOTO[..., 1:]])),
    "standardized values as whole floats": Case("truncated-values", np.trunc(imagenet(PHOTO))),
    "a clamped batch": Case("clipped", BATCH.clip(0, 1), words=("ImageNet",)),
    "one item of many overflowed": Case("wrapped-values", one_of_eight_overflowed(), [0]),
    "a scale of no recipe": Case("odd-scale", resized(imagenet(PHOTO)) * 25000),
    "bytes with 0..1 constants, times std": Case("odd-scale", (PHOTO - MEAN) * STD),
    "an image lost in the last digits": Case("odd-scale", unit(PHOTO) / 9000 + 0.7),
    "standardized values as bytes": Case("truncated-values", imagenet(PHOTO).astype(np.int32).astype(np.uint8)),
    "sides swapped, then resized": Case("streaked", shrunk(LARGE.reshape(320, 240, 3))),
    "three images for colours": Case("unrelated-channels", imagenet(np.dstack(PHOTOS[:3, ..., 1]))),
    "16 bits cut off at 255": Case("clipped", unit(np.minimum(PHOTOS[1] * 257.0 + 100, 255))),
    "overexposed": Case("clipped", unit(np.minimum(PHOTO * 2.5, 255).round()), routine=True),
    "one item off the grid, not standardized": Case("mixed-recipes", changed(SMOOTH_BATCH, 0, SMOOTH_UNIT[0]), [0], SMOOTH_BATCH),
    "one item with a dead channel": Case("dead-channel", changed(BATCH, np.s_[1, 2], BATCH[1, 2].min()), [1], routine=True),
    "Caffe's BGR": Case("looks-bgr", PHOTOS[..., ::-1] - np.float32([103.939, 116.779, 123.68]), routine=True),
    "Fortran order": Case("non-contiguous", npy_of(np.asfortranarray(BATCH)), words=("Fortran", "[1, 4, 12, 1152]"), routine=True),
    "channels at either end": Case("layout-ambiguous", photo(0, 224, 3), routine=True),
    "tiny images": Case("layout-ambiguous", chw(np.stack([photo(number, 16, 16) for number in range(5)])), routine=True),
    "grey in three channels": Case("channel-order-unknown", PHOTO[..., [1, 1, 1]], routine=True),
    "likely RGB": Case("channel-order-unknown", BATCH, routine=True),
    "BGR pixels": Case("looks-bgr", PHOTOS[..., ::-1], truth=PHOTOS),
    "BGR pixels said to be RGB": Case("looks-bgr", PHOTOS[..., ::-1], truth=PHOTOS, options="--order rgb"),
    "RGB constants on BGR pixels": Case("constants-order", chw(imagenet(PHOTOS[..., ::-1])), truth=BATCH),
    "RGB constants on stated BGR": Case("constants-order", imagenet(PHOTO[..., ::-1]), truth=imagenet(PHOTO), options="--order bgr"),
    "one item not standardized": Case("mixed-recipes", changed(BATCH, 1, chw(unit(PHOTOS[1]))), [1], BATCH),
    "a failed load": Case("blank-item", changed(BATCH, 1, 0), [1]),
    "a repeated item": Case("duplicate-items", BATCH[[0, 1, 2, 1]], [1, 3]),
    "a colour never written": Case("dead-channel", changed(unit(PHOTO), np.s_[..., 1], 0)),
    "a constant feature map": Case("dead-channel", changed(BATCH.reshape(1, 12, 96, 128), np.s_[:, 7], 0), options="--layout NCHW",
                                   routine=True),
    "bilinear ids": Case("interpolated-labels", cv2.resize(np.float32(IDS), (99, 99))),
    "bilinear ids, rounded": Case("interpolated-labels", cv2.resize(np.uint8(IDS * 4), (300, 300))),
    "a turned camera": Case("exif-orientation", with_exif(PHOTO, {EXIF_ORIENTATION: 6})),
    "clamped after standardizing": Case("clipped", chw(imagenet(PHOTO).clip(0, 1))),
    "a letterbox": Case("padding", chw(unit(np.pad(PHOTO, ((15, 17), (0, 0), (0, 0)), constant_values=114))),
                        words=("114", "top 15", "bottom 17"), routine=True),
    "one padded item": Case("padding", changed(BATCH, np.s_[2, ..., 99:], 0), [2], words=("right 29",), routine=True),
}

CLIP = imagenet(frames())
CTHW = CLIP.transpose(3, 0, 1, 2)
CROSSED = [boxes[:, [2, 1, 0, 3]] if item % 2 else boxes for item, boxes in enumerate(CORNERS)]
PALETTE = np.uint8([[128 * (label >> bit & 1) for bit in range(3)] for label in range(9)])

FAULTY |= {
    "frames reshaped to channels first": Case("scrambled-axes", chw(CLIP).reshape(1, 3, 8, 96, 128), truth=CTHW[None]),
    "frames reshaped to time first": Case("scrambled-axes", CTHW.reshape(1, 8, 3, 96, 128), truth=chw(CLIP)[None]),
    "decoded frames reshaped": Case("scrambled-axes", CLIP.reshape(3, 8, 96, 128), truth=CTHW, words=("THWC", "CTHW")),
    "frames reshaped, then standardized": Case(
        "scrambled-axes", imagenet(chw(frames()).reshape(3, 8, 96, 128).transpose(1, 2, 3, 0)).transpose(3, 0, 1, 2)[None],
        truth=CTHW[None]),
    "each frame scrambled": Case("scrambled-axes", CLIP.reshape(8, 3, 96, 128).transpose(1, 0, 2, 3)[None], truth=CTHW[None]),
    "a clip not scaled": Case("not-scaled", standardize(frames()).transpose(3, 0, 1, 2)[None], truth=CTHW[None]),
    "one clip of two not scaled": Case("not-scaled", np.stack([CTHW, standardize(frames()).transpose(3, 0, 1, 2)]), list(range(8, 16)),
                                       np.stack([CTHW, CTHW])),
    "one frame not scaled": Case("not-scaled", changed(CTHW, np.s_[:, 2], chw(standardize(frames()[2])))[None], [2]),
    "crossed corners": Case("inverted-boxes", detection(CROSSED), [1, 3], CORNERS[1], entry="targets.1.boxes",
                            words=("6 of the 12 boxes",)),
    "one image of a list scaled twice": Case("scaled-twice", detection() | {"images.2": chw(unit(photo(2, 100, 80))) / 255}, [2],
                                             chw(unit(photo(2, 100, 80))), entry="images.2"),
    "NaN in another entry": Case("non-finite", {"images": BATCH, "weights": np.float32([1, np.nan, 3, 4])},
                                 truth=np.float32([1, 0, 3, 4]), entry="weights"),
}

RISKY |= {
    "an empty box": Case("empty-boxes", detection(CORNERS[:3] + [changed(CORNERS[3], (1, 2), 60)]), [3]),
    "boxes of a larger source": Case("boxes-outside", detection([boxes * 3 for boxes in CORNERS], orig_size=[np.int64([288, 384])] * 4),
                                     [0, 1, 2, 3], CORNERS[0], entry="targets.0.boxes"),
    "a box over the edge": Case("boxes-outside", detection(CORNERS[:3] + [changed(CORNERS[3], (2, 2), 135)]), [3], routine=True),
    "boxes of a smaller source": Case("targets-unscaled", detection([boxes / 2 for boxes in CORNERS], orig_size=[np.int64([48, 64])] * 4),
                                      truth=CORNERS[0], entry="targets.0.boxes"),
    "crossed numbers with no name": Case("inverted-boxes", {"0": BATCH, "1": np.stack(CROSSED)}, [1, 3]),
    "keypoints of a larger source": Case("keypoints-outside", detection(keypoints=[points * [3, 3, 1] for points in keypoints()])),
    "a label too few": Case("count-mismatch", detection(labels=CLASS_IDS[:2] + [CLASS_IDS[2][:2], CLASS_IDS[3]]), [2],
                            words=("3 in targets.2.boxes", "2 in targets.2.labels")),
    "labels for other images": Case("count-mismatch", {"images": BATCH, "labels": np.int64([1, 2, 3])}, words=("4 images",)),
    "a class too few beside a batch index": Case("count-mismatch", {
        "img": BATCH, "bboxes": np.concatenate(CORNERS) / SIDES, "cls": np.zeros((11, 1)), "batch_idx": np.arange(12) // 3}),
    "one of DETR's labels too few": Case("count-mismatch", {key.replace("labels", "class_labels"): value for key, value in detection(
        labels=CLASS_IDS[:3] + [CLASS_IDS[3][:2]]).items()}, [3]),
    "a label too few in a dict of lists": Case("count-mismatch", {"images": BATCH} | {
        f"{name}.{item}": members[item] for item in range(4) for name, members in (("boxes", CORNERS), ("labels", [[1, 2]] * 4))}),
    "a tuple with labels for other images": Case("count-mismatch", {"0": BATCH, "1": np.int64([1, 2, 3])}, words=("3 in entry 1",)),
    "sizes that are said to be corners": Case("box-format", detection([in_format(boxes, "xywh", False) for boxes in CORNERS]),
                                              truth=CORNERS[0], entry="targets.0.boxes", options="--box-format xyxy"),
    "NaN for a hidden point": Case("non-finite", detection(keypoints=[changed(points, (0, 1), np.nan) for points in keypoints()[:1]]
                                                           + keypoints()[1:])),
    "a tuple with masks in colour": Case("colour-labels", {"0": BATCH, "1": PALETTE[REGIONS]}),
    "a tuple with masks through ToTensor": Case("scaled-labels", {"0": BATCH, "1": unit(REGIONS)[:, None]}),
    "an unfamiliar entry like a photo scaled twice": Case("scaled-twice", {"images": BATCH, "residual": chw(unit(PHOTOS)) / 255}),
    "Mask2Former's masks not flipped": Case("mask-misaligned", {"pixel_values": BATCH} | {
        f"mask_labels.{item}": np.float32([changed(np.uint8(ids[:, ::-1] == label), np.s_[-4:], 255) for label in np.unique(ids)])
        for item, ids in enumerate(REGIONS)}, words=("left to right",)),
    "masks not flipped": Case("mask-misaligned", segmentation(changed(REGIONS, np.s_[1::2], REGIONS[1::2, :, ::-1])), [1, 3],
                              words=("left to right",)),
    "masks cropped elsewhere": Case("mask-misaligned", segmentation(np.pad(REGIONS[:, 8:, 12:], ((0, 0), (0, 8), (0, 12)), "edge")),
                                    words=("12 pixels right and 8 pixels down",)),
    "masks not padded": Case("mask-misaligned", segmentation(REGIONS[:, 12:-12]), words=("72 high and 128 wide",)),
    "masks in colour": Case("colour-labels", segmentation(PALETTE[REGIONS])),
    "masks read as RGB": Case("colour-labels", segmentation(chw(np.uint8(REGIONS[..., None].repeat(3, -1))))),
    "masks through ToTensor": Case("scaled-labels", segmentation(unit(REGIONS)[:, None]), truth=REGIONS[:, None], entry="mask"),
    "masks blended beside their images": Case("interpolated-labels", segmentation(
        np.stack([cv2.resize(cv2.resize(np.float32(ids), (64, 48), interpolation=cv2.INTER_NEAREST), (128, 96)) for ids in REGIONS]))),
}


def with_scalar(pixels, mean, std):
    """OpenCV itself decides which channels one number reaches."""
    return chw(cv2.subtract(unit(pixels), (mean, 0, 0, 0)) / np.float32(std))


def min_max(values):
    return np.float32((values - values.min()) / np.ptp(values))


def through_jpeg(mask):
    return np.asarray(Image.open(io.BytesIO(encoded(Image.fromarray(mask), "JPEG", quality=85))))


CLIP_MEAN, CLIP_STD = np.float32([0.48145466, 0.4578275, 0.40821073]), np.float32([0.26862954, 0.26130258, 0.27577711])
OWN_MEAN, OWN_STD = np.float32([0.52, 0.47, 0.39]), np.float32([0.27, 0.25, 0.26])
FAINT_AND_VIVID = np.stack([PHOTO, PHOTOS[1] // 4 + 110, PHOTOS[2], PHOTOS[3]])
SIZES = [in_format(boxes, "xywh", False) for boxes in CORNERS]
HOLED = changed(TERRAIN, np.s_[20:40, 30:60], np.nan)


def with_names(count):
    return "--names " + saved("\n".join(f"name {number}" for number in range(count)).encode(), f"names{count}.txt")


FAULTY |= {
    "a head reshaped to rows": Case("output-misread", yolov8().reshape(1, -1, 9), truth=yolov8().transpose(0, 2, 1)),
    "too few names for a head": Case("names-count", yolov8(), options=with_names(4), words=("4 names", "5 classes")),
    "too few names for a table": Case("names-count", padded(OBJECTS)[None], options=with_names(3), words=("class 3",)),
    "OpenCV's scalar mean": Case("scalar-mean", with_scalar(PHOTO, 0.449, 0.226), truth=chw((unit(PHOTO) - 0.449) / 0.226),
                                 words=("Channel 0",), is_fix_exact=True),
    "a scalar mean of a half, then BGR to RGB": Case("scalar-mean", with_scalar(PHOTO[..., ::-1].copy(), 0.5, 0.5)[::-1],
                                                     truth=chw(unit(PHOTO) * 2 - 1)),
    "a scalar mean of a half in a dim image": Case("scalar-mean", with_scalar(np.uint8(PHOTO * 0.75 + 9), 0.5, 0.5),
                                                   truth=chw(unit(np.uint8(PHOTO * 0.75 + 9)) * 2 - 1)),
    "an offset that overflows": Case("wrapped-values", PHOTO // 8 * 7 + PHOTO % 8 - np.uint8(70), is_fix_exact=False),
    "an unlisted scalar mean": Case("scalar-mean", with_scalar(PHOTO // 2, 0.3731, 0.25), is_fix_exact=False),
    "standardized for ImageNet and then for CLIP": Case("standardized-twice", chw((imagenet(FAINT_AND_VIVID) - CLIP_MEAN) / CLIP_STD),
                                                        [0, 1, 2, 3], chw(imagenet(FAINT_AND_VIVID)), is_fix_exact=True),
    "standardized twice with unlisted constants": Case(
        "standardized-twice", chw(((unit(FAINT_AND_VIVID) - OWN_MEAN) / OWN_STD - OWN_MEAN) / OWN_STD), [0, 1, 2, 3], is_fix_exact=False),
    "softmax twice": Case("softmax-twice", softmax(softmax(LOGITS, 1), 1)),
    "COCO's boxes under the name xyxy": Case("box-format",
                                             {key.replace("boxes", "boxes_xyxy"): value for key, value in detection(SIZES).items()},
                                             [0, 1, 2, 3], CORNERS[0], entry="targets.0.boxes_xyxy", words=("xywh",)),
    "one crossed box of three": Case("inverted-boxes", {"image": BATCH[0], "boxes_xyxy": np.float32(
        [[60, 10, 20, 30], [10, 10, 30, 50], [5, 20, 25, 60]])}, is_fix_exact=False),
    "an offset in a dim photo": Case("wrapped-values", np.uint8(PHOTO * 0.88) - np.uint8(90), is_fix_exact=False),
    "NaN before the logarithm of 0": Case("non-finite", changed(changed(TERRAIN, np.s_[20:40, 30:60], -np.inf), (0, 0), np.nan)),
    "one NaN in a depth map": Case("non-finite", changed(TERRAIN, (5, 5), np.nan), is_fix_exact=False),
    "the logarithm of 0 in a map": Case("non-finite", changed(TERRAIN, np.s_[20:40, 30:60], -np.inf)),
    "a depth map of nothing but NaN": Case("non-finite", TERRAIN * np.nan),
    "NaN in the highlights": Case("non-finite", np.where(PHOTO > 200, np.nan, imagenet(PHOTO))),
}

RISKY |= {
    "a scalar mean after a float resize": Case("scalar-mean", chw(resized(np.moveaxis(with_scalar(PHOTO, 0.449, 0.226), 0, -1)))),
    "too many names": Case("names-count", yolov8(), options=with_names(6)),
    "softmax twice over two classes": Case("softmax-twice", softmax(softmax(noise(64, 2) * 4, 1), 1)),
    "JPEG in two masks of a list": Case("ids-lost", {"images": BATCH} | {
        f"masks.{item}": through_jpeg(disc) if item in (1, 2) else disc for item, disc in enumerate(DISCS)},
        [1, 2], DISCS[1], entry="masks.1"),
    "min-max over -9999 in one item": Case("flattened", np.stack([min_max(TERRAIN), min_max(changed(TERRAIN[::-1], 0, -9999))])[:, None],
                                           [1]),
    "softmax twice in one short row": Case("softmax-twice", softmax(softmax(np.float32([[9, 1, 0, 2, -3, 1]]), 1), 1)),
    "boxes not shifted by the letterbox": Case("boxes-in-padding", letterboxed(0), [1], words=("y 32",)),
    "masks through JPEG": Case("ids-lost", segmentation(unit(np.stack([through_jpeg(disc) for disc in DISCS]))[:, None]),
                               truth=unit(DISCS)[:, None], entry="mask", is_fix_exact=False),
    "masks of bytes through JPEG": Case("ids-lost", segmentation(np.stack([through_jpeg(disc) for disc in DISCS])),
                                        truth=DISCS, entry="mask"),
    "min-max over -9999": Case("flattened", min_max(changed(TERRAIN, np.s_[:4, :9], -9999)), words=("36 values",)),
    "min-max over 65535": Case("flattened", min_max(changed(TERRAIN, np.s_[:20], 65535))),
    "cut off at float16's maximum": Case("clipped", np.minimum(PHOTO * np.float32(400), 65504).astype(np.float16), words=("65504",)),
    "standardized values through a saturating cast": Case("truncated-values", np.uint8(imagenet(PHOTO).round().clip(0))),
    "saturated but for a speck in one channel": Case("clipped", changed(imagenet(np.full((96, 128, 3), 255.0)), np.s_[
        5:7, 5:9], imagenet(np.float32([[20.3, 180.7, 190.1], [60.9, 200.2, 210.6]] * 2)))),
    "masks of other images": Case("wrong-pair", segmentation(np.roll(REGIONS, 1, 0)), entry="mask"),
    "holes in a depth map": Case("non-finite", HOLED, routine=True),
    "BGR pixels under ImageNet's constants": Case("constants-order", chw(imagenet(PHOTOS[..., ::-1])), truth=BATCH, is_fix_exact=True),
    "a list of BGR images": Case("looks-bgr", {f"images.{item}": chw(unit(pixels[..., ::-1])) for item, pixels in enumerate(PHOTOS)},
                                 [0, 1, 2, 3], chw(unit(PHOTOS[0])), entry="images.0"),
}

CASES = FAULTY | RISKY


def covered():
    """The findings of models, rules, datasets and traces have their cases in the tests of those."""
    elsewhere = {"model-order", "model-scaling", "model-form", "second-swap", "sides-exchanged", "rule-mismatch", "targets-not-moved",
                 "detail-lost", "wrong-sequence", "source-modified", "same-sample", "constant-labels", "labels-out-of-range",
                 "class-map-differs", "loss-broadcast", "dead-layer", "weights-frozen", "train-mode", "boxes-not-restored", "written-order",
                 "written-range", "split-leak", "unreadable", "bad-label", "missing-picture", "size-mismatch", "conflicting-labels",
                 "class-missing", "missing-label", "duplicate-boxes", "unlike-majority", "near-duplicate"}
    return sorted({case.finding for case in CASES.values()} | elsewhere)


def fault_names():
    return list(FAULTY)


def risk_names():
    return list(RISKY)


def fixable_names():
    return [name for name, case in CASES.items() if case.truth is not None]


def evidence_names():
    return [name for name, case in CASES.items() if case.words]


def make(name):
    case = CASES[name]
    finding = {"id": case.finding, "severity": "fault" if name in FAULTY else "risk"}
    if case.items:
        finding["items"] = case.items
    if case.is_fix_exact is not None:
        finding["fix_exact"] = case.is_fix_exact
    if case.entry:
        finding["tensor"] = case.entry
    outcome = "clear" if case.routine else "suspect"
    return {"arguments": f"{saved(case.tensor)} {case.options}", "finding": finding, "words": case.words, "outcome": outcome}


def difference_after_fix(name, code):
    case = CASES[name]
    return difference_after(code, case.tensor[case.entry] if case.entry else case.tensor, case.truth)


def two_faults():
    return changed(chw(standardize(PHOTO)), np.s_[0, 9, 9], np.nan)


def two_scalar_means():
    return saved(np.stack([with_scalar(pixels, mean, 0.25) for pixels, mean in zip(PHOTOS, (0.449, 0.5, 0.449))]))


def three_classes_through_jpeg():
    return saved(segmentation(np.stack([through_jpeg(changed(disc, np.s_[:8, :8], 128)) for disc in DISCS])))


def boxes_on_two_sizes():
    return saved(detection() | {"images.1": chw(unit(photo(1, 160, 120)))})


def padded_with_nan():
    values = np.pad(unit(photo()), ((7, 9), (0, 0), (0, 0)), constant_values=0.5)
    values[40, 50, :2] = np.nan
    return {
        "file": saved(values),
        "non-finite": {"nan": 2, "inf": 0, "values": values.size, "first": [40, 50, 0]},
        "padding": {"fill": [0.5, 0.5, 0.5], "top": 7, "bottom": 9, "left": 0, "right": 0},
    }
