"""How long the Python package's calls and its import take. Needs torch, since ti.check is timed against torch.isfinite."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import tensor_inspector as ti
import torch
from PIL import Image
from pipelines import chw, imagenet, source
from tensor_inspector import _window

RUNS = 41


def milliseconds(call: Callable[[], object], pause: float = 0) -> list[float]:
    call()
    times = []
    for _ in range(RUNS):
        time.sleep(pause)
        start = time.perf_counter()
        call()
        times.append((time.perf_counter() - start) * 1e3)
    return times


def median(call: Callable[[], object], pause: float = 0) -> float:
    return statistics.median(milliseconds(call, pause))


def crops(count: int) -> torch.Tensor:
    random = np.random.default_rng(0)
    boxes = [(left, top, left + 300, top + 300) for left, top in random.integers(0, 200, (count, 2)).tolist()]
    pixels = np.stack([np.asarray(source().resize((224, 224), Image.Resampling.BILINEAR, box)) for box in boxes])
    return torch.from_numpy(chw(imagenet(pixels)).copy())


def import_milliseconds(statement: str) -> float:
    program = f"import numpy, time; start = time.perf_counter(); {statement}; print(time.perf_counter() - start)"
    with tempfile.TemporaryDirectory() as compiled:  # Caches bytecode, as a package that pip installed has it.
        environment = os.environ | {"PYTHONPYCACHEPREFIX": compiled, "PYTHONDONTWRITEBYTECODE": ""}
        return statistics.median(float(subprocess.check_output([sys.executable, "-c", program], env=environment)) for _ in range(9)) * 1e3


def main() -> None:
    x = crops(32)
    contract = {"version": 1, "tensors": {"images": {"shape": ["1..32", 3, 224, 224], "dtype": "float32", "recipe": "imagenet"}}}
    ours, theirs = median(lambda: ti.check(x, contract)), median(lambda: torch.isfinite(x).all())
    print(f"check, 32x3x224x224: {ours:.1f} ms against {theirs:.1f} ms for torch.isfinite, {theirs / ours:.1f}x")
    learnt = ti.learn([x])
    print(f"check, the same with its learnt contract: {median(lambda: ti.check(x, learnt)):.1f} ms")
    resized = torch.nn.functional.interpolate(x[..., 9:, 9:], 224, mode="bilinear")
    print(f"check, the first contract after a float resize: {median(lambda: ti.check(resized, contract)):.1f} ms")
    print(f"inspect, one 224x224 image: {median(lambda: ti.inspect(x[0])):.1f} ms")
    for statement in ("import tensor_inspector", "from tensor_inspector import *"):
        print(f"{statement}, after NumPy: {import_milliseconds(statement):.1f} ms")
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(QT_QPA_PLATFORM="offscreen", XDG_CONFIG_HOME=folder, TENSOR_INSPECTOR_SOCKET=str(Path(folder, "socket")))
        for pace, pause in (("five a second", 0.2), ("back to back", 0)):
            times = milliseconds(lambda: ti.show(x[:4]), pause)
            print(f"show, 2.4 MB, {pace}: {statistics.median(times):.1f} ms, and {max(times):.1f} ms at most")
        for window in _window._started:
            window.terminate()
            window.wait()


if __name__ == "__main__":
    main()
