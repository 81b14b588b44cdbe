"""Checks a batch against a contract."""

from __future__ import annotations

import functools
import json
import os
import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Union

from ._batch import Batch
from ._errors import ContractError, InspectorError
from ._naming import top_level_name, with_names
from ._native import call, file_input
from ._options import numbers_of

ContractLike = Union[str, "os.PathLike[str]", Mapping[str, object]]


def _to_json_value(value: object) -> object:
    """Converts a value that JSON cannot encode, such as a tensor given as a mean."""
    if isinstance(value, Mapping):
        return dict(value)
    plain = numbers_of(value)
    if plain is value:
        raise TypeError(f"a contract cannot hold a {type(value).__name__}")
    return plain


def _text_of(path: str | os.PathLike[str]) -> str:
    try:
        return Path(path).read_text("utf-8-sig")
    except UnicodeDecodeError:
        raise InspectorError(f"{os.fspath(path)}: this is not UTF-8 text; save it as UTF-8") from None


@functools.lru_cache(maxsize=16)
def _tensor_names(name: str, text: str) -> list[str]:
    names: list[str] = json.loads(call({"command": "names", "contract": {"name": name, "text": text}}))
    return names


@dataclass(frozen=True)
class Checker:
    """A contract or a model's config, read once."""

    name: str
    text: str

    @staticmethod
    def of(contract: ContractLike) -> Checker:
        if isinstance(contract, Mapping):
            checker = Checker("contract.json", json.dumps(contract, default=_to_json_value))
        else:
            checker = Checker(ascii(os.path.abspath(contract))[1:-1], _text_of(contract))
        _tensor_names(checker.name, checker.text)  # This rejects an invalid contract before the first batch is loaded.
        return checker

    def batch_of(self, value: object) -> tuple[Batch, list[str]]:
        """Returns the batch, and the names of the tuple members that the contract does not name."""
        if not isinstance(value, (list, tuple)) or all(isinstance(item, (int, float)) for item in value):
            return Batch.of(value), []
        names = _tensor_names(self.name, self.text)
        named = dict(zip(value._fields, value)) if hasattr(value, "_fields") else with_names(value, names)
        top_level_names = {top_level_name(name) for name in names}
        batch = Batch.of(named)
        if "*" in top_level_names:
            return batch, []
        # A single array is checked against a one-tensor contract, whatever the tensor's name.
        return batch, [name for name in batch.arrays if top_level_name(name) not in top_level_names and len(batch.arrays) > 1]

    def results(self, source: Mapping[str, object], unnamed: Sequence[str] = ()) -> list[dict[str, Any]]:
        __tracebackhide__ = True
        contract = {"name": self.name, "text": self.text}
        results: list[dict[str, Any]] = json.loads(call({"command": "check", "contract": contract, "inputs": [source], "unnamed": unnamed}))
        for result in results:
            if result["status"] == "rejected":
                raise InspectorError(result["reason"])
        return results

    def check(self, value: object, subject: str = "the batch") -> list[dict[str, str]]:
        __tracebackhide__ = True
        if isinstance(value, (str, os.PathLike)):
            results = self.results(file_input(value))
        else:
            batch, unnamed = self.batch_of(value)
            results = self.results(batch.as_input("batch"), unnamed)
        if mismatches := [mismatch for result in results for mismatch in result["mismatches"]]:
            raise ContractError(_message(subject, mismatches, results[0].get("fix")), mismatches)
        return [rule for result in results for rule in result["unchecked"]]


def _message(subject: str, mismatches: list[dict[str, Any]], fix: dict[str, str] | None) -> str:
    # Each member of a long list may break the same rule.
    most_listed = 12
    lines = [f"{subject} breaks its contract:"]
    for mismatch in mismatches[:most_listed]:
        note = f" ({mismatch['note']})" if "note" in mismatch else ""
        lines.append(f"  {mismatch['tensor']} {mismatch['key']} [expected {mismatch['expected']} got {mismatch['got']}]{note}")
    if len(mismatches) > most_listed:
        lines.append(f"  and {len(mismatches) - most_listed} more")
    if fix:
        lines += [f"fix, with '{fix['tensor']}' as x: {fix['text']}", textwrap.indent(fix["code"].rstrip(), "    ")]
    return "\n".join(lines)


def check(batch: object, contract: ContractLike) -> list[dict[str, str]]:
    """Checks one batch against a contract.

    Args:
        batch: An array, a Pillow image, a dict, tuple, list or dataclass of them, or the path of a file. The members of a tuple
            or list take the names of the contract's tensors in order, and any further members must be finite. The entries of a
            dict are matched by name, and entries that the contract does not name are ignored.
        contract: The contract as a dict, or the path of a contract or of a model's preprocessing config.

    Returns:
        The rules that could not be checked on this batch, such as `device` on a NumPy array. Each is a dict with the keys
        "tensor", "key" and "reason". The list is empty if every rule was checked.

    Raises:
        ContractError: The batch breaks the contract. The message lists the mismatches, and gives a fix if one is known.
        InspectorError: The contract is invalid, or the batch's file cannot be read.
        OSError: The contract's file cannot be opened.
        TypeError: The batch holds no array of real numbers.

    Example:
        >>> import numpy as np
        >>> import tensor_inspector as ti
        >>> images, labels = np.random.rand(8, 3, 32, 32).astype(np.float32), np.arange(8)
        >>> contract = {"version": 1, "tensors": {"images": {"dtype": "float32"}, "labels": {"classes": 10}}}
        >>> ti.check((images, labels), contract)
        []
    """
    __tracebackhide__ = True  # pytest then points at the caller's line.
    return Checker.of(contract).check(batch)
