"""Pairs whose differences are known from how they were made."""

import io
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from files import encoded, saved
from PIL import Image
from pipelines import batch, chw, imagenet, photo, source, standardize, unit
from truth import ROUNDING, difference, difference_after, pasted

PHOTO = photo()
PHOTOS = np.stack([photo(number) for number in range(4)])
BATCH = batch()
GREY = np.asarray(Image.fromarray(PHOTO).convert("L"))
SOURCE = photo(2, 300, 200)


@dataclass
class Case:
    """`causes` is in the order of the report. `after_action` is what the first step must make of B, and `after_fix` all steps.

    `words` must be in the first cause's message.
    """

    a: Any
    b: Any
    causes: list
    after_action: Any = None
    verdict: str = "explained"
    after_fix: Any = None
    words: tuple = ()


def undoable(a, b, cause, *words):
    return Case(a, b, [cause], after_action=a, after_fix=a, words=words)


def as_batch(images):
    return chw(imagenet(np.stack(images)))


def with_local_change():
    tensor = BATCH.copy()
    tensor[2, :, 40:49, 50:59] += 1
    return tensor


def with_nan():
    return np.where(BATCH == BATCH.flat[999], np.float32("nan"), BATCH)


def with_noise():
    return unit(PHOTO) + np.random.default_rng(0).normal(0, 0.03, PHOTO.shape)


def in_linear_light(pixels):
    """Decoded from sRGB and then resized, so that the values are on no grid."""
    values = unit(pixels)
    return cv2.resize(np.where(values <= 0.04045, values / 12.92, ((values + 0.055) / 1.055) ** 2.4), (150, 100),
                      interpolation=cv2.INTER_AREA)


def with_hue_turned(pixels):
    hsv = cv2.cvtColor(pixels, cv2.COLOR_RGB2HSV_FULL)
    return cv2.cvtColor(hsv + np.uint8([20, 0, 0]), cv2.COLOR_HSV2RGB_FULL)


def through_jpeg():
    lossy = encoded(Image.fromarray(PHOTO), "JPEG", quality=85)
    return unit(np.asarray(Image.open(io.BytesIO(lossy))))


def converted(pixels, to_yuv, to_rgb, chroma=(0, 1, 2)):
    """Through luma and chroma, with one pair of weights for red and blue on the way there and another back."""
    def matrix(red, blue):
        luma = np.array([red, 1 - red - blue, blue])
        return np.stack([luma, ([0, 0, 1] - luma) / (2 - 2 * blue), ([1, 0, 0] - luma) / (2 - 2 * red)])

    yuv = (pixels @ matrix(*to_yuv).T)[..., list(chroma)]
    return (yuv @ np.linalg.inv(matrix(*to_rgb)).T).round().clip(0, 255).astype(np.uint8)


def faintly_noisy(tensor, deviation):
    return tensor + np.random.default_rng(0).normal(0, deviation, tensor.shape).astype(np.float32)


def padded(mode):
    return Case(BATCH, np.pad(BATCH, ((0, 0), (0, 0), (14, 18), (0, 6)), mode), ["padding"], after_fix=BATCH)


def boxes(form, normalized=False, count=12, sides=(200, 150)):
    """The same boxes in any format."""
    random = np.random.default_rng(3)
    size = random.uniform(0.1, 0.6, (count, 2))
    start = random.uniform(0, 1 - size)
    shares = np.hstack({"xyxy": [start, start + size], "xywh": [start, size], "cxcywh": [start + size / 2, size]}[form])
    return np.float32(shares) * np.float32(1 if normalized else sides * 2)


def in_tables(rows, fill):
    return np.pad(rows.reshape(3, 4, 4), ((0, 0), (0, 16), (0, 0)), constant_values=fill)


