"""Cases that meet, break and cannot show each rule of a contract and each key of --expect."""

import json
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import cv2
import numpy as np
from detections import SIDES, boxes, padded, torchvision, without
from files import DATA, on_devices, saved, saved_json
from PIL import Image
from pipelines import batch, chw, imagenet, photo, standardize, unit
from truth import difference_after

PHOTO = photo()
PHOTOS = np.stack([photo(number) for number in range(4)])
BATCH = batch()
BGR_BATCH = chw(imagenet(PHOTOS[..., ::-1]))
NCHW = ["batch", "channel", "height", "width"]
STORED_CONTRACT = json.loads((DATA / "contract_v1.json").read_text())["tensors"]


@dataclass
class Check:
    """Rules are written "tensor key". `got` is what the first failure must say."""

    tensors: dict
    content: Any
    fails: list = field(default_factory=list)
    unchecked: list = field(default_factory=list)
    got: str | None = None


def meets(rules, content):
    return Check({"x": rules}, content)


def breaks(key, rules, content, got=None, unchecked=()):
    return Check({"x": rules}, content, [f"x {key}"], [f"x {other}" for other in unchecked], got)


def cannot_show(key, rules, content):
    return Check({"x": rules}, content, unchecked=[f"x {key}"])


def changed(tensor, index, value):
    tensor = tensor.copy()
    tensor[index] = value
    return tensor


