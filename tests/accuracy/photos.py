"""Colour photos that Debian packages ship, and random crops of them."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageEnhance
from pipelines import PHOTOS, Array

# Each package's folder and photos. They are listed by name, so that a package that gains a file changes no rate.
PACKAGES = {
    "python3-skimage": ("/usr/lib/python3/dist-packages/skimage/data", PHOTOS),
    "python3-sklearn": ("/usr/lib/python3/dist-packages/sklearn/datasets/images", ("china.jpg", "flower.jpg")),
    "python-matplotlib-data": ("/usr/share/matplotlib/mpl-data/sample_data", ("grace_hopper.jpg",)),
    "palapeli-data": ("/usr/share/palapeli/collection", (
        "castle-maintenon.jpg", "cincinnati-bridge.jpg", "citrus-fruits.jpg", "european-honey-bee.jpg", "panther-chameleon-female.jpg")),
    "lomiri-wallpapers-16.04": ("/usr/share/backgrounds", (
        "Bridge_by_Sander_Klootwijk.jpg", "Dragonfly_by_Bolly.jpg", "Picture_0B_by_freespace.jpg", "Picture_1A_by_freespace.jpg",
        "Wine_by_Jakkub_Mede.jpg", "aitzgorri_by_Aitzol_Berasategi.jpg", "free_by_Peter_Nerlich.jpg", "friends_by_Aitzol_Berasategi.jpg",
        "greentock_by_Peter_Nerlich.jpg", "life_by_Aitzol_Berasategi.jpg", "picosdeeuropa_by_Aitzol_Berasategi.jpg",
        "seeding_by_Clements_Engelhardt.jpg", "sunset_by_Aitzol_Berasategi.jpg")),
}


@dataclass(frozen=True)
class Crop:
    name: str
    pixels: Array


@cache
def photos() -> dict[str, Image.Image]:
    loaded = {}
    for package, (folder, names) in PACKAGES.items():
        for name in names:
            path = Path(folder, name)
            assert path.exists(), f"{path} is missing: install {package}"
            with Image.open(path) as photo:
                photo.thumbnail((640, 640), reducing_gap=1)
                loaded[name] = photo.convert("RGB")
    return loaded


def random_crops(per_photo: int, size: tuple[int, int], random: np.random.Generator) -> list[Crop]:
    """Crops at random places, scales and brightnesses, resized to `size`. Neighbours in the list are of different photos."""
    crops = []
    for name, photo in list(photos().items()) * per_photo:
        scale = min(photo.width / size[0], photo.height / size[1]) * random.uniform(0.5, 1)
        width, height = int(size[0] * scale), int(size[1] * scale)
        left, top = int(random.integers(photo.width - width + 1)), int(random.integers(photo.height - height + 1))
        brightness = round(random.uniform(0.6, 1.2), 2)
        resized = photo.resize(size, Image.Resampling.BILINEAR, (left, top, left + width, top + height))
        pixels = np.array(ImageEnhance.Brightness(resized).enhance(brightness))
        crops.append(Crop(f"{name} {width}x{height}+{left}+{top} at brightness {brightness}", pixels))
    return crops
