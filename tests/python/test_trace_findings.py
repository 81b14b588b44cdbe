"""The line that a trace names, and the fix that it gives."""

import runpy
import sys
from pathlib import Path

import numpy as np
import pytest
import tensor_inspector as ti
from PIL import Image
from pipelines import photo
from traced_scripts import AFTER_PIXELS, FAULTY, HEALTHY, MASK, RGB, STANDARDIZE, TO_BATCH, UNIT, culprit_in, source_of

MODEL = Path(__file__).resolve().parents[2] / "resources/samples/four-photos.onnx"


@pytest.fixture
def run(monkeypatch):
    """Gives the trace of a script and its variables."""
    Image.fromarray(photo(0, 200, 150)).save("photo.png")

    def traced(source, name="script.py", image="photo.png"):
        Path(name).write_text(source)
        monkeypatch.setattr(sys, "argv", [name, image])
        with ti.trace() as trace:
            variables = runpy.run_path(str(Path(name).resolve()))
        return trace, variables

    return traced


def named(trace):
    problem = trace.first_problem
    return problem and (problem["id"], trace.steps[problem["step"]]["line"])


@pytest.mark.parametrize("name", HEALTHY)
def test_a_healthy_script_has_no_problem(run, name):
    trace, _ = run(source_of(HEALTHY[name]))
    assert trace.steps and trace.ok, str(trace)


@pytest.mark.parametrize("name", FAULTY)
def test_a_mistake_is_named_once_and_at_its_line(run, name):
    source = source_of(FAULTY[name])
    trace, _ = run(source)
    assert named(trace) == culprit_in(source), str(trace)
    assert len(trace.fields["problems"]) == 1, str(trace)


def test_each_step_is_explained_from_the_one_before(run):
    trace, _ = run(source_of("x = cv2.imread(path)\nx = cv2.cvtColor(x, cv2.COLOR_BGR2RGB)\nx = cv2.resize(x, (64, 48))\n"
                             "x = x.astype(np.float32)\nx /= 255\n" + STANDARDIZE + "x = x.transpose(2, 0, 1)\n"))
    assert [(step["effect"], step["causes"], step["channel_order"]) for step in trace.steps] == [
        ("read as BGR", [], "bgr"), ("BGR to RGB", ["channel-order"], "rgb"),
        ("resized to 64 by 48 with OpenCV's linear filter", ["resize"], "rgb"), ("to float32", [], "rgb"),
        ("divided by 255", ["scaling"], "rgb"), ("standardized with ImageNet's mean and std", ["scaling"], "rgb"),
        ("HWC to CHW", ["layout"], "rgb")]
    assert [step["from"] for step in trace.steps] == [None, 0, 1, 2, 3, 4, 5]


@pytest.mark.parametrize("name", ["divided twice", "not divided", "standardized twice", "times std", "mean for std", "reshaped to CHW",
                                  "all axes reversed", "cast from 0..1", "never swapped", "swapped twice"])
def test_the_fix_mends_the_script(run, name):
    source = source_of(FAULTY[name])
    fix, at = run(source)[0].first_problem["fix"], culprit_in(source)[1] - 1
    lines = source.splitlines()
    if f"before line {at + 1}:" in fix["text"]:
        lines.insert(at, fix["code"])
    else:
        assert fix["text"].endswith((f"for line {at + 1}:", f"Delete line {at + 1}."))
        lines[at] = fix["code"]
    trace, variables = run("\n".join(lines), "mended.py")
    assert trace.ok, str(trace)
    values = variables.get("y", variables["x"])
    values = np.moveaxis(values.squeeze(), values.squeeze().shape.index(3), -1)
    levels = values if values.dtype == np.uint8 else 255 * (values if "y" in variables else values * variables["STD"] + variables["MEAN"])
    assert np.allclose(levels.mean((0, 1)), photo(0, 200, 150).mean((0, 1)), atol=1.5)


