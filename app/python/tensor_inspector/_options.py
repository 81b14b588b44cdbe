"""Python's values as the words of tinspect's options."""

from __future__ import annotations

from typing import Any


def numbers_of(value: Any) -> Any:
    """An array of any library and shape as a flat list, as a mean of the shape (3, 1, 1) is meant."""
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
