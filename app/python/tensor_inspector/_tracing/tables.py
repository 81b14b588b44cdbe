"""Finds the small tables of numbers in a value, which may be boxes, keypoints or a classifier's scores."""

from __future__ import annotations

import dataclasses
import itertools
import math
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from .contents import array_of, array_of_numbers
from .images import DEEPEST, SCALARS, is_array, parts_of
from .variables import has_type

if TYPE_CHECKING:
    from .._arrays import Array

_MOST_NUMBERS = 4096
_MOST_SCORES = 1 << 17
# A box with its class, its score and its image's number.
_WIDEST_ROW = 7
# A flat list of 133 keypoints with their visibility.
_LONGEST_VECTOR = 400
_MOST_TABLES = 8


@dataclass
class Table:
    name: str
    array: Array
    # Whether it is one of several in a list, of which the code may use any.
    is_in_list: bool
    # Lists are as an annotation file gave them, whereas a stored array may have been prepared in any way.
    is_array: bool = True

    def __post_init__(self) -> None:
        values = self.array.values
        numbers = values.astype("float32") if self.array.dtype == values.dtype.name or "float" not in self.array.dtype else values
        # The library and the dtype are left out, so that a conversion is not a step.
        self.digest = f"table {values.shape} {zlib.crc32(numbers.tobytes())} {self.array.metadata.get('type', '')}"


def is_number(value: object) -> bool:
    return type(value) in (int, float) or has_type(value, "numpy", "floating") or has_type(value, "numpy", "integer")


def _is_shape_of_targets(shape: tuple[int, ...]) -> bool:
    if len(shape) == 1:
        return 4 <= shape[0] <= _LONGEST_VECTOR
    is_tiny_image = len(shape) == 3 and min(shape[:2]) >= 16 and shape[0] * shape[1] >= 28 * 28
    return len(shape) in (2, 3) and 2 <= shape[-1] <= _WIDEST_ROW and 0 < math.prod(shape) <= _MOST_NUMBERS and not is_tiny_image


def _row_of(value: Any) -> list[Any]:
    """The numbers that a row starts with. albumentations appends the class, which may be a string."""
    if has_type(value, "numpy", "ndarray") and value.ndim == 1:
        value = value[:_LONGEST_VECTOR + 1].tolist()
    return list(itertools.takewhile(is_number, value[:_LONGEST_VECTOR + 1])) if type(value) in (list, tuple) else []


def _tables_in_list(name: str, members: Any) -> Iterator[tuple[str, list[Any]]]:
    """A list may be one row, a list of rows, or a list of annotations that each hold a box, as in COCO."""
    first = members[0]
    if is_number(first):
        if len(row := _row_of(members)) == len(members):
            yield name, row
    elif type(first) is dict:
        for key in (key for key, part in first.items() if type(key) is str and len(_row_of(part)) == 4):
            yield f"{name}[*][{key!r}]", [_row_of(one.get(key)) if type(one) is dict else [] for one in members]
    elif _row_of(first):
        yield name, [_row_of(one) for one in members]


def _walk(name: str, value: Any, depth: int, classes: set[int], is_in_list: bool) -> Iterator[Table]:
    if type(value) in SCALARS:
        return
    if is_array(value):
        shape = tuple(value.shape)
        are_scores = len(shape) in (1, 2) and shape[-1] in classes and 0 < math.prod(shape) <= _MOST_SCORES
        is_numeric = any(word in str(value.dtype) for word in ("float", "int")) and "uint8" not in str(value.dtype)
        if is_numeric and (are_scores or _is_shape_of_targets(shape)):
            yield Table(name, array_of(value), is_in_list)
        return
    found = False
    if type(value) in (list, tuple) and 0 < len(value) <= _MOST_NUMBERS // 4:
        for table_name, rows in _tables_in_list(name, value):
            widths = {len(row) if isinstance(row, list) else 0 for row in rows}
            if len(widths) == 1 and _is_shape_of_targets((len(rows), *filter(None, widths))):
                found = True
                yield Table(table_name, array_of_numbers(rows), is_in_list, is_array=False)
    # A method call names its whole object, of which it uses only a part.
    if not found and depth < DEEPEST and name != "self" and not has_type(value, "torch.utils.data", "Dataset"):
        for part_name, part in parts_of(name, value):
            yield from _walk(part_name, part, depth + 1, classes, is_in_list or type(value) is list)


def find_tables(named: list[tuple[str, Any]], classes: set[int]) -> list[Table]:
    """Rows of any length in `classes` count too, since they may be scores."""
    tables = (table for name, value in named for table in _walk(name, value, 0, classes, False))
    return list(itertools.islice(tables, _MOST_TABLES))


def copy_of(array: Array) -> Array:
    return dataclasses.replace(array, values=array.values.copy(order="C"))