BT601, BT709 = (0.299, 0.114), (0.2126, 0.0722)
MIXING = np.float32([[0.8, 0.2, 0], [0.1, 0.8, 0.1], [0, 0.3, 0.7]])
BANDS = BATCH[:3].reshape(9, 96, 128)
CLIP = np.stack([BATCH[0, :, step:step + 48, 2 * step:2 * step + 64] for step in range(6)], 1)[None]
PATCHES = BATCH[0].reshape(3, 6, 16, 8, 16).transpose(1, 3, 0, 2, 4).reshape(48, 768)
IDS = cv2.medianBlur(GREY, 9) // 40
SCORES = np.random.default_rng(1).standard_normal((32, 200), np.float32)
FADING = chw(unit(PHOTO)) * np.linspace(0.8, 1, 6, dtype=np.float32)[:, None, None, None]
SHUFFLE = np.random.default_rng(2).permutation
POINTS = np.float32(np.random.default_rng(4).uniform(0, [200, 150, 1], (3, 17, 3)))
LEFT_FOR_RIGHT = [0, 2, 1, 4, 3, 6, 5, 8, 7, 10, 9, 12, 11, 14, 13, 16, 15]
CLASS_IDS = np.arange(16) * 7 % 23
SHARES = np.float32(np.random.default_rng(5).dirichlet([1] * 4, 200))

TARGET_CASES = {
    "sizes for corners": undoable(boxes("xyxy"), boxes("xywh"), "box-format", "A's boxes are xyxy", "B's are xywh"),
    "corners for centres": undoable(boxes("cxcywh", True), boxes("xyxy", True), "box-format", "cxcywh from 0 to 1"),
    "YOLO's boxes for COCO's": undoable(boxes("xywh"), boxes("cxcywh", True), "box-format", "200 wide and 150 high"),
    "boxes in pixels": undoable(boxes("xyxy", True), boxes("xyxy"), "box-format", "B's are xyxy in pixels", "200 wide"),
    "boxes of a square image": undoable(boxes("xyxy", sides=(160, 160)), boxes("xyxy", True), "box-format", "160 high"),
    "one box": undoable(boxes("xyxy", count=1)[0], boxes("xywh", count=1)[0], "box-format"),
    "boxes padded with 0": undoable(in_tables(boxes("xyxy"), 0), in_tables(boxes("cxcywh", True), 0), "box-format"),
    "boxes padded with -1": undoable(in_tables(boxes("xyxy"), -1), in_tables(boxes("cxcywh", True), -1), "box-format"),
    "boxes of a resized image": undoable(boxes("xyxy"), boxes("xyxy") * 2, "scaling"),
    "four shares in percent": undoable(SHARES, SHARES * 100, "scaling"),
    "four scores scaled": undoable(abs(SCORES[:, :4]) / 9, abs(SCORES[:, :4]) / 9 * 64, "scaling"),
    "scores subtracted as corners are": Case(SCORES[:, :4], np.c_[SCORES[:, :2], SCORES[:, 2:4] - SCORES[:, :2]], [], verdict="different"),
    "class ids from 1": undoable(CLASS_IDS, CLASS_IDS + 1, "remapped", "shifted by 1"),
    "class ids as floats": undoable(np.float32(CLASS_IDS), np.float32(CLASS_IDS) - 1, "remapped", "shifted by -1"),
    "class ids in a narrower type": undoable(CLASS_IDS - 1, np.uint8(CLASS_IDS), "remapped", "shifted by 1"),
    "a label map shifted": undoable(IDS, IDS + np.uint8(1), "remapped", "shifted by 1"),
    "all but the ignored id shifted": undoable(np.int64([4, 255, 0, 9]), np.int64([5, 255, 1, 10]), "remapped", "except 255"),
    "left for right": undoable(POINTS, POINTS[:, LEFT_FOR_RIGHT], "reordered", "left and right keypoints exchanged"),
    "y for x": undoable(POINTS[..., :2], POINTS[..., 1::-1], "reordered", "x and y exchanged"),
    "y for x, with scores": undoable(POINTS[:, :5], POINTS[:, :5, [1, 0, 2]], "reordered", "x and y exchanged"),
    "left for right and y for x": undoable(POINTS, POINTS[:, LEFT_FOR_RIGHT][..., [1, 0, 2]], "reordered", "left and right", "x and y"),
    "red for green is no y for x": undoable(np.float32(PHOTO), np.float32(PHOTO[..., [1, 0, 2]]), "channel-order"),
}

