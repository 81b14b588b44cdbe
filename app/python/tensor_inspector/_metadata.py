"""Encodes the file names, captions and ids that many batches contain as safetensors metadata."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

import numpy as np

# These match the limits of MetadataList in the C++ core.
_MOST_METADATA_VALUES = 20_000
_MOST_LIST_ITEMS = 65_536
_LONGEST_TEXT = 1024
# Escaping at most doubles this size, which leaves most of a header's 32 MiB to the arrays.
_MOST_BYTES = 4 << 20


@dataclass(frozen=True)
class MetadataValue:
    kind: str
    values: Any


def _is_number(value: Any) -> bool:
    """Whether the value is a number that JSON can hold, which excludes NaN and infinity."""
    if isinstance(value, np.generic):
        return value.dtype.kind in "biuf" and abs(float(value.item())) <= sys.float_info.max
    return isinstance(value, (int, float)) and abs(value) <= sys.float_info.max


def metadata_of(values: Any, bytes_are_text: bool = False) -> MetadataValue | None:
    """Returns None unless the list or array holds only strings and paths, or only numbers."""
    if len(values) == 0:
        return None
    if bytes_are_text or all(isinstance(value, (str, PurePath)) for value in values):
        return MetadataValue("texts", values[:_MOST_LIST_ITEMS])
    return MetadataValue("numbers", values[:_MOST_LIST_ITEMS]) if all(map(_is_number, values)) else None


def valid_text(text: str | bytes | PurePath) -> str:
    """Truncates the text and escapes lone surrogates. A file name that is not UTF-8 has them, and JSON parsers reject them."""
    return os.fsdecode(text)[:_LONGEST_TEXT].encode(errors="backslashreplace").decode()


def encode_metadata(metadata_values: Iterable[tuple[str, MetadataValue]]) -> dict[str, str]:
    """Encodes each value as a JSON list. Anything over the limits is dropped."""
    metadata: dict[str, str] = {}
    room = _MOST_BYTES
    for name, metadata_value in metadata_values:
        if room <= 0 or len(metadata) >= _MOST_METADATA_VALUES:
            break
        key = f"{metadata_value.kind}:{valid_text(name)}"
        room -= len(json.dumps(key))
        items = []
        for value in metadata_value.values:
            items.append(json.dumps(valid_text(value) if metadata_value.kind == "texts" else float(value)))
            room -= len(items[-1]) + 1
            if room <= 0:
                break
        metadata[key] = f"[{','.join(items)}]"
    return metadata