@pytest.mark.parametrize("body, words", [
    (FAULTY["not divided, channel by channel"], "next: Divide the pixels by 255 before standardizing.\nnote"),
    (FAULTY["never swapped"], "    x = x[..., ::-1].copy()\n"),
    ("image = Image.open(path)\nx = (np.asarray(image, np.float32) / 255 - STD) / MEAN\n", "    x = np.asarray(image)\n    mean"),
    (MASK + "mask = cv2.resize(mask, (200, 150), cv2.INTER_NEAREST)\n", "third argument of cv2.resize is dst"),
    (RGB + "x = cv2.dnn.blobFromImage(x, 1 / 255, swapRB=True)\n", "Pass swapRB=False"),
    (UNIT + STANDARDIZE + "x = (x * 255).astype(np.int32).astype(np.uint8)\n", "Undo the standardizing"),
    ("x = cv2.imread(path)\nx = x[:, ::-1]\nx = (x / 255 - MEAN) / STD\n", "If line 9 is meant to, it reverses the wrong axis"),
    ("x = cv2.imread(path)\nx = x - np.float32([104, 177, 123])\n", "mean 104, 177, 123 in 0..255 units"),
    (RGB + "x = cv2.cvtColor(x, cv2.COLOR_RGB2HSV)\n", "changed by cv2.cvtColor\n"),
    (UNIT + "x = x.T[None]\n", "    x = x.transpose(2, 0, 1)\n    x = x[None]\n"),
    (UNIT + "x = (lambda x, return_tensors: x / 255)(x, return_tensors='np')\n", "do_rescale=False"),
    (MASK + "mask = np.uint8([0] * 3 + [128] * 9 + [255])[mask]\nmask = cv2.resize(mask, (200, 150))\n", "suspect: Line 12"),
    (UNIT + "x = x ** 0.8\nx = (x * 255).astype(np.uint8)\n", "multiplied by 255")])
def test_the_words_suit_the_line(run, body, words):
    assert words in str(run(source_of(body))[0])


def test_a_slice_in_a_comment_is_not_taken_for_a_swap_gone_wrong(run):
    trace, _ = run(source_of("x = cv2.imread(path)\nx = cv2.flip(x, 1)  # As x[:, ::-1] does.\nx = (x / 255 - MEAN) / STD\n"))
    assert named(trace) == ("constants-order", 10) and "wrong axis" not in str(trace)


def test_order_and_scaling_are_followed_through_a_mixup(run):
    mixup = (UNIT + STANDARDIZE + "x = x[:, ::-1] if np.random.rand() < 2 else x\n"
             "x = np.stack([x, np.roll(x, 40, 0), np.roll(x, 60, 1)])\nx = 0.5 * x + 0.5 * x[[1, 2, 0]]\n")
    assert "in RGB order, with ImageNet's mean and std" in str(run(source_of(mixup))[0])


def test_a_blend_is_explained_from_the_image_that_it_mostly_holds(run):
    Image.fromarray(photo(1, 200, 150)).save("other.png")
    trace, _ = run(source_of("x = cv2.imread(path)\nother = cv2.imread('other.png')\ny = other * 0.002 + x * 0.7\n"))
    assert trace.steps[-1]["from"] == 0 and "scaling" in trace.steps[-1]["causes"]


def test_nan_is_blamed_on_the_line_that_made_it_however_late_it_matters(run):
    depth = "x = np.float32(cv2.GaussianBlur(cv2.imread(path, 0), (31, 31), 0)) * 37\nx[:30] /= x[:30] * 0\n"
    with np.errstate(all="ignore"):
        trace, _ = run(source_of(depth + "x = np.stack([x / 9435] * 3)[None]\n"))
    assert named(trace) == ("non-finite", 9)


