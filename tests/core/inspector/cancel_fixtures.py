import os
import shutil

import numpy as np
from files import DATA, saved
from PIL import Image
from pipelines import batch, photo

os.environ["OPENCV_IO_ENABLE_OPENEXR"] = "1"


def _noise(side=700):
    return Image.fromarray(np.random.default_rng(0).integers(0, 256, (side, side, 3), np.uint8))


def _image(name, image=None, **options):
    (image or Image.fromarray(photo())).save(name, **options)
    return name


def _exr():
    import cv2
    assert cv2.imwrite("tall.exr", np.ones((600, 8, 3), np.float32))
    return "tall.exr"


def _plain_pgm():
    with open("plain.pgm", "w") as file:
        file.write("P2 4 4 255 " + "7 " * 16)
    return "plain.pgm"


def _archive(save, megabytes):
    save("archive.npz", x=np.zeros(megabytes << 20, np.uint8))
    return "archive.npz"


# Each takes several steps to decode.
FILES = {
    "png": lambda: _image("a.png"),
    "jpeg": lambda: _image("a.jpg"),
    "progressive jpeg": lambda: _image("b.jpg", progressive=True),
    "tiff": lambda: _image("a.tif", _noise(), compression="tiff_lzw"),
    "webp": lambda: _image("a.webp", _noise(), lossless=True, method=0),
    "gif": lambda: _image("a.gif"),
    "bmp": lambda: _image("a.bmp"),
    "exr": _exr,
    "plain pgm": _plain_pgm,
    "stored zip": lambda: _archive(np.savez, 40),
    "deflated zip": lambda: _archive(np.savez_compressed, 130),
}


def names():
    return list(FILES)


def make(name):
    return FILES[name]()


def size_of_large_member():
    return 130 << 20


def masked_sample():
    shutil.copy(DATA / "contract_v1.json", ".")
    return saved({"images": batch(), "labels": np.arange(4), "mask": np.ones((4, 96, 128), bool)})
