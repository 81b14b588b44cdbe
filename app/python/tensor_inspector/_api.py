"""Inspecting, comparing, showing and saving."""

from __future__ import annotations

import contextlib
import dataclasses
import itertools
import json
import math
import os
import sys
import warnings
from collections.abc import Iterable, Mapping, Sequence
from numbers import Integral
from typing import Any, Callable

from . import _window
from ._batch import Batch
from ._check import Checker, ContractLike
from ._datasets import batch_from
from ._errors import InspectorError
from ._live_model import LiveModel
from ._native import call, file_input
from ._options import finding_ids, text_of, words
from ._output import write
from ._results import Comparison, Report, page_of_text

_unnamed = itertools.count(1)


def _run(values: Mapping[str, object], model: object, **request: object) -> tuple[dict[str, Any], Callable[[], str]]:
    """Returns the answer of core, and a function that makes its HTML page."""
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
        """The page is slow to make, so that waits until a notebook asks for it. By then the input may have changed."""
        with contextlib.suppress(InspectorError, TypeError):
            now = read_arrays()
            if [batch.fingerprint() for batch in now.values()] == fingerprints and answer(now) == first_answer:
                return answer(now, html=True)
        remark = "The input has changed since, or cannot be read any more, so no image is shown."
        return page_of_text(json.loads(first_answer)["fields"]["text"], remark)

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


def _dump_options(x: object, **stated: object) -> dict[str, object]:
    given = {name: value for name, value in stated.items() if value}
    if given and not isinstance(x, (str, os.PathLike)):
        raise InspectorError(f"{next(iter(given))}= describes a headerless file; to check an array, use expected=")
    return given


def inspect(x: object, expected: Mapping[str, object] | None = None, *, key: str | None = None,
            order: str | None = None, target: str | None = None, mean: object = None, std: object = None,
            kind: str | None = None, axes: str | Sequence[str] | None = None, box_format: str | None = None,
            names: str | os.PathLike[str] | Sequence[str] | Mapping[Any, Any] | None = None, model: object = None,
            contract: ContractLike | None = None, ignore: str | Iterable[str] = (),
            dtype: object = None, shape: Sequence[int] | str | None = None, offset: int = 0, row_stride: int = 0,
            plane_height: int = 0, full_range: bool = False, big_endian: bool = False) -> Report:
    """Says what is wrong with a tensor, and gives the fix. It gives the same answer as `tinspect report`.

    Args:
        x: A NumPy, torch or JAX array, a Pillow image, a dict, tuple or dataclass of them, or the path of a tensor file,
            an image or a saved trace. Of a torch DataLoader or Dataset, one batch is taken.
        expected: What it should be, such as {"layout": "NCHW", "shape": (None, 3, 224, 224), "recipe": "imagenet"}.
        key: The one entry of a dict or container to inspect. Without it, all the entries are checked as one sample.
        order: "rgb" or "bgr", if you know the stored channel order.
        target: "display", "training" or "inference". It chooses the next action if nothing is wrong.
        mean, std: Your own normalization constants, as numbers, lists or tensors.
        kind: What it holds, such as "video" or "labels", if the guess is wrong.
        axes: The names of its axes, such as ("batch", "time", "channel", "height", "width").
        box_format: "xyxy", "xywh" or "cxcywh", with ",normalized" for 0..1.
        names: The class names, or the path of a file of them.
        model: A torch module, any callable or a model's path, to check `x` against. It is left unchanged.
        contract: A contract or its path, to check `x` against.
        ignore: The ids of findings that are intended, and so do not count.
        dtype, shape, offset, row_stride, plane_height, full_range, big_endian: How to read a headerless dump.

    Returns:
        A `Report`. Print it for the text, or read its `ok`, `outcome`, `findings` and `action`.

    Raises:
        InspectorError: The input cannot be read, or an argument is wrong.

    Example:
        >>> import numpy as np, tensor_inspector as ti
        >>> report = ti.inspect(np.full((3, 32, 32), np.nan, np.float32))
        >>> report.ok, report.findings[0]["id"]
        (False, 'non-finite')
    """
    options = words(key=key, order=order, target=target, mean=mean, std=std, kind=kind, axes=axes, box_format=box_format)
    options["expect"] = [f"{name}={text_of(value)}" for name, value in (expected or {}).items()]
    options["ignore"] = finding_ids(ignore)
    options |= _dump_options(x, **words(dtype=dtype, shape=shape), offset=offset, row_stride=row_stride,
                             plane_height=plane_height, full_range=full_range, big_endian=big_endian)
    configs: dict[str, object] = {}
    if names is not None:
        configs["class_names"] = _class_names(names)
    if contract is not None:
        configs["against"] = dataclasses.asdict(Checker.of(contract))
    return Report(*_run({"x": batch_from(x)}, model, command="report", options=options, **configs))


