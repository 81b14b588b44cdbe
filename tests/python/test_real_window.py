"""A real window under Xvfb, fed by show() and worked with xdotool."""

import os
import runpy
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
import tensor_inspector as ti
from PIL import ImageGrab
from pipelines import batch, chw, imagenet, photo
from tensor_inspector import _window


@pytest.fixture
def display(monkeypatch):
    with subprocess.Popen(["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24"], stdout=subprocess.PIPE, text=True) as server:
        monkeypatch.setenv("DISPLAY", ":" + server.stdout.readline().strip())
        monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
        yield
        while _window._started:
            window = _window._started.pop()
            window.terminate()
            window.wait()
        server.terminate()


def patched(colour):
    pixels = photo()
    pixels[20:70, 30:90] = colour
    return chw(imagenet(pixels))


def appears(colour):
    for _ in range(200):
        if (np.asarray(ImageGrab.grab(xdisplay=os.environ["DISPLAY"])) == colour).all(-1).sum() > 9000:
            return True
        time.sleep(0.1)
    return False


def test_show_starts_a_window_and_the_same_name_keeps_the_view(display):
    ti.show(patched((201, 137, 73)), name="stage")
    assert appears((201, 137, 73))
    assert os.stat(os.environ["TENSOR_INSPECTOR_SOCKET"]).st_mode & 0o077 == 0
    window = subprocess.check_output(["xdotool", "search", "--sync", "--name", "stage - "], text=True, timeout=20).split()[0]
    subprocess.run(["xdotool", "windowfocus", "--sync", window, "sleep", "0.5", "key", "b"], check=True, timeout=20)
    assert appears((73, 137, 201))
    ti.show(patched((220, 90, 40)), name="stage")
    assert appears((40, 90, 220))
    assert len(_window._started) == 1


def test_a_relative_socket_works_and_a_burst_ends_on_its_last_tensor(display, monkeypatch):
    monkeypatch.setenv("TENSOR_INSPECTOR_SOCKET", "relative")
    monkeypatch.setenv("QT_QPA_PLATFORM_PLUGIN_PATH", "/of/another/qt")
    for number in range(60):
        ti.show(patched((201, 137, number)))
    assert appears((201, 137, 59)) and os.path.exists("relative")


def test_a_traced_script_opens_the_window_which_runs_it_again_unasked(display):
    def write_script(colour):
        Path("script.py").write_text("import sys\nassert sys.argv[2] == 'letmein'\n"  # The trace itself leaves that out.
                                     f"import numpy as np\nx = np.zeros((96, 128, 3), np.uint8)\nx[20:70, 30:90] = {colour}\n")

    ti.show(patched((220, 90, 40)))
    write_script((201, 137, 73))
    variables = os.environ | {"PYTHONPATH": str(Path(ti.__file__).parents[1])}
    subprocess.run([sys.executable, "-B", "-m", "tensor_inspector", "script.py", "--token", "letmein"], env=variables, check=True)
    assert appears((201, 137, 73))
    write_script((40, 190, 220))
    window = subprocess.check_output(["xdotool", "search", "--sync", "--name", "script.py - "], text=True, timeout=20).split()[0]
    subprocess.run(["xdotool", "windowfocus", "--sync", window, "sleep", "0.5", "key", "F5"], check=True, timeout=20)
    assert appears((40, 190, 220))


def test_the_page_on_traces_runs(display, examples):
    Path("page.py").write_text(examples("traces.md", "python")[0])
    scope = runpy.run_path("page.py", {"path": None, "prepare": lambda _: patched((201, 137, 73))})
    assert scope["t"].ok and os.path.exists("prepare.trace") and appears((201, 137, 73))


def test_the_python_page_runs(display, examples):
    source = photo()
    scope = {"x": chw(imagenet(source))[None], "other": chw(imagenet(source[..., ::-1]))[None], "labels": np.array([3])}
    scope["loader"] = [(batch(), np.arange(4))] * 3
    for block in examples("python.md", "python") + examples("training-loop.md", "python"):
        exec(block, scope)
    assert scope["report"].ok and not scope["difference"].ok
    assert ti.inspect("input.safetensors").shape == [1, 3, 96, 128]
