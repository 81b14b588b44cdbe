"""Sends arrays to the running window over a local socket, with no files in between."""

from __future__ import annotations

import io
import itertools
import json
import os
import socket
import subprocess
import time

from ._encode import encode
from ._programs import InspectorError, find

# A cold start from a slow disk takes a few seconds; a warm one a fraction of one.
_PATIENCE_SECONDS = 20
_unnamed = itertools.count(1)
_started: list[subprocess.Popen[bytes]] = []  # Kept so that Python does not warn of a child that outlives its handle.


def _socket_path() -> str:
    """The window works the same path out."""
    if "TENSOR_INSPECTOR_SOCKET" in os.environ:
        return os.environ["TENSOR_INSPECTOR_SOCKET"]
    folder = os.path.join(os.environ.get("XDG_RUNTIME_DIR", "/tmp"), f"tensor-inspector-{os.getuid()}")
    os.makedirs(folder, 0o700, exist_ok=True)
    status = os.lstat(folder)
    if status.st_uid != os.getuid() or status.st_mode & 0o077:
        raise InspectorError(f"{folder} is open to other users, so no tensor is sent through it")
    return os.path.join(folder, "socket")


def _connect() -> io.BufferedIOBase | None:
    try:
        with socket.socket(socket.AF_UNIX) as connection:
            connection.settimeout(_PATIENCE_SECONDS)
            connection.connect(_socket_path())
            return connection.makefile("rwb")
    except (FileNotFoundError, ConnectionRefusedError):
        return None


def _start_window() -> io.BufferedIOBase:
    # A session of its own, so that Ctrl+C at a debugger's prompt does not close it.
    window = subprocess.Popen([find("tensor-inspector")], stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL,
                              stderr=subprocess.DEVNULL, start_new_session=True)
    _started.append(window)
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while window.poll() is None and time.monotonic() < deadline:
        if (stream := _connect()) is not None:
            return stream
        time.sleep(0.02)
    raise InspectorError("the window did not start. With no display, use inspect(), or save() and open the file elsewhere.")


def show(x: object, other: object = None, name: str | None = None) -> None:
    """Puts an array in the window, or two side by side, and returns without waiting for the diagnosis.

    The same name replaces the earlier array and keeps the view. show(x, "name") names it too.
    Of those with no name, the window keeps the latest 32, or as many as fit in 256 MiB.
    """
    if isinstance(other, str) and name is None:
        other, name = None, other
    unnamed = not name
    name = name or f"tensor {next(_unnamed)}"
    files = {name: encode(x)} if other is None else {f"{name} A": encode(x), f"{name} B": encode(other)}
    tensors = [{"name": title, "size": sum(len(part) for part in parts)} for title, parts in files.items()]
    with _connect() or _start_window() as stream:
        stream.write(json.dumps({"version": 1, "tensors": tensors, "unnamed": unnamed}).encode() + b"\n")
        for parts in files.values():
            stream.writelines(parts)
        stream.flush()
        answer = stream.readline().decode().strip()
    if answer != "ok":
        raise InspectorError(answer or "the window closed before it had the tensor")
