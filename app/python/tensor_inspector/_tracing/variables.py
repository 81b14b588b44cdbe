"""Reads a frame's variables without running any of the user's code: no property, and no `__getitem__`."""

from __future__ import annotations

import ast
import contextlib
import ctypes
import dis
import functools
import inspect
import sys
from collections.abc import Iterator, Mapping
from types import CodeType, FrameType, ModuleType
from typing import Any

_MISSING = object()
# Before Python 3.13, `f_locals` is a copy that stays with the frame, and is the same dict that `locals()` returns.
_COPIES_LOCALS = sys.version_info < (3, 13)


def has_type(value: object, module: str, name: str) -> bool:
    """Tests only the value's type, since `isinstance` would trigger a lazy proxy."""
    kind = getattr(sys.modules.get(module), "__dict__", {}).get(name)
    return isinstance(kind, type) and issubclass(type(value), kind)


def is_function(code: CodeType) -> bool:
    return bool(code.co_flags & inspect.CO_OPTIMIZED)


@functools.lru_cache(maxsize=256)
def _calls_locals(code: CodeType) -> bool:
    instructions = list(dis.get_instructions(code))
    return any(load.opname == "LOAD_GLOBAL" and load.argval in ("locals", "vars") and "CALL" in call.opname and call.arg == 0
               for load, call in zip(instructions, instructions[1:]))


def can_be_read(code: CodeType) -> bool:
    """Reading the variables of a function that calls `locals()` would undo its changes to that dict."""
    mentions_locals = "locals" in code.co_names or "vars" in code.co_names
    return not (_COPIES_LOCALS and mentions_locals and is_function(code) and _calls_locals(code))


@contextlib.contextmanager
def locals_of(frame: FrameType) -> Iterator[Mapping[str, Any]]:
    """Yields the frame's variables and then clears the copy, which would keep arrays alive and make `ndarray.resize` fail."""
    variables = frame.f_locals
    try:
        yield variables
    finally:
        if _COPIES_LOCALS and is_function(frame.f_code) and sys.version_info >= (3, 11):
            try:
                # Clearing comes first, or the write-back would undo what another thread has since put into a closure.
                variables.clear()
            finally:  # This tells the frame not to write the copy back. Older versions always write it back.
                ctypes.pythonapi.PyFrame_LocalsToFast(ctypes.py_object(frame), ctypes.c_int(0))


@ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.py_object, ctypes.c_int, ctypes.c_void_p)  # type: ignore[misc]
def _clear_locals_once(_argument: int, frame: Any, _event: int, _value: int) -> int:
    sys.settrace(None)
    frame.f_trace_opcodes = False
    if is_function(frame.f_code):
        frame.f_locals.clear()
    return 0


def drop_copy_of_locals(frame: FrameType) -> None:
    """Clears the copy of the variables of a frame that is no longer traced.

    Before Python 3.11, the copy is written back after every Python trace function, so only a C trace function (here a ctypes callback)
    can clear it. That function runs at the next instruction.
    """
    if sys.version_info < (3, 11):
        frame.f_trace_opcodes = True
        ctypes.pythonapi.PyEval_SetTrace(_clear_locals_once, None)


def attributes_of(value: object) -> dict[str, Any]:
    """Returns the attributes that are stored in the object itself, in `__dict__` or in slots."""
    if issubclass(type(value), (type, ModuleType)):
        return {}
    with contextlib.suppress(AttributeError, TypeError):
        return dict(object.__getattribute__(value, "__dict__"))
    slots = vars(type(value)).get("__slots__", ())
    found = {}
    for name in slots if isinstance(slots, tuple) else ():
        with contextlib.suppress(AttributeError):
            found[name] = object.__getattribute__(value, name)
    return found


def arguments_of(frame: FrameType) -> list[tuple[str, Any]]:
    code = frame.f_code
    starred = bool(code.co_flags & inspect.CO_VARARGS) + bool(code.co_flags & inspect.CO_VARKEYWORDS)
    with locals_of(frame) as variables:
        return [(name, variables.get(name)) for name in code.co_varnames[:code.co_argcount + code.co_kwonlyargcount + starred]]


def _item_of_array(array: Any, key: Any) -> object:
    is_plain = type(array).__name__ in ("ndarray", "Tensor") and type(array).__module__ in ("numpy", "torch")
    return array[key] if is_plain and type(key) is int and array.ndim > 1 and 0 <= key < len(array) else _MISSING


def _member(owner: Any, key: Any) -> object:
    if issubclass(type(owner), dict) and type(key) in (str, int):
        return dict.get(owner, key, _MISSING)
    for sequence in (list, tuple):
        if issubclass(type(owner), sequence) and type(key) is int and -len(owner) <= key < len(owner):
            return sequence.__getitem__(owner, key)  # type: ignore[index]
    return _MISSING


class Scope:
    def __init__(self, variables: Mapping[str, Any], frame: FrameType) -> None:
        self._variables = variables
        self._globals = frame.f_globals

    def _value(self, node: ast.expr) -> object:
        if isinstance(node, ast.Constant):
            return node.value
        if isinstance(node, ast.Name):
            return self._variables.get(node.id, self._globals.get(node.id, _MISSING))
        if isinstance(node, ast.Attribute) and (owner := self._value(node.value)) is not _MISSING:
            return attributes_of(owner).get(node.attr, _MISSING)
        if isinstance(node, ast.Subscript) and (owner := self._value(node.value)) is not _MISSING:
            key: Any = self._value(node.slice)
            key = int(key) if has_type(key, "numpy", "integer") else key
            # A dataset may keep all its items in one array, of which only one is used.
            is_stored = isinstance(node.value, ast.Attribute) and getattr(node.value.value, "id", "") == "self"
            item = _item_of_array(owner, key) if is_stored and isinstance(node.ctx, ast.Load) else _MISSING
            return _member(owner, key) if item is _MISSING else item
        return _MISSING

    def value_or_module_attribute(self, node: ast.expr) -> object:
        """The value of a whole expression, which may also be `np.nan` or `-1`. None if that would take running code."""
        if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
            operand = self.value_or_module_attribute(node.operand)
            return -operand if isinstance(operand, (int, float)) and type(operand) in (int, float) else None
        if isinstance(node, ast.Attribute) and issubclass(type(owner := self.value_or_module_attribute(node.value)), ModuleType):
            return vars(owner).get(node.attr)
        value = self._value(node)
        return None if value is _MISSING else value

    def resolve(self, path: ast.expr) -> tuple[str, object]:
        """Returns the longest prefix of the expression that is a stored value, and that value.

        For `sample["image"].float` the prefix is `sample["image"]`. The value is None if there is no such prefix.
        """
        while (value := self._value(path)) is _MISSING:
            if not isinstance(path, (ast.Attribute, ast.Subscript)):
                return "", None
            path = path.value
        return ast.unparse(path), value


def owner_of(frame: FrameType, method: ast.Attribute | None, *names: str) -> object:
    """Returns the object that the method is called on, or None if the method has none of these names."""
    if method is None or method.attr not in names:
        return None
    with locals_of(frame) as variables:
        return Scope(variables, frame).resolve(method.value)[1]
