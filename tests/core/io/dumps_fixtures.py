"""Headerless dumps with the tensor that each holds, and readings that cannot be right."""

from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np
from files import saved
from pipelines import batch, photo, unit
from truth import difference

PHOTO = photo()
BATCH = batch(2)
DEPTH = PHOTO[..., 1].astype(np.uint16) * 19


class Case(NamedTuple):
    arguments: str
    content: bytes
    truth: Any
    note: str = ""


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

    def yv12(self, padding=0, chroma_padding=0):
        return rows(self.y, padding) + rows(self.v, chroma_padding) + rows(self.u, chroma_padding)

    def nv12_in_planes(self, stride, height, chroma_height):
        luma, chroma = (rows(plane, stride - self.y.shape[1]) for plane in (self.y, np.dstack([self.u, self.v])))
        return luma.ljust(stride * height, b"\0") + chroma.ljust(stride * chroma_height, b"\0")

    def interleaved(self):
        """YUYV, with each row of chroma twice."""
        return np.dstack([self.y, np.dstack([self.u, self.v]).repeat(2, 0).reshape(self.y.shape)])


class FullRangeFrame(Frame):
    """JPEG's YCbCr, of a photo with deep shadows and bright highlights."""

    def __init__(self):
        vivid = (PHOTO * 2.0 - 128).clip(0, 255).astype(np.uint8)
        ycrcb = cv2.cvtColor(vivid, cv2.COLOR_RGB2YCrCb)
        self.y, self.v, self.u = ycrcb[..., 0], ycrcb[::2, ::2, 1], ycrcb[::2, ::2, 2]
        chroma = np.dstack([self.v, self.u]).repeat(2, 0).repeat(2, 1)
        self.rgb = cv2.cvtColor(np.dstack([self.y, chroma]), cv2.COLOR_YCrCb2RGB)
        self.clipped = cv2.cvtColor(np.frombuffer(self.nv21(), np.uint8).reshape(-1, 128), cv2.COLOR_YUV2RGB_NV21)


def rows(array, padding=0):
    return b"".join(row.tobytes() + b"\xAA" * padding for row in array)


FRAME = Frame(128, 96)
HD_FRAME = Frame(1280, 720)
UNALIGNED = Frame(120, 90)
FULL = FullRangeFrame()
YUYV = FRAME.interleaved()
YUYV_RGB = cv2.cvtColor(YUYV, cv2.COLOR_YUV2RGB_YUYV)
TWICE = np.stack([FRAME.rgb] * 2)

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
    "YV12": Case("x.bin --dtype yv12 --shape 96,128", FRAME.yv12(), FRAME.rgb),
    "YUYV": Case("x.bin --dtype yuyv --shape 96,128", YUYV.tobytes(), YUYV_RGB),
    "UYVY of odd height": Case("x.uyvy --shape 95,128", YUYV[:95, :, ::-1].tobytes(), YUYV_RGB[:95]),
    "YUYV with a row stride": Case("x.yuyv --shape 96,128 --row-stride 300", rows(YUYV, 44), YUYV_RGB),
    "the full range": Case("x.nv21 --shape 96,128 --full-range", FULL.nv21(), FULL.rgb, "full range"),
    "YUYV in the full range": Case("x.yuyv --shape 96,128 --full-range", FULL.interleaved().tobytes(), FULL.rgb),
    "a stated format keeps the limited range": Case("x.nv21 --shape 96,128", FULL.nv21(), FULL.clipped, "--full-range"),
    "a plane height": Case("x.nv12 --shape 96,128 --row-stride 140 --plane-height 100", FRAME.nv12_in_planes(140, 100, 50), FRAME.rgb),
    "aligned planes": Case("x.nv12 --shape 90,120", UNALIGNED.nv12_in_planes(128, 96, 48), UNALIGNED.rgb, "128 bytes"),
    "only the luma aligned": Case("x.nv12 --shape 90,120", UNALIGNED.nv12_in_planes(120, 96, 45), UNALIGNED.rgb, "96 rows"),
    "Android's YV12": Case("x.yv12 --shape 96,136", Frame(136, 96).yv12(8, 12), Frame(136, 96).rgb, "144 bytes"),
    "padding as large as a frame": Case("x.nv12 --shape 96,128", FRAME.nv12(128), FRAME.rgb, "256 bytes"),
    "two frames": Case("x.nv12 --shape 96,128", FRAME.nv12() * 2, TWICE, "2 frames"),
    "three aligned frames": Case("x.nv12 --shape 90,120", UNALIGNED.nv12_in_planes(128, 96, 48) * 3, np.stack([UNALIGNED.rgb] * 3)),
    "two frames that differ": Case("x.yuyv --shape 48,128", YUYV.tobytes(), YUYV_RGB.reshape(2, 48, 128, 3)),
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
    "a depth map": Case("x.raw", DEPTH.tobytes(), DEPTH),
    "10-bit counts": Case("x.raw", (DEPTH // 5).tobytes(), DEPTH // 5),
    "halves divided by 255 twice": Case("x.bin", (unit(PHOTO) / 255).astype("f2").tobytes(), (unit(PHOTO) / 255).astype("f2")),
    "a YUYV frame": Case("x.yuv", YUYV.tobytes(), YUYV_RGB),
    "a UYVY frame": Case("x.bin", YUYV[..., ::-1].tobytes(), YUYV_RGB),
    "YUYV, given the shape": Case("x.bin --shape 96,128", YUYV.tobytes(), YUYV_RGB),
    "NV12, given the shape": Case("x.bin --shape 96,128", FRAME.nv12(), FRAME.rgb),
    "a frame in the full range": Case("x.yuv", FULL.nv12(), FULL.rgb, "Full range is a guess"),
    "the size of two frames": Case("x.nv12", FRAME.nv12() * 2, TWICE),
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
    "--dtype yuyv --shape 96,127": ["even width", "(96, 127)"],
    "--dtype nv12 --shape 100,134": ["20100 bytes", "36864"],
    "--dtype nv12 --shape 96,128 --plane-height 90": ["90", "96"],
    "--dtype nv12 --shape 95,128": ["even", "(95, 128)"],
}


def names():
    return list(CASES)


def make(name):
    case = CASES[name]
    Path(case.arguments.split()[0]).write_bytes(case.content)
    return {"arguments": case.arguments, "report": {"guessed": name in GUESSED, "shape": case.truth.shape}, "note": case.note}


def difference_of_export(name, file):
    return difference(np.load(file), CASES[name].truth)


def one_frame():
    return saved(FRAME.nv12(), "frame.nv12")


def refused_names():
    return list(REFUSED)


def make_refused(options):
    PHOTO.tofile("photo.raw")
    return ["photo.raw", *REFUSED[options]]
