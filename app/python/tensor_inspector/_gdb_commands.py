"""The gdb commands tshow and treport."""

from __future__ import annotations

import re
import subprocess

import gdb

from . import _window
from ._errors import InspectorError
from ._gdb_memory import locate_array, read
from ._programs import find as find_program
from ._safetensors import DTYPES, byte_count, header

_DTYPE_ALIASES = {"float": "float32", "double": "float64", "half": "float16", "uchar": "uint8"}
_SIZE = r"[\w.>*+-]+"
# After a dtype, a shape may be a single size. Without a dtype, only its commas set a shape apart from the expression.
_WITH_DTYPE = re.compile(rf"(.+?)\s+({'|'.join([*DTYPES, *_DTYPE_ALIASES])})\s+({_SIZE}(?:\s*,\s*{_SIZE})*)")
_WITH_SHAPE = re.compile(rf"(.+?)\s+()({_SIZE}(?:\s*,\s*{_SIZE})+)")


def _tensor_of(argument: str) -> tuple[str, list[bytes]]:
    """Returns the expression, and its tensor as the chunks of a safetensors file."""
    stated = _WITH_DTYPE.fullmatch(argument) or _WITH_SHAPE.fullmatch(argument)
    expression, dtype_name, sizes = stated.groups() if stated else (argument, "", "")
    if not expression:
        raise gdb.GdbError("give an expression, and for a pointer its dtype and shape: data float32 1,3,224,224")
    array = locate_array(gdb.parse_and_eval(expression))
    dtype = _DTYPE_ALIASES.get(dtype_name, dtype_name) or array.dtype
    shape = [int(gdb.parse_and_eval(size)) for size in sizes.split(",")] if sizes else array.shape
    if dtype is None:
        raise gdb.GdbError(f"its type gives no dtype, so give its dtype and shape too, such as: {expression} float32 1,3,224,224")
    if shape is None:
        raise gdb.GdbError(f"a pointer has no size, so give its shape too, such as: {expression} 1,3,224,224")
    if len(shape) == 1 and not sizes:
        gdb.write(f"It is flat. To have its layout checked, give the shape that your model reads, such as: {expression} 1,3,224,224\n")
    if min(shape) < 1:
        raise gdb.GdbError(f"it has no values, with the shape {tuple(shape)}")
    size = byte_count(dtype, shape)
    data = read(array, size)
    if array.size is not None and size < array.size:
        gdb.write(f"Only the first {size} of its {array.size} bytes are taken.\n")
    return expression, [header({"": (dtype, shape)}, {}), data]


class _TensorCommand(gdb.Command):
    def __init__(self, name: str) -> None:
        super().__init__(name, gdb.COMMAND_DATA, gdb.COMPLETE_EXPRESSION)

    def use(self, expression: str, parts: list[bytes]) -> None:
        raise NotImplementedError

    def invoke(self, argument: str, from_tty: bool) -> None:
        self.dont_repeat()
        try:
            self.use(*_tensor_of(argument.strip()))
        except (gdb.error, InspectorError) as error:
            raise gdb.GdbError(str(error)) from None  # gdb prints only a GdbError without a traceback.


class _Show(_TensorCommand):
    """Show a cv::Mat, std::vector, array or pointer in Tensor Inspector's window.
Usage: tshow EXPRESSION [[DTYPE] SHAPE]
For example: tshow buffer float32 1,3,height,width"""

    def use(self, expression: str, parts: list[bytes]) -> None:
        _window.send({expression: parts}, cpp=True)


class _Report(_TensorCommand):
    """Print Tensor Inspector's report on a cv::Mat, std::vector, array or pointer.
Usage: treport EXPRESSION [[DTYPE] SHAPE]
For example: treport input 1,3,224,224"""

    def use(self, expression: str, parts: list[bytes]) -> None:
        done = subprocess.run([find_program("tinspect"), "report", "/dev/stdin", "--dialect", "opencv"], input=b"".join(parts),
                              capture_output=True, check=False)
        gdb.write((done.stdout + done.stderr).decode(errors="replace"))


def register() -> None:
    _Show("tshow")
    _Report("treport")