CASES = TARGET_CASES | {
    "bands in another order": undoable(BANDS, BANDS[SHUFFLE(9)], "channel-order"),
    "bands in another order and scale": Case(BANDS, BANDS[SHUFFLE(9)] * 3, ["channel-order", "scaling"], after_fix=BANDS),
    "all bands scaled alike": undoable(BANDS, BANDS * np.float32(1.3) + np.float32(0.1), "scaling"),
    "each band scaled": undoable(BANDS, BANDS * np.arange(1, 10, dtype=np.float32)[:, None, None], "scaling"),
    "a clip transposed": undoable(CLIP, CLIP.swapaxes(1, 2), "layout"),
    "a clip reshaped": undoable(CLIP, CLIP.swapaxes(1, 2).reshape(CLIP.shape), "scrambled"),
    "a clip viewed with its axes swapped": undoable(CLIP, CLIP.reshape(CLIP.swapaxes(1, 2).shape), "scrambled"),
    "a clip transposed and scaled": Case(CLIP, np.moveaxis(CLIP, 1, -1) * 255, ["layout", "scaling"], after_fix=CLIP),
    "maps flattened to tokens": undoable(BANDS[None], BANDS.reshape(1, 9, -1).swapaxes(1, 2), "layout"),
    "similar items shuffled": undoable(FADING, FADING[SHUFFLE(6)], "batch-order"),
    "patches in another order": undoable(PATCHES, PATCHES[SHUFFLE(48)], "reordered"),
    "elements in any order": Case(SCORES, SHUFFLE(SCORES.ravel()).reshape(SCORES.shape), ["reordered"]),
    "ids shifted and wrapped": undoable(IDS, IDS - np.uint8(1), "remapped"),
    "ids shifted": undoable(IDS.astype(np.int64), IDS.astype(np.int64) + 1, "remapped"),
    "unrelated boxes with other padding": Case(np.pad(SCORES[:20, :4], ((0, 80), (0, 0))),
                                               np.pad(SCORES[:20, 4:8], ((0, 80), (0, 0)), constant_values=-1), [], verdict="different"),
    "another one-hot": Case(np.eye(100)[3], np.eye(100)[70], [], verdict="different"),
    "chroma at half the size": Case(PHOTO, cv2.cvtColor(cv2.cvtColor(PHOTO, cv2.COLOR_RGB2YUV_I420), cv2.COLOR_YUV2RGB_I420), [],
                                    verdict="different"),
    "posterized": Case(unit(PHOTO), unit(PHOTO & 0xE0), ["remapped"]),
    "U and V swapped": Case(PHOTO, converted(PHOTO, BT601, BT601, (0, 2, 1)), ["colour-matrix"]),
    "BT.709 for BT.601, standardized": Case(PHOTO, imagenet(converted(PHOTO, BT601, BT709)), ["colour-matrix", "scaling"]),
    "colours mixed as floats": undoable(BATCH, np.einsum("ij,njyx->niyx", MIXING, BATCH), "colour-matrix"),
    "reflected": padded("reflect"),
    "mirrored with its edge": padded("symmetric"),
    "its edge repeated": padded("edge"),
    "faint noise": Case(BATCH, faintly_noisy(BATCH, 0.001), [], verdict="different"),
    "noise of half a level": Case(BATCH, faintly_noisy(BATCH, 0.01), [], verdict="different"),
    "faint noise on scores": Case(SCORES, faintly_noisy(SCORES, 0.003), [], verdict="different"),
    "rounded the other way here and there": Case(PHOTO | 1, (PHOTO | 1) - (faintly_noisy(PHOTO * 0, 1) > 1).astype(np.uint8), [],
                                                 verdict="different"),
    "unrelated batches": Case(BATCH[:2], BATCH[2:], [], verdict="different"),
    "no channels": Case(np.zeros((0, 32, 32)), np.zeros((0, 32, 32)), [], verdict="identical"),
    "no channels on one side": Case(np.zeros((32, 32, 0)), PHOTO, [], verdict="different"),
    "the same": Case(BATCH, BATCH, [], verdict="identical"),
    "within the tolerance": Case(BATCH, BATCH + np.float32(2e-6), [], verdict="close"),
    "NaN in the same places": Case(with_nan(), with_nan(), [], verdict="identical"),
    "channels last": undoable(BATCH, np.moveaxis(BATCH, 1, -1), "layout"),
    "no batch axis": undoable(BATCH[:1], BATCH[0], "layout"),
    "reshaped to planes": undoable(BATCH, np.moveaxis(BATCH, 1, -1).reshape(BATCH.shape), "scrambled"),
    "reshaped from planes": undoable(PHOTO, chw(PHOTO).reshape(PHOTO.shape), "scrambled"),
    "width for height": undoable(unit(PHOTO), unit(PHOTO).reshape(128, 96, 3), "row-length"),
    "swapped bytes": undoable(BATCH, BATCH.byteswap(), "byte-order"),
    "shuffled": undoable(BATCH, BATCH[[2, 0, 3, 1]], "batch-order"),
    "mirrored": undoable(BATCH, BATCH[..., ::-1], "orientation"),
    "upside down": undoable(BATCH, BATCH[..., ::-1, :], "orientation"),
    "a quarter turn": undoable(PHOTO, np.rot90(PHOTO), "orientation"),
    "a half turn": undoable(PHOTO, np.rot90(PHOTO, 2), "orientation"),
    "three quarter turns": undoable(PHOTO, np.rot90(PHOTO, 3), "orientation"),
    "transposed": undoable(BATCH, BATCH.swapaxes(2, 3), "orientation"),
    "smaller": Case(BATCH, as_batch([photo(number, 96, 72) for number in range(4)]), ["resize"]),
    "a small part": Case(BATCH, BATCH[..., 50:70, 90:110], ["crop"], words=("x 90 to 110, y 50 to 70",)),
    "a narrow strip": Case(BATCH, BATCH[..., 7:23, 3:], ["crop"], words=("x 3 to 128, y 7 to 23",)),
    "cut": Case(BATCH, BATCH[..., 5:85, 9:120], ["crop"]),
    "letterboxed": Case(BATCH, np.pad(BATCH, ((0, 0), (0, 0), (16, 16), (0, 0))), ["padding"]),
    "grey": Case(PHOTO, GREY[..., None], ["channels"]),
    "grey repeated": Case(GREY[..., None], np.dstack([GREY] * 3), ["channels"]),
    "alpha dropped": Case(np.dstack([PHOTO, PHOTOS[1, ..., 0]]), PHOTO, ["channels"]),
    "BGR before the recipe": undoable(BATCH, as_batch(PHOTOS[..., ::-1]), "channel-order"),
    "BGR after the recipe": undoable(BATCH, BATCH[:, ::-1], "channel-order"),
    "channels rotated": undoable(PHOTO, PHOTO[..., [1, 2, 0]], "channel-order"),
    "a power curve": Case(BATCH, as_batch((255 * unit(PHOTOS) ** 1.3).round()), ["gamma"]),
    "not divided by 255": undoable(BATCH, chw(standardize(PHOTOS)), "scaling"),
    "another recipe": undoable(BATCH, chw(unit(PHOTOS) * 2 - 1), "scaling"),
    "float16": Case(BATCH, BATCH.astype(np.float16), ["precision"]),
    "four causes": Case(BATCH, np.rot90(PHOTOS, axes=(1, 2))[..., ::-1], ["layout", "orientation", "channel-order", "scaling"],
                        after_action=PHOTOS[..., ::-1], after_fix=BATCH),
    "BGR under another recipe": Case(BATCH, chw(unit(PHOTOS[..., ::-1])), ["channel-order", "scaling"], after_action=chw(unit(PHOTOS)),
                                     after_fix=BATCH),
    "a local change": Case(BATCH, with_local_change(), [], verdict="different"),
    "a cause, and NaN left": Case(BATCH, with_nan()[:, ::-1], ["channel-order"], with_nan(), verdict="different"),
    "unrelated images": Case(unit(PHOTO), unit(photo(4)), [], verdict="different"),
    "noise": Case(unit(PHOTO), with_noise(), [], verdict="different"),
    "JPEG": Case(unit(PHOTO), through_jpeg(), [], verdict="different"),
    "a channel more": Case(unit(PHOTO), np.insert(unit(PHOTO), 3, 1, -1), [], verdict="different"),
}