def compare(a: object, b: object, *, atol: float | None = None, rtol: float | None = None, key: str | None = None,
            key_b: str | None = None, model: object = None, dtype: object = None,
            shape: Sequence[int] | str | None = None) -> Comparison:
    """Explains how the suspect `b` differs from the reference `a`. It gives the same answer as `tinspect compare`.

    Args:
        a, b: Anything that `inspect` takes. `a` may be the path of the source image. Two saved traces are compared step by step,
            and two containers of activations layer by layer, as by `compare_models`.
        atol, rtol: The absolute and relative tolerance, within which the two are close.
        key: The one entry to compare. Without it, two containers are compared entry by entry.
        key_b: The name of that entry in `b`, if it is different.
        model: A model, as for `inspect`. The result then says whether the difference changes its prediction.
        dtype, shape: How to read a headerless dump, if it does not have those of the other input.

    Returns:
        A `Comparison`. Print it for the text, or read its `ok`, `verdict`, `causes` and `fix`. For two traces, it has the
        attributes of a `TraceComparison`.

    Raises:
        InspectorError: An input cannot be read, or an argument is wrong.

    Example:
        >>> import numpy as np, tensor_inspector as ti
        >>> image = np.random.default_rng(0).integers(0, 256, (48, 64, 3), np.uint8)
        >>> [cause["id"] for cause in ti.compare(image, image[..., ::-1]).causes]
        ['channel-order']
    """
    tolerances = {name: float(value) for name, value in (("atol", atol), ("rtol", rtol)) if value is not None}
    if not all(map(math.isfinite, tolerances.values())):
        raise InspectorError("atol and rtol must be finite")
    options = words(key=key, key_b=key_b, dtype=dtype, shape=shape) | tolerances
    return Comparison(*_run({"a": a, "b": b}, model, command="compare", options=options, python=sys.executable))


def show(x: object, other: object = None, name: str | None = None) -> None:
    """Shows an array in the window, or two side by side. It starts the window if need be, and does not wait for the diagnosis.

    Args:
        x: An array, a Pillow image, or a dict, tuple or dataclass of them. Of a torch DataLoader or Dataset, one batch is taken.
        other: A second one, to compare with `x`. A string here is taken as the name.
        name: Its name in the window. Showing the same name again replaces the array and keeps the view.
            Of the arrays with no name, the window keeps the latest 32, or as many as fit in 256 MiB.

    Raises:
        InspectorError: The window cannot be started, or did not take the array.

    Example:
        >>> ti.show(batch, "after augmentation")  # doctest: +SKIP
    """
    if isinstance(other, str) and name is None:
        other, name = None, other
    title = name or f"tensor {next(_unnamed)}"
    values = {title: x} if other is None else {f"{title} A": x, f"{title} B": other}
    _window.send({key: Batch.of(batch_from(value)).encoded() for key, value in values.items()}, unnamed=not name)


def save(x: object, path: str | os.PathLike[str]) -> None:
    """Saves arrays as a safetensors file that records their library and device, for the window and `tinspect`.

    The file is replaced atomically, so a window that has it open never sees half of it.

    Args:
        x: An array, a Pillow image, or a dict, tuple or dataclass of them. A member that is no array is left out with a warning.
        path: The file to write. It may replace only an earlier file from `save`.

    Raises:
        InspectorError: The file cannot be written.

    Example:
        >>> ti.save({"images": images, "labels": labels}, "batch.safetensors")  # doctest: +SKIP
    """
    batch = Batch.of(x)
    write(path, "arrays", batch.encoded())
    for name, reason in batch.unreadable.items():
        warnings.warn(f"ti.save left out '{name}': {reason}", stacklevel=2)
