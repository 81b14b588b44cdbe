"""Traces of the real libraries' transforms, loaders and models."""

import json
import os
import runpy
import subprocess
import sys
import time
from pathlib import Path

import albumentations as A
import cv2
import jax.numpy as jnp
import numpy as np
import onnxruntime
import pytest
import tensor_inspector as ti
import timm
import torch
import torchvision
from networks import Graph
from PIL import Image
from pipelines import photo
from torchvision import transforms as T
from torchvision.transforms import v2

ROOT = Path(__file__).resolve().parents[2]
MEAN, STD = [0.485, 0.456, 0.406], [0.229, 0.224, 0.225]
LOADER = """
import sys
import torch
from torchvision import datasets, transforms as T

transform = T.Compose([
    T.RandomResizedCrop(48),
    T.ToTensor(),
    T.Normalize([0.485, 0.456, 0.406], [0.229, 0.224, 0.225]),
    T.ColorJitter(0.4, 0.4)])

def greet(worker):
    torch.manual_seed(worker)

if __name__ == "__main__":
    torch.manual_seed(0)
    workers = {"num_workers": 2, "multiprocessing_context": sys.argv[1]} if sys.argv[1:] else {}
    loader = torch.utils.data.DataLoader(datasets.ImageFolder("photos", transform), 2, worker_init_fn=greet, **workers)
    for images, labels in loader:
        print(float(images.sum()), loader.worker_init_fn is greet, float(torch.rand(())))
"""


