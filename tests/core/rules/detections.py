"""Detection batches, under the names that their nested lists and dicts get in a file."""

import numpy as np
from pipelines import chw, imagenet, photo, unit

SIDES = [(128, 96), (96, 128), (112, 80), (128, 128)]
COUNTS = (3, 5, 0, 4)


def boxes(count, seed=0, sides=SIDES[0], form="xyxy", normalized=False):
    """The same boxes for one seed, whatever their format."""
    random = np.random.default_rng(seed)
    size = random.uniform(0.1, 0.6, (count, 2))
    start = random.uniform(0, 1 - size)
    shares = np.hstack({"xyxy": [start, start + size], "xywh": [start, size], "cxcywh": [start + size / 2, size]}[form])
    return np.float32(shares * (1 if normalized else sides * 2))


def padded(tables, fill):
    longest = max(map(len, tables))
    return np.stack([np.pad(table, ((0, longest - len(table)), (0, 0)), constant_values=fill) for table in tables])


def torchvision(counts=COUNTS, seed=0, **box_format):
    """A list of images of several sizes, and a list of dicts."""
    batch = {}
    for item, count in enumerate(counts):
        sides = SIDES[(item + seed) % len(SIDES)]
        batch[f"images.{item}"] = chw(unit(photo(item, *sides)))
        batch[f"targets.{item}.boxes"] = boxes(count, item + 10 * seed, sides, **box_format)
        batch[f"targets.{item}.labels"] = np.arange(count)
    return batch


def detr(counts=COUNTS, seed=0, form="cxcywh", normalized=True):
    """What transformers' DetrImageProcessor gives."""
    batch = {"pixel_values": chw(imagenet(np.stack([photo(item) for item in range(len(counts))]))),
             "pixel_mask": np.ones((len(counts), 96, 128), np.int64)}
    for item, count in enumerate(counts):
        target = {"size": [96, 128], "image_id": [item], "class_labels": np.arange(count),
                  "boxes": boxes(count, item + 10 * seed, form=form, normalized=normalized),
                  "area": np.arange(count, dtype=np.float32), "iscrowd": np.zeros(count, np.int64), "orig_size": [480, 640]}
        batch |= {f"labels.{item}.{key}": value for key, value in target.items()}
    return batch


def without(batch, start):
    return {name: tensor for name, tensor in batch.items() if not name.startswith(start)}
