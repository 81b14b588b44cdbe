"""Wraps some of OpenCV's functions, because Python's tracing hooks do not report what a compiled function is given or returns."""

from __future__ import annotations

import ctypes
import functools
import gc
import sys
from types import FrameType, ModuleType
from typing import Any, Callable

_IMREAD_COLOR_RGB = 256
_NET_READERS = ("readNet", "readNetFromONNX", "readNetFromTFLite", "readNetFromCaffe", "readNetFromDarknet", "readNetFromTensorflow")

# The callback takes the caller's frame, the reader's name, the channel order, what was read and the image.
OnRead = Callable[[FrameType, str, str, object, object], None]
Function = Callable[..., object]


# places.py knows each of these wrappers by the name of its code, and then watches it as it does a library's Python function.
def _wrap_writer(original: Function) -> Function:
    if original.__name__ == "imshow":
        def imshow(*arguments: Any, **options: Any) -> object:
            return original(*arguments, **options)
        return imshow

    def imwrite(*arguments: Any, **options: Any) -> object:
        return original(*arguments, **options)
    return imwrite


def _wrap_rectangle(original: Function) -> Function:
    def rectangle(*arguments: Any, **options: Any) -> object:
        return original(*arguments, **options)
    return rectangle


def _wrap_net_reader(original: Function) -> Function:
    def read_net(*arguments: Any, **options: Any) -> object:
        return original(*arguments, **options)
    return read_net


def _wrap_net_input(original: Function) -> Function:
    def set_input(net: Any, /, *arguments: Any, **options: Any) -> object:
        return original(net, *arguments, **options)
    return set_input


def _wrap_net_forward(original: Function) -> Function:
    def forward(net: Any, /, *arguments: Any, **options: Any) -> object:
        return original(net, *arguments, **options)
    return forward


def _namespace_of(owner: object) -> dict[str, Any]:
    """A compiled class refuses new attributes, so this gives the dict behind its read-only view."""
    if isinstance(owner, type):
        return next(one for one in gc.get_referents(vars(owner)) if isinstance(one, dict))
    return vars(owner) if isinstance(owner, ModuleType) else {}


class OpenCvWrappers:
    def __init__(self, on_read: OnRead) -> None:
        self._on_read: OnRead | None = on_read
        # Each namespace and name under which a function was replaced, with the original and its wrapper.
        self._replaced: list[tuple[dict[str, Any], str, object, object]] = []
        # By the name of a module's function: the original and its wrapper.
        self._functions: dict[str, tuple[object, object]] = {}
        self._net_class: type | None = None

    def _wrap_reader(self, original: Function) -> Function:
        def read(*arguments: Any, **options: Any) -> object:
            image = original(*arguments, **options)
            flags = arguments[1] if len(arguments) > 1 else options.get("flags")
            asks_for_rgb = isinstance(flags, int) and flags > 0 and flags & _IMREAD_COLOR_RGB
            as_rgb = asks_for_rgb and hasattr(sys.modules["cv2"], "IMREAD_COLOR_RGB")
            if self._on_read:
                source = arguments[0] if arguments else options.get("filename")
                self._on_read(sys._getframe(1), f"cv2.{original.__name__}", "rgb" if as_rgb else "bgr", source, image)
            return image
        return read

    def _replace(self, holder: dict[str, Any], name: str, wrapper: object) -> None:
        self._replaced.append((holder, name, holder[name], wrapper))
        holder[name] = wrapper

    def _wrap_in(self, owner: object, wrappers: dict[str, Callable[[Function], Function]]) -> None:
        holder = _namespace_of(owner)
        for name in (name for name in wrappers if name in holder):
            wrapper = functools.wraps(holder[name])(wrappers[name](holder[name]))
            if isinstance(owner, ModuleType):
                wrapper.__module__ = owner.__name__  # pickle looks the function up in this module.
                self._functions[name] = holder[name], wrapper
            self._replace(holder, name, wrapper)

    def _note_change_of_class(self) -> None:
        if self._net_class:
            ctypes.pythonapi.PyType_Modified(ctypes.py_object(self._net_class))

    def wrap(self, namespace: dict[str, Any]) -> None:
        """Wraps the functions in cv2 once it is imported, and in `namespace` if `from cv2 import imread` has put them there."""
        cv2 = sys.modules.get("cv2")
        if not self._functions and "imread" in _namespace_of(cv2):
            self._wrap_in(cv2, {"imread": self._wrap_reader, "imdecode": self._wrap_reader, "imwrite": _wrap_writer,
                                "imshow": _wrap_writer, "rectangle": _wrap_rectangle})
            dnn = _namespace_of(cv2).get("dnn")
            self._wrap_in(dnn, dict.fromkeys(_NET_READERS, _wrap_net_reader))
            self._net_class = _namespace_of(dnn).get("Net") or _namespace_of(cv2).get("dnn_Net")
            self._wrap_in(self._net_class, {"setInput": _wrap_net_input, "forward": _wrap_net_forward})
            self._note_change_of_class()
        for name, (original, wrapper) in self._functions.items():
            if namespace.get(name) is original:
                self._replace(namespace, name, wrapper)

    def unwrap(self) -> None:
        self._on_read = None
        for holder, name, original, wrapper in self._replaced:
            if holder.get(name) is wrapper:
                holder[name] = original
        self._note_change_of_class()
