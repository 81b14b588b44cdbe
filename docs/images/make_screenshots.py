#!/usr/bin/python3
"""Writes the manual's screenshots with the built window. Needs Debian's python3-skimage, whose photos they show."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import numpy.typing as npt
import skimage.data
from PIL import Image, ImageOps

Floats = npt.NDArray[np.float32]

HERE = Path(__file__).resolve().parent
WINDOW = HERE.parents[1] / "build/bin/tensor-inspector"
SAMPLES = HERE.parents[1] / "resources/samples"
PHOTOS = ("chelsea", "coffee", "astronaut", "rocket")
MEAN = np.array([0.485, 0.456, 0.406], np.float32)
STD = np.array([0.229, 0.224, 0.225], np.float32)
SCRIPT = """\
import sys

import cv2
import numpy as np

MEAN = np.float32([0.485, 0.456, 0.406])
STD = np.float32([0.229, 0.224, 0.225])

bgr = cv2.imread(sys.argv[1])
rgb = cv2.cvtColor(bgr, cv2.COLOR_BGR2RGB)
small = cv2.resize(rgb, (224, 224))
x = small.astype(np.float32) / 255
x = (x - MEAN) / STD
x = x.reshape(3, 224, 224)
np.save("served.npy", x[None])
"""


def photo(name: str) -> Image.Image:
    return Image.fromarray(getattr(skimage.data, name)())


def standardized(values: Floats) -> Floats:
    return ((values - MEAN) / STD).astype(np.float32)


def prepared(image: Image.Image) -> Floats:
    """As HWC."""
    return standardized(np.asarray(ImageOps.fit(image, (224, 224), Image.Resampling.BILINEAR), np.float32) / 255)


def random_crops(count: int) -> Floats:
    """As NHWC."""
    random = np.random.default_rng(3)
    crops = []
    for number in range(count):
        image = photo(PHOTOS[number % len(PHOTOS)])
        side = int(min(image.size) * random.uniform(0.55, 1))
        left, top = (int(random.integers(size - side + 1)) for size in image.size)
        crop = image.crop((left, top, left + side, top + side))
        crops.append(prepared(ImageOps.mirror(crop) if random.random() < 0.5 else crop))
    return np.stack(crops)


def write_inputs() -> None:
    np.save("input.npy", prepared(photo("chelsea")).reshape(1, 3, 224, 224))

    batch = random_crops(15)
    batch[6] = standardized(batch[6])
    np.savez("batch.npz", images=batch.transpose(0, 3, 1, 2).copy(), labels=np.arange(15) % len(PHOTOS))

    coffee = prepared(photo("coffee"))
    np.save("python.npy", coffee.transpose(2, 0, 1)[None].copy())
    np.save("cpp.npy", (coffee * STD + MEAN)[:, ::-1, ::-1].transpose(2, 0, 1)[None].copy())

    sample = dict(np.load(SAMPLES / "detection.npz"))
    sample["targets.1.boxes"] = sample["targets.1.boxes"][:, [2, 1, 0, 3]]
    np.savez("detection.npz", **sample)


def write_dataset() -> None:
    """Parts of the photos, each with one box. Some training images are edited into the validation set."""
    random = np.random.default_rng(5)
    edits = (ImageOps.mirror, lambda image: image.crop((12, 4, 312, 228)), lambda image: image.point(lambda value: value + 15))

    def save(split: str, name: int, image: Image.Image, labels: str) -> None:
        for kind in ("images", "labels"):
            os.makedirs(f"data/{kind}/{split}", exist_ok=True)
        image.save(f"data/images/{split}/{name}.jpg")
        Path(f"data/labels/{split}/{name}.txt").write_text(labels)

    for number in range(60):
        source = photo(PHOTOS[number % len(PHOTOS)])
        size = np.array([4, 3]) * min(source.size) * random.uniform(0.1, 0.22)
        corner = random.random(2) * (source.size - size)
        part = source.resize((320, 240), box=(*corner, *(corner + size))).rotate(number // 4 * 3 - 21, Image.Resampling.BILINEAR)
        sides = random.uniform(0.3, 0.6, 2)
        box = np.r_[random.uniform(sides / 2, 1 - sides / 2), sides]
        labels = f"{7 if number == 20 else number % len(PHOTOS)} " + " ".join(f"{value:.3f}" for value in box)
        save("val" if number % 5 == 4 else "train", number, part, labels)
        if number in range(25, 32) and number % 5 != 4:
            save("val", 100 + number, edits[number % len(edits)](part), labels)
    Path("data/data.yaml").write_text("train: images/train\nval: images/val\nnames: [cat, cup, person, rocket]\n")


def write_trace() -> None:
    photo("chelsea").save("cat.png")
    Path("infer.py").write_text(SCRIPT)
    environment = os.environ | {"PYTHONPATH": str(HERE.parents[1] / "app/python")}
    command = [sys.executable, "-B", "-m", "tensor_inspector", "-o", "infer.trace", "infer.py", "cat.png"]
    subprocess.run(command, env=environment, check=True)


def shoot(name: str, files: list[str], dark: bool) -> None:
    settings = Path("config/tensor-inspector/tensor-inspector.conf")
    settings.parent.mkdir(parents=True, exist_ok=True)
    settings.write_text(f"[General]\ndark={str(dark).lower()}\n")
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen", "XDG_CONFIG_HOME": os.path.abspath("config")}
    subprocess.run([str(WINDOW), "--wait", "--screenshot", "shot.png", *files], env=environment, check=True)
    Image.open("shot.png").convert("RGB").save(HERE / name, optimize=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        write_inputs()
        write_dataset()
        write_trace()
        shoot("window.png", ["input.npy"], dark=True)
        shoot("batch.png", ["batch.npz"], dark=False)
        shoot("sample.png", ["detection.npz"], dark=True)
        shoot("compare.png", ["python.npy", "cpp.npy"], dark=True)
        shoot("model.png", [str(SAMPLES / "not-normalized.npz"), str(SAMPLES / "four-photos.onnx")], dark=True)
        shoot("detections.png", [str(SAMPLES / "detector-input.npz"), str(SAMPLES / "sample-objects.onnx")], dark=True)
        shoot("layers.png", [str(SAMPLES / "four-photos.onnx"), str(SAMPLES / "four-photos-int8.onnx")], dark=True)
        shoot("trace.png", ["infer.trace"], dark=True)
        shoot("audit.png", ["data"], dark=False)


if __name__ == "__main__":
    main()
