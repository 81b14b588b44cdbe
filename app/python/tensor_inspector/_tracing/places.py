"""Tells the user's own code from the libraries', and knows the few library functions that are worth watching."""

from __future__ import annotations

import enum
import linecache
import os
from types import CodeType


class Role(enum.Enum):
    USER = enum.auto()
    READER = enum.auto()
    TRANSFORM = enum.auto()
    MODULE = enum.auto()
    SESSION = enum.auto()
    LOADER_START = enum.auto()
    LOADER_NEXT = enum.auto()
    FETCH = enum.auto()


# By the function's name, then by a part of its file's path.
_LANDMARKS = {
    "open": {"/PIL/Image.py": Role.READER},
    "decode_image": {"/torchvision/io/image.py": Role.READER},
    "decode_jpeg": {"/torchvision/io/image.py": Role.READER},
    "decode_png": {"/torchvision/io/image.py": Role.READER},
    "__call__": {"/torchvision/transforms/": Role.TRANSFORM, "/timm/data/": Role.TRANSFORM, "/albumentations/": Role.TRANSFORM},
    "_call_impl": {"/torch/nn/modules/module.py": Role.MODULE},
    "run": {"/onnxruntime/capi/": Role.SESSION},
    "_get_iterator": {"/torch/utils/data/dataloader.py": Role.LOADER_START},
    "__next__": {"/torch/utils/data/dataloader.py": Role.LOADER_NEXT},
    "fetch": {"/torch/utils/data/_utils/fetch.py": Role.FETCH},
}
# These belong to the statement that they stand in.
_EXPRESSIONS = ("<lambda>", "<listcomp>", "<dictcomp>", "<setcomp>", "<genexpr>")
_PACKAGE = os.path.dirname(os.path.dirname(__file__))
_LIBRARY_FOLDERS = tuple(os.path.realpath(folder) + os.sep for folder in (os.path.dirname(os.__file__), _PACKAGE))
# The last two hold the code that torch.compile writes, and that torch.hub and transformers download.
_LIBRARY_MARKS = ("/site-packages/", "/dist-packages/", "/torchinductor_", "/.cache/")


def _is_generated(file: str) -> bool:
    """Libraries compile text under names of their own making. A notebook's cells are no files either, but have their source."""
    if file.startswith("<"):
        return not file.startswith(("<ipython-", "<python-input"))
    return file not in linecache.cache and not os.path.isfile(file)


class Places:
    def __init__(self, own_file: str) -> None:
        """`own_file` is the user's wherever it lies."""
        self._is_users = {own_file: True}

    def is_users(self, file: str) -> bool:
        known = self._is_users.get(file)
        if known is None:
            library = any(mark in file for mark in _LIBRARY_MARKS) or os.path.realpath(file).startswith(_LIBRARY_FOLDERS)
            known = self._is_users[file] = not library and not _is_generated(file)
        return known

    def role_of(self, code: CodeType) -> Role | None:
        """None for code that is not watched."""
        if landmarks := _LANDMARKS.get(code.co_name):
            for part, role in landmarks.items():
                if part in code.co_filename:
                    return role
        return Role.USER if self.is_users(code.co_filename) and code.co_name not in _EXPRESSIONS else None


def shown_path(file: str) -> str:
    """From the working directory if it lies below that."""
    if file.startswith("<") or "/ipykernel_" in file:
        return "cell"
    try:
        whole, here = os.path.abspath(file), os.path.join(os.getcwd(), "")
    except FileNotFoundError:  # The working directory has been deleted.
        return file
    return whole[len(here):] if whole.startswith(here) else whole
