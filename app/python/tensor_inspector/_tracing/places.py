"""Distinguishes the user's code from library code, and lists the few library functions that are watched."""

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
    # A library's dataset, whose __getitem__ makes a sample.
    DATASET = enum.auto()
    # A function that reads a file and does not return an image.
    FILE = enum.auto()
    # ONNX Runtime's IO binding, LiteRT and cv2.dnn are given the input before the model runs.
    BINDING = enum.auto()
    # A function that loads a model file for LiteRT or cv2.dnn.
    OPEN_MODEL = enum.auto()
    # LiteRT gives a copy or a view of an input or an output.
    TENSOR = enum.auto()
    # A function that saves or shows an image.
    WRITER = enum.auto()
    RECTANGLE = enum.auto()
    LOSS = enum.auto()
    BACKWARD = enum.auto()
    NEW_OPTIMIZER = enum.auto()
    OPTIMIZER_STEP = enum.auto()
    LOAD_WEIGHTS = enum.auto()
    LOAD_PROCESSOR = enum.auto()
    PROCESS_START = enum.auto()


# These are only noted. The calls inside them are recorded as if they were not there.
NOTED_ROLES = (Role.DATASET, Role.FILE, Role.LOSS, Role.BACKWARD, Role.NEW_OPTIMIZER, Role.OPTIMIZER_STEP, Role.LOAD_WEIGHTS,
               Role.LOAD_PROCESSOR, Role.PROCESS_START, Role.OPEN_MODEL, Role.TENSOR, Role.RECTANGLE)
_LITERT = ("/ai_edge_litert/interpreter.py", "/tflite_runtime/interpreter.py", "/lite/python/interpreter.py")
_OPENCV = "/_tracing/opencv.py"
_LOSSES = ("cross_entropy", "nll_loss", "binary_cross_entropy", "binary_cross_entropy_with_logits", "mse_loss", "l1_loss",
           "smooth_l1_loss", "huber_loss")
