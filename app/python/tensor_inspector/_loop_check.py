"""Checks the batches of a training loop, and saves one that fails."""

from __future__ import annotations

import os
import shlex
import tempfile
import warnings
from dataclasses import dataclass, field

from ._check import Checker
from ._errors import ContractError, InspectorError
from ._output import write


@dataclass
class LoopCheck:
    checker: Checker
    every: int
    folder: str | os.PathLike[str]
    # The rules that could not be checked on any batch so far. It is None before the first batch.
    unchecked: list[dict[str, str]] | None = field(default=None, compare=False)
    skipped_keys: tuple[str, ...] = ()

    def check(self, batch: object, number: int) -> None:
        __tracebackhide__ = True
        # A collate function gives None for a batch whose samples all failed to load.
        if number % self.every != 0 or batch is None:
            return
        try:
            self._note_unchecked(self.checker.check(batch, f"batch {number}"))
        except ContractError as error:
            if any(mismatch["key"] not in self.skipped_keys for mismatch in error.mismatches):
                raise self._with_saved_batch(error, batch, number) from None

    def _note_unchecked(self, rules: list[dict[str, str]]) -> None:
        if self.unchecked is not None:
            still_unchecked = {(rule["tensor"], rule["key"]) for rule in rules}
            self.unchecked = [rule for rule in self.unchecked if (rule["tensor"], rule["key"]) in still_unchecked]
            return
        self.unchecked = rules
        if rules:
            listed = "; ".join(f"{rule['tensor']} {rule['key']} ({rule['reason']})" for rule in rules)
            level_of_users_loop = 4
            warnings.warn(f"ti.guard could not check these rules on its first batch: {listed}", stacklevel=level_of_users_loop)

    def _with_saved_batch(self, error: ContractError, batch: object, number: int) -> ContractError:
        if isinstance(batch, (str, os.PathLike)):
            return ContractError(f"{error}\nIt is the file {os.fspath(batch)}.", error.mismatches)
        try:
            os.makedirs(self.folder, exist_ok=True)
            # Each failure gets its own folder, since every process of a distributed run may fail at once.
            folder = os.path.abspath(tempfile.mkdtemp(prefix=f"broken-batch-{number}-", dir=self.folder))
            path, contract = os.path.join(folder, "batch.safetensors"), os.path.join(folder, "contract.json")
            write(path, "arrays", self.checker.batch_of(batch)[0].encoded())
            write(contract, "contract", [self.checker.text.encode()])
        except (OSError, InspectorError) as failure:
            return ContractError(f"{error}\nThe batch could not be saved: {failure}", error.mismatches)
        saved = ContractError(f"{error}\nThe batch is saved. To look at it:\n    tensor-inspector {shlex.join([path, contract])}",
                              error.mismatches)
        saved.path = path
        return saved
