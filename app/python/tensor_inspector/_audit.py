"""Auditing a dataset as it lies on disk."""

from __future__ import annotations

import dataclasses
import json
import os
import sys
from collections.abc import Iterable

from ._check import Checker, ContractLike
from ._native import call, file_input
from ._options import finding_ids
from ._results import Audit


def audit(path: str | os.PathLike[str], *, contract: ContractLike | None = None, model: str | os.PathLike[str] | None = None,
          ignore: str | Iterable[str] = ()) -> Audit:
    """Checks a dataset's images and labels, and changes no file. It gives the same answer as `tinspect audit`.

    Args:
        path: The dataset's folder, a YOLO data file or a COCO file.
        contract: Rules that every file has to meet too.
        model: The path of a model, whose input every file has to suit too.
        ignore: The ids of findings that are intended, such as "duplicate-items".

    Returns:
        An `Audit`. Print it for the text, or read its `ok`, `findings`, `classes`, `mean` and `std`.

    Raises:
        InspectorError: There is no dataset at the path, or an argument is wrong. A damaged file is a finding.

    Example:
        >>> result = ti.audit("datasets/garden")  # doctest: +SKIP
        >>> transforms.Normalize(result.mean, result.std)  # doctest: +SKIP
    """
    if not isinstance(path, (str, os.PathLike)):
        raise TypeError(f"audit takes the path of a dataset, and this is a {type(path).__name__}; for a loader, use inspect or trace")
    request: dict[str, object] = {"command": "audit", "inputs": [file_input(path)], "options": {"ignore": finding_ids(ignore)}}
    if contract is not None:
        request["against"] = dataclasses.asdict(Checker.of(contract))
    if model is not None:
        request["model"] = file_input(model) | {"python": sys.executable}
    response = json.loads(call(request))
    return Audit(response, lambda: str(response["html"]))
