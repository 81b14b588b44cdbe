"""Names the preprocessing bug in a live array, and keeps it from returning with a contract."""

from __future__ import annotations

import importlib

TYPE_CHECKING = False  # Importing it from `typing` would take longer than all else here.
if TYPE_CHECKING:
    from ._api import compare, inspect, save, show
    from ._audit import audit
    from ._check import check
    from ._compare_models import compare_models
    from ._errors import ContractError, InspectorError
    from ._guard import guard
    from ._learn import Contract, learn
    from ._results import Audit, Comparison, ModelComparison, Report, TraceComparison
    from ._trace import Trace, trace

__all__ = ["Audit", "Comparison", "Contract", "ContractError", "InspectorError", "ModelComparison", "Report", "Trace", "TraceComparison",
           "audit", "check", "compare", "compare_models", "guard", "inspect", "learn", "save", "show", "trace"]
__version__ = "0.1.0"

# Loaded on first use, so that the programs' launchers start quickly and gdb's Python needs no NumPy.
_MODULES = {"compare": "_api", "inspect": "_api", "save": "_api", "show": "_api", "check": "_check", "guard": "_guard",
            "ContractError": "_errors", "InspectorError": "_errors", "Contract": "_learn", "learn": "_learn",
            "Comparison": "_results", "TraceComparison": "_results", "Report": "_results", "Trace": "_trace", "trace": "_trace",
            "compare_models": "_compare_models", "ModelComparison": "_results", "audit": "_audit", "Audit": "_results"}

if not TYPE_CHECKING:
    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(importlib.import_module(f".{_MODULES[name]}", __name__), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
