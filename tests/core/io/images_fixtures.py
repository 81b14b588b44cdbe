"""Image files with their stored samples. What Pillow and OpenCV cannot write is written from its specification."""

import io
import struct
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np
from files import encoded, saved, with_exif
from PIL import Image
from pipelines import photo, unit
from truth import difference

# An odd width, so that rows need padding.
PIXELS = photo(1, 37, 23)
HEIGHT, WIDTH = PIXELS.shape[:2]
GREY = PIXELS[..., 1]
RGBA = np.dstack([PIXELS, GREY[::-1] | 1])
DEEP = PIXELS.astype(np.uint16) * 250
BITS = (GREY > 99).astype(np.uint8)
EXIF_ORIENTATION = 0x0112


class Case(NamedTuple):
    content: bytes
    truth: Any
    key: str = ""
    note: str = ""


def as_pillow_reads(content):
    return Case(content, np.asarray(Image.open(io.BytesIO(content))))


def by_pillow():
    modes = {"PNG": "RGB RGBA L LA P", "TIFF": "RGB RGBA L P F", "BMP": "RGB L P", "GIF": "P", "PPM": "RGB L",
             "JPEG": "RGB L CMYK", "WEBP": "RGB"}
    image = Image.fromarray(PIXELS)
    cases = {}
    for kind, names in modes.items():
        for mode in names.split():
            cases[f"{kind} {mode}"] = as_pillow_reads(encoded(image.convert(mode), kind, lossless=True))
    return cases | {
        "PNG, 16-bit grey": Case(encoded(Image.fromarray(DEEP[..., 0]), "PNG"), DEEP[..., 0]),
        "PNG, not premultiplied": Case(encoded(Image.fromarray(RGBA), "PNG"), RGBA),
        "JPEG, progressive": as_pillow_reads(encoded(image, "JPEG", progressive=True)),
        "JPEG, not turned by EXIF": as_pillow_reads(with_exif(PIXELS, {EXIF_ORIENTATION: 6})),
        "TIFF, LZW": Case(encoded(image, "TIFF", compression="tiff_lzw"), PIXELS),
        "TIFF, deflated": Case(encoded(image, "TIFF", compression="tiff_adobe_deflate"), PIXELS),
        "WEBP, lossy": as_pillow_reads(encoded(image, "WEBP", quality=80)),
        "WEBP RGBA": Case(encoded(Image.fromarray(RGBA), "WEBP", lossless=True), RGBA),
    }


BASELINE_JPEG = encoded(Image.fromarray(PIXELS), "JPEG")


def before_end_marker(padding):
    return BASELINE_JPEG[:-2] + padding + BASELINE_JPEG[-2:]


def camera_jpegs():
    """The scan header of a colour JPEG has its last coefficient, 63, in its thirteenth byte."""
    with_zero = bytearray(BASELINE_JPEG)
    with_zero[with_zero.index(b"\xFF\xDA") + 12] = 0
    truth = as_pillow_reads(BASELINE_JPEG).truth
    return {
        "JPEG, a zero in the scan header": Case(bytes(with_zero), truth),
        "JPEG, zeros before the end marker": Case(before_end_marker(bytes(30)), truth, note="padding"),
    }


def jpeg_of_12_bits():
    """The precision is the fifth byte of the frame header."""
    content = bytearray(BASELINE_JPEG)
    content[content.index(b"\xFF\xC0") + 4] = 12
    return saved(bytes(content), "deep.jpg")


def jpegs_with_lost_data():
    return [saved(before_end_marker(bytes(500)), "hole.jpg"), saved(before_end_marker(b"\x55" * 30 + bytes(2)), "junk.jpg")]


def by_opencv():
    def case(extension, rgb):
        return Case(cv2.imencode(extension, rgb[..., ::-1])[1].tobytes(), rgb)

    return {"PNG, 16-bit colour": case(".png", DEEP), "TIFF, 16-bit colour": case(".tif", DEEP)}


def pnm(magic, last_field, data):
    return f"{magic}\n# A comment.\n{WIDTH} {HEIGHT}\n{last_field}".encode() + data


def as_text(samples):
    return " ".join(map(str, samples.ravel())).encode() + b"\n"


