"""Small labelled datasets, in the layouts that labelling tools write."""

import functools
import json
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from files import encoded
from PIL import Image
from pipelines import PHOTOS, source

NAMES = ("cat", "crème <b>", "dog")
SIZE = (160, 120)
_source = functools.cache(source)


def scene(seed, size=SIZE):
    """Four random parts of photos, so that no two seeds look alike."""
    random, image = np.random.default_rng(seed), Image.new("RGB", size)
    x, y = (random.uniform(0.35, 0.65, 2) * size).astype(int)
    for left, top, right, bottom in ((0, 0, x, y), (x, 0, size[0], y), (0, y, x, size[1]), (x, y, *size)):
        photo = _source(int(random.integers(len(PHOTOS))))
        corner = random.uniform(0, 0.6, 2) * photo.size
        image.paste(photo.resize((right - left, bottom - top), box=(*corner, *(corner + 0.4 * np.array(photo.size)))), (left, top))
    return image


def jpeg(image, **options):
    return encoded(image, "JPEG", **{"quality": 90, **options})


@dataclass
class Item:
    name: str
    split: str
    data: bytes
    objects: list = field(default_factory=list)  # Each is a class and the corners of a box.

    @property
    def label(self):
        return self.objects[0][0]


def items(count=18):
    """The last third is for validation. Each has a box of its own class at the top left, and a cat at the bottom right."""
    return [Item(f"im{number:02}", "train" if 3 * number < 2 * count else "val", jpeg(scene(number)),
                 [(number % 3, [4 + number, 6, 60 + number, 50]), (0, [90, 64 + number, 156, 116])]) for number in range(count)]


def put(path, content):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_bytes(content.encode() if isinstance(content, str) else content)


def yolo_box(box):
    return np.r_[np.add(box[:2], box[2:]) / 2, np.subtract(box[2:], box[:2])] / (SIZE * 2)


def yolo_polygon(box):
    return np.array(box)[[0, 1, 2, 1, 2, 3]] / (SIZE * 3)


def yolo(root, chosen, image="images/{split}/{name}.jpg", labels="labels/{split}/{name}.txt", numbers=yolo_box, end="\n",
         settings=f"train: images/train\nval: images/val\nnames: {list(NAMES)}\n"):
    for item in chosen:
        put(f"{root}/{image.format(**vars(item))}", item.data)
        lines = [f"{label} " + " ".join(f"{number:.6g}" for number in numbers(box)) + end for label, box in item.objects]
        put(f"{root}/{labels.format(**vars(item))}", "".join(lines))
    put(f"{root}/data.yaml" if "train" in settings else f"{root}/classes.txt", settings)


def mask_of(item):
    ids = np.zeros(SIZE[::-1], np.uint8)
    for label, (left, top, right, bottom) in item.objects:
        ids[top:bottom, left:right] = label + 1
    return ids


def runs_of(box):
    inside = np.zeros(SIZE[::-1], int)
    inside[box[1]:box[3], box[0]:box[2]] = 1
    return np.diff(np.r_[0, np.flatnonzero(np.diff(np.r_[0, inside.ravel("F")])), inside.size]).tolist()


def packed(runs):
    """As pycocotools' rleToString."""
    text = ""
    for at, run in enumerate(runs):
        value, more = run - runs[at - 2] if at > 2 else run, True
        while more:
            digit, value = value & 0x1F, value >> 5
            more = value != -1 if digit & 0x10 else value != 0
            text += chr(48 + digit + 0x20 * more)
    return text


def coco_box(box):
    return {"bbox": [box[0], box[1], box[2] - box[0], box[3] - box[1]]}


def coco(root, chosen, folder="{split}", file="annotations/instances_{split}.json", shape=coco_box, ids={},
         change=lambda _: None):
    for split in ("train", "val"):
        own, numbers = [item for item in chosen if item.split == split], ids.get(split, (1, 2, 3))
        objects = [(number, *one) for number, item in enumerate(own) for one in item.objects]
        content = {"images": [{"id": number, "file_name": f"{item.name}.jpg", "width": SIZE[0], "height": SIZE[1]}
                              for number, item in enumerate(own)],
                   "annotations": [{"id": id, "image_id": image, "category_id": (*numbers, 9)[label], **shape(box)}
                                   for id, (image, label, box) in enumerate(objects)],
                   "categories": [{"id": id, "name": name} for id, name in zip(numbers, NAMES)]}
        change(content)
        put(f"{root}/{file.format(split=split)}", json.dumps(content, indent=1))
        for item in own:
            put(f"{root}/{folder.format(split=split)}/{item.name}.jpg", item.data)


def image_sets(root, chosen, task):
    for name, splits in {"train": "train", "val": "val", "trainval": "train val"}.items():
        put(f"{root}/ImageSets/{task}/{name}.txt", "".join(f"{item.name}\n" for item in chosen if item.split in splits.split()))


def voc(root, chosen):
    def element(label, box):
        corners = "".join(f"<{key}>{value}</{key}>" for key, value in zip(("xmin", "ymin", "xmax", "ymax"), box))
        return f"<object><name>{NAMES[label].replace('<', '&lt;')}</name><bndbox>{corners}</bndbox></object>\n"

    for item in chosen:
        put(f"{root}/JPEGImages/{item.name}.jpg", item.data)
        put(f"{root}/Annotations/{item.name}.xml", f"<annotation>\n<size><width>{SIZE[0]}</width><height>{SIZE[1]}</height></size>\n"
            + "".join(element(*one) for one in item.objects) + "</annotation>\n")
    image_sets(root, chosen, "Main")


def with_palette(ids):
    image = Image.fromarray(ids)
    image.putpalette([0, 0, 0, 128, 0, 0, 0, 128, 0, 128, 128, 0])
    return image


def masks(root, chosen, image="images/{split}/{name}.jpg", mask="masks/{split}/{name}.png", drawn=Image.fromarray):
    for item in chosen:
        put(f"{root}/{image.format(**vars(item))}", item.data)
        put(f"{root}/{mask.format(**vars(item))}", encoded(drawn(mask_of(item)), "PNG"))


def class_folders(root, chosen, image="{split}/{label}/{name}.jpg", names=NAMES):
    for item in chosen:
        put(f"{root}/{image.format(label=names[item.label], **vars(item))}", item.data)


def garden(root="garden"):
    """A YOLO dataset in which one training image is flipped into validation, and one has a box outside it."""
    chosen = items()
    chosen.append(Item("copy", "val", jpeg(scene(1).transpose(Image.Transpose.FLIP_LEFT_RIGHT)), chosen[1].objects))
    chosen[4].objects = [*chosen[4].objects, (2, [150, 10, 220, 60])]
    yolo(root, chosen)
    return root
