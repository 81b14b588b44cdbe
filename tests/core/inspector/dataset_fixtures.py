"""Datasets for dataset_test.cpp. What is expected of each follows from how it was made."""

import collections
import hashlib
import io
import itertools
import shutil
from pathlib import Path

import numpy as np
from files import encoded
from labelled import garden  # noqa: F401
from labelled import (NAMES, SIZE, Item, class_folders, coco, image_sets, items, jpeg, mask_of, masks, packed, put, runs_of, scene, voc,
                      with_palette, yolo, yolo_box, yolo_polygon)
from PIL import Image, ImageDraw, ImageEnhance, ImageOps
from pipelines import source

_roots = (f"set{number}" for number in itertools.count())


def _lists(root, chosen):
    yolo(root, chosen, settings=f"path: /gone\ntrain: train.txt\nval: val.txt\nnames: {dict(enumerate(NAMES))}")
    for split in ("train", "val"):
        put(f"{root}/{split}.txt", "".join(f"data/images/{split}/{item.name}.jpg\r\n" for item in chosen if item.split == split))


def _voc_masks(root, chosen):
    masks(root, chosen, "JPEGImages/{name}.jpg", "SegmentationClass/{name}.png", with_palette)
    image_sets(root, chosen, "Segmentation")


def _zipped_on_a_mac(root, chosen):
    class_folders(f"{root}/pets", chosen)
    for name in ("__MACOSX/pets/train/cat/a.jpg", "pets/train/cat/._im00.jpg", "pets/train/cat/Thumbs.db"):
        put(f"{root}/{name}", b"\0\5\26\7")


def _folds(root, chosen):
    class_folders(f"{root}/fold_0", chosen)
    others = [Item(item.name, "val" if at < 6 else "train", item.data, item.objects) for at, item in enumerate(chosen)]
    class_folders(f"{root}/fold_1", others)


def _crowd(counts):
    return lambda box: {"segmentation": {"size": SIZE[::-1], "counts": counts(runs_of(box))}, "iscrowd": 1}


# The layout's id, the writer with its options, and the file to audit in place of the folder.
LAYOUTS = {
    "class folders": ("classes", class_folders, {}, ""),
    "class folders, zipped on a Mac": ("classes", _zipped_on_a_mac, {}, ""),
    "class folders with a folder of images in each": ("classes", class_folders, {"image": "{split}/{label}/images/{name}.jpg"}, ""),
    "Ultralytics": ("yolo", yolo, {}, ""),
    "Ultralytics, by its data file": ("yolo", yolo, {}, "data.yaml"),
    "polygons from Windows": ("yolo", yolo, {"numbers": yolo_polygon, "end": " \r\n\r\n"}, ""),
    "keypoints": ("yolo", yolo, {"numbers": lambda box: [*yolo_box(box), 0.5, 0.5, 2, 0, 0, 0]}, ""),
    "Roboflow's YOLO": ("yolo", yolo, {"image": "{split}/images/{name}.jpg", "labels": "{split}/labels/{name}.txt", "settings":
                                       f"train: ../train/images\nval: ../val/images\ntest: ../test/images\nnames: {list(NAMES)}"}, ""),
    "CVAT's lists": ("yolo", _lists, {}, ""),
    "labelImg's YOLO": ("yolo", yolo, {"image": "{split}/{name}.jpg", "labels": "{split}/{name}.txt", "settings": "\n".join(NAMES)}, ""),
    "COCO": ("coco", coco, {}, ""),
    "Roboflow's COCO": ("coco", coco, {"folder": "{split}", "file": "{split}/_annotations.coco.json"}, ""),
    "COCO with only polygons": ("coco", coco, {"shape": lambda box: {"segmentation": [np.array(box)[[0, 1, 2, 1, 2, 3]].tolist()]}}, ""),
    "COCO with only run lengths": ("coco", coco, {"shape": _crowd(list)}, ""),
    "COCO with packed run lengths": ("coco", coco, {"shape": _crowd(packed)}, ""),
    "VOC": ("voc", voc, {}, ""),
    "masks": ("masks", masks, {}, ""),
    "VOC's masks": ("masks", _voc_masks, {}, ""),
    "masks beside their images": ("masks", masks, {"image": "{split}/{name}.jpg", "mask": "{split}/{name}_mask.png"}, ""),
    "Cityscapes": ("masks", masks, {"image": "leftImg8bit/{split}/ulm/{name}_leftImg8bit.jpg",
                                    "mask": "gtFine/{split}/ulm/{name}_gtFine_labelIds.png"}, ""),
    "the folds of a cross-validation": ("classes", _folds, {}, ""),
    "no labels": ("plain", class_folders, {"image": "{split}/{name}.jpg"}, ""),
}