def test_two_traces_say_what_could_not_be_compared(run):
    Image.fromarray(photo(1)).convert("L").convert("RGB").save("grey.png")
    training, _ = run(source_of(HEALTHY["plain"]), "train.py")
    comparison = training.compare(run(source_of(HEALTHY["plain"]), "serve.py", "grey.png")[0])
    assert comparison.summary.startswith("No difference was found, but the channel order")


def test_the_order_of_a_grey_image_is_not_claimed(run):
    Image.fromarray(photo()).convert("L").convert("RGB").save("grey.png")
    trace, _ = run(source_of(UNIT + STANDARDIZE), image="grey.png")
    assert trace.ok and {step["channel_order"] for step in trace.steps} == {"unknown"}


def test_bgr_with_nothing_against_it_is_only_remarked_on(run):
    trace, _ = run(source_of("x = cv2.imread(path) / 255\n" + TO_BATCH))
    assert trace.ok and "in BGR order" in str(trace) and "most models want RGB" in str(trace)


@pytest.mark.parametrize("steps, finding, line", [
    (AFTER_PIXELS, None, 0),
    ("x = x.astype(np.float32) / 255\n" + TO_BATCH, "model-scaling", 12),
    ("x = x.astype(np.float32) / 127.5 - 1\n" + TO_BATCH, "model-scaling", 10),
    ("x = x.astype(np.float32) / 255\nx = x / 255  # tinspect: ignore[scaled-twice]\n" + TO_BATCH, "model-scaling", 11),
    ("x = x.astype(np.float64) / 255\n" + STANDARDIZE + TO_BATCH, "model-form", 13)])
def test_what_a_session_is_fed_is_held_to_its_model(run, tmp_path, steps, finding, line):
    # It stands in for ONNX Runtime's own, which this Python may lack. tests/frameworks has the real one.
    (folder := tmp_path / "onnxruntime/capi").mkdir(parents=True)
    (folder / "session.py").write_text(f"class Session:\n    def __init__(self):\n        self._model_path = {str(MODEL)!r}\n"
                                       "    def run(self, names, feed):\n        return [0]\n")
    start = f"session = __import__('runpy').run_path({str(folder / 'session.py')!r})['Session']()\n"
    trace, _ = run(source_of(start + RGB.replace("(128, 96)", "(224, 224)") + steps + "session.run(None, {'input': x})\n"))
    assert trace.steps[-1]["name"] == "four-photos.onnx" and trace.steps[-1]["role"] == "model"
    assert named(trace) == (finding and (finding, line)), str(trace)


@pytest.mark.parametrize("serving, image, parts", [
    ("x = cv2.resize(cv2.imread(path), (128, 96))\nx = x[..., ::-1] / np.float32(255)\n" + STANDARDIZE + TO_BATCH, "photo.png", []),
    (RGB.replace("96))", "96), interpolation=cv2.INTER_NEAREST)") + AFTER_PIXELS, "photo.png", [("pixels", 8)]),
    (UNIT + "x = x[:, ::-1]\n" + STANDARDIZE + TO_BATCH, "photo.png", [("pixels", 10)]),
    (UNIT + "x = x * 2 - 1\n" + TO_BATCH, "other.png", [("scaling", 10)]),
    ("x = cv2.imread(path)\nx = cv2.resize(x, (64, 64))\nx = x / np.float32(255)\n" + TO_BATCH, "other.png",
     [("channel-order", 8), ("size", 9), ("scaling", 10)])])
def test_two_traces_name_the_line_at_which_they_part(run, serving, image, parts):
    Image.fromarray(photo(1, 200, 150)).save("other.png")
    training, _ = run(source_of(UNIT + STANDARDIZE + TO_BATCH), "train.py")
    comparison = training.compare(run(source_of(serving), "serve.py", image)[0])
    assert [(one["id"], one["b"]["line"]) for one in comparison.differences] == parts, str(comparison)
    assert comparison.ok == (not parts) and comparison.compared_pixels == (image == "photo.png")