# The keys are the function's name, and then a part of its file's path.
_WATCHED_FUNCTIONS = {
    "open": {"/PIL/Image.py": Role.READER},
    "decode_image": {"/torchvision/io/image.py": Role.READER},
    "decode_jpeg": {"/torchvision/io/image.py": Role.READER},
    "decode_png": {"/torchvision/io/image.py": Role.READER},
    "__call__": {"/torchvision/transforms/": Role.TRANSFORM, "/timm/data/": Role.TRANSFORM, "/albumentations/": Role.TRANSFORM,
                 **dict.fromkeys(_LITERT, Role.SESSION)},
    "_call_impl": {"/torch/nn/modules/module.py": Role.MODULE},
    "run": {"/onnxruntime/capi/": Role.SESSION},
    "_get_iterator": {"/torch/utils/data/dataloader.py": Role.LOADER_START},
    "__next__": {"/torch/utils/data/dataloader.py": Role.LOADER_NEXT},
    "fetch": {"/torch/utils/data/_utils/fetch.py": Role.FETCH},
    "__getitem__": {"/torchvision/datasets/": Role.DATASET, "/timm/data/dataset.py": Role.DATASET},
    "read_file": {"/torchvision/io/image.py": Role.FILE},
    "dcmread": {"/pydicom/filereader.py": Role.FILE},
    "load": {"/numpy/lib/": Role.FILE, "/nibabel/loadsave.py": Role.FILE},
    "imread": {"/tifffile/": Role.FILE},
    "bind_cpu_input": {"/onnxruntime/capi/": Role.BINDING},
    "ortvalue_from_numpy": {"/onnxruntime/capi/": Role.BINDING},
    "run_with_iobinding": {"/onnxruntime/capi/": Role.SESSION},
    "run_with_ort_values": {"/onnxruntime/capi/": Role.SESSION},
    "set_tensor": dict.fromkeys(_LITERT, Role.BINDING),
    "invoke": dict.fromkeys(_LITERT, Role.SESSION),
    "get_tensor": dict.fromkeys(_LITERT, Role.TENSOR),
    "tensor": dict.fromkeys(_LITERT, Role.TENSOR),
    "read_net": {_OPENCV: Role.OPEN_MODEL},
    "set_input": {_OPENCV: Role.BINDING},
    "forward": {_OPENCV: Role.SESSION},
    "rectangle": {_OPENCV: Role.RECTANGLE, "/PIL/ImageDraw.py": Role.RECTANGLE},
    "imwrite": {_OPENCV: Role.WRITER},
    "imshow": {_OPENCV: Role.WRITER, "/matplotlib/axes/_axes.py": Role.WRITER},
    "imsave": {"/matplotlib/image.py": Role.WRITER},
    "save": {"/PIL/Image.py": Role.WRITER},
    "show": {"/PIL/Image.py": Role.WRITER},
    "save_image": {"/torchvision/utils.py": Role.WRITER},
    "backward": {"/torch/autograd/__init__.py": Role.BACKWARD},
    "__init__": {"/torch/optim/optimizer.py": Role.NEW_OPTIMIZER, **dict.fromkeys(_LITERT, Role.OPEN_MODEL)},
    "wrapper": {"/torch/optim/optimizer.py": Role.OPTIMIZER_STEP},
    "load_state_dict": {"/torch/nn/modules/module.py": Role.LOAD_WEIGHTS},
    "from_pretrained": {"/transformers/image_processing_base.py": Role.LOAD_PROCESSOR},
    "start": {"/multiprocessing/process.py": Role.PROCESS_START},
    **{name: {"/torch/nn/functional.py": Role.LOSS} for name in _LOSSES},
}
# These code objects count as part of the statement that contains them.
_EXPRESSIONS = ("<lambda>", "<listcomp>", "<dictcomp>", "<setcomp>", "<genexpr>")
_PACKAGE = os.path.dirname(os.path.dirname(__file__))
_LIBRARY_FOLDERS = tuple(os.path.realpath(folder) + os.sep for folder in (os.path.dirname(os.__file__), _PACKAGE))
# The last two hold the code that torch.compile writes, and that torch.hub and transformers download.
_LIBRARY_MARKS = ("/site-packages/", "/dist-packages/", "/torchinductor_", "/.cache/")


def _is_generated(file: str) -> bool:
    """Whether the code was generated by a library under a made-up file name.

    Notebook cells are not files either, but their source is available.
    """
    if file.startswith("<"):
        return not file.startswith(("<ipython-", "<python-input"))
    return file not in linecache.cache and not os.path.isfile(file)


class CodeClassifier:
    def __init__(self, own_file: str) -> None:
        """`own_file` counts as the user's code wherever it is."""
        self._is_users = {own_file: True}

    def is_users(self, file: str) -> bool:
        known = self._is_users.get(file)
        if known is None:
            library = any(mark in file for mark in _LIBRARY_MARKS) or os.path.realpath(file).startswith(_LIBRARY_FOLDERS)
            known = self._is_users[file] = not library and not _is_generated(file)
        return known

    def role_of(self, code: CodeType) -> Role | None:
        """Returns None for code that is not watched."""
        if roles_by_path := _WATCHED_FUNCTIONS.get(code.co_name):
            for part, role in roles_by_path.items():
                if part in code.co_filename:
                    return role
        return Role.USER if self.is_users(code.co_filename) and code.co_name not in _EXPRESSIONS else None


def shown_path(file: str) -> str:
    """Returns the path relative to the working directory if the file is inside it, and otherwise the absolute path."""
    if file.startswith("<") or "/ipykernel_" in file:
        return "cell"
    try:
        absolute, here = os.path.abspath(file), os.path.join(os.getcwd(), "")
    except FileNotFoundError:  # The working directory has been deleted.
        return file
    return absolute[len(here):] if absolute.startswith(here) else absolute