def layout_names():
    return list(LAYOUTS)


def _classes(layout, chosen):
    def labels(item):
        if layout == "masks":
            return {"0", *(str(label + 1) for label, _ in item.objects)}
        return [NAMES[item.label]] if layout == "classes" else [NAMES[label] for label, _ in item.objects]

    counts = collections.Counter((name, item.split) for item in chosen for name in labels(item))
    names = [] if layout == "plain" else sorted({name for name, _ in counts})
    return [{"name": name, "count": {split: counts[name, split] for split in ("train", "val")}} for name in names]


def healthy(name):
    layout, write, options, entry = LAYOUTS[name]
    root, chosen = next(_roots), items()
    write(root, chosen, **options)
    pixels = np.stack([Image.open(io.BytesIO(item.data)) for item in chosen if item.split == "train"]).reshape(-1, 3) / 255
    return {"path": f"{root}/{entry}", "json": {"layout": layout, "outcome": "clear", "pictures": 18, "findings": [],
            "classes": _classes(layout, chosen), "mean": pixels.mean(0).tolist(), "std": pixels.std(0).tolist()}}


def _set(number, **values):
    return lambda chosen: vars(chosen[number]).update(values)


def _add(name, split, data, objects=None):
    return lambda chosen: chosen.append(Item(name, split, data, objects or chosen[1].objects))


def _box(label, box):
    return lambda chosen: chosen[2].objects.append((label, box))


def _replace(file, old, new):
    return lambda root: put(f"{root}/{file}", Path(root, file).read_text().replace(old, new, 1))


def _write(file, content):
    return lambda root: put(f"{root}/{file}", content)


def _remove(*patterns):
    return lambda root: [path.unlink() for pattern in patterns for path in Path(root).glob(pattern)]


def _turned():
    exif = Image.Exif()
    exif[274] = 6
    return jpeg(scene(2).transpose(Image.Transpose.ROTATE_90), exif=exif)


def _to_grey(root):
    Image.open(file := f"{root}/SegmentationClass/im02.png").convert("L").save(file)


def _with(write, **options):
    return lambda root, chosen: write(root, chosen, **options)


def _last_annotation(**values):
    return _with(coco, change=lambda content: len(content["images"]) > 6 and content["annotations"][-1].update(values))


def _overflowed():
    return encoded(Image.fromarray(np.asarray(source().resize(SIZE)) + np.uint8(100)), "PNG")


def _spread(ids):
    return Image.fromarray(ids * 40)


def _blend(root):
    Image.open(file := f"{root}/masks/train/im02.png").resize((97, 71), Image.Resampling.BILINEAR).resize(SIZE).save(file)


def _binary(ids):
    return Image.fromarray(np.uint8(ids > 0) * 255)


def _all_to_jpeg(root):
    for file in Path(root).glob("masks/*/*"):
        file.write_bytes(jpeg(Image.open(file).rotate(10), quality=60))


