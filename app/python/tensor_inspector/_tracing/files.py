"""Which file a reader was given, and what that file holds beyond the image that the reader returned."""

from __future__ import annotations

import contextlib
import io
import json
import os
import pathlib
import struct
from typing import Any

from .._errors import InspectorError
from .entries import Step
from .variables import attributes_of, has_type

_EXIF_ORIENTATION = 0x0112


def path_of(source: Any) -> str | None:
    """None unless the source is a path or an open file."""
    if issubclass(type(source), (io.BufferedReader, io.FileIO)):
        source = source.name
    return os.path.abspath(os.fsdecode(source)) if issubclass(type(source), (str, pathlib.PurePath)) else None


def facts_of_opened(image: object) -> dict[str, object]:
    """The orientation that Pillow leaves to its caller. Pillow's own parser would change the image, and warn of damaged tags."""
    exif = attributes_of(image).get("info", {}).get("exif") if has_type(image, "PIL.Image", "Image") else None
    if not isinstance(exif, bytes):
        return {}
    tiff = exif.removeprefix(b"Exif\0\0")
    order = "<" if tiff.startswith(b"II") else ">"
    with contextlib.suppress(struct.error):
        (start,) = struct.unpack_from(order + "I", tiff, 4)
        for number in range(struct.unpack_from(order + "H", tiff, start)[0]):
            tag, _, _, value = struct.unpack_from(order + "HHIH", tiff, start + 2 + 12 * number)
            if tag == _EXIF_ORIENTATION:
                return {"exif_orientation": value}
    return {}


def facts_of_file(step: Step) -> dict[str, object]:
    """The depth and the palette that OpenCV drops without a word. Core reads the file, once the script has ended."""
    from .._native import call, file_input
    may_have_lost = step.name == "cv2.imread" and step.dtype == "uint8" and step.files
    if not may_have_lost or step.files[0].lower().endswith((".jpg", ".jpeg")) or not os.path.isfile(step.files[0]):
        return {}
    with contextlib.suppress(InspectorError):
        return dict(json.loads(call({"command": "stored_form", "inputs": [file_input(step.files[0])], "palette": len(step.shape) == 2})))
    return {}
