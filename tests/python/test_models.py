"""`model=` with a file and with a plain function. tests/frameworks has torch's modules."""

import random
from pathlib import Path

import numpy as np
import pytest
import tensor_inspector as ti
from pipelines import chw, imagenet, photo, unit

MODEL = Path(__file__).resolve().parents[2] / "resources/samples/four-photos.onnx"
PIXELS = photo(0, 224, 224)


def test_a_file_names_the_missing_step():
    report = ti.inspect(chw(unit(PIXELS))[None], model=MODEL)
    assert not report.ok and report.verdict.startswith("Normalize is missing")
    assert report.predictions["fixed"][0]["label"] == "astronaut"
    assert "after the fix" in report._repr_html_()
    assert ti.inspect(chw(imagenet(PIXELS))[None], model=str(MODEL)).ok


def test_a_function_gets_what_the_tensor_is_like_and_leaves_no_trace():
    shapes = set()

    def channel_means(x):
        shapes.add((type(x), x.shape))
        return {"scores": x.mean((0, 1)) * 9 + np.random.rand() * random.random()}

    np.random.seed(3)
    random.seed(3)
    report = ti.inspect(imagenet(PIXELS), model=channel_means)
    assert (np.random.rand(), random.random()) == (np.random.RandomState(3).rand(), random.Random(3).random())
    assert shapes == {(np.ndarray, (224, 224, 3))}
    assert report.predictions["as_is"][0]["index"] == imagenet(PIXELS).mean((0, 1)).argmax()
    assert report.ok


@pytest.mark.parametrize("x", [PIXELS, imagenet(PIXELS).astype(np.float16)])
def test_a_function_gets_the_tensors_dtype(x):
    def strict(given):
        assert given.dtype == x.dtype
        return given.mean((0, 1))

    assert ti.inspect(x, model=strict).predictions["as_is"][0]["index"] == x.mean((0, 1)).argmax()


def test_a_function_that_raises_still_gives_the_report():
    report = ti.inspect(imagenet(PIXELS), model=lambda x: 1 / 0)
    assert "ZeroDivisionError" in report.not_run and report.recipe["name"] == "imagenet"


def test_an_interrupt_in_the_function_ends_the_call():
    def interrupted(x):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        ti.inspect(imagenet(PIXELS), model=interrupted)


def test_compare_says_whether_the_answer_changes():
    x = imagenet(PIXELS)
    assert ti.compare(x, x[..., ::-1], model=lambda x: x.mean((0, 1))).answer["changes"]
    assert not ti.compare(x, x[:, ::-1], model=lambda x: x.mean((0, 1))).answer["changes"]


def test_what_is_no_model_is_refused():
    with pytest.raises(TypeError, match="not a dict"):
        ti.inspect(PIXELS, model={})
    with pytest.raises(ti.InspectorError, match="absent.onnx"):
        ti.inspect(PIXELS, model="absent.onnx")
