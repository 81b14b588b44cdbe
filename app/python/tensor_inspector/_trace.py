"""Traces a block of code."""

from __future__ import annotations

import contextlib
import functools
import json
import os
import sys
from collections.abc import Iterable, Sequence
from types import FrameType, TracebackType
from typing import TYPE_CHECKING, Any

from ._errors import InspectorError
from ._options import finding_ids
from ._results import TraceComparison, body_of
from ._tracing.places import shown_path
from ._tracing.recorder import Recorder
from ._tracing.redaction import Redactor

if TYPE_CHECKING:
    from ._batch import Batch

USUAL_MEMORY_MIB = 256
_LONGEST_ERROR = 240


def _error_text(error: BaseException, redactor: Redactor) -> str:
    text = type(error).__name__
    with contextlib.suppress(Exception):  # Its `__str__` is the script's code.
        text = " ".join(f"{text}: {redactor.text(str(error))}".split()).removesuffix(":")
    return text if len(text) <= _LONGEST_ERROR else text[:_LONGEST_ERROR] + "..."


def _ending(error: BaseException | None, traceback: TracebackType | None, recorder: Recorder) -> dict[str, object] | None:
    """The exception that ended the run, at the user's innermost line."""
    if error is None or isinstance(error, SystemExit):
        return None
    ending: dict[str, object] = {"error": _error_text(error, recorder.redactor), "file": "", "line": 0}
    while traceback:
        if recorder.stacks.is_users(traceback.tb_frame.f_code):
            ending |= {"file": shown_path(traceback.tb_frame.f_code.co_filename), "line": traceback.tb_lineno}
        traceback = traceback.tb_next
    return ending


def _command(arguments: Sequence[str], redactor: Redactor) -> dict[str, object]:
    shown = redactor.arguments(arguments)
    return {"python": sys.executable, "directory": os.getcwd(), "python_path": os.environ.get("PYTHONPATH", ""),
            "arguments": shown, "redacted": shown != list(arguments)}


class Trace:
    """What a block of code did to its images, line by line. `trace` makes one.

    Read it once the block has ended: `str()` gives a table of the steps, and a notebook shows their images.
    """

    def __init__(self, memory_mib: int = USUAL_MEMORY_MIB, ignore: Sequence[str] = ()) -> None:
        if memory_mib < 1:
            raise ValueError("memory_mib must be 1 or more")
        self._most_bytes = memory_mib << 20
        self._recorder: Recorder | None = None
        self._facts: dict[str, object] = {"ignore": list(ignore)}
        self._arguments: Sequence[str] = ()

    def __enter__(self) -> Trace:
        caller = sys._getframe(1)
        self._start(caller, caller.f_code.co_filename)
        return self

    def __exit__(self, _kind: object, error: BaseException | None, traceback: TracebackType | None) -> None:
        if self._recorder:
            self._recorder.leave(sys._getframe(1), None)
        self._stop(error, traceback)

    def _start(self, frame: FrameType, file: str, arguments: Sequence[str] = ()) -> None:
        """`arguments` are those after `-m tensor_inspector`, if the trace was started that way."""
        if self._recorder:
            raise InspectorError("a trace records once; make a new one with ti.trace()")
        self._facts["name"] = os.path.basename(shown_path(file))
        self._arguments = arguments
        self._recorder = Recorder(file, self._most_bytes)
        if arguments:
            self._facts["command"] = _command(arguments, self._recorder.redactor)
        self._recorder.start(frame)

    def _stop(self, error: BaseException | None, traceback: TracebackType | None) -> None:
        if self._recorder:
            self._recorder.stop()
            self._facts["ending"] = _ending(error, traceback, self._recorder)

    @functools.cached_property
    def _batch(self) -> Batch:
        from ._tracing.record import batch_of  # This imports NumPy, which the traced script must be the first to import.
        if self._recorder is None or "ending" not in self._facts:
            raise InspectorError("a trace can be read once its `with` block has ended")
        return batch_of(self._recorder, self._facts)

    def _ask(self, *others: Trace, **request: object) -> str:
        from ._native import call
        inputs = [one._batch.as_input(str(one._facts["name"])) for one in (self, *others)]
        return call({"command": "compare" if others else "report", "inputs": inputs, **request})

    @functools.cached_property
    def fields(self) -> dict[str, Any]:
        """All the keys of the trace's JSON. The steps are judged when this is first asked for."""
        return dict(json.loads(self._ask())["fields"])

    @property
    def steps(self) -> list[dict[str, Any]]:
        """Each line that made or changed an image, with its `file`, `line`, `effect` and `findings`."""
        return list(self.fields["steps"])

    @property
    def first_problem(self) -> dict[str, Any] | None:
        """The earliest fault, or else the earliest suspect step, with its `step`, `id`, `message` and `fix`. None if there is neither."""
        problem: dict[str, Any] | None = self.fields["first_problem"]
        return problem

    @property
    def outcome(self) -> str:
        """One of "fault", "suspect", "clear" and "unknown". The last means that no step could be judged."""
        return str(self.fields["outcome"])

    @property
    def ok(self) -> bool:
        """Whether the outcome is "clear"."""
        return self.outcome == "clear"

    def compare(self, other: Trace) -> TraceComparison:
        """Finds the first line at which `other` prepares an image differently from this trace.

        Args:
            other: The suspect, such as the trace of the serving code.

        Returns:
            A `TraceComparison`, which names the line in each trace.
        """
        return TraceComparison(json.loads(self._ask(other)), lambda: self._ask(other, html=True))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Saves the trace, to be opened on any machine. The file holds the images and nearby source lines, without secrets.

        Args:
            path: The file to write. It may replace only an earlier trace.
        """
        from ._output import write
        write(path, "trace", self._batch.encoded())

    def show(self) -> None:
        """Shows the trace in the window, in place of an earlier trace of the same file."""
        from ._window import send
        send({str(self._facts["name"]): self._batch.encoded()}, trace=True, arguments=self._arguments)

    def __repr__(self) -> str:
        return str(self.fields["text"]) if "ending" in self._facts else "<a trace that has not ended>"

    def _repr_html_(self) -> str:
        return body_of(self._ask(html=True))


def require_known_ids(ids: Sequence[str]) -> None:
    """Refuses a mistyped id now, and not after a long run."""
    if ids:
        from ._native import call
        call({"command": "validate", "options": {"ignore": ids}})


def trace(*, memory_mib: int = USUAL_MEMORY_MIB, ignore: str | Iterable[str] = ()) -> Trace:
    """Records what a block of code does to its images, and names the line that breaks them. The block runs unchanged.

    Args:
        memory_mib: The most memory to use for copies of the images.
        ignore: The ids of findings that are intended. A saved trace keeps them.

    Returns:
        A `Trace`, to be used in a `with` statement.

    Raises:
        InspectorError: An id in `ignore` is unknown.

    Example:
        >>> with ti.trace() as t:  # doctest: +SKIP
        ...     x = preprocess("photo.jpg")
        >>> print(t)  # doctest: +SKIP
    """
    ids = finding_ids(ignore)
    require_known_ids(ids)
    return Trace(memory_mib, ids)
