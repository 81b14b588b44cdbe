"""Writes a small dataset, and edits the scripts that read it."""

import json
import re
import runpy
from pathlib import Path

import numpy as np
import tensor_inspector as ti
from PIL import Image
from pipelines import photo
from skimage.segmentation import felzenszwalb

COUNT = 8


def write_dataset():
    """Each photo's objects are its second to fourth largest regions, with boxes as xywh in pixels."""
    for folder in ("images", "masks"):
        Path(folder).mkdir()
    notes = []
    for number in range(COUNT):
        pixels = photo(number % 4, 200 + 8 * (number // 4), 150)[:, ::-1 if number < 4 else 1]
        regions = felzenszwalb(pixels, scale=300, min_size=500)
        mask, boxes = np.zeros(regions.shape, np.uint8), []
        for label, region in enumerate(np.argsort(-np.bincount(regions.ravel()))[1:4], 1):
            rows, columns = np.nonzero(regions == region)
            mask[rows, columns] = 2 * label
            boxes.append([int(columns.min()), int(rows.min()), int(np.ptp(columns)) + 1, int(np.ptp(rows)) + 1])
        Image.fromarray(pixels).save(f"images/{number}.png")
        Image.fromarray(mask).save(f"masks/{number}.png")
        points = [[x + width / 3, y + height / 3] for x, y, width, height in boxes]
        notes.append({"file": f"images/{number}.png", "objects": [{"bbox": box} for box in boxes], "points": points})
    Path("notes.json").write_text(json.dumps(notes))


def edited(source, *edits):
    """The edits are pairs of old and new text."""
    for old, new in zip(edits[::2], edits[1::2]):
        assert old in source, old
        source = source.replace(old, new)
    return source


def traced(source):
    """The trace of a script, which may end with an error."""
    Path("script.py").write_text(source)
    trace = ti.trace()
    try:
        with trace:
            runpy.run_path(str(Path("script.py").resolve()), run_name="__main__")
    except IndexError:
        pass
    return trace


def problems_of(trace):
    """Each problem's id, and the code of the statement that it names."""
    return [(problem["id"], re.sub(r"\s+", " ", trace.steps[problem["step"]]["code"])) for problem in trace.fields["problems"]]
