"""Resolves the functions that a statement calls and the library constants that it uses, whatever names they were imported under."""

from __future__ import annotations

import ast
import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from types import BuiltinFunctionType, FunctionType, ModuleType

from .syntax import Statement
from .variables import Scope, has_type


@dataclass
class Call:
    # "cv2.resize", or only the name of a method, such as "clamp_".
    callee: str
    # The arguments by position or keyword. A number or a library's constant is given, and any other value is "".
    arguments: dict[str, str] = field(default_factory=dict)


def _library_name(node: ast.expr, scope: Scope) -> str | None:
    """The full name of a module's attribute, such as "numpy.nan" for `np.nan`."""
    if not isinstance(node, ast.Attribute):
        return None
    owner = scope.value_or_module_attribute(node.value)
    return f"{vars(owner).get('__name__')}.{node.attr}" if issubclass(type(owner), ModuleType) else None


def _callee_of(node: ast.expr, scope: Scope) -> str:
    if name := _library_name(node, scope):
        return name
    if isinstance(node, ast.Attribute):
        return node.attr
    function = scope.value_or_module_attribute(node)
    if type(function) in (FunctionType, BuiltinFunctionType, type) or has_type(function, "numpy", "ufunc"):
        module = getattr(function, "__module__", None)
        return ".".join(part for part in (module, getattr(function, "__name__")) if part and part != "__main__")
    return "" if function is None else type(function).__name__


def _argument_text(node: ast.expr, scope: Scope) -> str:
    """Strings are left out, since they may be secrets. So are long integers."""
    if name := _library_name(node, scope):
        return name
    value = scope.value_or_module_attribute(node)
    return repr(value) if isinstance(value, (int, float)) and type(value) in (bool, int, float) and not abs(value) > 1 << 16 else ""


def calls_of(statement: Statement, scope: Scope) -> list[Call]:
    """The outermost call comes first."""
    calls = []
    for node in (child for part in statement.parts for child in ast.walk(part) if isinstance(child, ast.Call)):
        named = [*enumerate(node.args), *((keyword.arg or "**", keyword.value) for keyword in node.keywords)]
        calls.append(Call(_callee_of(node.func, scope), {str(key): _argument_text(value, scope) for key, value in named}))
    return calls


def _is_non_finite(node: ast.AST, scope: Scope) -> bool:
    if isinstance(node, ast.Constant) and isinstance(node.value, str):  # As in float("nan").
        return node.value.lower().lstrip("+-") in ("nan", "inf")
    value = scope.value_or_module_attribute(node) if isinstance(node, (ast.Name, ast.Attribute)) else None
    return type(value) is float and not math.isfinite(value)


def operations_of(statement: Statement, scope: Scope) -> Iterator[str]:
    """What the statement does without calling a function. docs/trace-format.md lists the names."""
    nodes = [child for part in statement.parts for child in ast.walk(part)]
    if any(isinstance(node, ast.Div) for node in nodes):
        yield "divide"
    if any(isinstance(node, ast.Slice) and node.step and ast.unparse(node.step) == "-1" for node in nodes):
        yield "reverse"
    if any(_is_non_finite(node, scope) for node in nodes):
        yield "non-finite"
    if statement.is_update:
        yield "update"
    if statement.stored_value and type(scope.value_or_module_attribute(statement.stored_value)) in (bool, int, float):
        yield "fill"
