"""Inputs and expected values for opening_test.cpp."""

import os
import shutil
import subprocess
from pathlib import Path

import cv2
import numpy as np
from files import saved_json
from pipelines import photo
from window_inputs import photo_colour  # noqa: F401

LATIN_1 = os.fsdecode(b"d\xe9j\xe0/caf\xe9.npy")


def make_inputs():
    Path(LATIN_1).parent.mkdir()
    np.save(LATIN_1, photo())
    saved_json({"version": 1, "tensors": {"x": {"dtype": "uint8"}}}, "contract.json")
    np.full((150, 128), 128, np.uint8).tofile("padded.nv12")
    cv2.cvtColor(photo(), cv2.COLOR_RGB2YUV_I420).tofile("plain.i420")


def remove_latin_1():
    """Qt cannot find it to remove it."""
    shutil.rmtree(Path(LATIN_1).parent)


def latin_1_uri():
    return Path(LATIN_1).resolve().as_uri()


def errors_of_window(program, arguments):
    """What the window says if it cannot draw. `$name` is the file with the Latin-1 name."""
    command = f'"$0" --screenshot shot.png {arguments}'
    environment = os.environ | {"name": LATIN_1, "XDG_CONFIG_HOME": os.getcwd()}
    done = subprocess.run(["bash", "-c", command, program], capture_output=True, env=environment, timeout=120, stdin=subprocess.DEVNULL)
    return f"status {done.returncode}: {done.stderr.decode()}" if done.returncode != 0 else ""