IMAGE, LABELS, XML, JSON = "images/train/im02.jpg", "labels/train/im02.txt", "Annotations/im02.xml", "annotations/instances_train.json"
# The writer, what changes before and after it, the finding, the outcome, and the first case.
DEFECTS = {
    "a cut JPEG": (yolo, _set(2, data=jpeg(scene(2))[:2000]), None, "unreadable", "fault", {"image": IMAGE}),
    "a web page for an image": (class_folders, _set(2, data=b"<html>404</html>"), None, "unreadable", "fault",
                                {"image": "train/dog/im02.jpg"}),
    "a blank image": (yolo, _set(2, data=jpeg(Image.new("RGB", SIZE))), None, "blank-item", "suspect", {"image": IMAGE}),
    "overflowed pixels": (yolo, _set(2, data=_overflowed()), None, "wrapped-values", "fault", {"image": IMAGE}),
    "EXIF under boxes": (voc, _set(2, data=_turned()), None, "exif-orientation", "suspect", {"image": "JPEGImages/im02.jpg"}),
    "EXIF with no boxes": (class_folders, _set(2, data=_turned()), None, "exif-orientation", "clear", {"image": "train/dog/im02.jpg"}),
    "CMYK": (yolo, _set(2, data=jpeg(scene(2).convert("CMYK"))), None, "unlike-majority", "suspect",
             {"detail": "8-bit CMYK, where most are 8-bit RGB"}),
    "a grey photo": (yolo, _set(2, data=jpeg(scene(2).convert("L"))), None, "unlike-majority", "clear", {"image": IMAGE}),
    "an exact copy": (yolo, _add("x", "train", jpeg(scene(1))), None, "duplicate-items", "suspect",
                      {"image": "images/train/x.jpg", "original": "images/train/im01.jpg"}),
    "a near copy": (yolo, _add("x", "train", jpeg(scene(1), quality=40)), None, "near-duplicate", "clear",
                    {"original": "images/train/im01.jpg"}),
    "a leak": (coco, _add("x", "val", jpeg(ImageOps.mirror(scene(1)))), None, "split-leak", "fault",
               {"image": "val/x.jpg", "original": "train/im01.jpg", "detail": "flipped"}),
    "a name on two lists": (voc, None, _replace("ImageSets/Main/val.txt", "im12", "im02\nim12"), "split-leak", "fault",
                            {"detail": "one file is in train, and again in val"}),
    "two classes for one image": (class_folders, _add("x", "train", jpeg(scene(1)), [(2, [])]), None, "conflicting-labels", "fault",
                                  {"detail": f"dog against {NAMES[1]}"}),
    "two classes for alike images": (class_folders, _add("x", "train", jpeg(scene(1), quality=40), [(2, [])]), None, "conflicting-labels",
                                     "suspect", {"image": "train/dog/x.jpg"}),
    "decimal commas": (yolo, None, _replace(LABELS, "\n0 0.", "\n0 0,"), "bad-label", "fault", {"file": LABELS, "line": 2}),
    "a name for an id": (yolo, None, _replace(LABELS, "2 ", "dog "), "bad-label", "fault",
                         {"line": 1, "detail": "'dog' is not a class id"}),
    "a confidence": (yolo, None, _replace(LABELS, "\n", " 0.9\n"), "bad-label", "fault", {"file": LABELS, "line": 1}),
    "UTF-16 labels": (yolo, None, _write(LABELS, "0 .5 .5 .1 .1".encode("utf-16")), "bad-label", "fault", {"file": LABELS}),
    "an unclosed tag": (voc, None, _replace(XML, "</bndbox>", ""), "bad-label", "fault", {"file": XML, "line": 3}),
    "a bare ampersand": (voc, None, _replace(XML, "<size>", "<folder>a & b</folder><size>"), "bad-label", "fault",
                         {"file": XML, "line": 2}),
    "a bbox with NaN": (_last_annotation(bbox=[1, 2, float("nan"), 4]), None, None, "bad-label", "fault", {"image": "train/im11.jpg"}),
    "run lengths of another size": (_last_annotation(segmentation={"size": [120, 160], "counts": [5, 5]}), None, None, "bad-label", "fault",
                                    {"file": JSON}),
    "a repeated annotation id": (_last_annotation(id=0), None, None, "bad-label", "fault", {"detail": "several annotations have the id 0"}),
    "cut JSON": (coco, None, lambda root: put(f"{root}/{JSON}", Path(root, JSON).read_text()[:-300]), "bad-label", "fault",
                 {"detail": "not valid JSON: the file is cut short"}),
    "damaged YAML": (yolo, None, _replace("data.yaml", "]", ""), "bad-label", "fault", {"file": "data.yaml"}),
    "a label with no image": (yolo, None, _remove(IMAGE), "missing-picture", "suspect", {"file": LABELS}),
    "a stale path": (_with(yolo, settings="train: images/train\nval: valid/images\nnames: [a, b, c]"), None, None, "missing-picture",
                     "fault", {"file": "data.yaml"}),
    "an empty list": (voc, None, _write("ImageSets/Main/train.txt", ""), "missing-picture", "suspect", {"detail": "train is empty"}),
    "a missing COCO file": (coco, None, _remove(JSON), "missing-label", "suspect", {"image": "train/im00.jpg"}),
    "a listed image that is gone": (coco, None, _remove("train/im02.jpg"), "missing-picture", "fault", {"file": "train/im02.jpg"}),
    "one image of the background": (yolo, None, _remove(LABELS), "missing-label", "clear",
                                    {"image": IMAGE, "detail": f"there is no {LABELS}"}),
    "a split with no labels": (yolo, None, _remove("labels/val/*"), "missing-label", "suspect", {"image": "images/val/im12.jpg"}),
    "a missing mask": (masks, None, _remove("masks/train/im02.png"), "missing-label", "suspect", {"image": IMAGE}),
    "a box outside": (yolo, _box(0, [150, 10, 220, 60]), None, "boxes-outside", "suspect", {"file": LABELS, "line": 3}),
    "a box over the edge": (yolo, _box(0, [120, 10, 170, 60]), None, "boxes-outside", "clear", {"file": LABELS, "line": 3}),
    "crossed corners": (voc, _box(0, [80, 10, 20, 60]), None, "inverted-boxes", "fault", {"file": XML, "line": 5}),
    "an empty box": (coco, _box(0, [20, 10, 20, 60]), None, "empty-boxes", "suspect", {"image": "train/im02.jpg"}),
    "a box twice": (yolo, _box(2, [6, 6, 62, 51]), None, "duplicate-boxes", "suspect", {"file": LABELS, "line": 3}),
    "one file in pixels": (yolo, None, _write(LABELS, "2 34 28 56 44"), "box-format", "fault", {"file": LABELS}),
    "corners in YOLO": (_with(yolo, numbers=lambda box: np.divide(box, SIZE * 2)), None, None, "box-format", "fault", {"line": 1}),
    "corners in COCO": (_with(coco, shape=lambda box: {"bbox": box}), None, None, "box-format", "fault", {"file": JSON}),
    "an id past the names": (yolo, _box(3, [70, 5, 90, 30]), None, "labels-out-of-range", "fault", {"file": LABELS, "line": 3}),
    "an unknown category": (coco, _box(3, [70, 5, 90, 30]), None, "labels-out-of-range", "fault", {"image": "train/im02.jpg"}),
    "a resized image": (voc, _set(2, data=jpeg(scene(2, (80, 60)))), None, "size-mismatch", "fault",
                        {"detail": "the image is 80 by 60, and its labels say 160 by 120"}),
    "a mask of another size": (masks, _set(2, data=jpeg(scene(2, (80, 60)))), None, "size-mismatch", "fault",
                               {"file": "masks/train/im02.png"}),
    "a JPEG mask": (masks, None, _write("masks/train/im02.png", jpeg(Image.new("L", SIZE))), "ids-lost", "suspect", {"image": IMAGE}),
    "a palette turned grey": (_voc_masks, None, _to_grey, "ids-lost", "suspect", {"file": "SegmentationClass/im02.png"}),
    "a blended mask": (_with(masks, drawn=_spread), None, _blend, "interpolated-labels", "suspect", {"image": IMAGE}),
    "1 among 255": (_with(masks, drawn=_binary), None, _write("masks/train/im02.png", encoded(Image.new("L", SIZE, 1), "PNG")),
                    "unlike-majority", "suspect", {"detail": "1, where most have 255"}),
    "binary masks that are all JPEG": (_with(masks, drawn=_binary), None, _all_to_jpeg, "ids-lost", "clear",
                                       {"file": "masks/train/im00.png"}),
    "a capital in one name": (voc, None, _replace(XML, "dog", "Dog"), "class-map-differs", "suspect", {"image": "JPEGImages/im02.jpg"}),
    "a test set with no labels": (coco, None, _write("test2017/x.jpg", jpeg(scene(99))), "missing-label", "clear",
                                  {"image": "test2017/x.jpg"}),
    "a class only in validation": (yolo, lambda chosen: [item.objects.pop(0) for item in chosen[:12] if item.label == 2], None,
                                   "class-missing", "suspect", {"detail": "no training image has dog"}),
    "other category ids": (_with(coco, ids={"val": (2, 3, 1)}), None, None, "class-map-differs", "fault",
                           {"detail": "dog has the id 1 here, and 3 in train"}),
    "a class folder missing": (class_folders, None, lambda root: shutil.rmtree(f"{root}/val/cat"), "class-map-differs", "suspect",
                               {"detail": f"{NAMES[1]} is class 1 in train, and class 0 in val"}),
}


