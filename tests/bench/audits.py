"""Measures how many edited copies an audit finds in a folder of photos, and how long an audit takes beside decoding."""

import io
import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from PIL import Image, ImageEnhance, ImageOps

TINSPECT = Path(__file__).resolve().parents[2] / "build/bin/tinspect"
RANDOM = np.random.default_rng(0)


def recoded(image: Image.Image) -> Image.Image:
    image.save(buffer := io.BytesIO(), "JPEG", quality=int(RANDOM.integers(25, 90)))
    return Image.open(buffer)


def resized(image: Image.Image) -> Image.Image:
    width, height = (int(side * RANDOM.uniform(0.5, 1.5)) for side in image.size)
    return image.resize((width, height))


def brightened(image: Image.Image) -> Image.Image:
    return ImageEnhance.Brightness(image).enhance(RANDOM.uniform(1.05, 1.2))


def cropped(image: Image.Image) -> Image.Image:
    cut = np.array(image.size) * 0.1
    corner = cut * RANDOM.random(2)
    return image.crop(np.r_[corner, corner + image.size - cut].round().astype(int).tolist())


EDITS: dict[str, Callable[[Image.Image], Image.Image]] = {
    "re-encoded": recoded, "resized": resized, "flipped": ImageOps.mirror, "brightened": brightened, "cropped by a tenth": cropped,
    "the last four at once": lambda image: resized(brightened(ImageOps.mirror(cropped(image))))}


def audit(folder: Path) -> dict[str, Any]:
    return dict(json.loads(subprocess.run([TINSPECT, "audit", folder, "--json"], capture_output=True, check=False).stdout))


def measure_copies(photos: list[Image.Image], folder: Path) -> None:
    for split in ("train", "val"):
        (folder / split).mkdir(parents=True)
    for number, photo in enumerate(photos):
        photo.save(folder / f"train/{number}.jpg", quality=92)
    for name, edit in EDITS.items():
        for number, photo in enumerate(photos):
            edit(photo).save(folder / f"val/{number}.jpg", quality=85)
        pairs = [case for finding in audit(folder)["findings"] for case in finding["cases"] if "original" in case]
        right = sum(Path(pair["image"]).name == Path(pair["original"]).name for pair in pairs)
        print(f"{name}: {right} of {len(photos)} found, {len(pairs) - right} false pairs")


def median_seconds(work: Callable[[], object]) -> float:
    times = []
    for _ in range(5):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def measure_speed(photos: list[Image.Image], folder: Path) -> None:
    """Each image has two photos side by side, so that there are enough that differ."""
    folder.mkdir()
    halves = [np.asarray(photo.resize((320, 480))) for photo in photos]
    for number in range(1000):
        Image.fromarray(np.hstack([halves[at] for at in RANDOM.choice(len(halves), 2)])).save(folder / f"{number}.jpg", quality=92)

    def decode() -> None:
        with ThreadPoolExecutor(cv2.getNumberOfCPUs()) as pool:
            for _ in pool.map(cv2.imread, map(str, folder.iterdir())):
                pass

    print(f"1,000 JPEGs of 640 by 480: {median_seconds(lambda: audit(folder)):.2f} s to audit, {median_seconds(decode):.2f} s to decode")


def main() -> None:
    photos = [Image.open(file).convert("RGB") for file in sorted(Path(sys.argv[1]).rglob("*.jpg"))]
    with tempfile.TemporaryDirectory() as folder:
        measure_copies(photos, Path(folder, "copies"))
        measure_speed(photos, Path(folder, "speed"))


if __name__ == "__main__":
    main()
