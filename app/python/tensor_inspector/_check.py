"""Holds a batch to a contract."""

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
from ._naming import head_of, with_names
from ._native import call, file_input
from ._options import numbers_of

ContractLike = Union[str, "os.PathLike[str]", Mapping[str, object]]


def _plain(value: object) -> object:
    """For what JSON lacks, such as a tensor for a mean."""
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
def _names_in(name: str, text: str) -> list[str]:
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
            checker = Checker("contract.json", json.dumps(contract, default=_plain))
        else:
            checker = Checker(ascii(os.path.abspath(contract))[1:-1], _text_of(contract))
        _names_in(checker.name, checker.text)  # A broken one is refused before any batch is waited for.
        return checker

    def batch_of(self, value: object) -> tuple[Batch, list[str]]:
        """Also gives the names of a tuple's members for which the contract has none."""
        if not isinstance(value, (list, tuple)) or all(isinstance(item, (int, float)) for item in value):
            return Batch.of(value), []
        names = _names_in(self.name, self.text)
        named = dict(zip(value._fields, value)) if hasattr(value, "_fields") else with_names(value, names)
        heads = {head_of(name) for name in names}
        batch = Batch.of(named)
        if "*" in heads:
            return batch, []
        # A lone array meets a contract for one tensor, whatever its name.
        return batch, [name for name in batch.arrays if head_of(name) not in heads and len(batch.arrays) > 1]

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
    for miss in mismatches[:most_listed]:
        note = f" ({miss['note']})" if "note" in miss else ""
        lines.append(f"  {miss['tensor']} {miss['key']} [expected {miss['expected']} got {miss['got']}]{note}")
    if len(mismatches) > most_listed:
        lines.append(f"  and {len(mismatches) - most_listed} more")
    if fix:
        lines += [f"fix, with {fix['tensor']} as x: {fix['text']}", textwrap.indent(fix["code"].rstrip(), "    ")]
    return "\n".join(lines)


def check(batch: object, contract: ContractLike) -> list[dict[str, str]]:
    """Raises ContractError if the batch breaks the contract; else returns the rules that it could not show.

    The members of a tuple take the names of the contract's tensors, in order, and any further ones must be finite.
    """
    __tracebackhide__ = True  # pytest then points at the caller's line.
    return Checker.of(contract).check(batch)
