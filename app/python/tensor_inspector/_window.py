"""Sends files to the running window over a local socket. This module needs no NumPy, so that gdb's Python can use it."""

from __future__ import annotations

import json
import os
import socket
import subprocess
import time
from collections.abc import Mapping, Sequence

from ._errors import InspectorError
from ._programs import environment, find

# A cold start from a slow disk takes a few seconds, and a warm start a fraction of a second.
_PATIENCE_SECONDS = 20
_started: list[subprocess.Popen[bytes]] = []  # Kept so that Python does not warn of a child that outlives its handle.


def _socket_path() -> str:
    """The window computes the same path."""
    if stated := os.environ.get("TENSOR_INSPECTOR_SOCKET"):
        return stated
    folder = os.path.join(os.environ.get("XDG_RUNTIME_DIR") or "/tmp", f"tensor-inspector-{os.getuid()}")
    os.makedirs(folder, 0o700, exist_ok=True)
    status = os.lstat(folder)
    if status.st_uid != os.getuid() or status.st_mode & 0o077:
        raise InspectorError(f"{folder} is open to other users, so no tensor is sent through it")
    return os.path.join(folder, "socket")


def _connect() -> socket.socket | None:
    """Returns None if no window is listening."""
    connection = socket.socket(socket.AF_UNIX)
    try:
        connection.settimeout(_PATIENCE_SECONDS)
        connection.connect(_socket_path())
    except OSError as error:
        connection.close()
        if isinstance(error, (FileNotFoundError, ConnectionRefusedError)):
            return None
        raise
    return connection


def _start_window() -> socket.socket:
    # The window gets its own session, so that Ctrl+C at a debugger's prompt does not close it.
    window = subprocess.Popen([find("tensor-inspector")], stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL,
                              stderr=subprocess.DEVNULL, start_new_session=True, env=environment())
    _started.append(window)
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while window.poll() is None and time.monotonic() < deadline:
        if (connection := _connect()) is not None:
            return connection
        time.sleep(0.02)
    if window.poll() is None:
        raise InspectorError(f"the window started, but does not listen at {_socket_path()}")
    raise InspectorError("the window did not start. With no display, use inspect(), or save() and open the file elsewhere.")


def send(files: Mapping[str, Sequence[bytes | memoryview]], unnamed: bool = False, trace: bool = False, cpp: bool = False,
         arguments: Sequence[str] = ()) -> None:
    """Sends the files, given as a map from name to chunks of bytes.

    The window compares them if there are two. `arguments` let the window run a trace's script again.
    """
    tensors = [{"name": name, "size": sum(len(part) for part in parts)} for name, parts in files.items()]
    fields = {"version": 1, "tensors": tensors, "unnamed": unnamed, "trace": trace, "cpp": cpp, "arguments": arguments}
    header = json.dumps(fields).encode() + b"\n"
    try:
        with _connect() or _start_window() as connection:
            connection.sendall(header, socket.MSG_NOSIGNAL)
            for parts in files.values():
                for part in parts:
                    connection.sendall(part, socket.MSG_NOSIGNAL)
            with connection.makefile("rb") as stream:
                answer = stream.readline().decode(errors="replace").strip()
    except OSError as error:
        raise InspectorError(f"the window did not take the tensor: {error}") from None
    if answer != "ok":
        raise InspectorError(answer or "the window closed before it had the tensor")
