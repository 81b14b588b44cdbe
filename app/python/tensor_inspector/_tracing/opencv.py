"""Wraps cv2.imread and cv2.imdecode, because Python's tracing hooks do not report what a compiled function returns."""

from __future__ import annotations

import functools
import sys
from types import FrameType
from typing import Any, Callable

_READERS = ("imread", "imdecode")
_IMREAD_COLOR_RGB = 256

# The callback takes the caller's frame, the reader's name, the channel order, what was read and the image.
OnRead = Callable[[FrameType, str, str, object, object], None]


class OpenCvReaders:
    def __init__(self, on_read: OnRead) -> None:
        self._on_read: OnRead | None = on_read
        # Each namespace and name under which a reader was replaced, with the original and its wrapper.
        self._replaced: list[tuple[dict[str, Any], str, object, object]] = []
        self._wrappers: dict[int, object] = {}

    def _wrapped(self, original: Callable[..., object]) -> Callable[..., object]:
        @functools.wraps(original)
        def read(*arguments: Any, **options: Any) -> object:
            image = original(*arguments, **options)
            flags = arguments[1] if len(arguments) > 1 else options.get("flags")
            asks_for_rgb = isinstance(flags, int) and flags > 0 and flags & _IMREAD_COLOR_RGB
            as_rgb = asks_for_rgb and hasattr(sys.modules["cv2"], "IMREAD_COLOR_RGB")
            if self._on_read:
                source = arguments[0] if arguments else options.get("filename")
                self._on_read(sys._getframe(1), f"cv2.{original.__name__}", "rgb" if as_rgb else "bgr", source, image)
            return image

        read.__module__ = "cv2"  # pickle looks the function up in this module.
        return read

    def wrap(self, namespace: dict[str, Any]) -> None:
        """Wraps the readers in cv2 once it is imported, and in `namespace` if `from cv2 import imread` has put them there."""
        cv2 = getattr(sys.modules.get("cv2"), "__dict__", {})
        if not self._wrappers and all(name in cv2 for name in _READERS):
            self._wrappers = {id(cv2[name]): self._wrapped(cv2[name]) for name in _READERS}
        for holder in (cv2, namespace):
            for name in _READERS:
                if wrapper := self._wrappers.get(id(holder.get(name))):
                    self._replaced.append((holder, name, holder[name], wrapper))
                    holder[name] = wrapper

    def unwrap(self) -> None:
        self._on_read = None
        for holder, name, original, wrapper in self._replaced:
            if holder.get(name) is wrapper:
                holder[name] = original
