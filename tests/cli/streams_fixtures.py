"""Runs tinspect with pipes, signals and full disks, which a test cannot arrange through QProcess."""

import io
import json
import os
import signal
import subprocess
import time
from pathlib import Path

import numpy as np
from files import saved, saved_json
from PIL import Image
from pipelines import photo
from truth import difference

PHOTO = photo()
PATIENCE = 120


def make_inputs():
    saved(PHOTO, "photo")
    saved_json({"version": 1, "tensors": {"x": {"dtype": "uint8"}}}, "bytes.json")
    saved_json({"image_mean": [0.5] * 3, "image_std": [0.5] * 3, "size": {"height": 32, "width": 32}}, "config.json")
    np.save("own.npy", PHOTO)
    Image.fromarray(PHOTO).save("own.png")
    Path("own.html").write_text("<!DOCTYPE html><title>Notes on Tensor Inspector</title>")
    # 256 MB that take no room, and long to write.
    with open("large.raw", "wb") as file:
        file.truncate(2**28)


def shell(program, command):
    """`tinspect` in the command is the built program."""
    environment = os.environ | {"PATH": f"{Path(program).parent}:{os.environ['PATH']}"}
    done = subprocess.run(["bash", "-c", command], capture_output=True, env=environment, timeout=PATIENCE, stdin=subprocess.DEVNULL)
    return {"status": done.returncode, "out": done.stdout.decode(), "err": done.stderr.decode()}


def status_with_closed_pipe(program):
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing) as pipe:
        return subprocess.run([program, "report", "photo.npy"], stdout=pipe, timeout=PATIENCE).returncode


def difference_from_photo(file):
    content = io.BytesIO(Path(file).read_bytes())
    return difference(np.load(content) if file.endswith(".npy") else Image.open(content).convert("RGB"), PHOTO)


def tensors_of(contract):
    return json.loads(Path(contract).read_text())["tensors"]


def is_writing_in(folder, process):
    """Its file has no name yet, and shows only among its descriptors."""
    try:
        return any(os.readlink(link).startswith(str(folder.resolve())) for link in Path(f"/proc/{process.pid}/fd").iterdir())
    except FileNotFoundError:
        return False


def left_after_signal(program, name):
    """Signals an export while its partial file is there, and lists the folder afterwards."""
    number = signal.Signals[name]
    folder = Path(name)
    folder.mkdir()
    arguments = [program, "export", "large.raw", "--dtype", "uint8", "--shape", "16384,16384", "-o", folder / "out.npy"]
    # The test itself may have been started with the signal ignored.
    with subprocess.Popen(arguments, preexec_fn=lambda: name == "SIGKILL" or signal.signal(number, signal.SIG_DFL)) as process:
        while process.poll() is None and not is_writing_in(folder, process):
            time.sleep(0.001)
        process.send_signal(number)
    return {"ended by it": process.returncode == -number, "partial": [path.name for path in folder.glob(".*")]}
