"""Headerless dumps with the tensor that each holds, and readings that cannot be right."""

from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np
from pipelines import batch, photo, unit
from truth import difference

PHOTO = photo()
BATCH = batch(2)
DEPTH = PHOTO[..., 1].astype(np.uint16) * 19


class Case(NamedTuple):
    arguments: str
    content: bytes
    truth: Any


class Frame:
    """A photo as 4:2:0 planes, and the RGB that OpenCV makes of them."""

    def __init__(self, width, height):
        planes = cv2.cvtColor(photo(1, width, height), cv2.COLOR_RGB2YUV_I420)
        self.rgb = cv2.cvtColor(planes, cv2.COLOR_YUV2RGB_I420)
        self.y = planes[:height]
        self.u, self.v = planes[height:].reshape(2, height // 2, width // 2)

    def i420(self, padding=0):
        return rows(self.y, padding) + rows(self.u, padding // 2) + rows(self.v, padding // 2)

    def nv12(self, padding=0):
        return rows(self.y, padding) + rows(np.dstack([self.u, self.v]), padding)

    def nv21(self):
        return rows(self.y) + rows(np.dstack([self.v, self.u]))


def rows(array, padding=0):
    return b"".join(row.tobytes() + b"\xAA" * padding for row in array)


FRAME = Frame(128, 96)
HD_FRAME = Frame(1280, 720)

TOLD = {
    "a batch": Case("x.bin --dtype float32 --shape 2,3,96,128", BATCH.tobytes(), BATCH),
    "any extension with a dtype": Case("x.out --dtype uint8 --shape 96x128x3", PHOTO.tobytes(), PHOTO),
    "an offset": Case("x.dat --dtype uint16 --shape 96,128 --offset 13", b"thirteen byte" + DEPTH.tobytes(), DEPTH),
    "big-endian": Case("x.raw --dtype uint16 --shape 96,128 --big-endian", DEPTH.astype(">u2").tobytes(), DEPTH),
    "a row stride": Case("x.rgb --dtype uint8 --shape 96,128,3 --row-stride 400", rows(PHOTO, 16), PHOTO),
    "no padding after the last row": Case("x.rgb --dtype uint8 --shape 96,128,3 --row-stride 400", rows(PHOTO, 16)[:-16], PHOTO),
    "a row stride in planes": Case("x.bin --dtype float32 --shape 3,96,128 --row-stride 520", rows(BATCH[0].reshape(-1, 128), 8), BATCH[0]),
    "NV12": Case("x.bin --dtype nv12 --shape 96,128", FRAME.nv12(), FRAME.rgb),
    "NV21": Case("x.bin --dtype nv21 --shape 96,128", FRAME.nv21(), FRAME.rgb),
    "I420": Case("x.bin --dtype i420 --shape 96,128", FRAME.i420(), FRAME.rgb),
    "NV12 with a row stride": Case("x.bin --dtype nv12 --shape 96,128 --row-stride 160", FRAME.nv12(32), FRAME.rgb),
    "I420 with a row stride": Case("x.bin --dtype i420 --shape 96,128 --row-stride 160", FRAME.i420(32), FRAME.rgb),
    "NV21 by its extension": Case("x.nv21 --shape 96,128", FRAME.nv21(), FRAME.rgb),
}

GUESSED = {
    "float planes": Case("x.bin", BATCH[0].tobytes(), BATCH[0]),
    "interleaved floats": Case("x.bin", unit(PHOTO).tobytes(), unit(PHOTO)),
    "interleaved bytes": Case("x.raw", PHOTO.tobytes(), PHOTO),
    "the shape of a depth map": Case("x.raw --dtype uint16", DEPTH.tobytes(), DEPTH),
    "the shape, given the dtype": Case("x.bin --dtype float16", BATCH[0].astype(np.float16).tobytes(), BATCH[0].astype(np.float16)),
    "the dtype, given the shape": Case("x.bin --shape 2,3,96,128", BATCH.tobytes(), BATCH),
    "an I420 frame": Case("x.bin", FRAME.i420(), FRAME.rgb),
    "a phone's NV12 frame": Case("x.bin", HD_FRAME.nv12(), HD_FRAME.rgb),
    "the size of an NV21 frame": Case("x.nv21", FRAME.nv21(), FRAME.rgb),
    "a .yuv file": Case("x.yuv", FRAME.i420(), FRAME.rgb),
}

CASES = TOLD | GUESSED

# Options for a file of 96 * 128 * 3 bytes, and the figures that the refusal must give.
REFUSED = {
    "--dtype uint8 --shape 10,10": ["100 bytes", "36864"],
    "--dtype float32 --shape 96,128,3": ["147456 bytes", "36864"],
    "--dtype uint8 --shape 96,128,3 --offset 4": ["36864 bytes", "36860"],
    "--dtype uint8 --shape 96,128,3 --offset 99999": ["99999", "36864"],
    "--dtype uint8 --shape 96,128,3 --row-stride 100": ["100", "384"],
    "--dtype nv12 --shape 95,128": ["even", "(95, 128)"],
}


def names():
    return list(CASES)


def make(name):
    case = CASES[name]
    Path(case.arguments.split()[0]).write_bytes(case.content)
    return {"arguments": case.arguments, "report": {"guessed": name in GUESSED, "shape": case.truth.shape}}


def difference_of_export(name, file):
    return difference(np.load(file), CASES[name].truth)


def refused_names():
    return list(REFUSED)


def make_refused(options):
    PHOTO.tofile("photo.raw")
    return ["photo.raw", *REFUSED[options]]
