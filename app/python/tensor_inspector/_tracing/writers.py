"""What the functions that save or show an image take, as their libraries document it."""

from __future__ import annotations

import io
import os
from types import CodeType
from typing import Any

from .entries import Step
from .images import ImageCandidate, find_candidates
from .statements import Site

# OpenCV stores floats as they are in these formats, and rounds them to bytes in any other.
_FLOAT_FORMATS = (".tif", ".tiff", ".exr", ".hdr", ".pfm")


def _facts_of(code: CodeType, arguments: dict[str, Any], image: ImageCandidate) -> tuple[str, str, int | None]:
    """The writer's name, its channel order, and the float that it takes as white unless it takes any range."""
    name = code.co_name
    if name == "imwrite":
        file = arguments["options"].get("filename") or next(iter(arguments["arguments"]), "")
        keeps_floats = isinstance(file, (str, os.PathLike)) and os.fsdecode(file).lower().endswith(_FLOAT_FORMATS)
        return "cv2.imwrite", "bgr", None if keeps_floats else 255
    if name == "save_image":
        return name, "rgb", None if arguments["kwargs"].get("normalize") else 1
    if "/matplotlib/" in code.co_filename:  # One channel is drawn in a colour map, over its own range.
        return f"plt.{name}", "rgb", 1 if len(image.shape) == 3 and image.shape[2] > 1 else None
    return ("cv2.imshow", "bgr", 1) if name == "imshow" else (f"Image.{name}", "rgb", None)


def written_image(code: CodeType, arguments: list[tuple[str, Any]], site: Site) -> tuple[Step, ImageCandidate] | None:
    """The step of a writer's call, and its image. Saving to memory is a way to add JPEG artefacts, and does not count."""
    named = dict(arguments)
    given = [(name, value) for name, value in arguments if name != "self" or code.co_name != "imshow"]
    image = next((one for one in find_candidates(given) if one.is_image(derived=True)), None)
    if image is None or isinstance(named.get("fp"), io.BytesIO):
        return None
    name, order, white = _facts_of(code, named, image)
    return Step(name, site, "writer", facts={"takes_order": order, "white": white}), image
