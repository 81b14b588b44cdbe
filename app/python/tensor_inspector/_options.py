"""Turns Python arguments into the text that core's options take."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any


def numbers_of(value: Any) -> Any:
    """Flattens an array of any library to a list, so that a mean of the shape (3, 1, 1) gives three numbers."""
    if hasattr(value, "numpy") and not hasattr(value, "tolist"):  # TensorFlow.
        value = value.numpy()
    listed = value.tolist() if hasattr(value, "tolist") else value
    if not isinstance(listed, (list, tuple)):
        return listed
    flat: list[Any] = []
    for item in map(numbers_of, listed):
        flat += item if isinstance(item, list) else [item]
    return flat


def text_of(value: object) -> str:
    if isinstance(value, type):
        return value.__name__
    plain = numbers_of(value)
    return ",".join("*" if item is None else str(item) for item in plain) if isinstance(plain, list) else str(plain)


def words(**values: object) -> dict[str, Any]:
    return {name: text_of(value) for name, value in values.items() if value is not None}


def finding_ids(ignore: str | Iterable[str]) -> list[str]:
    """Takes one id, ids with commas between them, or a list of either."""
    lists = [ignore] if isinstance(ignore, str) else ignore
    return [name for names in lists for name in str(names).replace(",", " ").split()]
