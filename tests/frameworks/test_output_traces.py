"""Traces of what ONNX Runtime returns, and of what matplotlib and torchvision write."""

import runpy
from pathlib import Path

import numpy as np
import pytest
import tensor_inspector as ti
from heads import OBJECTS
from networks import Graph
from onnx import TensorProto, helper
from PIL import Image
from pipelines import photo

PRELUDE = """\
import cv2
import numpy as np
import onnxruntime
from matplotlib import pyplot as plt
from PIL import Image, ImageDraw
from torchvision.transforms.functional import to_tensor
from torchvision.utils import save_image

image = Image.open("photo.png")
"""


@pytest.fixture
def problems_of(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MPLBACKEND", "Agg")
    Image.fromarray(photo(1, 512, 288)).save("photo.png")

    def traced(body):
        Path("script.py").write_text(PRELUDE + body)
        with ti.trace() as trace:
            runpy.run_path(str(tmp_path / "script.py"))
        assert {"use", "writer"} & {step["role"] for step in trace.steps}, str(trace)
        return [problem["id"] for problem in trace.fields["problems"]]

    return traced


@pytest.mark.parametrize("line, problems", [
    ('save_image(to_tensor(image), "out.png")', []),
    ('save_image(to_tensor(image) * 2 - 1, "out.png")', ["written-range"]),
    ('save_image(to_tensor(image) * 2 - 1, "out.png", normalize=True)', []),
    ("plt.imshow(np.asarray(image) / 255)", []),
    ("plt.imshow(np.asarray(image, np.float32))", ["written-range"]),
    ('plt.imsave("out.png", cv2.imread("photo.png"))', ["written-order"]),
])
def test_a_writer_is_checked_against_what_it_takes(problems_of, line, problems):
    assert problems_of(line + "\n") == problems


@pytest.mark.parametrize("takes_size", [False, True])
def test_only_a_model_that_takes_the_photos_size_answers_in_its_pixels(problems_of, takes_size):
    graph = Graph([1, 3, 192, 256]).pooled().then("ReduceMean").then("Mul", np.float32(0)).then("Add", OBJECTS)
    graph.inputs += [helper.make_tensor_value_info("size", TensorProto.INT64, [1, 2])] * takes_size
    graph.saved(metadata={"author": "Ultralytics"})
    assert problems_of(f"""\
feeds = {{"image": to_tensor(image.resize((256, 192)))[None].numpy()}}
feeds.update({{"size": np.int64([image.size])}} if {takes_size} else {{}})
table = onnxruntime.InferenceSession("model.onnx").run(None, feeds)[0]
ImageDraw.Draw(image).rectangle(table[0, :4].tolist())
""") == ([] if takes_size else ["boxes-not-restored"])