def pnm_and_pfm():
    """In a PBM 1 is black. A PFM's rows run upwards, and a negative scale means little-endian."""
    floats = unit(PIXELS) * 3 - 1
    return {
        "PBM, text": Case(pnm("P1", "", as_text(1 - BITS)), BITS),
        "PBM": Case(pnm("P4", "", np.packbits(1 - BITS, axis=1).tobytes()), BITS),
        "PGM, text": Case(pnm("P2", "255\n", as_text(GREY)), GREY),
        "PGM, not rescaled": Case(pnm("P5", "63\n", (GREY // 4).tobytes()), GREY // 4),
        "PPM, text": Case(pnm("P3", "255\n", as_text(PIXELS)), PIXELS),
        "PPM, 16 bits": Case(pnm("P6", "65535\n", DEEP.astype(">u2").tobytes()), DEEP),
        "PFM, colour": Case(f"PF\n{WIDTH} {HEIGHT}\n-1.0\n".encode() + floats[::-1].astype("<f4").tobytes(), floats),
        "PFM, big-endian grey": Case(f"Pf\n{WIDTH} {HEIGHT}\n1.0\n".encode() + floats[::-1, :, 0].astype(">f4").tobytes(), floats[..., 0]),
    }


def bmp(bits, data, height=HEIGHT, compression=0, table=b""):
    header = struct.pack("<IiiHHI20x", 40, WIDTH, height, 1, bits, compression) + table
    offset = 14 + len(header)
    return struct.pack("<2sI4xI", b"BM", offset + len(data), offset) + header + data


def padded_rows(rows):
    return b"".join(row.tobytes() + bytes(-row.nbytes % 4) for row in rows)


def rarer_bmps():
    grey_palette = b"".join(bytes([level, level, level, 0]) for level in range(256))
    runs = b""
    for row in GREY[::-1]:
        # A run of five, the other 32 pixels as they are, and the end of the row.
        runs += bytes([5, row[0], 0, 32]) + row[5:].tobytes() + b"\0\0"
    with_runs = np.hstack([GREY[:, [0] * 5], GREY[:, 5:]])
    red, green, blue = np.moveaxis(PIXELS.astype("<u2") >> 3, -1, 0)
    return {
        "BMP, top down": Case(bmp(24, padded_rows(PIXELS[..., ::-1]), height=-HEIGHT), PIXELS),
        "BMP, 1 bit": Case(bmp(1, padded_rows(np.packbits(BITS[::-1], axis=1)), table=grey_palette[:8]), BITS),
        "BMP, 16 bits": as_pillow_reads(bmp(16, padded_rows(red << 10 | green << 5 | blue))),
        "BMP, run lengths": Case(bmp(8, runs + b"\0\1", compression=1, table=grey_palette), with_runs),
    }


def exr_attribute(name, kind, value):
    return f"{name}\0{kind}\0".encode() + struct.pack("<i", len(value)) + value


def exr(channels):
    """Uncompressed scan lines, which hold the channels in alphabetical order."""
    pixel_types = {"uint32": 0, "float16": 1, "float32": 2}
    ordered = sorted(channels.items())
    listing = b"".join(name.encode() + struct.pack("<xi4xii", pixel_types[plane.dtype.name], 1, 1) for name, plane in ordered)
    window = struct.pack("<4i", 0, 0, WIDTH - 1, HEIGHT - 1)
    header = b"".join([
        struct.pack("<ii", 20000630, 2),
        exr_attribute("channels", "chlist", listing + b"\0"),
        exr_attribute("compression", "compression", b"\0"),
        exr_attribute("dataWindow", "box2i", window),
        exr_attribute("displayWindow", "box2i", window),
        exr_attribute("lineOrder", "lineOrder", b"\0"),
        exr_attribute("pixelAspectRatio", "float", struct.pack("<f", 1)),
        exr_attribute("screenWindowCenter", "v2f", bytes(8)),
        exr_attribute("screenWindowWidth", "float", struct.pack("<f", 1)),
        b"\0",
    ])
    offsets = b""
    lines = b""
    for y in range(HEIGHT):
        offsets += struct.pack("<Q", len(header) + 8 * HEIGHT + len(lines))
        data = b"".join(plane[y].tobytes() for _, plane in ordered)
        lines += struct.pack("<ii", y, len(data)) + data
    return header + offsets + lines


def planes(names, samples):
    return dict(zip(names, np.moveaxis(samples, -1, 0), strict=True))


def exrs():
    bright = unit(PIXELS) * 40
    halves = unit(RGBA).astype(np.float16)
    ids = GREY.astype(np.uint32) << 20
    layered = exr(planes("RGB", bright) | {"object.id": ids})
    depth = unit(GREY) * 1000
    with_depth = exr(planes("RGBA", halves) | {"Z": depth})
    return {
        "EXR, colours beside a depth": Case(with_depth, halves),
        "EXR, a depth beside colours": Case(with_depth, depth, "Z"),
        "EXR, float": Case(exr(planes("RGB", bright)), bright),
        "EXR, half with alpha": Case(exr(planes("RGBA", halves)), halves),
        "EXR, the main layer": Case(layered, bright),
        "EXR, a named layer": Case(layered, ids, "object"),
    }


def pages_and_frames():
    def several(kind, first, second):
        return encoded(first, kind, save_all=True, append_images=[second], lossless=True, optimize=False)

    def indexed(indices):
        image = Image.fromarray(indices, "P")
        image.putpalette([level for index in range(256) for level in (index, 255 - index, 0)])
        return image

    tiff = several("TIFF", Image.fromarray(GREY[:4, :4]), Image.fromarray(PIXELS))
    gif = several("GIF", indexed(GREY), indexed(~GREY))
    webp = several("WEBP", Image.fromarray(PIXELS), Image.fromarray(~PIXELS))
    return {
        "TIFF, the first page though smaller": Case(tiff, GREY[:4, :4]),
        "TIFF, the second page": Case(tiff, PIXELS, "page1"),
        "GIF, the first frame": Case(gif, GREY),
        "GIF, the second frame": Case(gif, ~GREY, "frame1"),
        "WEBP, the second frame": Case(webp, np.insert(~PIXELS, 3, 255, -1), "frame1"),
    }


SINGLE = by_pillow() | camera_jpegs() | by_opencv() | pnm_and_pfm() | rarer_bmps() | exrs()
CASES = SINGLE | pages_and_frames()


def names():
    return list(CASES)


def single_names():
    return list(SINGLE)


def write(name, file, thirds):
    case = CASES[name]
    Path(file).write_bytes(case.content[:len(case.content) * thirds // 3])
    return f"{file} --key {case.key}" if case.key else file


def whole(name):
    """The file has no extension, since the format is chosen by content."""
    return write(name, "whole", 3)


def cut(name):
    return write(name, "shortened", 2)


def difference_of_export(name, file):
    return difference(np.load(file), CASES[name].truth)
