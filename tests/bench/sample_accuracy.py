"""How often the kind and a mask's alignment are judged rightly, on the photos in a folder."""

import json
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import Any, Callable

import cv2
import numpy as np
from PIL import Image
from pipelines import Array, chw, fitted, imagenet
from skimage.segmentation import felzenszwalb

TINSPECT = Path(__file__).resolve().parents[2] / "build/bin/tinspect"
WIDTH, HEIGHT = 320, 240
TRIALS = 100
MOVES: dict[str, Callable[[int, Array], Array]] = {
    "aligned": lambda item, mask: mask,
    "every second one flipped": lambda item, mask: mask[:, ::-1] if item % 2 == 0 else mask,
    "shifted by a tenth": lambda item, mask: np.pad(mask[20:, 30:], ((0, 20), (0, 30)), "edge"),
    "cropped and enlarged": lambda item, mask: cv2.resize(mask[10:190, 70:310], (WIDTH, HEIGHT), interpolation=cv2.INTER_NEAREST),
}


def loose(regions: Array, random: np.random.Generator) -> Array:
    """Three regions as coarse polygons with corners a few pixels off, as people draw objects."""
    drawn = np.zeros(regions.shape, np.uint8)
    for number, label in enumerate(random.permutation(np.unique(regions))[:3], 1):
        outlines, _ = cv2.findContours((regions == label).astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
        polygons = [cv2.approxPolyDP(outline, 3, True) for outline in outlines]
        cv2.fillPoly(drawn, [(corners + random.integers(-2, 3, corners.shape)).astype(np.int32) for corners in polygons], number)
    return drawn


def main(folder: Path, scratch: Path) -> None:
    def report(**entries: Array) -> Any:
        np.savez(scratch / "x.npz", **{name: np.ascontiguousarray(array) for name, array in entries.items()})
        return json.loads(subprocess.run([TINSPECT, "report", scratch / "x.npz", "--json"], stdout=subprocess.PIPE, check=False).stdout)

    random = np.random.default_rng(0)
    paths = [path for path in sorted(folder.rglob("*")) if path.suffix.lower() in (".jpg", ".jpeg", ".png")][:400]
    photos = np.stack([fitted(Image.open(path).convert("RGB"), WIDTH, HEIGHT) for path in paths])
    exact = [(felzenszwalb(pixels, scale=600, min_size=1500) % 250).astype(np.uint8) for pixels in photos]
    results: dict[str, list[bool]] = defaultdict(list)
    for _ in range(TRIALS):
        for size in (1, 4, 8):
            items = random.choice(len(photos), size, replace=False)
            for outlines, masks in (("exact", [exact[item] for item in items]), ("loose", [loose(exact[item], random) for item in items])):
                for name, move in MOVES.items():
                    moved = np.stack([move(item, mask) for item, mask in enumerate(masks)])
                    found = report(image=chw(photos[items]), mask=moved)["findings"]
                    results[f"mask-misaligned, {size} {outlines}, {name}"].append(any(one["id"] == "mask-misaligned" for one in found))
        step = int(random.integers(1, 12))
        clip = imagenet(np.stack([photos[items[0], 40:200, step * frame:step * frame + 160] for frame in range(8)]))
        healthy = report(x=chw(clip)[None])
        results["a pan taken for video"].append(healthy["kind"] == "video")
        results["a pan given a fault"].append(healthy["outcome"] == "fault")
        results["a batch of 4 taken for video"].append(report(x=chw(photos[items[:4]]))["kind"] == "video")
        reshaped = report(x=chw(clip).reshape(1, 3, 8, 160, 160))["findings"]
        results["reshaped frames named"].append([one["id"] for one in reshaped if one["severity"] == "fault"] == ["scrambled-axes"])
    for name, outcomes in results.items():
        print(f"{name}: {np.mean(outcomes):.0%} of {len(outcomes)}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(sys.argv[1]), Path(temporary))