@pytest.fixture(autouse=True)
def photos(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    os.makedirs("photos/all")
    for number in range(8):
        Image.fromarray(photo(number % 4, 160 + number, 120)).save(f"photos/all/{number}.png")
    return "photos/all/0.png"


@pytest.fixture(scope="module")
def resnet():
    return timm.create_model("resnet18.a1_in1k", pretrained=True).eval()


def blamed(trace):
    return [(problem["id"], trace.steps[problem["step"]]["name"]) for problem in trace.fields["problems"]]


@pytest.mark.parametrize("members, problems", [
    ([v2.ToDtype(torch.float32, scale=True), v2.RandomSolarize(0.8, p=1), v2.RandomInvert(1), v2.Normalize(MEAN, STD),
      v2.RandomErasing(1, scale=(0.4, 0.5))], []),
    ([v2.ToDtype(torch.float32), v2.Resize(64), v2.Normalize(MEAN, STD)], [("not-scaled", "Normalize")]),
    ([v2.ToDtype(torch.float32), v2.ColorJitter(0.4)], [("clipped", "ColorJitter")]),
    ([v2.ToDtype(torch.float32, scale=True), v2.Normalize(MEAN, STD), v2.Normalize(MEAN, STD)], [("standardized-twice", "Normalize")])])
def test_each_member_of_a_compose_is_a_step(photos, members, problems):
    with ti.trace() as trace:
        v2.Compose([v2.ToImage(), *members])(Image.open(photos))
    assert [step["name"] for step in trace.steps] == ["Image.open", "ToImage", *(type(member).__name__ for member in members)]
    assert blamed(trace) == problems


def test_timms_and_a_class_of_the_users_are_members_too(photos):
    class Halve:
        def __call__(self, x):
            return x / 255

    transform = timm.data.create_transform(64, is_training=True, auto_augment="rand-m9", re_prob=1)
    with ti.trace() as healthy:
        transform(Image.open(photos))
    with ti.trace() as faulty:
        T.Compose([T.ToTensor(), Halve()])(Image.open(photos))
    assert healthy.ok and {"RandomResizedCropAndInterpolation", "Normalize", "RandomErasing"} < {step["name"] for step in healthy.steps}
    assert blamed(faulty) == [("scaled-twice", "Halve")]


def test_albumentations_keeps_image_and_mask_apart(photos):
    transform = A.Compose([A.HorizontalFlip(p=1), A.OneOf([A.Blur(p=1)], p=1), A.Resize(64, 64), A.Normalize()])
    mask = np.zeros((120, 160), np.uint8)
    mask[20:70, 30:90] = 5
    with ti.trace() as trace:
        transform(image=cv2.imread(photos), mask=mask)
    names = [[step["name"] for step in trace.steps if step["pass"] == number] for number in (0, 1)]
    assert sorted(names) == [["cv2.imread", "HorizontalFlip", "Blur", "Resize", "Normalize"], ["mask", "HorizontalFlip", "Resize"]]
    assert blamed(trace) == [("constants-order", "Normalize")]


@pytest.mark.parametrize("start", [[], ["fork"], ["spawn"]])
def test_a_loader_is_followed_and_gives_the_same_batches(start):
    Path("train.py").write_text(LOADER)
    runs = [subprocess.run([sys.executable, "-B", *prefix, "train.py", *start], capture_output=True, text=True, check=True,
                           env=os.environ | {"PYTHONPATH": str(ROOT / "app/python")})
            for prefix in ([], ["-m", "tensor_inspector", "--json", "out.json"])]
    assert runs[0].stdout == runs[1].stdout
    report = json.loads(Path("out.json").read_text())
    first = [step for step in report["steps"] if step["pass"] == 0]
    assert [step["name"] for step in first] == ["Image.open", "RandomResizedCrop", "ToTensor", "Normalize", "ColorJitter", "DataLoader"]
    assert {step["line"] for step in first} == {19} and first[4]["written_at"]["line"] == 10
    assert report["first_problem"]["id"] == "clipped" and max(step["pass"] for step in report["steps"]) == (5 if start else 2)


@pytest.mark.parametrize("workers", [0, 1])
def test_a_batch_that_is_a_list_mixes_no_images_up(workers):
    photos = torchvision.datasets.ImageFolder("photos", T.ToTensor())
    with ti.trace() as trace:
        batch = next(iter(torch.utils.data.DataLoader(photos, 4, collate_fn=list, num_workers=workers)))
        images, _ = zip(*batch)
    assert [step["name"] for step in trace.steps] == ["Image.open", "ToTensor"] * 3


def test_a_worker_outlives_its_trace():
    class Slow(torchvision.datasets.ImageFolder):
        def __getitem__(self, index):
            while index > 0 and not os.path.exists("ended"):
                time.sleep(0.01)
            return super().__getitem__(index)

    with ti.trace() as trace:
        batches = iter(torch.utils.data.DataLoader(Slow("photos", T.ToTensor()), num_workers=1))
        next(batches)
    Path("ended").touch()
    assert len(list(batches)) == 7 and trace.steps[0]["name"] == "Image.open"


def test_a_warm_up_on_zeros_says_nothing(resnet):
    with ti.trace() as trace:
        resnet(torch.zeros(1, 3, 64, 64))
    assert trace.outcome == "unknown" and "ResNet" not in str(trace.fields["notes"])


def test_what_a_module_is_fed_is_held_to_its_weights_without_running_it(photos, resnet):
    calls = []
    hook = resnet.register_forward_hook(lambda *_: calls.append(1))
    with ti.trace() as trace:
        x = torch.from_numpy(cv2.imread(photos)) / 255
        resnet(x.permute(2, 0, 1)[None])
    assert blamed(trace) == [("model-scaling", "ResNet"), ("model-order", "ResNet")] and calls == [1]
    assert trace.steps[-2]["shape"] == [1, 3, 120, 160] and "no line swaps that" in str(trace)
    hook.remove()


@pytest.mark.parametrize("scale, problems", [(255, []), (1, [("not-scaled", "Normalize")])])
def test_a_model_that_normalizes_is_followed_to_its_first_layer(photos, resnet, scale, problems):
    model = torch.nn.Sequential(v2.Normalize(MEAN, STD), resnet)
    with ti.trace() as trace:
        scores = model(torchvision.io.decode_image(photos)[None] / scale)
    assert scores.shape == (1, 1000) and [step["name"] for step in trace.steps] == ["decode_image", "Sequential", "Normalize", "Sequential"]
    assert blamed(trace) == problems


def test_a_compiled_model_gives_the_same(photos):
    model = torch.compile(torch.nn.Sequential(torch.nn.Conv2d(3, 4, 3), torch.nn.ReLU()), backend="eager", fullgraph=True)
    with ti.trace() as trace:
        x = T.ToTensor()(Image.open(photos))[None]
        features = model(x)
    assert torch.equal(features, model(x)) and [step["role"] for step in trace.steps[-2:]] == ["model", "output"] and trace.ok


def test_what_a_session_is_fed_is_a_step(photos):
    session = onnxruntime.InferenceSession(ROOT / "resources/samples/four-photos.onnx")
    with ti.trace() as trace:
        x = np.asarray(Image.open(photos).resize((224, 224)), np.float32) / 255
        session.run(None, {session.get_inputs()[0].name: x.transpose(2, 0, 1)[None]})
    assert blamed(trace) == [("model-scaling", "four-photos.onnx")] and "Normalize is missing" in str(trace)


def test_jax_arrays_are_images_and_get_their_own_fix(photos):
    with ti.trace() as trace:
        x = jnp.asarray(Image.open(photos)) / 255
        x = x.reshape(3, 120, 160)
    assert trace.steps[1]["effect"] == "divided by 255, to JAX" and trace.first_problem["fix"]["code"] == "x = x.transpose(2, 0, 1)"


def test_an_order_that_only_colours_suggest_gets_no_tick():
    Image.fromarray(photo(2)).save("photo.png")
    np.save("photo.npy", photo(2))
    session = onnxruntime.InferenceSession(Graph().stem("unit").saved(metadata={"Image.BitmapPixelFormat": "Rgb8"}))

    def traced(load):
        with ti.trace() as trace:
            x = load()
            x = x.transpose(2, 0, 1)[None] / np.float32(255)
            session.run(None, {session.get_inputs()[0].name: x})
        return trace

    known, guessed = traced(lambda: np.asarray(Image.open("photo.png"))), traced(lambda: np.load("photo.npy"))
    assert "gets the scaling and channel order" in str(known) and "order" not in known.fields["unchecked"], str(known)
    assert "gets the scaling that" in str(guessed) and "order" in guessed.fields["unchecked"], str(guessed)


@pytest.mark.parametrize("second_comment, outcome", [("# tinspect: ignore[scaled-twice]", "clear"), ("", "fault")])
def test_twin_composes_are_ignored_only_if_both_say_so(second_comment, outcome):
    compose = "T.Compose([\n    T.ToTensor(),\n    T.Lambda(shrink),  {}\n])\n"
    Image.fromarray(photo()).save("photo.png")
    Path("script.py").write_text("import functools, torch\nfrom PIL import Image\nfrom torchvision import transforms as T\n"
                                 "shrink = functools.partial(torch.div, other=255)\n"
                                 f"train = {compose.format('# tinspect: ignore[scaled-twice]')}"
                                 f"valid = {compose.format(second_comment)}"
                                 "x = valid(Image.open('photo.png'))\n")
    with ti.trace() as trace:
        runpy.run_path(str(Path("script.py").resolve()))
    assert ([one["id"] for one in trace.fields["problems"]], trace.outcome) == (["scaled-twice"], outcome), str(trace)
