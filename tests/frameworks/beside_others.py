"""Run by .ci/wheel, with the wheel installed beside opencv-python and PySide, each of which brings its own libraries."""

from pathlib import Path

import cv2
import numpy as np
import tensor_inspector as ti
from PySide6 import QtCore
from tensor_inspector import _window

with np.load(Path(__file__).resolve().parents[2] / "resources/samples/bgr.npz") as sample:
    pixels = sample["x"]
for _ in range(2):  # Each OpenCV is used both before and after the other.
    assert [cause["id"] for cause in ti.compare(pixels, cv2.resize(pixels, (120, 100))).causes] == ["resize"]
assert QtCore.QCoreApplication([]) is not None
ti.show(pixels)
[window] = _window._started
loaded = [line.split()[-1] for line in Path(f"/proc/{window.pid}/maps").read_text().splitlines()]
window.terminate()
assert any(path.endswith("libqxcb.so") for path in loaded)
assert all("tensor_inspector" in path for path in loaded if any(name in path for name in ("libQt", "libopencv", "libq", "libX", "libxcb")))
print("It works beside opencv-python and PySide.")
