"""`python -m tensor_inspector`, which runs a script as Python would, and traces it."""

from __future__ import annotations

import argparse
import atexit
import builtins
import contextlib
import importlib.machinery
import json
import os
import runpy
import sys
import types
from typing import Callable

from ._errors import InspectorError
from ._imports import standard_imports
from ._options import finding_ids
from ._output import OutputKind, require_writable, write
from ._trace import USUAL_MEMORY_MIB, Trace, require_known_ids

_WRONG_CALL = 2


def _parse(words: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m tensor_inspector", allow_abbrev=False,
                                     description="Runs a script unchanged, and names the line that breaks its images. "
                                                 "The steps are printed to stderr, and shown in the window if there is a display.")
    parser.add_argument("--json", metavar="OUT", help="write the steps and the first problem as JSON, and open no window")
    parser.add_argument("-o", "--output", metavar="TRACE", help="save the trace for the window and tinspect, and open no window")
    parser.add_argument("--memory", metavar="MIB", type=int, default=USUAL_MEMORY_MIB, help="the most to keep of images (%(default)s)")
    parser.add_argument("--ignore", metavar="ID[,ID]", action="append", default=[], help="findings that are intended")
    parser.add_argument("-m", dest="is_module", action="store_true", help="the script is a module, as in python -m")
    parser.add_argument("command", metavar="script.py ARGS", nargs=argparse.REMAINDER, help="the script, and its own arguments")
    options = parser.parse_args(words)
    options.ignore = finding_ids(options.ignore)
    if not options.command:
        parser.error("give the script to trace")
    if options.memory < 1:
        parser.error("--memory must be 1 or more")
    if not options.is_module and not os.path.isfile(options.command[0]):
        parser.error(f"{options.command[0]}: no such file")
    outputs = [path for path in (options.json, options.output) if path is not None]
    for path in outputs:  # Now, rather than after a long run.
        if os.path.isdir(path) or not os.access(os.path.dirname(os.path.abspath(path)), os.W_OK):
            parser.error(f"{path}: a file cannot be written there")
        if os.path.exists(path) and any(os.path.exists(word) and os.path.samefile(path, word) for word in options.command):
            parser.error(f"{path}: the output would replace an input")
    if len({os.path.realpath(path) for path in outputs}) < len(outputs):
        parser.error("--json and -o name the same file")
    # The script may change the directory.
    options.json, options.output = (path and os.path.join(os.getcwd(), path) for path in (options.json, options.output))
    return options


def _prepare_run(options: argparse.Namespace) -> None:
    """Checks the ids to ignore, and empties earlier outputs so that a killed run leaves no stale result. Exits on an error."""
    outputs: dict[OutputKind, str | None] = {"trace": options.output, "trace-json": options.json}
    earlier = {kind: path for kind, path in outputs.items() if path and os.path.exists(path)}
    if not earlier and not options.ignore:
        return
    # In a child, since the script must be the first to load libraries: ours could bring an older libstdc++ than it needs.
    if child := os.fork():
        if os.waitpid(child, 0)[1] != 0:
            sys.exit(_WRONG_CALL)
        return
    status = _WRONG_CALL
    try:
        require_known_ids(options.ignore)
        for kind, path in earlier.items():
            require_writable(path, kind)
        for kind, path in earlier.items():
            write(path, kind, [])
        status = 0
    except InspectorError as error:
        print(f"tensor_inspector: {error}", file=sys.stderr, flush=True)
    finally:
        os._exit(status)


def _script_at(path: str) -> Callable[[], object]:
    """Installs the script as `__main__` permanently, since workers and exit handlers look for it there. Returns its runner."""
    main = types.ModuleType("__main__")
    loader = importlib.machinery.SourceFileLoader("__main__", path)
    vars(main).update(__file__=path, __cached__=None, __loader__=loader, __builtins__=builtins)
    if sys.version_info < (3, 14):
        main.__annotations__ = {}
    sys.modules["__main__"] = main
    if not getattr(sys.flags, "safe_path", False):
        sys.path[0] = os.path.dirname(os.path.realpath(path))
        standard_imports.follow_path()
    return lambda: exec(compile(loader.get_data(path), path, "exec", dont_inherit=True), vars(main))


def _hide_our_frames() -> None:
    """Removes this package's frames from the traceback that Python is about to print."""
    usual = sys.excepthook

    def report(kind: type[BaseException], error: BaseException, traceback: types.TracebackType | None) -> None:
        ours = (__file__, os.path.join(os.path.dirname(__file__), "__main__.py"), runpy.run_module.__code__.co_filename)
        while traceback and traceback.tb_frame.f_code.co_filename in ours:
            traceback = traceback.tb_next
        usual(kind, error.with_traceback(traceback), traceback)

    sys.excepthook = report


def _report(trace: Trace, options: argparse.Namespace, has_display: bool) -> None:
    if options.output:
        trace.save(options.output)
    if options.json:
        fields = {key: value for key, value in trace.fields.items() if key != "text"}
        write(options.json, "trace-json", [json.dumps(fields).encode(), b"\n"])
    if has_display and not options.json and not options.output:
        trace.show()
    print(f"\n{trace!r}", end="", file=sys.__stderr__)


def main() -> None:
    with standard_imports:  # argparse imports as it goes.
        options = _parse(sys.argv[1:])
    _prepare_run(options)
    script = options.command[0]
    has_display = bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))
    flags = ["--memory", str(options.memory), *(f"--ignore={name}" for name in options.ignore), *(["-m"] if options.is_module else [])]
    trace, process = Trace(options.memory, options.ignore), os.getpid()
    raised: BaseException | None = None

    def finish() -> None:
        if os.getpid() != process:
            return
        trace._stop(raised, None if raised is None else raised.__traceback__)
        try:
            with standard_imports:
                _report(trace, options, has_display)
        except (InspectorError, OSError) as error:  # The exit status stays the script's.
            print(f"tensor_inspector: {error}", file=sys.__stderr__)
        if isinstance(raised, KeyboardInterrupt):
            with contextlib.suppress(KeyboardInterrupt):
                exec("raise KeyboardInterrupt")  # Python exits with SIGINT only if the last code that it ran raised this.

    atexit.register(finish)  # The first to be registered runs last, after the script's own handlers and threads.
    sys.argv = list(options.command)
    path = script if options.is_module else os.path.abspath(script)
    run = (lambda: runpy.run_module(script, run_name="__main__", alter_sys=True)) if options.is_module else _script_at(path)
    trace._start(sys._getframe(0), path, [*flags, *options.command])
    try:
        run()
    except BaseException as error:
        raised = error
        _hide_our_frames()
        raise