def defect_names():
    return list(DEFECTS)


def checksum(root):
    return hashlib.sha1(repr([(path, path.is_file() and path.read_bytes()) for path in sorted(Path(root).rglob("*"))]).encode()).hexdigest()


def defective(name):
    write, before, after, finding, outcome, case = DEFECTS[name]
    root, chosen = next(_roots), items()
    if before:
        before(chosen)
    write(root, chosen)
    if after:
        after(root)
    return {"path": root, "id": finding, "outcome": outcome, "case": case, "checksum": checksum(root)}


def _cropped(image, random):
    cut = image.size * random.uniform(0.03, 0.1, 2)
    corner = cut * random.random(2)
    return image.crop(np.r_[corner, corner + image.size - cut].round().astype(int).tolist())


EDITS = {
    "re-encoded": lambda image, _: Image.open(io.BytesIO(jpeg(image, quality=30))),
    "resized": lambda image, _: image.resize((224, 224)),
    "flipped": lambda image, random: (ImageOps.mirror, ImageOps.flip)[random.integers(2)](image),
    "brightened": lambda image, _: ImageEnhance.Brightness(image).enhance(1.15),
    "cropped": _cropped,
}


def edit_names():
    return list(EDITS)


def copies(name):
    root, random = next(_roots), np.random.default_rng(0)
    for number in range(40):
        put(f"{root}/train/{number}.jpg", jpeg(image := scene(number, (400, 300))))
        put(f"{root}/val/{number}.jpg", jpeg(EDITS[name](image, random)))
    return root


