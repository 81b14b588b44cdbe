"""Fits the model that tells an 8-bit overflow from other hard edges, and measures it on photos left out of the fit.

    /usr/bin/python3 tests/bench/train_overflow_model.py PHOTOS core/diagnose/detectors/overflow/overflow_weights.inc
"""

import io
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageEnhance, ImageFont, ImageOps
from sklearn.model_selection import GroupKFold, cross_val_predict
from sklearn.neural_network import MLPClassifier

FEATURES_TOOL = Path(__file__).resolve().parents[2] / "build/bin/overflow_features"
RANDOM = np.random.default_rng(0)
Maker = Callable[[Image.Image], Any]


def tile(photo: Image.Image) -> Image.Image:
    """Every second or third pixel of a small window: of 12 random ones, the one with the hardest edge."""
    pixels, step, size = np.asarray(photo), int(RANDOM.choice([2, 3])), int(RANDOM.choice([32, 48]))
    corners = RANDOM.integers(np.maximum(np.array(pixels.shape[:2]) - step * size, 1), size=(12, 2))
    tiles = [pixels[top:top + step * size:step, left:left + step * size:step] for top, left in corners]
    return Image.fromarray(max(tiles, key=lambda one: int(np.abs(np.diff(one.astype(int), axis=int(RANDOM.integers(2)))).max())))


def crop(photo: Image.Image) -> Image.Image:
    """A random square, at one of the sizes that models take. Some are made with no filter, which aliases."""
    if RANDOM.random() < 0.15:
        return tile(photo)
    side = int(min(photo.size) * RANDOM.uniform(0.5, 1))
    left, top = (int(RANDOM.integers(size - side + 1)) for size in photo.size)
    size = int(RANDOM.choice([32, 64, 96, 128, 160, 224]))
    method = Image.Resampling.NEAREST if RANDOM.random() < 0.25 else Image.Resampling.BILINEAR
    return photo.resize((size, size), method, (left, top, left + side, top + side))


def cast(values: Any) -> Any:
    """A cast to uint8 with no clipping, or None if hardly any value overflows."""
    return values.astype(np.int64).astype(np.uint8) if ((values < 0) | (values >= 256)).mean() > 0.02 else None


def jpeg(image: Image.Image) -> Image.Image:
    image.save(stream := io.BytesIO(), "JPEG", quality=int(RANDOM.choice([50, 75, 90, 98])))
    return Image.open(stream)


def noisy(image: Image.Image) -> Any:
    pixels = np.asarray(image)
    return (pixels + RANDOM.normal(0, RANDOM.choice([1, 2, 4, 8, 16]), (*pixels.shape[:2], 1))).clip(0, 255).astype(np.uint8)


def page() -> Image.Image:
    """Text in a bitmap or a smooth font, with the rules of a form or a table."""
    size = int(RANDOM.choice([64, 128, 256, 512]))
    sheet = Image.new("L", (size, size), int(RANDOM.choice([255, 250, 245, 240, 235])))
    pen, ruled = ImageDraw.Draw(sheet), RANDOM.choice([0, 0.2, 0.7])
    font = ImageFont.truetype("DejaVuSans.ttf", int(RANDOM.integers(8, 20))) if RANDOM.random() < 0.6 else None
    for top in range(4, size, int(RANDOM.integers(11, 30))):
        words = "".join(RANDOM.choice(list("etaoinshr dlu01 "), 45))
        pen.text((3, top), words, int(RANDOM.choice([0, 5, 15, 40])), font)
        if RANDOM.random() < ruled:
            pen.line((3, top - 1, size - 3, top - 1), 0)
    return sheet.convert("RGB")


