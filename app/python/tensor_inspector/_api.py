"""Inspecting, comparing, showing and saving."""

from __future__ import annotations

import contextlib
import itertools
import json
import math
import os
import sys
import warnings
from collections.abc import Mapping, Sequence
from numbers import Integral
from typing import Any, Callable

from . import _window
from ._batch import Batch
from ._errors import InspectorError
from ._live_model import LiveModel
from ._native import call, file_input
from ._options import text_of, words
from ._output import write
from ._results import Comparison, Report, page_of_text

_unnamed = itertools.count(1)


def _run(values: Mapping[str, object], model: object, **request: object) -> tuple[dict[str, Any], Callable[[], str]]:
    def read_arrays() -> dict[str, Batch]:
        return {name: Batch.of(value) for name, value in values.items() if name not in files}

    def answer(batches: Mapping[str, Batch], **more: object) -> str:
        inputs = [files[name] if name in files else batches[name].as_input(name) for name in values]
        whole: dict[str, object] = {**request, **more, "inputs": inputs}
        if model is None:
            return call(whole)
        if isinstance(model, (str, os.PathLike)):
            return call(whole | {"model": file_input(model) | {"python": sys.executable}})
        live = LiveModel(model, batches.get(list(values)[-1]))
        return call(whole | {"model": live.as_request()}, live.reply)

    def page() -> str:
        """It costs more than the report, so it is made only when a notebook asks. By then the input may have changed."""
        with contextlib.suppress(InspectorError, TypeError):
            now = read_arrays()
            if [batch.fingerprint() for batch in now.values()] == fingerprints and answer(now) == first_answer:
                return answer(now, html=True)
        remark = "The input has changed since, or cannot be read any more, so no image is shown."
        return page_of_text(json.loads(first_answer)["text"], remark)

    files = {name: file_input(value) for name, value in values.items() if isinstance(value, (str, os.PathLike))}
    at_first = read_arrays()
    fingerprints = [batch.fingerprint() for batch in at_first.values()]
    first_answer = answer(at_first)
    return json.loads(first_answer), page


def _class_names(names: str | os.PathLike[str] | Sequence[str] | Mapping[Any, Any]) -> dict[str, object]:
    if isinstance(names, (str, os.PathLike)):
        return file_input(names)
    pairs = list(names.items() if isinstance(names, Mapping) else enumerate(names))
    if all(isinstance(key, str) and isinstance(value, Integral) for key, value in pairs):  # Such as `class_to_idx`.
        pairs = [(value, key) for key, value in pairs]
    return {"name": "names.json", "text": json.dumps({int(key): str(value) for key, value in pairs})}


def inspect(x: object, expected: Mapping[str, object] | None = None, *, key: str | None = None,
            order: str | None = None, target: str | None = None, mean: object = None, std: object = None,
            kind: str | None = None, axes: str | Sequence[str] | None = None, box_format: str | None = None,
            names: str | os.PathLike[str] | Sequence[str] | Mapping[Any, Any] | None = None, model: object = None) -> Report:
    """Reports on an array, a Pillow image, a dict, tuple or dataclass of them, or a file.

    `expected` is such as {"layout": "NCHW", "shape": (None, 3, 224, 224), "recipe": "imagenet"}. `mean` and `std` are
    numbers, lists or tensors. `axes` is such as ("batch", "time", "channel", "height", "width"). `names` are the
    classes' names, or a file of them. `model` is the path of one, a torch module or any callable, and is left as it was.
    """
    options = words(key=key, order=order, target=target, mean=mean, std=std, kind=kind, axes=axes, box_format=box_format)
    options["expect"] = [f"{name}={text_of(value)}" for name, value in (expected or {}).items()]
    named = {} if names is None else {"class_names": _class_names(names)}
    return Report(*_run({"x": x}, model, command="report", options=options, **named))


def compare(a: object, b: object, *, atol: float | None = None, rtol: float | None = None,
            key: str | None = None, key_b: str | None = None, model: object = None) -> Comparison:
    """Explains how the suspect `b` differs from the reference `a`, which may be the source image's path.

    With a `model`, as `inspect` takes one, it also says whether the difference changes the answer.
    """
    tolerances = {name: float(value) for name, value in (("atol", atol), ("rtol", rtol)) if value is not None}
    if not all(map(math.isfinite, tolerances.values())):
        raise InspectorError("atol and rtol must be finite")
    return Comparison(*_run({"a": a, "b": b}, model, command="compare", options=words(key=key, key_b=key_b) | tolerances))


def show(x: object, other: object = None, name: str | None = None) -> None:
    """Puts an array in the window, or two side by side, and returns without waiting for the diagnosis.

    The same name replaces the earlier array and keeps the view. show(x, "name") names it too.
    Of those with no name, the window keeps the latest 32, or as many as fit in 256 MiB.
    """
    if isinstance(other, str) and name is None:
        other, name = None, other
    title = name or f"tensor {next(_unnamed)}"
    values = {title: x} if other is None else {f"{title} A": x, f"{title} B": other}
    _window.send({key: Batch.of(value).encoded() for key, value in values.items()}, unnamed=not name)


def save(x: object, path: str | os.PathLike[str]) -> None:
    """Writes a safetensors file that keeps backend and device. A window that has it open never sees half of it."""
    batch = Batch.of(x)
    write(path, "arrays", batch.encoded())
    for name, reason in batch.unreadable.items():
        warnings.warn(f"ti.save left out '{name}': {reason}", stacklevel=2)
