"""The file names, captions and ids that ride along in many batches, as safetensors metadata."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

import numpy as np

# Core keeps no more than these.
_MOST_METADATA_VALUES = 20_000
_MOST_VALUES = 65_536
_LONGEST_TEXT = 1024
# Escaping at most doubles this, which leaves most of the 32 MiB of a header to the arrays.
_MOST_BYTES = 4 << 20


@dataclass(frozen=True)
class MetadataValue:
    kind: str
    values: Any


def _is_number(value: Any) -> bool:
    """One that JSON can hold, so neither NaN nor infinite."""
    if isinstance(value, np.generic):
        return value.dtype.kind in "biuf" and abs(float(value.item())) <= sys.float_info.max
    return isinstance(value, (int, float)) and abs(value) <= sys.float_info.max


def metadata_of(values: Any, bytes_are_text: bool = False) -> MetadataValue | None:
    """For a list or array that is all strings and paths, or all numbers."""
    if len(values) == 0:
        return None
    if bytes_are_text or all(isinstance(value, (str, PurePath)) for value in values):
        return MetadataValue("texts", values[:_MOST_VALUES])
    return MetadataValue("numbers", values[:_MOST_VALUES]) if all(map(_is_number, values)) else None


def valid_text(text: str | bytes | PurePath) -> str:
    """A file name that is not UTF-8 has lone surrogates, which JSON parsers refuse."""
    return os.fsdecode(text)[:_LONGEST_TEXT].encode(errors="backslashreplace").decode()


def recorded(plain_values: Iterable[tuple[str, MetadataValue]]) -> dict[str, str]:
    """What is past a bound is dropped."""
    metadata: dict[str, str] = {}
    room = _MOST_BYTES
    for name, plain in plain_values:
        if room <= 0 or len(metadata) >= _MOST_METADATA_VALUES:
            break
        key = f"{plain.kind}:{valid_text(name)}"
        room -= len(json.dumps(key))
        items = []
        for value in plain.values:
            items.append(json.dumps(valid_text(value) if plain.kind == "texts" else float(value)))
            room -= len(items[-1]) + 1
            if room <= 0:
                break
        metadata[key] = f"[{','.join(items)}]"
    return metadata