def pair_of(a, b):
    return f"{saved(a, 'a')} {saved(b, 'b')}"


def linear_light():
    return pair_of(SOURCE, chw(standardize(in_linear_light(SOURCE))))


def linear_bytes():
    values = unit(PHOTO)
    return pair_of(PHOTO, np.uint8(255 * np.where(values <= 0.04045, values / 12.92, ((values + 0.055) / 1.055) ** 2.4) + 0.5))


def encoded_as_srgb():
    values = unit(PHOTO)
    return pair_of(PHOTO, np.uint8(255 * np.where(values <= 0.0031308, values * 12.92, 1.055 * values ** (1 / 2.4) - 0.055) + 0.5))


MIXED_AND_LIFTED = unit((PHOTO @ MIXING.T * 0.8 + 20).round())


def mixed_in_unit_range():
    return pair_of(unit(PHOTO), MIXED_AND_LIFTED)


def levels_off_after_unmixing(code):
    return float(np.abs(pasted(code, x=MIXED_AND_LIFTED.copy()) - unit(PHOTO)).max() * 255)


def hue_turned():
    return pair_of(imagenet(SOURCE), imagenet(with_hue_turned(SOURCE)))


def centre_crop_and_squeezed():
    return pair_of(*(imagenet(cv2.resize(pixels, (128, 128), interpolation=cv2.INTER_AREA)) for pixels in (SOURCE[:, 50:250], SOURCE)))


