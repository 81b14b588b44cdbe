"""Traces through cv2.dnn and LiteRT, and of the lines that read, name, draw and save what a model gives."""

import json
import runpy
import subprocess
from pathlib import Path

import cv2
import numpy as np
import pytest
import tensor_inspector as ti
from conftest import ROOT
from files import copied
from heads import detector
from PIL import Image
from pipelines import photo

SCRIPT = """\
import cv2
import numpy as np
from PIL import Image

NAMES = ["cat", "dog", "bird", "fish", "frog"]
net = cv2.dnn.readNetFromONNX("detector.onnx")
image = cv2.imread("photo.png")
scale, top = 0.5, 24
boxed = cv2.copyMakeBorder(cv2.resize(image, (256, 144)), top, top, 0, 0, cv2.BORDER_CONSTANT, value=(114, 114, 114))
blob = cv2.dnn.blobFromImage(boxed, 1 / 255, swapRB=True)
net.setInput(blob)
rows = net.forward()[0].T
scores = rows[:, 4:]
for row in rows[scores.max(1) > 0.65]:
    x, y, w, h = row[:4]
    left, right = int((x - w / 2) / scale), int((x + w / 2) / scale)
    upper, lower = int((y - h / 2 - top) / scale), int((y + h / 2 - top) / scale)
    cv2.rectangle(image, (left, upper), (right, lower), (0, 255, 0), 2)
    best = int(row[4:].argmax())
    name = NAMES[best]
cv2.imwrite("out.png", image)
"""
SAVING = 'cv2.imwrite("out.png", image)'
DRAWING = """\
def dashes(image, top):
    for left in range(0, 90, 8):
        cv2.line(image, (left, top), (left + 4, top), (0, 0, 255))
for top in range(9, 90, 9):
    cv2.circle(image, (99, top), 3, (0, 0, 255))
    dashes(image, top)
"""
RESTORING = "int((y - h / 2 - top) / scale), int((y + h / 2 - top) / scale)"

# What is replaced, by what, the finding, and the start of the line that is named.
MISTAKES = {
    "not scaled": ("1 / 255", "1", "model-scaling", "net.setInput"),
    "not swapped": ("swapRB=True", "swapRB=False", "model-order", ""),
    "not transposed": ("forward()[0].T", "forward()[0]", "output-misread", "scores ="),
    "reshaped": ("forward()[0].T", "forward().reshape(-1, 9)", "output-misread", "scores ="),
    "padding left in": (RESTORING, "int((y - h / 2) / scale), int((y + h / 2) / scale)", "boxes-not-restored", "cv2.rectangle"),
    "resize left in": ("scale, top = 0.5", "scale, top = 1", "boxes-not-restored", "cv2.rectangle"),
    "a background name": ('["cat"', '["background", "cat"', "names-count", "name ="),
    "an id one off": ("NAMES[best]", "NAMES[best - 1]", "names-count", "name ="),
    "RGB to OpenCV": (SAVING, 'rgb = cv2.cvtColor(image, cv2.COLOR_BGR2RGB)\ncv2.imwrite("out.png", rgb)', "written-order", ""),
    "RGB to OpenCV after a drawing loop": (SAVING, DRAWING + 'cv2.imwrite("out.png", image[..., ::-1])', "written-order", "cv2.imwrite"),
    "BGR to Pillow": (SAVING, 'Image.fromarray(image).save("out.png")', "written-order", "Image.fromarray"),
    "0 to 1 to OpenCV": (SAVING, 'cv2.imwrite("out.png", image / 255)', "written-range", "cv2.imwrite"),
}
SOUND = {
    "as it is": (SAVING, SAVING),
    "RGB to Pillow": (SAVING, 'Image.fromarray(image[..., ::-1]).save("out.png")'),
    "floats to a TIFF file": (SAVING, 'cv2.imwrite("out.tif", np.float32(image / 255))'),
    "a background name that is allowed for": ("NAMES[best]", '(["background"] + NAMES)[best + 1]'),
}


@pytest.fixture
def trace_with():
    Image.fromarray(photo(1, 512, 288)).save("photo.png")
    detector(metadata={"author": "Ultralytics"})

    def traced(old, new):
        assert old in SCRIPT
        Path("script.py").write_text(SCRIPT.replace(old, new))
        with ti.trace() as trace:
            try:
                runpy.run_path(str(Path("script.py").resolve()))
            except IndexError:  # A misread output gives class ids beyond the names.
                pass
        return trace

    return traced


@pytest.mark.parametrize("name", SOUND)
def test_a_sound_script_is_clear(trace_with, name):
    trace = trace_with(*SOUND[name])
    assert trace.ok and {"model", "output", "use", "writer"} <= {step["role"] for step in trace.steps}, str(trace)


@pytest.mark.parametrize("name", MISTAKES)
def test_a_mistake_is_named_at_its_line(trace_with, name):
    old, new, finding, line = MISTAKES[name]
    trace = trace_with(old, new)
    problem = trace.first_problem
    assert problem and problem["id"] == finding and trace.steps[problem["step"]]["code"].strip().startswith(line), str(trace)


def test_the_way_back_is_given_in_numbers(trace_with):
    assert "x = x / 0.5 and y = (y - 24) / 0.5" in str(trace_with(*MISTAKES["padding left in"][:2]))


def test_a_saved_trace_keeps_the_outputs(trace_with):
    trace = trace_with(*MISTAKES["padding left in"][:2])
    trace.save("run.trace")
    assert ti.inspect("run.trace").fields["problems"] == trace.fields["problems"]


def test_opencv_is_left_as_it_was(trace_with):
    def functions():
        return [cv2.imwrite, cv2.rectangle, cv2.dnn.readNetFromONNX, vars(type(cv2.dnn.Net()))["forward"]]

    before = functions()
    trace_with(SAVING, SAVING)
    traced = Path("out.png").read_bytes()
    runpy.run_path("script.py")
    assert functions() == before and Path("out.png").read_bytes() == traced


@pytest.mark.parametrize("scaling, finding", [("/ 127.5 - 1", None), ("/ 255", "model-scaling")])
def test_litert_is_followed(programs, monkeypatch, scaling, finding):
    np.save("photo.npy", photo())
    Path("script.py").write_text(f"""\
import numpy as np
from ai_edge_litert.interpreter import Interpreter

interpreter = Interpreter("{copied('tflite/stated.tflite')}")
interpreter.allocate_tensors()
pixels = np.load("photo.npy")
x = np.float32(pixels[None] {scaling})
interpreter.set_tensor(interpreter.get_input_details()[0]["index"], x)
interpreter.invoke()
""")
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "app/python"))
    subprocess.run([programs.parent / "runtime/bin/python", "-B", "-m", "tensor_inspector", "--json", "run.json", "script.py"], check=True)
    trace = json.loads(Path("run.json").read_text())
    assert (trace["first_problem"] or {}).get("id") == finding and "model" not in trace["unchecked"]
    assert [step["shape"] for step in trace["steps"] if step["role"] == "output"] == [[1, 3]]
