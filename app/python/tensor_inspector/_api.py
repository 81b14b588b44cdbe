"""The calls that need no window. Each works in a private folder that is gone when it returns."""

from __future__ import annotations

import json
import os
import secrets
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from numbers import Integral
from pathlib import Path
from typing import Any, Callable

from ._encode import encode
from ._programs import InspectorError, tinspect
from ._results import Comparison, ContractError, Report


def _write(path: Path, parts: Sequence[bytes | memoryview]) -> None:
    with path.open("xb") as file:
        file.writelines(parts)


@contextmanager
def _staged(values: Mapping[str, object], names: list[str] | None = None,
            files: Mapping[str, bytes] | None = None) -> Iterator[tuple[str, list[str]]]:
    """A folder that holds `files`, and for each value the name of its file there, or its own path if it is one."""
    with tempfile.TemporaryDirectory(prefix="tensor-inspector-") as folder:
        for name, content in (files or {}).items():
            _write(Path(folder, name), [content])
        paths = []
        for name, value in values.items():
            if isinstance(value, (str, os.PathLike)):
                paths.append(os.path.abspath(value))
            else:
                _write(Path(folder, name), encode(value, names))
                paths.append(name)
        yield folder, paths


def _options(**values: object) -> list[str]:
    return [f"--{name.replace('_', '-')}={_text(value)}" for name, value in values.items() if value is not None]


def _text(value: object) -> str:
    if isinstance(value, (list, tuple)):
        return ",".join("*" if item is None else str(item) for item in value)
    return value.__name__ if isinstance(value, type) else str(value)


def _run(command: str, values: Mapping[str, object], options: list[str],
         files: Mapping[str, bytes] | None = None) -> tuple[dict[str, Any], Callable[[], str]]:
    def page() -> str:  # Made only when a notebook asks, since it costs more than the report.
        with _staged(values, files=files) as (folder, paths):
            tinspect(folder, command, *paths, *options, "--html", "page.html")
            return Path(folder, "page.html").read_text(encoding="utf-8")

    with _staged(values, files=files) as (folder, paths):
        return json.loads(tinspect(folder, command, *paths, *options, "--json", "--with-text")), page


def _class_names(names: Sequence[str] | Mapping[Any, Any]) -> bytes:
    pairs = list(names.items() if isinstance(names, Mapping) else enumerate(names))
    if all(isinstance(key, str) and isinstance(value, Integral) for key, value in pairs):  # Such as `class_to_idx`.
        pairs = [(value, key) for key, value in pairs]
    return json.dumps({int(key): str(value) for key, value in pairs}).encode()


def inspect(x: object, expected: Mapping[str, object] | None = None, *, key: str | None = None,
            order: str | None = None, target: str | None = None, mean: Sequence[float] | None = None,
            std: Sequence[float] | None = None, kind: str | None = None, axes: str | Sequence[str] | None = None,
            box_format: str | None = None,
            names: str | os.PathLike[str] | Sequence[str] | Mapping[Any, Any] | None = None) -> Report:
    """Reports on an array, a Pillow image, a dict or tuple of them, or a file.

    `expected` is such as {"layout": "NCHW", "shape": (None, 3, 224, 224), "recipe": "imagenet"}.
    `axes` is such as ("batch", "time", "channel", "height", "width"). `names` are the classes' names, or a file of them.
    """
    options = [f"--expect={name}={_text(value)}" for name, value in (expected or {}).items()]
    options += _options(key=key, order=order, target=target, mean=mean, std=std, kind=kind, box_format=box_format,
                        axes=axes if axes is None or isinstance(axes, str) else list(axes))
    files = {}
    if isinstance(names, (str, os.PathLike)):
        options += _options(names=os.path.abspath(names))
    elif names is not None:
        files["names.json"] = _class_names(names)
        options += _options(names="names.json")
    return Report(*_run("report", {"x": x}, options, files))


def compare(a: object, b: object, *, atol: float | None = None, rtol: float | None = None,
            key: str | None = None, key_b: str | None = None) -> Comparison:
    """Explains how the suspect `b` differs from the reference `a`, which may be the source picture's path."""
    return Comparison(*_run("compare", {"a": a, "b": b}, _options(atol=atol, rtol=rtol, key=key, key_b=key_b)))


def _names_in(contract: bytes) -> list[str]:
    try:
        return list(json.loads(contract)["tensors"])
    except (ValueError, KeyError, TypeError):  # A model's config, or a broken file that tinspect will explain.
        return []


def check(batch: object, contract: str | os.PathLike[str] | Mapping[str, object]) -> list[dict[str, str]]:
    """Raises ContractError if the batch breaks the contract; else returns the rules that it could not show.

    The members of a tuple take the names of the contract's tensors, in order.
    """
    text = json.dumps(contract).encode() if isinstance(contract, Mapping) else Path(contract).read_bytes()
    with _staged({"batch": batch}, _names_in(text), {"contract.json": text}) as (folder, paths):
        source = "contract.json" if isinstance(contract, Mapping) else os.path.abspath(contract)
        lines = [json.loads(line) for line in tinspect(folder, "check", *paths, "--contract", source, "--json").splitlines()]
    for line in lines:
        if line["status"] == "rejected":
            raise InspectorError(line["reason"])
    mismatches = [miss for line in lines for miss in line["mismatches"]]
    if mismatches:
        listing = [f"  {miss['tensor']} {miss['key']} [expected {miss['expected']} got {miss['got']}]" for miss in mismatches]
        raise ContractError("\n".join(["the batch breaks its contract:", *listing]), mismatches)
    return [rule for line in lines for rule in line["unchecked"]]


def save(x: object, path: str | os.PathLike[str]) -> None:
    """Writes a safetensors file that keeps backend and device. A window that has it open never sees half of it."""
    target = Path(path)
    partial = target.with_name(f".{target.name}.{secrets.token_hex(4)}.part")
    try:
        _write(partial, encode(x))
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