def not_standardized():
    return pair_of(imagenet(PHOTO), unit(PHOTO))


def covered():
    return sorted({cause for case in CASES.values() for cause in case.causes})


def names():
    return list(CASES)


def undoable_names():
    return [name for name, case in CASES.items() if case.after_action is not None]


def make(name):
    case = CASES[name]
    return {"files": f"{saved(case.a, 'a')} {saved(case.b, 'b')}", "verdict": case.verdict, "causes": case.causes, "words": case.words}


def difference_after_action(name, code):
    return difference_after(code, CASES[name].b, CASES[name].after_action)


def fixable_names():
    return [name for name, case in CASES.items() if case.after_fix is not None]


def difference_after_fix(name, code):
    return difference_after(code, CASES[name].b, CASES[name].after_fix)


FILTERS = {
    "pil-nearest": Image.Resampling.NEAREST,
    "pil-bilinear": Image.Resampling.BILINEAR,
    "pil-bicubic": Image.Resampling.BICUBIC,
    "pil-lanczos": Image.Resampling.LANCZOS,
    "cv-nearest": cv2.INTER_NEAREST,
    "cv-linear": cv2.INTER_LINEAR,
    "cv-cubic": cv2.INTER_CUBIC,
    "cv-area": cv2.INTER_AREA,
}


def filter_names():
    return list(FILTERS)


def source_and_tensor(image, pixels):
    return f"{saved(image, 'a')} {saved(chw(imagenet(pixels))[None], 'b')}"


def resized_with(name):
    image = Image.fromarray(SOURCE)
    size = (112, 88)
    if name.startswith("pil-"):
        return source_and_tensor(image, np.asarray(image.resize(size, FILTERS[name])))
    return source_and_tensor(image, cv2.resize(SOURCE, size, interpolation=FILTERS[name]))


def mirrored_bgr_letterbox():
    mirrored_bgr = np.asarray(source(1))[:, ::-1, ::-1]
    small = cv2.resize(mirrored_bgr, (192, 128), interpolation=cv2.INTER_CUBIC)
    return source_and_tensor(source(1), np.pad(small, ((32, 32), (0, 0), (0, 0)), constant_values=114))


def resized_and_centre_cropped():
    small = cv2.resize(SOURCE, (168, 112), interpolation=cv2.INTER_LINEAR)
    return source_and_tensor(Image.fromarray(SOURCE), small[8:104, 36:132])


def difference_of_pipeline(code):
    return difference(pasted(code, path="a.png"), np.load("b.npy"), ROUNDING)
