"""Tensors of every kind, samples as loaders give them, and what their reports and previews must be."""

import base64
import io
import json
import re
import zipfile
from pathlib import Path

import cv2
import numpy as np
import tifffile
from files import saved
from PIL import Image
from pipelines import batch, chw, imagenet, photo, unit
from samples import (CLASS_IDS, CLASS_NAMES, CORNERS, SIDES, bands, detection, frames, in_format, keypoints, loosened, photos, regions,
                     segmentation, volume)
from truth import difference, pasted

RANDOM = np.random.default_rng(0)
CLIP = imagenet(frames())
SMOOTH = cv2.GaussianBlur(np.float32(photo()[..., 1]), (0, 0), 4)
SCORES = RANDOM.standard_normal((16, 1000), np.float32) * 3
REGIONS = regions()
Y, X = np.mgrid[-1:1:96j, -1:1:128j]


def patch_rows(pixels, side, channels_first):
    """Row by row, as ViT and SigLIP 2 cut an image."""
    height, width, _ = pixels.shape
    blocks = pixels.reshape(height // side, side, width // side, side, 3)
    return blocks.transpose((0, 2, 4, 1, 3) if channels_first else (0, 2, 1, 3, 4)).reshape(-1, 3 * side * side)


def qwen_rows(pixels):
    """In blocks of two by two, each patch holding its image twice."""
    height, width, _ = pixels.shape
    blocks = np.stack([chw(pixels)] * 2).reshape(2, 3, height // 28, 2, 14, width // 28, 2, 14)
    return blocks.transpose(2, 5, 3, 6, 1, 0, 4, 7).reshape(-1, 1176)


WIDE = photo(0, 140, 84)
TALL = photo(1, 56, 112)
QWEN = {"pixel_values": np.concatenate([qwen_rows(imagenet(WIDE)), qwen_rows(imagenet(TALL))]),
        "image_grid_thw": np.int64([[1, 6, 10], [1, 8, 4]])}
SIGLIP = {"pixel_values": np.pad(patch_rows(unit(photo()) * 2 - 1, 16, False), ((0, 16), (0, 0)))[None],
          "spatial_shapes": np.int64([[6, 8]])}
SMALL = np.stack([photo(number % 5, 28, 28)[::1 if number < 5 else -1, :, 1] for number in range(10)])

# The tensor, its kind, and its axes if they matter.
KINDS = {
    "a batch": (batch(), "photo", "batch channel height width"),
    "three views of each photo": (np.concatenate([batch() * gain for gain in (0.8, 0.9, 1)]), "photo", "batch channel height width"),
    "a grey photo": (photo()[..., 1], "photo", "height width"),
    "a resized grey photo": (cv2.resize(unit(photo()[..., 1]), (101, 77)), "photo", "height width"),
    "a stack of grey photos": (SMALL, "photo", "batch height width"),
    "tiles": (batch()[None], "photo", "batch other channel height width"),
    "NCTHW": (CLIP.transpose(3, 0, 1, 2)[None], "video", "batch channel time height width"),
    "NTCHW": (chw(CLIP)[None], "video", "batch time channel height width"),
    "NTHWC": (frames()[None], "video", "batch time height width channel"),
    "CTHW": (CLIP.transpose(3, 0, 1, 2), "video", "channel time height width"),
    "TCHW": (chw(CLIP), "video", "time channel height width"),
    "THWC": (frames(), "video", "time height width channel"),
    "a clip that stands still for a while": (frames()[[0, 0, 0, 1, 2, 3, 4, 5, 6, 7]][None], "video", ""),
    "a clip that only fades": (np.stack([np.minimum(photo(), 255 - step) for step in range(6)]), "video", ""),
    "a nearly still clip": (chw(frames()[[0] * 5 + [1]]).swapaxes(0, 1)[None], "video", ""),
    "a volume": (volume(), "volume", "depth height width"),
    "a batch of volumes": (np.float32(volume())[None, None] / 1000, "volume", "batch channel depth height width"),
    "a depth map": (np.uint16(SMOOTH * 30 + 400), "map", "height width"),
    "a heat map": (np.float32(np.exp(-20 * (X ** 2 + Y ** 2))), "map", "height width"),
    "flow": (np.float32([-Y, X]) * 5, "map", "channel height width"),
    "satellite bands": (bands(), "map", "channel height width"),
    "latents": (RANDOM.standard_normal((2, 4, 32, 32), np.float32), "features", "batch channel height width"),
    "feature maps": (RANDOM.standard_normal((1, 32, 20, 20), np.float32).clip(0), "features", "batch channel height width"),
    "embeddings as wide as patches": (RANDOM.standard_normal((196, 768), np.float32), "other", ""),
    "an image as wide as a patch is long": (photo(0, 768, 196)[..., 1], "photo", "height width"),
    "a label map": (REGIONS[0], "labels", "height width"),
    "a batch of label maps": (np.concatenate([REGIONS, REGIONS[:, ::-1]]), "labels", "batch height width"),
    "a noisy label map": (RANDOM.integers(0, 5, (64, 64)), "labels", "height width"),
    "logits": (SCORES, "scores", "batch class"),
    "probabilities": (np.float32(RANDOM.dirichlet(np.ones(64), 1)), "scores", "batch class"),
    "class ids": (np.int64([3, 1, 3, 0]), "class-ids", "batch"),
    "boxes": (np.concatenate(CORNERS), "boxes", "box coordinate"),
    "a table": (RANDOM.standard_normal((8, 4), np.float32), "other", ""),
    "patches": (patch_rows(imagenet(photo()), 16, True), "patches", "patch value"),
    "flat images": (unit(SMALL).reshape(10, 784), "patches", "batch value"),
}


def kind_names():
    return list(KINDS)


def of_kind(name):
    tensor, kind, axes = KINDS[name]
    expected = {"kind": kind, "kind_basis": "inferred", "outcome": "clear", "shape": tensor.shape}
    return {"file": saved(tensor), "report": expected | ({"axes": axes.split()} if axes else {})}


def change_by_advice(name, code):
    tensor, kind, _ = KINDS[name]
    return "" if kind == "photo" else difference(pasted(code, x=tensor.copy()), tensor)


def volume_block():
    return {"layout": "CHW", "mean": volume().mean((1, 2)).tolist()}


def best_classes():
    order = np.argsort(-SCORES, 1)[:, :5]
    return [[{"index": int(index), "score": float(row[index])} for index in best] for row, best in zip(SCORES, order)]


def few_slices_in_a_tiff():
    tifffile.imwrite("stack.tif", np.uint16(volume(3) + 1000), imagej=True, metadata={"axes": "ZYX"})
    return "stack.tif"


def levels(values, low, high):
    return np.uint8(((values - low) / (high - low)).clip(0, 1) * 255 + 0.5)


def in_colour(grey):
    return np.dstack([grey] * 3)


HOLED = np.where((abs(X) < 0.2) & (abs(Y) < 0.2), 0, np.uint16(SMOOTH * 30 + 4000))
BANDS = bands()

# The content, the options, and the true image.
PREVIEWS = {
    "a frame": (CLIP.transpose(3, 0, 1, 2)[None], "--index 5 --order rgb", frames()[5]),
    "a frame of a scrambled clip": (chw(CLIP).reshape(1, 3, 8, 96, 128), "--index 5 --order rgb", frames()[5]),
    "a slice": (volume(), "--index 12", in_colour(levels(volume()[12], volume().min(), volume().max()))),
    "a slice along the last axis": (volume(), "--axes HWD --index 60 --range bone", in_colour(levels(volume()[..., 60], -500, 1300))),
    "a range in numbers": (volume(), "--index 12 --range=-100,100", in_colour(levels(volume()[12], -100, 100))),
    "three bands": (BANDS, "--bands 7,0,12", np.dstack([levels(BANDS[band], BANDS[band].min(), BANDS[band].max()) for band in (7, 0, 12)])),
    "the first image of Qwen2-VL": (QWEN, "--order rgb", WIDE),
    "the second image of Qwen2-VL": (QWEN, "--order rgb --index 1", TALL),
    "Qwen2-VL with no grid": (qwen_rows(imagenet(WIDE)), "--order rgb", WIDE),
    "SigLIP 2": (SIGLIP, "--order rgb", photo()),
    "rows of a ViT": (np.stack([patch_rows(imagenet(pixels), 16, True) for pixels in photos()]), "--order rgb --index 2", photo(2)),
    "a flat image": (unit(SMALL).reshape(10, 784), "--index 3", in_colour(SMALL[3])),
    "a smaller image of a list": (detection() | {"images.1": chw(unit(TALL))}, "--index 1 --order rgb", TALL),
    "stated axes": (photos().transpose(1, 3, 0, 2), "--axes height,channel,time,width --index 2 --order rgb", photo(2)),
}


def image_names():
    return list(PREVIEWS)


def image_arguments(name):
    return f"{saved(PREVIEWS[name][0])} {PREVIEWS[name][1]}"


def read_png(name, mode="RGB"):
    return np.asarray(Image.open(name).convert(mode))


def difference_of_image(name, png):
    return difference(np.int16(read_png(png)), np.int16(PREVIEWS[name][2]), 1)


def holed_map():
    return HOLED


def flaw_in_holed_map(png):
    shown = read_png(png, "RGBA")
    if not np.array_equal(shown[..., 3] == 0, HOLED == 0):
        return "the holes are not what is left clear"
    return "" if np.ptp(shown[HOLED > 0][:, 0]) == 255 else "the measurements do not span black to white"


def saturated_map():
    """Metres from 2 to 5, with a far plane at 1,000 in the top twentieth."""
    depth = np.float32(2 + 3 * np.hypot(*np.mgrid[:96, :128]) / np.hypot(95, 127))
    depth[:5] = 1000
    return depth


def levels_below_the_far_plane(png):
    return len(np.unique(read_png(png)[5:].reshape(-1, 3), axis=0))


def flow_colours(png):
    """Where the flow points right, down and left, and where it rests."""
    shown = read_png(png)
    return [["rgb"[channel] for channel in np.flatnonzero(shown[y, x] > 200)] for y, x in ((0, 64), (48, 127), (95, 64), (48, 64))]


def formats():
    return [f"{form} {normalized}" for form in ("xyxy", "xywh", "cxcywh") for normalized in (False, True)]


def boxes_in_format(name):
    form, normalized = name.split()[0], name.endswith("True")
    sample = detection([in_format(boxes, form, normalized) for boxes in CORNERS])
    return {"file": saved(sample), "related": {"key": "targets.0.boxes", "kind": "boxes", "format": form, "normalized": normalized}}


FLAT = np.concatenate([in_format(boxes, "cxcywh", True) for boxes in CORNERS])
FLAT_IDS = np.concatenate(CLASS_IDS)
OWNERS = np.arange(12) // 3
SHUFFLE = RANDOM.permutation(12)
IMAGES = chw(photos())

# All hold the same images, boxes and classes.
LAYOUTS = {
    "lists": detection(),
    "a tuple of lists": {key.replace("images", "0").replace("targets", "1"): value for key, value in detection().items()},
    "a list of dicts": {f"{item}.{name}": members[item] for item in range(4)
                        for name, members in (("image", IMAGES), ("boxes", CORNERS), ("labels", CLASS_IDS))},
    "padded with zeros": {"images": IMAGES, "boxes": np.pad(CORNERS, ((0, 0), (0, 2), (0, 0))),
                          "labels": np.pad(CLASS_IDS, ((0, 0), (0, 2)))},
    "padded with -1, with classes": {"images": IMAGES, "annotations": np.pad(
        np.dstack([CORNERS, CLASS_IDS]), ((0, 0), (0, 2), (0, 0)), constant_values=-1)},
    "a batch index": {"img": IMAGES, "bboxes": FLAT, "cls": np.float32(FLAT_IDS)[:, None], "batch_idx": np.float32(OWNERS)},
    "a batch index in any order": {"img": IMAGES, "bboxes": FLAT[SHUFFLE], "cls": FLAT_IDS[SHUFFLE], "batch_idx": OWNERS[SHUFFLE]},
    "a first column": {"0": IMAGES, "1": np.float32(np.c_[OWNERS, FLAT_IDS, FLAT])},
    "padded images": {"pixel_values": np.pad(IMAGES, ((0, 0), (0, 0), (0, 20), (0, 30)))} | {
        f"labels.{item}.{name}": members[item] for item in range(4)
        for name, members in (("boxes", FLAT.reshape(4, 3, 4)), ("class_labels", CLASS_IDS), ("size", np.int64([[96, 128]] * 4)))},
}


def layout_names():
    return list(LAYOUTS)


def laid_out(name):
    return saved(LAYOUTS[name])


def flaw_in_boxes(plain, overlaid):
    """Item 2's boxes are outlined, each class in one colour, and nothing is drawn far from them."""
    plain, overlaid = read_png(plain), read_png(overlaid)
    changed = (plain != overlaid).any(-1)
    near = cv2.dilate(np.uint8(changed), np.ones((3, 3)))
    expected = np.zeros(changed.shape, np.uint8)
    colours = []
    for left, top, right, bottom in np.int64(CORNERS[2]):
        if near[bottom, left:right].mean() < 0.9 or near[top:bottom, right].mean() < 0.9:
            return f"the box at {left}, {top} is not drawn"
        cv2.rectangle(expected, (left, top), (right, bottom), 1, 3)
        expected[max(top - 16, 0):top + 16, left:left + 16] = 1  # Its label.
        rows = [row for row in (bottom - 1, bottom) if changed[row, left + 10]]
        colours.append(tuple(overlaid[rows[0], left + 10]))
    if colours[1] != colours[2] or colours[0] == colours[1]:
        return f"the classes 1, 0 and 0 have the colours {colours}"
    return "something else is drawn" if (changed & (expected == 0)).any() else ""


def masked():
    return saved(segmentation(REGIONS))


def flaw_in_masks(plain, overlaid):
    changed = (read_png(plain) != read_png(overlaid)).any(-1)
    labelled = REGIONS[1] != 0
    return "" if changed[labelled].mean() > 0.99 and not changed[~labelled].any() else "not exactly the ids above 0 are tinted"


def instance_masks():
    planes = [np.zeros((3, 96, 128), bool) for _ in CORNERS]
    for masks, ids in zip(planes, REGIONS):
        for plane, label in zip(masks, np.unique(ids)[1:]):
            plane[ids == label] = True
    return planes


def with_instances():
    """The images are one grey under the objects, so that a tint shows its colour alone."""
    sample = detection(masks=[np.zeros((3, 96, 128), bool) for _ in CORNERS])
    for item, boxes in enumerate(CORNERS):
        for plane, (left, top, right, bottom) in zip(sample[f"targets.{item}.masks"], np.int64(boxes)):
            plane[top:bottom, left:right] = True
            sample[f"images.{item}"][:, top:bottom, left:right] = 128 / 255
    return saved(sample)


def flaw_in_instances(plain, overlaid):
    """Item 2's objects are tinted with 40% of their outlines' colours."""
    plain, overlaid = np.float64(read_png(plain)), np.float64(read_png(overlaid))
    for left, _, right, bottom in np.int64(CORNERS[2]):
        inside = bottom - 4, right - 4
        tint = 0.6 * plain[inside] + 0.4 * overlaid[bottom - 1, left + 10]
        if abs(overlaid[inside] - tint).max() > 2:
            return f"the object at {left} is {overlaid[inside]}, not {tint}"
    return ""


def with_y_first():
    return saved(detection([boxes[:, [1, 0, 3, 2]] for boxes in CORNERS]))


def with_doubled_boxes():
    return saved(detection([boxes * 2 for boxes in CORNERS]))


def noise_like_a_volume():
    return np.random.default_rng(1).standard_normal(volume().shape, np.float32)


def volume_of_noise():
    return saved(noise_like_a_volume())


def scan_in_noisy_air():
    scan = np.float32(volume())
    scan[:2] = 10 * noise_like_a_volume()[:2] - 1000
    return saved(scan)


def all_padding_mask():
    mask = np.zeros((4, 1, 96, 128), np.float32)
    mask[..., 100:] = -np.inf
    return mask


HEALTHY = {
    "exact masks": segmentation(REGIONS),
    "loose masks": segmentation(np.stack([loosened(ids) for ids in REGIONS])),
    "masks at a quarter of the size": segmentation(REGIONS[:, 2::4, 2::4]),
    "one-hot masks": segmentation(chw(np.eye(3, dtype=np.float32)[REGIONS % 3])),
    "instances and keypoints": detection(masks=instance_masks(), keypoints=keypoints()),
    "four objects in each image": detection([np.r_[boxes, boxes[:1] + 1] for boxes in CORNERS], [np.int64([1, 2, 30, 40])] * 4),
    "sparse instance masks alone": {"masks": np.uint8(instance_masks()[0])},
    "an image with no objects": detection(CORNERS[:3] + [np.zeros((0, 4))], CLASS_IDS[:3] + [np.zeros(0, np.int64)]),
    "a mask of padding": {"pixel_values": batch(), "pixel_mask": np.int64(X < 0.5)[None].repeat(4, 0)},
    "an attention mask": {"pixel_values": batch(), "attention_mask": all_padding_mask()},
    "soft labels of four classes": {"0": batch(), "1": np.float32(RANDOM.dirichlet(np.ones(4), 4))},
    "poses that are no boxes": {"images": batch(), "quaternions": RANDOM.standard_normal((4, 4)),
                                "bbox_deltas": RANDOM.standard_normal((4, 9, 4))},
    "unnamed noise": {"0": batch(), "1": RANDOM.standard_normal((4, 9, 4)), "2": RANDOM.standard_normal((4, 96, 128))},
    "two views of each image": {"images": np.concatenate([batch(), batch()[..., ::-1]]), "labels": np.arange(4)},
    "tokens": {"pixel_values": batch(), "input_ids": RANDOM.integers(0, 30000, (1, 77)), "labels": RANDOM.integers(0, 30000, (1, 77))},
    "a tuple with padded boxes": {"0": IMAGES, "1.boxes": np.stack(CORNERS)},
    "one label beside many boxes": {"images": IMAGES, "boxes": np.stack(CORNERS), "labels": np.int64([[3], [1], [2], [7]])},
    "flags beside many boxes": {"images": IMAGES, "boxes": np.stack(CORNERS), "labels": np.eye(4, 20, dtype=np.int64)},
    "proposals beside boxes": detection(rois=[np.r_[boxes, boxes + 1] for boxes in CORNERS]),
    "a label map that is called masks": detection(masks=REGIONS[:, None]),
    "predicted masks": detection(masks=[np.float32([cv2.blur(np.float32(plane), (3, 3)) for plane in masks])[:, None] * 0.98
                                        for masks in instance_masks()]),
    "one-hot labels of six classes": {"0": batch(), "1": np.eye(6, dtype=np.float32)[[3, 1, 5, 2]]},
    "holes to inpaint": segmentation(np.stack([np.uint8((abs(X - shift) < 0.4) & (abs(Y + shift) < 0.3))
                                               for shift in (-0.4, -0.1, 0.2, 0.5)])),
    "a number that is called boxes": {"images": batch()[:1], "num_boxes": np.int64(3), "boxes": np.int64([3])},
    "a count of boxes for each image": {"images": batch(), "num_boxes": np.int64([3, 1, 0, 2])},
    "a checkpoint": {f"layers.{layer}.weight": RANDOM.standard_normal((16, 3 + layer, 3, 3), np.float32) / 50 for layer in range(4)},
}


def healthy_names():
    return list(HEALTHY)


def healthy(name):
    return saved(HEALTHY[name])


def small_boxes():
    """They fit as corners with sizes, and as centres with sizes."""
    return saved(detection([np.float32([[60, 50, 8, 6], [30, 70, 5, 9], [90, 40, 12, 12]])] * 4))


def with_nan_beside():
    return saved({"images": batch(), "weights": np.float32([1, np.nan, 3, 4])})


def classified():
    Path("names.txt").write_text("\n".join(CLASS_NAMES))
    Path("config.json").write_text(json.dumps({"id2label": dict(enumerate(CLASS_NAMES))}))
    return saved({"images": batch(), "labels": np.int64([2, 0, 1, 1]), "paths": np.array([f"/data/{number}.jpg" for number in range(4)])})


def page_shows_boxes(page):
    """The page enlarges the image six times, and item 0's first box has one colour all along its bottom."""
    first = re.search(r'base64,([^"]+)', Path(page).read_text()).group(1)
    shown = np.asarray(Image.open(io.BytesIO(base64.b64decode(first))).convert("RGB"))
    left, _, right, bottom = np.int64(CORNERS[0][0] / SIDES * (shown.shape[1::-1] * 2))
    return len(np.unique(shown[bottom, left:right - 130], axis=0)) == 1 and shown.shape[1] == 768


def with_damaged(entry):
    """The entry's checksum is wrong, which shows only once it is read."""
    sample = LAYOUTS["a batch index"] if entry == "batch_idx" else QWEN if entry == "image_grid_thw" else detection()
    np.savez_compressed("damaged.npz", **sample)
    with zipfile.ZipFile("damaged.npz") as archive:
        checksum = archive.getinfo(entry + ".npy").CRC.to_bytes(4, "little")
    Path("damaged.npz").write_bytes(Path("damaged.npz").read_bytes().replace(checksum, b"1234"))
    return "damaged.npz"


def with_one_smaller():
    return saved(detection() | {"images.2": chw(unit(photo(2, 120, 96)))})


def overshooting_centres():
    return saved(detection([np.float32([[0.9, 0.8, 0.3, 0.5], [0.05, 0.5, 0.2, 0.4], [0.7, 0.6, 0.7, 0.5]])] * 4))


def named_for_clip():
    return saved({"clip_images": batch()})
