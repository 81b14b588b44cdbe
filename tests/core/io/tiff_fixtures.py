"""TIFF files that tifffile writes, with the arrays that it was given."""

import io
import struct
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import tifffile
from truth import difference

GDAL_NODATA = 42113


class Case(NamedTuple):
    content: bytes
    truth: Any
    options: str = ""
    note: str = ""


def counting(*shape, dtype=np.uint16):
    return (np.arange(np.prod(shape)).reshape(shape) % 251 + 1).astype(dtype)


def written(*arrays, file=None, **options):
    buffer = io.BytesIO()
    with tifffile.TiffWriter(buffer, **(file or {})) as writer:
        for array in arrays:
            writer.write(array, **{"photometric": "minisblack"} | options)
    return buffer.getvalue()


def whole(array, note="", **options):
    return Case(written(array, **options), array, note=note)


def described(pages, description):
    return written(pages, description=description, metadata=None)


def as_tifffile_reads(content):
    return Case(content, tifffile.imread(io.BytesIO(content)))


def with_tag_value(content, name, position, value):
    tag = tifffile.TiffFile(io.BytesIO(content)).pages[0].tags[name]
    code = "<" + tifffile.TIFF.DATA_FORMATS[tag.dtype][-1]
    changed = bytearray(content)
    struct.pack_into(code, changed, tag.valueoffset + position * struct.calcsize(code), value)
    return bytes(changed)


def ome(order, tiff_data, uuid=""):
    pixels = f'<Pixels DimensionOrder="{order}" Type="uint16" SizeX="7" SizeY="5" SizeZ="3" SizeC="2" SizeT="1">{tiff_data}</Pixels>'
    return f'<?xml version="1.0"?><OME {uuid}><Image ID="Image:0">{pixels}</Image></OME>'


STACK = counting(2, 3, 5, 7)
PAGES = STACK.reshape(6, 5, 7)
COLOUR = counting(2, 5, 7, 3, dtype=np.uint8)
IMAGEJ = {"imagej": True}
OME = {"ome": True}
BACKWARDS = "".join(f'<TiffData IFD="{5 - n}" FirstC="{n // 3}" FirstZ="{n % 3}"/>' for n in range(6))
ELSEWHERE = '<TiffData><UUID FileName="other.tif">urn:uuid:2</UUID></TiffData>'

SERIES = {
    "tifffile": whole(STACK, "tifffile"),
    "tifffile, five bands": whole(counting(6, 8, 5)),
    "tifffile, an axis of one": whole(counting(1, 2, 5, 7)),
    "tifffile, deflated tiles": whole(counting(2, 20, 40, dtype=np.float32), compression="zlib", tile=(16, 16)),
    "tifffile, colour pages": whole(COLOUR, photometric="rgb"),
    "tifffile, planar pages": whole(STACK, photometric="rgb", planarconfig="separate"),
    "tifffile, one directory": whole(STACK, truncate=True),
    "tifffile, NaN in the metadata": whole(STACK, metadata={"gain": float("nan")}),
    "tifffile, the old description": Case(described(PAGES, "shape=(2, 3, 5, 7)"), STACK),
    "tifffile, the first of two series": Case(written(STACK, COLOUR), STACK),
    "tifffile, the second of two series": Case(written(STACK, COLOUR), COLOUR, "--key series1"),
    "tifffile, a single page first": Case(written(PAGES[4], STACK), PAGES[4]),
    "white is zero": whole(STACK, "0 as white", photometric="miniswhite"),
    "a page keeps its key": Case(written(STACK), PAGES[4], "--key page4"),
    "ImageJ": whole(STACK, "ZCYX", file=IMAGEJ),
    "ImageJ, squeezed": Case(written(STACK[:, None], file=IMAGEJ), STACK, note="TCYX"),
    "ImageJ, colour": whole(COLOUR, file=IMAGEJ, photometric="rgb"),
    "ImageJ, one big-endian directory": whole(STACK, file=IMAGEJ | {"byteorder": ">"}, truncate=True),
    "ImageJ, a plain stack": as_tifffile_reads(described(PAGES, "ImageJ=1.53\nimages=6\n")),
    "ImageJ, another order": as_tifffile_reads(described(PAGES, "ImageJ=1.53\nimages=6\nchannels=2\nslices=3\norder=zct\n")),
    "OME": whole(STACK, "TZYX", file=OME, metadata={"axes": "TZYX"}),
    "OME, colour": whole(COLOUR, file=OME, photometric="rgb"),
    "OME, the second image": Case(written(STACK, PAGES, file=OME), PAGES, "--key series1"),
    "OME, channels fastest": Case(described(PAGES, ome("XYCZT", "<TiffData/>")), PAGES.reshape(3, 2, 5, 7)),
    "OME, pages backwards": Case(described(PAGES[::-1], ome("XYZCT", BACKWARDS)), STACK),
}

UNFITTING = {
    "too few pages": Case(described(PAGES, '{"shape": [9, 5, 7]}'), PAGES[0], note="needs 9 pages"),
    "pages that were turned": Case(described(PAGES, '{"shape": [6, 7, 5]}'), PAGES[0], note="cannot make"),
    "a huge shape": Case(described(PAGES, f'{{"shape": [{2**62}, 5, 7]}}'), PAGES[0], note="are not joined"),
    "a page from a stack": Case(described(PAGES[0], "ImageJ=1.53\nimages=6\n"), PAGES[0], note="more than the file holds"),
    "planes in another file": Case(described(PAGES, ome("XYZCT", ELSEWHERE, 'UUID="urn:uuid:1"')), PAGES[0], note="other files"),
    "planes with no page": Case(described(PAGES, ome("XYZCT", '<TiffData IFD="0"/>')), PAGES[0], note="no page for 5"),
}


def sparse(tag, fill=0, dtype=np.uint16, **options):
    """The second tile, or the second strip, is left out."""
    image = counting(32, 32, dtype=dtype)
    tags = [(GDAL_NODATA, "s", 0, str(fill))] if fill != 0 else []
    content = with_tag_value(written(image, extratags=tags, **options), tag, 1, 0)
    image[np.s_[:16, 16:] if "tile" in options else np.s_[8:16]] = fill
    return Case(content, image, note="sparse")


SPARSE = {
    "a tile with no offset": sparse("TileOffsets", tile=(16, 16)),
    "a deflated tile with no bytes": sparse("TileByteCounts", tile=(16, 16), compression="zlib"),
    "a strip with no bytes": sparse("StripByteCounts", rowsperstrip=8),
    "a no-data value": sparse("TileOffsets", -9999, np.int16, tile=(16, 16)),
    "NaN for no data": sparse("StripOffsets", np.nan, np.float32, rowsperstrip=8),
}

CASES = SERIES | UNFITTING | SPARSE


def names():
    return list(CASES)


def make(name):
    case = CASES[name]
    Path("input.tif").write_bytes(case.content)
    return {"arguments": f"input.tif {case.options}", "report": {"shape": case.truth.shape}, "note": case.note}


def difference_of_export(name, file):
    return difference(np.load(file), CASES[name].truth)


def with_too_few_tile_offsets():
    content = bytearray(written(counting(32, 32), tile=(16, 16)))
    tag = tifffile.TiffFile(io.BytesIO(content)).pages[0].tags["TileOffsets"]
    struct.pack_into("<I", content, tag.offset + 4, tag.count - 1)
    Path("short.tif").write_bytes(content)
    return "short.tif"


def with_jpeg_2000():
    Path("codec.tif").write_bytes(with_tag_value(written(PAGES[0]), "Compression", 0, 34712))
    return "codec.tif"