def drawing() -> Any:
    """Lines and discs of random colours on a plain ground, as in a chart, a cartoon or a screenshot."""
    size = int(RANDOM.choice([64, 128, 224]))
    canvas = np.full((size, size, 3), RANDOM.choice([0, 20, 245, 255, 255]), np.uint8)
    for _ in range(RANDOM.integers(3, 30)):
        start, end, colour = RANDOM.integers(size, size=2).tolist(), RANDOM.integers(size, size=2).tolist(), RANDOM.integers(256, size=3)
        style = int(RANDOM.choice([cv2.LINE_8, cv2.LINE_AA]))
        if RANDOM.random() < 0.8:
            cv2.line(canvas, start, end, colour.tolist(), int(RANDOM.integers(1, 5)), style)
        else:
            cv2.circle(canvas, start, int(RANDOM.integers(2, size // 4)), colour.tolist(), -1, style)
    return canvas


def solarized(image: Image.Image) -> Image.Image:
    return ImageOps.solarize(image, int(RANDOM.choice([9, 26, 77, 128, 180, 230, 246])))


def two_toned(image: Image.Image) -> Image.Image:
    return image.convert("L").point(lambda level: 255 * (level > 128)).convert("RGB")


def salted(image: Image.Image) -> Any:
    pixels = np.asarray(image)
    size = (*pixels.shape[:2], 1)
    return np.where(RANDOM.random(size) < 0.05, RANDOM.choice([0, 255], size), pixels).astype(np.uint8)


OVERFLOWED: dict[str, Maker] = {
    "a mean subtracted": lambda image: cast(np.asarray(image) - np.array([123, 116, 103])),
    "signed bytes": lambda image: cast(np.asarray(image) - 128.0),
    "brightened": lambda image: cast(np.asarray(image) * RANDOM.uniform(1.2, 1.8)),
    "brightened strongly": lambda image: cast(np.asarray(image) * RANDOM.uniform(1.4, 2.2)),
    "an offset added": lambda image: cast(np.asarray(image) + RANDOM.uniform(-80, 80)),
    "more contrast": lambda image: cast((np.asarray(image) - 128.0) * RANDOM.uniform(1.2, 1.6) + 128),
    "standardized, times 255": lambda image: cast((np.asarray(image) - 114.75) / 0.225),
}
HEALTHY: dict[str, Maker] = {
    "plain": lambda image: image,
    "equalized": ImageOps.equalize,
    "stretched": lambda image: ImageOps.autocontrast(image, RANDOM.uniform(0, 5)),
    "sharpened": lambda image: ImageEnhance.Sharpness(ImageOps.autocontrast(image, 2)).enhance(RANDOM.uniform(1.5, 3)),
    "equalized, then solarized": lambda image: solarized(ImageOps.equalize(image)),
    "solarized, then equalized": lambda image: ImageOps.equalize(solarized(image)),
    "posterized": lambda image: ImageOps.equalize(ImageOps.posterize(image, int(RANDOM.integers(1, 5)))),
    "salt and pepper": salted,
    "two tones as JPEG": lambda image: jpeg(two_toned(image)),
    "two tones with noise": lambda image: noisy(two_toned(image)),
    "a page as JPEG": lambda image: jpeg(page()),
    "a page with noise": lambda image: noisy(page()),
    "a drawing": lambda image: drawing(),
    "a drawing as JPEG": lambda image: jpeg(Image.fromarray(drawing())),
    "random bytes": lambda image: RANDOM.integers(0, 256, (*image.size, 3), np.uint8),
}


def features_of(make: Maker, photos: list[Image.Image], cut: Maker = crop) -> tuple[int, Any]:
    """How many cases were made, and a row for each that reaches the model: its photo's number, then its features."""
    made = {str(number): make(cut(photo)) for number, photo in enumerate(photos)}
    images = {name: np.asarray(image) for name, image in made.items() if image is not None}
    with tempfile.NamedTemporaryFile(suffix=".npz") as file:
        np.savez(file.name, **images)
        lines = subprocess.check_output([FEATURES_TOOL, file.name], text=True).splitlines()
    return len(images), [[float(word) for word in line.split()] for line in lines]


def as_cpp(model: Any, mean: Any, std: Any) -> str:
    """The weights for features that are not standardized."""
    weights = model.coefs_[0].T / std
    units = [f"    HiddenUnit{{{bias:.4f}, {{{', '.join(f'{weight:.4f}' for weight in own)}}}, {output:.4f}}},\n"
             for bias, own, output in zip(model.intercepts_[0] - weights @ mean, weights, model.coefs_[1][:, 0])]
    return f"constexpr double kOutputBias = {model.intercepts_[1][0]:.4f};\nconstexpr std::array kHiddenUnits{{\n{''.join(units)}}};\n"


def main(folder: str, output: str) -> None:
    photos = [Image.open(path).convert("RGB") for path in sorted(Path(folder).rglob("*.jp*g"))]
    cases = {name: features_of(make, photos * 6) for name, make in (OVERFLOWED | HEALTHY).items()}
    # Healthy images far outnumber overflowed ones, and aliased tiles are the hardest of them.
    cases["aliased tiles"] = features_of(HEALTHY["plain"], photos * 40, tile)
    rows = np.array([row for _, own in cases.values() for row in own])
    names = np.array([name for name, (_, own) in cases.items() for _ in own])
    mean, std = rows[:, 1:].mean(0), rows[:, 1:].std(0)
    features, truth = (rows[:, 1:] - mean) / std, np.isin(names, list(OVERFLOWED))
    model = MLPClassifier((12,), "tanh", solver="lbfgs", alpha=1, max_iter=1000, random_state=0)
    chances = cross_val_predict(model, features, truth, groups=rows[:, 0] % len(photos), cv=GroupKFold(5), method="predict_proba")[:, 1]
    for name, (count, _) in cases.items():
        own = chances[names == name]
        print(f"{name}: of {count}, {(own >= 0.7).sum() / count:.1%} reach 0.7 and {(own >= 0.9).sum() / count:.1%} reach 0.9")
    weights = as_cpp(model.fit(features, truth), mean, std)
    Path(output).write_text(f"// Written by train_overflow_model.py from {len(photos)} photos.\n{weights}")


if __name__ == "__main__":
    main(*sys.argv[1:])
