from __future__ import annotations

TYPE_CHECKING = False  # The launchers import this module, and `typing` would slow their start.
if TYPE_CHECKING:
    from typing import Any


class InspectorError(RuntimeError):
    """A part of the installation is missing, an input was refused, or the window did not take it."""

    __module__ = "tensor_inspector"


class ContractError(AssertionError):
    """A batch breaks its contract. It can be rebuilt from its message alone, as a DataLoader's worker needs."""

    __module__ = "tensor_inspector"

    def __init__(self, message: str, mismatches: list[dict[str, Any]] | None = None) -> None:
        super().__init__(message)
        self.mismatches = mismatches or []
        self.path: str | None = None  # Where `guard` saved the batch.
