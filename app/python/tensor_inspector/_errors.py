from __future__ import annotations

TYPE_CHECKING = False  # The launchers import this module, and `typing` would slow their start.
if TYPE_CHECKING:
    from typing import Any


class InspectorError(RuntimeError):
    """Tensor Inspector could not do what was asked.

    An input could not be read, a contract is invalid, a part of the installation is missing, or the window did not accept a
    tensor. A bug that is found in a tensor is reported as a finding or as a `ContractError`, not as this error.

    Args:
        *args: The message, as for `RuntimeError`.

    Example:
        >>> import tensor_inspector as ti
        >>> try:
        ...     ti.learn([])
        ... except ti.InspectorError as error:
        ...     print(error)
        there are no batches to learn from
    """

    __module__ = "tensor_inspector"


class ContractError(AssertionError):
    """A batch breaks its contract. `check` and `guard` raise this error.

    Args:
        message: Lists the mismatches, and gives a fix if one is known.
        mismatches: The broken rules. This is optional because a DataLoader rebuilds a worker's exception from its message alone.

    Attributes:
        mismatches: One dict for each broken rule, with the keys "tensor", "key", "expected" and "got", and sometimes "note".
        path: The file in which `guard` saved the batch, or None.

    Example:
        >>> import numpy as np
        >>> import tensor_inspector as ti
        >>> try:
        ...     ti.check(np.zeros((3, 32, 32), np.uint8), {"version": 1, "tensors": {"image": {"dtype": "float32"}}})
        ... except ti.ContractError as error:
        ...     print(error.mismatches[0]["key"], error.mismatches[0]["got"])
        dtype uint8
    """

    __module__ = "tensor_inspector"

    def __init__(self, message: str, mismatches: list[dict[str, Any]] | None = None) -> None:
        super().__init__(message)
        self.mismatches = mismatches or []
        self.path: str | None = None