def _frame(number):
    (image := scene(0, (400, 300))).paste(scene(number + 1, (48, 48)), (8 * number, 40 + 5 * number))
    return image


def _product(number):
    (image := Image.new("RGB", (300, 300), "white")).paste(scene(number, (160, 200)), (70, 50))
    return image


def _circle(number):
    ImageDraw.Draw(image := Image.new("RGB", (200, 200), "white")).ellipse((20 + 3 * (number % 6), 20 + 3 * (number // 6), 80, 80), "red")
    return image


def _dyed(number):
    """Each has the same grey values."""
    grey = np.asarray(scene(0).convert("L"))[..., None] * 0.4 + 80
    return Image.fromarray(np.uint8(grey + [(60, -30, 0), (-60, 30, 0), (0, -13, 70), (0, 13, -70)][number]))


LOOKALIKES = {"frames of a fixed camera": (_frame, 40), "products on white": (_product, 40), "a shape on a plain ground": (_circle, 30),
              "one product in four colours": (_dyed, 4)}


def lookalike_names():
    return list(LOOKALIKES)


def lookalikes(name):
    root, (draw, count) = next(_roots), LOOKALIKES[name]
    for number in range(count):
        put(f"{root}/{number}.jpg", jpeg(draw(number)))
    return root


def class_named_like_a_role():
    class_folders(root := next(_roots), items(), "{label}/{name}.jpg", ("mask", "no_mask", "train"))
    return root


def captioned():
    root = next(_roots)
    for item in items():
        put(f"{root}/{item.name}.jpg", item.data)
        put(f"{root}/{item.name}.txt", "A photo of 2 cats on 1 sofa")
    return root


def one_folder_for_both_splits():
    yolo(root := next(_roots), items(), settings=f"train: images/train\nval: images/train\nnames: {list(NAMES)}")
    return root


def _link_in_training(root):
    Path(root, "images/train/link.jpg").symlink_to("../val/im12.jpg")


def _linked_folder(root):
    shutil.rmtree(f"{root}/images/val")
    Path(root, "images/val").symlink_to("train")


def _glyphs(root):
    for number in range(2):
        alpha = scene(number).convert("L")
        put(f"{root}/images/train/glyph{number}.png", encoded(Image.merge("RGBA", [Image.new("L", SIZE)] * 3 + [alpha]), "PNG"))


def _same_image_with_other_masks(root):
    shutil.rmtree(root)
    Path(root).mkdir()
    for number, item in enumerate(items(2)):
        np.savez(f"{root}/{number}", image=np.asarray(scene(0)), mask=mask_of(item))


def _smaller_copy(root):
    put(f"{root}/images/train/a.jpg", jpeg(scene(1).resize((128, 96))))
    shutil.copy(f"{root}/{LABELS.replace('02', '01')}", f"{root}/labels/train/a.txt")


# What changes in a sound dataset, and the files that may then be removed.
REMOVALS = {
    "a link to the only file": (_link_in_training, []),
    "a split that is a link to another": (_linked_folder, []),
    "images that only their alpha draws": (_glyphs, []),
    "tensors with other masks": (_same_image_with_other_masks, []),
    "an unlabelled copy that sorts first": (_write("images/train/a.jpg", jpeg(scene(1))), ["images/train/a.jpg"]),
    "a smaller copy that sorts first": (_smaller_copy, ["images/train/a.jpg"]),
}


def removal_names():
    return list(REMOVALS)


def removal(name):
    yolo(root := next(_roots), items())
    change, files = REMOVALS[name]
    change(root)
    return {"path": root, "files": files}


def masks_of_colours():
    masks(root := next(_roots), items(), drawn=lambda ids: with_palette(ids).convert("RGB"))
    return root
