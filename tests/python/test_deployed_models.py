"""The answers of detectors and of TFLite models, and what is remembered of a model."""

import json
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
import tensor_inspector as ti
from conftest import ROOT
from files import copied
from heads import CLASSES, HEADS, HEIGHT, OBJECTS, WIDTH, collapsing_detector, detector
from networks import scaled
from PIL import Image
from pipelines import photo, unit
from scipy.special import softmax

PIXELS = photo(0, WIDTH, HEIGHT)


def rows_of(detections):
    return np.float32([[*one["box"], one["score"], one["class"]] for one in detections])


@pytest.fixture
def model_report(programs):
    return lambda path: json.loads(subprocess.check_output([programs / "tinspect", "model", "--json", path]))


def test_a_detectors_answer_is_decoded_before_and_after_the_fix():
    report = ti.inspect(scaled(PIXELS, "unit"), model=detector())
    for answer in ("as_is", "fixed"):
        np.testing.assert_allclose(rows_of(report.predictions[answer]), OBJECTS, atol=1e-3)
    assert [one["label"] for one in report.predictions["fixed"]] == ["fish", "dog", "fish"]


def test_the_page_draws_the_boxes_with_their_names_as_text():
    page = ti.inspect(scaled(PIXELS, "standardized"), model=detector())._repr_html_()
    assert page.count("<rect") >= 4 and 'type="range"' in page
    assert "&lt;b&gt;bird" in page and CLASSES[2] not in page


def test_boxes_from_0_to_1_are_given_in_the_inputs_pixels():
    report = ti.inspect(scaled(PIXELS, "standardized"), model=lambda x: HEADS["DETR's logits and boxes"][0])
    np.testing.assert_allclose(rows_of(report.predictions["as_is"]), OBJECTS, atol=1e-2)


def test_other_outputs_are_no_known_head():
    noise = np.random.default_rng(0).normal(size=(1, 50, 9)).astype(np.float32)
    assert "not a known head" in str(ti.inspect(scaled(PIXELS, "standardized"), model=detector(output=noise)))


def test_a_head_is_known_on_input_that_is_far_off():
    samples = ROOT / "resources/samples"
    report = ti.inspect(samples / "detector-input.npz", model=samples / "sample-objects.onnx")
    assert not report.ok and "not a known head" not in str(report)
    assert len(report.predictions["as_is"]) != len(report.predictions["fixed"]) > 0


def test_a_collapse_of_the_scores_rules_a_scaling_out():
    model = collapsing_detector()
    report = ti.inspect(scaled(PIXELS, "unit"), model=model)
    assert report.outcome != "clear" and report.predictions["as_is"] == []
    assert "collapse under" in " ".join(report.model["evidence"])
    np.testing.assert_allclose(rows_of(report.predictions["fixed"]), OBJECTS, atol=1e-2)
    assert ti.inspect(scaled(PIXELS, "pixels"), model=model).outcome == "clear"


def test_what_was_learnt_is_remembered_by_the_models_content(model_report, monkeypatch):
    first = model_report(collapsing_detector())
    monkeypatch.setenv("TENSOR_INSPECTOR_PYTHON", "/no/python")
    assert model_report(shutil.copy("collapsing.onnx", "copy.onnx"))["evidence"] == first["evidence"]
    Path("copy.onnx").write_bytes(Path("copy.onnx").read_bytes().replace(b"test", b"next"))
    assert "pip install onnxruntime" in " ".join(model_report("copy.onnx")["evidence"])


def test_a_damaged_or_unwritable_cache_changes_nothing(model_report, monkeypatch, tmp_path):
    first = model_report(collapsing_detector())
    files = list((tmp_path / "cache/tensor-inspector").iterdir())
    for file, content in zip(files, ['{"scores": [', '{"scores": 3}'], strict=True):
        file.write_text(content)
    assert model_report("collapsing.onnx") == first
    monkeypatch.setenv("XDG_CACHE_HOME", str(files[0]))
    assert model_report("collapsing.onnx") == first


def test_a_tflite_model_is_run_before_and_after_the_fix():
    report = ti.inspect(unit(photo())[None], model=copied("tflite/stated.tflite"))
    assert not report.ok
    for answer, x in (("as_is", unit(photo())), ("fixed", unit(photo()) * 2 - 1)):
        scores = softmax(x.mean((0, 1), dtype=np.float64) * 9)
        assert report.predictions[answer][0] == {"index": 0, "label": "red", "score": pytest.approx(scores[0], abs=1e-3)}


def test_a_quantized_model_takes_integers_and_gives_real_values():
    model, signed = copied("tflite/int8.tflite"), np.int8(photo() - 128.0)[None]
    report = ti.inspect(signed, model=model)
    assert report.outcome == "clear"
    assert report.predictions["as_is"][0]["score"] == pytest.approx(unit(photo())[..., 0].mean(), abs=1 / 255)
    for wrong in (unit(photo())[None], photo()[None]):
        scope = {"np": np, "x": wrong}
        exec(ti.inspect(wrong, model=model).action["code"], scope)
        assert scope["x"].dtype == np.int8 and np.array_equal(scope["x"], signed)


def test_bgr_is_no_cause_to_fix_for_a_model_that_takes_it():
    Image.fromarray(PIXELS).save("photo.png")
    model = detector(metadata={"Image.NominalPixelRange": "NominalRange_0_255", "Image.BitmapPixelFormat": "Bgr8"})
    x = scaled(PIXELS, "pixels", "bgr")
    assert "Swap" in ti.compare("photo.png", x).action["text"]
    assert "Swap" not in ti.compare("photo.png", x, model=model).action["text"]
