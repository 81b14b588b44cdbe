"""Hands live arrays to Tensor Inspector. All diagnosis happens in its programs, which must be installed."""

from ._api import check, compare, inspect, save
from ._programs import InspectorError
from ._results import Comparison, ContractError, Report
from ._window import show

__all__ = ["Comparison", "ContractError", "InspectorError", "Report", "check", "compare", "inspect", "save", "show"]
__version__ = "0.1.0"
