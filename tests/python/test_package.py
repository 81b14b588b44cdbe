import sys
import tempfile

import numpy as np
import pytest
import tensor_inspector as ti
from pipelines import batch, photo, source

CONTRACT = {"version": 1, "tensors": {"images": {"recipe": "imagenet"}, "labels": {"classes": 3}}}


def test_inspect_takes_views_and_leaves_nothing_behind(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    x = batch().astype(">f4")[::2, :, :, ::-1]
    report = ti.inspect(x, {"shape": (None, 3, 96, 128), "dtype": np.float16})
    assert np.allclose(report.mean, x.mean((0, 2, 3), dtype=float))
    assert report.mismatches == [{"key": "dtype", "expected": "float16", "got": "float32"}] and not report.ok
    assert str(report).startswith("[inspector]\n") and "data:image/png" in report._repr_html_()
    assert np.array_equal(x, batch()[::2, :, :, ::-1])
    assert not list(tmp_path.iterdir()) and not {"torch", "jax"} & set(sys.modules)


def test_pictures_and_batches():
    assert ti.inspect(source()).shape == [512, 512, 3]
    assert ti.inspect({"names": ["a.jpg"], "views": (photo(), batch())}).shape == [4, 3, 96, 128]
    assert [cause["id"] for cause in ti.compare(photo(), photo()[..., ::-1]).causes] == ["channel-order"]
    with pytest.raises(TypeError, match="complex"):
        ti.inspect(np.zeros(3, complex))


def test_the_kind_axes_box_format_and_names_can_be_stated():
    assert ti.inspect(batch(), kind="video").kind == "video"
    assert ti.inspect(batch(), axes=("depth", "channel", "height", "width")).kind == "volume"
    sample = {"images": batch(1), "boxes": np.float32([[60, 50, 8, 6]])}
    assert ti.inspect(sample, box_format="cxcywh").related[0]["format"] == "cxcywh"
    assert ti.inspect(np.int64([1, 1]), names=["cat", "dog"]).labels == [{"id": 1, "count": 2, "label": "dog"}]


def test_no_plain_value_spoils_a_batch():
    odd = {"loss": float("nan"), "seed": 10**400, "\udcff": "\udcfe.jpg", "wait": np.timedelta64(1, "D"), "none": np.array([None])}
    assert ti.inspect({"x": photo(), **odd}).shape == list(photo().shape)
    with pytest.raises(TypeError, match="found no NumPy"):
        ti.inspect({"names": ["a.jpg"], "id": 3})


def test_check_lists_the_mismatches():
    assert ti.check((batch(3), np.arange(3)), CONTRACT) == []
    with pytest.raises(ti.ContractError, match=r"labels classes \[expected 0..2 got 3 at \[3\]\]"):
        ti.check({"images": batch(), "labels": np.arange(4)}, CONTRACT)


def test_a_missing_program_is_explained(monkeypatch, tmp_path):
    monkeypatch.setenv("TENSOR_INSPECTOR_BIN", str(tmp_path))
    with pytest.raises(ti.InspectorError, match="cannot find the program 'tinspect'"):
        ti.inspect(photo())