def single_rule_checks():
    own_recipe = {"recipe": {"mean": [90, 100, 110], "std": 50}}
    with_nan = changed(BATCH, np.s_[1, 2, 3, 4], np.nan)
    on_gpu = on_devices({"x": BATCH}, ["cuda:1"])
    blank = np.broadcast_to(BATCH[..., :1, :1], BATCH.shape)
    return {
        "axes hold": meets({"axes": NCHW}, BATCH),
        "axes of a video": meets({"axes": ["batch", "channel", "time", "height", "width"]}, BATCH.swapaxes(0, 1)[None]),
        "an axis too few": breaks("axes", {"axes": NCHW}, BATCH[0], "(3, 96, 128)"),
        "channels at the other end": breaks("axes", {"axes": NCHW}, imagenet(PHOTOS), "NHWC"),
        "sheared pixels contradict the axes": breaks("axes", {"axes": NCHW}, BATCH.reshape(4, 3, 128, 96)),
        "every form of size": meets({"shape": ["1..4", 3, None, "100.."]}, BATCH),
        "a wrong size": breaks("shape", {"shape": [4, 3, 96, 127]}, BATCH, "(4, 3, 96, 128)"),
        "below a range": breaks("shape", {"shape": ["5..8", 3, 96, 128]}, BATCH),
        "a wrong rank": breaks("shape", {"shape": [None, None, None]}, BATCH),
        "axes depend on the shape": breaks("shape", {"axes": NCHW, "shape": [4, 3, 9, 9]}, BATCH, unchecked=["axes"]),
        "dtype holds": meets({"dtype": "float32"}, BATCH),
        "a wrong dtype": breaks("dtype", {"dtype": "float16"}, BATCH, "float32"),
        "range holds": meets({"range": "normalized"}, unit(PHOTO)),
        "a wrong range": breaks("range", {"range": "normalized"}, PHOTO, "raw"),
        "range depends on the dtype": breaks("dtype", {"dtype": "float32", "range": "normalized"}, PHOTO, unchecked=["range"]),
        "any GPU": meets({"device": "cuda"}, on_gpu),
        "another GPU": breaks("device", {"device": "cuda:0"}, on_gpu, "cuda:1"),
        "a .npy has no device": cannot_show("device", {"device": "cpu"}, BATCH),
        "a named recipe": meets({"recipe": "imagenet"}, BATCH),
        "a dark image meets its recipe": meets({"recipe": "imagenet"}, imagenet(PHOTO // 12)),
        "a float resize meets its recipe": meets({"recipe": "imagenet"}, cv2.resize(imagenet(PHOTO), (111, 87))),
        "own constants": meets(own_recipe, (PHOTO - np.float32([90, 100, 110])) / 50),
        "not the own constants": breaks("recipe", own_recipe, unit(PHOTO), "unit"),
        "another listed grid": breaks("recipe", {"recipe": "clip"}, BATCH, "imagenet"),
        "outside the recipe's bounds": breaks("recipe", {"recipe": "unit"}, cv2.resize(imagenet(PHOTO), (111, 87))),
        "a fault breaks the recipe": breaks("recipe", {"recipe": "imagenet"}, standardize(PHOTO), "not-scaled"),
        "order holds": meets({"order": "rgb"}, BATCH),
        "BGR holds": meets({"order": "bgr"}, BGR_BATCH),
        "several BGR photos": breaks("order", {"order": "rgb"}, BGR_BATCH, "bgr"),
        "an image file is not BGR": breaks("order", {"order": "bgr"}, Image.fromarray(PHOTO), "rgb"),
        "grey shows no order": cannot_show("order", {"order": "rgb"}, PHOTO[..., [1, 1, 1]]),
        "finite holds": meets({"finite": True}, BATCH),
        "finite is the default": breaks("finite", {}, with_nan, "[1, 2, 3, 4]"),
        "Inf is not finite": breaks("finite", {"finite": True}, np.float32([1, -np.inf]), "[1]"),
        "NaN is allowed": meets({"finite": False}, with_nan),
        "a varied batch": meets({"varied": True}, BATCH),
        "one blank item among others": meets({"varied": True}, changed(BATCH, 0, 0)),
        "items that differ in their last element": meets({"varied": True}, changed(BATCH[[0, 0]], np.s_[1, -1, -1, -1], 0)),
        "a batch of one varies": meets({"varied": True}, BATCH[:1]),
        "varied class ids": meets({"axes": ["batch"], "varied": True}, np.int64([3, 3, 4])),
        "monotony is allowed": meets({"varied": False}, BATCH[[0, 0]]),
        "blank items of several colours": breaks("varied", {"axes": NCHW, "varied": True}, blank, "4 constant items"),
        "one image repeated": breaks("varied", {"varied": True}, BATCH[[1, 1, 1]], "3 equal items"),
        "one clip repeated": breaks("varied", {"axes": ["batch", "time", *NCHW[1:]], "varied": True}, np.stack([BATCH] * 2), "2 equal"),
        "one class id repeated": breaks("varied", {"axes": ["batch"], "varied": True}, np.int64([3, 3]), "2 equal items"),
        "varied depends on the axes": breaks("axes", {"axes": NCHW, "varied": True}, BATCH[0], unchecked=["varied"]),
        "the long side is the width": meets({"axes": NCHW, "long_side": 128}, BATCH),
        "the long side is the height": meets({"axes": NCHW, "long_side": "100..130"}, BATCH.swapaxes(2, 3)),
        "a long side too short": breaks("long_side", {"axes": NCHW, "long_side": "129.."}, BATCH, "128"),
        "the long side depends on the axes": breaks("axes", {"axes": NCHW, "long_side": 128}, BATCH[0], unchecked=["long_side"]),
        "the first and last class": meets({"classes": 10}, np.int64([0, 9])),
        "a class too high": breaks("classes", {"classes": 10}, np.int64([0, 9, 10]), "10 at [2]"),
        "a fractional class": breaks("classes", {"classes": 10}, np.float32([0, 1.5]), "1.5 at [1]"),
        "an ignored id": meets({"classes": 10, "ignore": [-100, 255]}, np.int64([-100, 3, 255])),
        "an id that is not ignored": breaks("classes", {"classes": 10, "ignore": -100}, np.int64([-100, -1]), "-1 at [1]"),
        "classes depend on the dtype": breaks("dtype", {"dtype": "int64", "classes": 2}, np.float32([0.5]), unchecked=["classes"]),
    }


def checks_between_tensors():
    tokens = {"ids": {"classes": 50}, "mask": {"masks": "ids"}}
    padding_mask = {"ids": {"classes": 50}, "mask": {"masks": "ids", "real": 0}}
    ids = np.int64([[7, 8, -1], [9, -1, -1]])
    mask = np.int64([[1, 1, 0], [1, 0, 0]])
    pair = {"a": ids, "b": mask}
    apart = on_devices(pair, ["cuda:0", "cpu"])
    return {
        "masked ids are left out": Check(tokens, {"ids": ids, "mask": mask}),
        "an inverted mask": Check(tokens, {"ids": [[7, 8, -1]], "mask": [[0, 0, 1]]}, ["mask masks"], ["ids classes"]),
        "0 marks the real": Check(padding_mask, {"ids": ids, "mask": 1 - mask}),
        "0 should mark the real": Check(padding_mask, {"ids": ids, "mask": mask}, ["mask masks"], ["ids classes"]),
        "a mask of another shape": Check(tokens, {"ids": ids, "mask": mask[:, :2]}, ["mask masks"], ["ids classes"]),
        "a mask without its tensor": Check(tokens, {"other": ids, "mask": mask}, ["ids missing"], ["mask masks"]),
        "unlisted tensors are ignored": Check({"a": {"dtype": "int64"}}, {"a": ids, "other": np.float32([np.nan])}),
        "one tensor fits any name": Check({"a": {"dtype": "int64"}}, {"other": ids}),
        "a tensor with a wrong size sets none": Check(
            {"a": {"axes": ["row"]}, "b": {"axes": ["column", "row"]}, "c": {"axes": ["column"]}},
            {"a": np.arange(5), "b": ids, "c": np.arange(7)}, ["b axes"], got="3"),
        "one name on two axes": Check({"a": {"axes": ["side", "side"]}}, {"a": ids}, ["a axes"], got="3"),
        "a stated device leads": Check({"a": {}, "b": {"device": "cpu"}}, apart, ["a device"], got="cuda:0"),
        "on one device": Check({"a": {}, "b": {}}, on_devices(pair, ["cuda:0", "cuda:0"])),
        "on two devices": Check({"a": {}, "b": {}}, apart, ["b device"], got="cpu"),
        "each on its own device": Check({"a": {"device": "cuda"}, "b": {"device": "cpu"}}, apart),
    }


def stored_contract_checks():
    """One broken rule each, which must be reported once. The first item is padded on the right."""
    images = changed(BATCH, np.s_[0, ..., 99:], 0)
    mask = changed(np.ones((4, 96, 128), bool), np.s_[0, :, 99:], False)
    good = {"images": images, "labels": np.arange(4), "mask": mask}
    bgr = changed(BGR_BATCH, 0, BGR_BATCH[1])

    def check(content, fails, unchecked=()):
        # An .npz records no device.
        return Check(STORED_CONTRACT, content, fails, ["images device", *unchecked])

    return {
        "a short last batch": check({"images": images[:1], "labels": np.int64([-100]), "mask": mask[:1]}, [], ["images order"]),
        "a batch too large": check({name: np.concatenate([x, x]) for name, x in good.items()}, ["images shape"], ["images axes"]),
        "scrambled images": check(good | {"images": np.moveaxis(images, 1, -1).reshape(images.shape)}, ["images axes"],
                                  ["images recipe", "images order", "mask masks"]),
        "float64 images": check(good | {"images": images.astype(float)}, ["images dtype"]),
        "NaN under the mask": check(good | {"images": changed(images, np.s_[0, 0, 0, -1], np.nan)}, ["images finite"]),
        "one item not standardized": check(good | {"images": changed(images, 1, chw(unit(PHOTOS[1])))}, ["images recipe"],
                                           ["images order"]),
        "BGR images": check(good | {"images": changed(bgr, np.s_[0, ..., 99:], 0)}, ["images order"]),
        "an unknown label": check(good | {"labels": np.int64([0, 1, 2, 10])}, ["labels classes"]),
        "a label too few": check(good | {"labels": np.arange(3)}, ["labels axes"]),
        "no labels": check({"images": images, "mask": mask}, ["labels missing"]),
        "padding marked real": check(good | {"mask": np.ones_like(mask)}, ["mask masks"], ["images recipe", "images order"]),
    }


DETECTION = torchvision()
LISTS = {"images.*": {"axes": NCHW[1:], "recipe": "unit", "varied": True},
         "targets.*.boxes": {"axes": ["box", "coordinate"], "boxes": {"format": "xyxy", "of": "images"}},
         "targets.*.labels": {"axes": ["box"], "dtype": "int64", "classes": 5}}


def listed(images, name="images"):
    return {f"{name}.{item}": image for item, image in enumerate(images)}


def list_checks():
    def check(changes, fails=(), unchecked=(), got=None):
        return Check(LISTS, DETECTION | changes, list(fails), list(unchecked), got)

    def of_images(rules, images, fails=(), unchecked=(), got=None):
        return Check({"images.*": rules}, listed(images), list(fails), list(unchecked), got)

    off_grid = [cv2.resize(unit(image), (111, 87)) for image in PHOTOS]
    tokens = {"ids.*": {"classes": 50}, "mask.*": {"masks": "ids.*"}}
    ids = listed([[7, 8, -1], [9, -1]], "ids")
    return {
        "every member meets its pattern": check({}),
        "one member times 255": check({"images.2": DETECTION["images.2"] * 255}, ["images.2 recipe"]),
        "a label too few in one member": check({"targets.1.labels": np.arange(4)}, ["targets.1.labels axes"], got="4"),
        "a member lacks one entry": Check(LISTS, without(DETECTION, "targets.1.labels"), ["targets.1.labels missing"]),
        "a list with no member": Check(LISTS, without(DETECTION, "images"), ["images.* missing"], ["targets.*.boxes boxes"]),
        "lists of two lengths": Check(LISTS, without(DETECTION, "targets.3"), ["targets.*.boxes boxes"], got="3"),
        "a star at the start": Check({"*.image": {"dtype": "uint8"}}, {"0.image": PHOTO, "1.image": unit(PHOTO)}, ["1.image dtype"]),
        "a member with rules of its own": Check(LISTS | {"images.1": {"axes": NCHW[1:], "dtype": "float64"}},
                                                DETECTION | {"images.1": DETECTION["images.1"].astype(float) * 255}),
        "an entry with a star in its name": Check({"a.*": {"dtype": "int64"}}, {"a.*": [1], "a.0": [0.5]}),
        "a plain tensor sets the members' size": Check({"a.*": {"axes": ["n"]}, "b": {"axes": ["n"]}},
                                                       {"a.0": [1], "a.1": [1, 2], "b": [1, 2]}, ["a.0 axes"]),
        "unchecked members are one line": of_images({"device": "cpu"}, BATCH, unchecked=["images.* device"]),
        "a list's colours are pooled": of_images({"order": "rgb"}, BGR_BATCH, ["images.* order"], got="bgr"),
        "a list in the right order": of_images({"order": "rgb"}, BATCH),
        "a list's extremes are pooled": of_images({"recipe": "imagenet"}, off_grid, ["images.* recipe"], got="unit"),
        "one blank member": of_images({"varied": True}, changed(BATCH, 0, 0)),
        "only blank members": of_images({"varied": True}, BATCH * 0, ["images.* varied"], got="4 constant"),
        "one member repeated": of_images({"varied": True}, BATCH[[1, 1, 1]], ["images.* varied"], got="3 equal"),
        "masks pair by number": Check(tokens, ids | listed([[1, 1, 0], [1, 0]], "mask")),
        "one mask of a list inverted": Check(tokens, ids | listed([[0, 0, 1], [1, 0]], "mask"), ["mask.0 masks"], ["ids.0 classes"]),
    }


def boxes_beside(table, fails=False, got=None, **rule):
    rules = {"images": {}, "boxes": {"boxes": {"format": "xyxy", "of": "images"} | rule}}
    return Check(rules, {"images": BATCH, "boxes": table}, ["boxes boxes"] if fails else [], got=got)


def box_tables(fill, **box_format):
    return padded([boxes(count, count, **box_format) for count in (3, 5, 0, 4)], fill)


def box_checks():
    own_images = padded([DETECTION[f"targets.{item}.boxes"] for item in range(4)], 0)
    beside_list = {"images.*": {}, "boxes": {"boxes": {"format": "xyxy", "of": "images.*"}}}
    corners = {"boxes": {"format": "xyxy"}}
    return {
        "a flat table of boxes": boxes_beside(boxes(9)),
        "no boxes": boxes_beside(boxes(0)),
        "boxes padded with 0": boxes_beside(box_tables(0)),
        "boxes padded with -1": boxes_beside(box_tables(-1, form="cxcywh", normalized=True), format="cxcywh", normalized=True),
        "a box on the image's edges": boxes_beside([[0, 0, 128, 96]]),
        "a box below its image": boxes_beside([[1, 2, 3, 4], [0, 0, 96, 128]], True, "128 by 96: [0, 0, 96, 128] at [1]"),
        "an empty box": boxes_beside([[5, 5, 5, 9]], True, "empty"),
        "five numbers a box": boxes_beside(np.ones((3, 5)), True, "(3, 5)"),
        "a table too few": boxes_beside(box_tables(0)[:3], True, "3"),
        "pixels under a rule from 0 to 1": boxes_beside(boxes(9), True, "outside 0..1", normalized=True),
        "corners under a rule for sizes": boxes_beside(boxes(9), True, format="xywh"),
        "each table has its own image": Check(beside_list, without(DETECTION, "targets") | {"boxes": own_images}),
        "the tables of other images": Check(beside_list, without(DETECTION, "targets") | {"boxes": own_images[[1, 0, 2, 3]]},
                                            ["boxes boxes"]),
        "zeros are no padding in a list": Check(LISTS, DETECTION | {"targets.0.boxes": np.zeros((3, 4))}, ["targets.0.boxes boxes"]),
        "without images, boxes have any size": meets(corners, boxes(9) * 100),
        "without images, boxes still have a form": breaks("boxes", corners, boxes(9, form="xywh"), "crossed"),
        "a NaN in a box is reported once": breaks("finite", corners, changed(boxes(9), (2, 1), np.nan)),
    }


CHECKS = single_rule_checks() | checks_between_tensors() | stored_contract_checks() | list_checks() | box_checks()


class Slip(NamedTuple):
    """The first mismatch is `entry`'s, and has these words in its note. The action must make `truth` of that entry."""

    tensors: dict
    content: dict
    entry: str
    note: str
    truth: Any


def slips():
    def in_boxes(batch, note, entry="targets.0.boxes"):
        return Slip(LISTS, batch, entry, note, DETECTION[entry])

    def in_ids(rules, ids, note, truth):
        return Slip({"images": {}, "ids": rules}, {"images": BATCH, "ids": ids}, "ids", note, truth)

    flipped = DETECTION["targets.0.boxes"][:, [2, 1, 0, 3]]
    shares = boxes(5, 1, SIDES[1], normalized=True)
    from_one = {name: ids + 1 for name, ids in DETECTION.items() if name.endswith("labels")}
    mask = np.uint8(PHOTO[..., 0] > 128)
    table = boxes_beside(box_tables(-1, form="xywh"))
    return {
        "sizes for corners": in_boxes(torchvision(form="xywh"), "xywh in pixels"),
        "YOLO's format": in_boxes(torchvision(form="cxcywh", normalized=True), "cxcywh from 0 to 1"),
        "corners from 0 to 1": in_boxes(torchvision(normalized=True), "xyxy from 0 to 1"),
        "one member from 0 to 1": in_boxes(DETECTION | {"targets.1.boxes": shares}, "from 0 to 1", "targets.1.boxes"),
        "corners crossed by a flip": in_boxes(DETECTION | {"targets.0.boxes": flipped}, "flip"),
        "padded sizes": Slip(table.tensors, table.content, "boxes", "xywh", box_tables(-1)),
        "a list's ids from 1": Slip(LISTS, DETECTION | from_one, "targets.1.labels", "counted from 1", np.arange(5)),
        "ids from 1 beside an ignored one": in_ids({"classes": 3, "ignore": 255}, np.uint8([1, 255, 3]), "1..3", np.uint8([0, 255, 2])),
        "ids from -1": in_ids({"classes": 3}, np.int64([-1, 1, 0]), "-1..1", np.int64([0, 2, 1])),
        "a mask of 0 and 255": in_ids({"classes": 2}, mask * np.uint8(255), "0 and 255", mask),
        "0 and 255 beside an ignored id": in_ids({"classes": 2, "ignore": -1}, np.int64([0, 255, -1]), "255", np.int64([0, 1, -1])),
        "another tensor's dtype": in_ids({"dtype": "int64"}, np.int32([4, 2]), "", np.int64([4, 2])),
        "a member's recipe": Slip(LISTS, DETECTION | {"images.2": DETECTION["images.2"] * 255}, "images.2", "", DETECTION["images.2"]),
    }


SLIPS = slips()


def slip_names():
    return list(SLIPS)


def make_slip(name):
    slip = SLIPS[name]
    contract = saved_json({"version": 1, "tensors": slip.tensors}, "contract.json")
    return {"arguments": f"{saved(slip.content)} --contract {contract}", "entry": slip.entry, "note": slip.note}


def difference_after_mending(name, code):
    slip = SLIPS[name]
    return difference_after(code, slip.content[slip.entry], slip.truth)


def ids_with_no_usual_slip():
    """A -1 for padding, both ends at once, a third value in a mask, and one id alone."""
    cases = [(10, [-1, 3, 5]), (10, [0, 4, 10]), (2, [0, 128, 255]), (10, [10, 10])]
    tensors = {f"ids{number}": {"classes": classes} for number, (classes, _) in enumerate(cases)}
    content = {f"ids{number}": ids for number, (_, ids) in enumerate(cases)}
    return f"{saved(content)} --contract {saved_json({'version': 1, 'tensors': tensors}, 'contract.json')}"


class Expectation(NamedTuple):
    """`got` is None if it holds. `truth` is what the action must make of the tensor."""

    text: str
    content: Any
    got: str | None = None
    truth: Any = None
    options: str = ""

    @property
    def key(self):
        return self.text.partition("=")[0]


ON_GPU = on_devices({"x": BATCH}, ["cuda:0"])

EXPECTATIONS = {
    "layout holds": Expectation("layout=NCHW", BATCH),
    "to NCHW": Expectation("layout=NCHW", PHOTO, "HWC", chw(PHOTO)[None]),
    "to NHWC": Expectation("layout=NHWC", BATCH, "NCHW", imagenet(PHOTOS)),
    "to HWC": Expectation("layout=HWC", BATCH[:1], "NCHW", imagenet(PHOTO)),
    "to HW": Expectation("layout=HW", PHOTO[None, ..., 1], "CHW", PHOTO[..., 1]),
    "range holds": Expectation("range=raw", PHOTO),
    "to raw": Expectation("range=raw", imagenet(PHOTO), "standardized", PHOTO),
    "to normalized": Expectation("range=normalized", PHOTO, "raw", unit(PHOTO)),
    "to standardized": Expectation("range=standardized", unit(PHOTO), "normalized", imagenet(PHOTO)),
    "a dark image is not standardized again": Expectation("range=standardized", imagenet(PHOTO // 12), "unusual", imagenet(PHOTO // 12)),
    "dtype holds": Expectation("dtype=float32", BATCH),
    "to float16": Expectation("dtype=float16", BATCH, "float32", BATCH.astype(np.float16)),
    "to uint8": Expectation("dtype=uint8", unit(PHOTO), "float32", PHOTO),
    "shape holds": Expectation("shape=*,3,96,128", BATCH),
    "another size": Expectation("shape=*,3,224,224", BATCH, "(4, 3, 96, 128)"),
    "a shape that is a layout away": Expectation("shape=1,3,96,128", PHOTO, "(96, 128, 3)", chw(PHOTO)[None]),
    "rank holds": Expectation("rank=4", BATCH),
    "to rank 4": Expectation("rank=4", BATCH[0], "3", BATCH[:1]),
    "backend holds": Expectation("backend=torch", ON_GPU),
    "another backend": Expectation("backend=jax", BATCH, "numpy"),
    "device holds": Expectation("device=cuda", ON_GPU),
    "another device": Expectation("device=cpu", ON_GPU, "cuda:0"),
    "no recorded device": Expectation("device=cuda", BATCH, "unknown"),
    "recipe holds": Expectation("recipe=imagenet", BATCH),
    "to another recipe": Expectation("recipe=symmetric", BATCH, "imagenet", chw(unit(PHOTOS) * 2 - 1)),
    "to a BGR recipe": Expectation("recipe=caffe", PHOTO, "pixels", PHOTO[..., ::-1] - np.float32([103.939, 116.779, 123.68]),
                                   "--order rgb"),
    "order holds": Expectation("order=rgb", BATCH),
    "grey contradicts no order": Expectation("order=bgr", PHOTO[..., [1, 1, 1]]),
    "a stated order": Expectation("order=rgb", PHOTO[..., ::-1], "bgr", PHOTO, "--order bgr"),
    "several BGR photos under RGB constants": Expectation("order=rgb", BGR_BATCH, "bgr", BATCH),
}


def covered():
    """The keys that some case breaks, and those that only qualify one of them."""
    keys = {expectation.key for expectation in EXPECTATIONS.values() if expectation.got}
    for check in CHECKS.values():
        for failure in check.fails:
            tensor, key = failure.split()
            keys.add(key)
            keys.update(check.tensors.get(tensor, {}).keys() & {"ignore", "real"})
    return sorted(keys)


def check_names():
    return list(CHECKS)


def make_check(name):
    check = CHECKS[name]
    contract = saved_json({"version": 1, "tensors": check.tensors}, "contract.json")
    return {"arguments": f"{saved(check.content)} --contract {contract}", "fails": sorted(check.fails),
            "unchecked": sorted(check.unchecked), "got": check.got}


def expectation_names():
    return list(EXPECTATIONS)


def actionable_names():
    return [name for name, expectation in EXPECTATIONS.items() if expectation.truth is not None]


def make_expectation(name):
    expectation = EXPECTATIONS[name]
    mismatches = [{"key": expectation.key, "got": expectation.got}] if expectation.got else []
    return {"arguments": f"{saved(expectation.content)} --expect {expectation.text} {expectation.options}", "mismatches": mismatches}


def difference_after_action(name, code):
    return difference_after(code, EXPECTATIONS[name].content, EXPECTATIONS[name].truth)


def likely_but_not_firmly_bgr():
    return saved(chw(unit(photo(1)[..., ::-1])))


def rgb_contract():
    return saved_json({"version": 1, "tensors": {"x": {"order": "rgb"}}}, "rgb.json")


def _swapped_batch():
    return batch()[:, ::-1]


# The tensor, the key, its value after --expect and in a contract, and whether it fails.
AGREEMENTS = {
    "a range of sizes": (batch, "shape", "1..8,3,*,128", ["1..8", 3, None, 128], False),
    "another size": (batch, "shape", "1..2,3,*,128", ["1..2", 3, None, 128], True),
    "another dtype": (batch, "dtype", "half", "half", True),
    "another range": (batch, "range", "normalized", "normalized", True),
    "a dark image's range": (lambda: imagenet(photo() // 9), "range", "standardized", "standardized", True),
    "the right order": (batch, "order", "rgb", "rgb", False),
    "a firmly wrong order": (_swapped_batch, "order", "rgb", "rgb", True),
    "a likely wrong order": (lambda: np.load(likely_but_not_firmly_bgr()), "order", "rgb", "rgb", False),
    "own constants": (lambda: (photo() - np.float32(90)) / 50, "recipe", "90/50", {"mean": 90, "std": 50}, False),
}


def agreement_names():
    return list(AGREEMENTS)


def make_agreement(name):
    make, key, typed, written, fails = AGREEMENTS[name]
    contract = saved_json({"version": 1, "tensors": {"x": {key: written}}}, "agreement.json")
    return {"file": saved(make()), "expect": f"{key}={typed}", "contract": contract, "fails": [key] if fails else []}
