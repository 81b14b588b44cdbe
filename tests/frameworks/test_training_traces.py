"""Traces of targets through the real libraries, of the training step, and of the ways to call a model."""

import random

import numpy as np
import pytest
import tensor_inspector as ti
import torch
from labelled_photos import edited, problems_of, traced, write_dataset
from networks import Graph
from pipelines import photo

TRAINING = """\
import json
import albumentations as A
import numpy as np
import torch
import torch.nn.functional as F
from PIL import Image
from torch import nn
from torchvision import tv_tensors
from torchvision.transforms import v2

torch.manual_seed(0)
PLAIN = [v2.ToImage(), v2.Resize((64, 64)), v2.ToDtype(torch.float32, scale=True)]

class Photos(torch.utils.data.Dataset):
    def __init__(self, names, transform):
        self.notes, self.transform = json.load(open("notes.json")), v2.Compose(transform)
        self.ids = {name: number for number, name in enumerate(names)}
        self.random = np.random.default_rng(0)

    def __len__(self):
        return 8

    def __getitem__(self, index):
        image = Image.open(self.notes[index]["file"])
        return self.transform(image), self.ids["abc"[index % 3]]

model = nn.Sequential(nn.Conv2d(3, 8, 3), nn.BatchNorm2d(8), nn.ReLU(), nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Linear(8, 3))
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
for images, labels in torch.utils.data.DataLoader(Photos("abc", PLAIN), 4, shuffle=True):
    loss = F.cross_entropy(model(images), labels)
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()
model.eval()
with torch.no_grad():
    for photos, _ in torch.utils.data.DataLoader(Photos(list("abc"), PLAIN[:]), 4):
        scores = model(photos)
        probabilities = scores.softmax(1)
"""
RETURN = 'return self.transform(image), self.ids["abc"[index % 3]]'
BOXES = 'boxes = torch.tensor([one["bbox"] for one in self.notes[index]["objects"]], dtype=torch.float32)\n        '
DETECTION = edited(TRAINING[:TRAINING.index("model = ")], RETURN, BOXES + (
    'boxes = tv_tensors.BoundingBoxes(boxes, format="XYWH", canvas_size=image.size[::-1])\n'
    "        return self.transform(image, boxes)")) + (
    'list(torch.utils.data.DataLoader(Photos("", [v2.RandomHorizontalFlip(), v2.RandomRotation(20), *PLAIN]), 4, collate_fn=list))\n')
ALBUMENTED = edited(DETECTION, "return self.transform(image, boxes)", (
    'moves = A.Compose([A.VerticalFlip(p=1), A.Resize(96, 96)], A.BboxParams("coco", ["labels"]))\n'
    "        moved = moves(image=np.array(image), bboxes=boxes.tolist(), labels=[0] * len(boxes))\n"
    '        return moved["image"], moved["bboxes"]'))
COLLATED = edited(DETECTION, "list(torch", (
    "def collate(samples):\n    images = []\n    for image, _ in samples:\n        image = F.pad(image, (0, 24, 0, 24))\n"
    "        images.append(image)\n    return torch.stack(images), [boxes for _, boxes in samples]\nlist(torch"),
    "collate_fn=list", "collate_fn=collate")
WORKERS = edited(TRAINING, "4, shuffle=True", "2, shuffle=True, num_workers=2", "        return self.transform(image)", (
    "        left = int(torch.randint(50, ()))\n        image = image.crop((left, 0, left + 120, 120))\n"
    "        return self.transform(image)"))
REGRESSION = edited(TRAINING, "F.cross_entropy(model(images), labels)", "F.mse_loss(model(images)[:, 0], labels.float())")
BY_HAND = edited(REGRESSION, "loss = F.mse_loss(model(images)[:, 0], labels.float())",
                 "guesses = model(images)[:, 0]\n    loss = (guesses - labels).abs().mean()")
INSTANCES = edited(DETECTION, "return self.transform(image, boxes)", (
    'ids = torchvision.io.read_image(f"masks/{index}.png")\n'
    "        return self.transform(image, tv_tensors.Mask(ids == torch.tensor([2, 4, 6])[:, None, None], dtype=torch.uint8))"),
    "import json", "import json, torchvision", "list(torch", "def collate(samples):\n    return tuple(zip(*samples))\nlist(torch",
    "collate_fn=list", "collate_fn=collate")
PREDICTION = """\
import timm, torch, torchvision
net = timm.create_model("resnet18.a1_in1k", pretrained=True).eval()
x = torch.stack([torchvision.io.decode_image(f"images/{number}.png") for number in range(2)]) / 255
x = torchvision.transforms.functional.normalize(x, [0.485, 0.456, 0.406], [0.229, 0.224, 0.225])
with torch.no_grad():
    net(x)
"""
UNSTANDARDIZED = edited(PREDICTION, "x = torchvision.transforms", "torchvision.transforms")
LAST = "nn.Linear(8, 3))"

SOUND = {
    "training": TRAINING,
    "v2": DETECTION,
    "albumentations": ALBUMENTED,
    "a collate_fn that pads on the right": COLLATED,
    "workers": WORKERS,
    "masks of three objects, in a batch of tuples": INSTANCES,
    "a loss written by hand": BY_HAND,
    "regression": REGRESSION,
    "log_softmax": edited(TRAINING, "cross_entropy(model(images)", "nll_loss(model(images).log_softmax(1)"),
    "a head that starts at zero": edited(TRAINING, "optimizer = ", "nn.init.zeros_(model[5].weight)\noptimizer = "),
    "a frozen backbone": edited(TRAINING, "optimizer = ", "model[0].requires_grad_(False)\noptimizer = "),
    "placeholders for labels": edited(TRAINING, '"abc"[index % 3]', '"a"', ", labels)", ", torch.zeros(4, dtype=torch.int64))"),
    "an ignored id": edited(TRAINING, 'Photos("abc"', 'Photos("zabc"', ", labels)", ", labels, ignore_index=3)", 'list("abc")', '"zabc"'),
    "a run that ends while it accumulates": edited(TRAINING, "    optimizer.step()", "    loss = F.cross_entropy(model(images), labels)\n"
                                                   "    loss.backward()\n    break", "for photos, _ in", "for photos, _ in [] and"),
    "pairwise distances": edited(BY_HAND, "(guesses - labels)", "(column - guesses)",
                                 "    loss = (", "    column = guesses[:, None]\n    loss = ("),
    "another task with some of the same names": edited(TRAINING, 'list("abc")', '"ycba"', 'Photos("abc"', 'Photos("abcx"'),
    "prediction": PREDICTION,
}
FAULTY = {
    "v2 given plain boxes": (edited(DETECTION, "boxes = tv_tensors", "tv_tensors", "v2.RandomRotation(20), ", ""),
                             "targets-not-moved", "self.transform("),
    "xywh declared as XYXY": (edited(DETECTION, "XYWH", "XYXY"), "box-format", "BoundingBoxes"),
    "the boxes from before albumentations": (edited(ALBUMENTED, ', moved["bboxes"]', ", boxes"),
                                             "targets-not-moved", "moves("),
    "a collate_fn that pads on the left": (edited(COLLATED, "(0, 24, 0, 24)", "(24, 0, 24, 0)"), "targets-not-moved", "F.pad"),
    "workers that share a generator": (edited(WORKERS, "torch.randint(50, ())", "self.random.integers(50)"), "same-sample", "image.crop"),
    "one class": (edited(TRAINING, '"abc"[index % 3]', '"a"'), "constant-labels", "for images"),
    "classes from 1": (edited(TRAINING, "enumerate(names)", "enumerate(names, 1)"), "labels-out-of-range", "cross_entropy"),
    "other ids in validation": (edited(TRAINING, 'list("abc")', '"bca"'), "class-map-differs", "for photos"),
    "a softmax before the loss": (edited(TRAINING, "(model(images),", "(model(images).softmax(1),"), "softmax-twice", "cross_entropy"),
    "a softmax before nll_loss": (edited(SOUND["log_softmax"], "log_softmax", "softmax"), "softmax-twice", "nll_loss"),
    "a sigmoid before the loss": (edited(REGRESSION, "mse_loss(model(images)[:, 0]", "binary_cross_entropy_with_logits("
                                         "model(images)[:, 0].sigmoid()"), "softmax-twice", "with_logits"),
    "a softmax of probabilities": (TRAINING + "        again = probabilities.softmax(1)\n", "softmax-twice", "again"),
    "a loss that broadcasts": (edited(REGRESSION, "[:, 0]", "[:, :1]"), "loss-broadcast", "mse_loss"),
    "a difference that broadcasts": (edited(BY_HAND, "[:, 0]", "[:, :1]"), "loss-broadcast", "guesses - labels"),
    "the maximum of a second softmax": (TRAINING + "        sure = probabilities.softmax(1).max()\n", "softmax-twice", "sure"),
    "two layers that start at zero": (edited(SOUND["a head that starts at zero"], "nn.init", "nn.init.zeros_(model[0].weight)\nnn.init"),
                                      "dead-layer", "model(images)"),
    "dropout of everything": (edited(TRAINING, LAST, "nn.Dropout(1.0), " + LAST), "dead-layer", "model(images)"),
    "a layer that makes NaN": (edited(TRAINING, "BatchNorm2d(8)", "BatchNorm2d(8, eps=1)", "nn.ReLU()", "nn.Threshold(0, float('nan'))",
                                      "optimizer.step()", "break", "    for photos", "    for photos, _ in []:\n      for photos",
                                      "        scores = model(photos)\n        probabilities = scores.softmax(1)", "        pass"),
                               "dead-layer", "model(images)"),
    "gradients cleared before the step": (edited(TRAINING, "    optimizer.step()", "    model.zero_grad()\n    optimizer.step()"),
                                          "weights-frozen", "optimizer.step"),
    "another model's optimizer": (edited(TRAINING, "model.parameters()", "nn.Linear(2, 2).parameters()"),
                                  "weights-frozen", "optimizer.step"),
    "no step": (edited(TRAINING, "    optimizer.step()\n", ""), "weights-frozen", "backward"),
    "another scaling in validation": (edited(TRAINING, "PLAIN[:]", "[*PLAIN, v2.Normalize([0.5] * 3, [0.5] * 3)]"),
                                      "model-scaling", "model(photos)"),
    "no eval": (edited(PREDICTION, ".eval()", ".train()"), "train-mode", "net(x)"),
    "forward": (edited(UNSTANDARDIZED, "net(x)", "net.forward(x)"), "model-scaling", "net.forward"),
    "forward_features": (edited(UNSTANDARDIZED, "net(x)", "net.forward_features(x)"), "model-scaling", "net.forward_features"),
    "jit.trace": (edited(UNSTANDARDIZED, "    net(x)", "    net = torch.jit.trace(net, torch.zeros(1, 3, 64, 64))\n    net(x)"),
                  "model-scaling", "net(x)"),
    "a model's own padding": (edited(UNSTANDARDIZED, "with torch", "class Padded(torch.nn.Sequential):\n    def forward(self, x):\n"
                                     "        x = torch.nn.functional.pad(x, (0, 9, 0, 9))\n        return self[0](x)\n"
                                     "net = Padded(net).eval()\nwith torch"), "model-scaling", "net(x)"),
}


@pytest.fixture(autouse=True)
def dataset(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_dataset()


@pytest.mark.parametrize("name", SOUND)
def test_a_sound_script_is_clear(name):
    trace = traced(SOUND[name])
    assert trace.ok and not trace.fields["error"] and "could not be recorded" not in str(trace), str(trace)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", FAULTY)
def test_a_mistake_is_named_alone_and_at_its_line(name):
    source, finding, code = FAULTY[name]
    trace = traced(source)
    problems = problems_of(trace)
    assert problems and all(one == finding and code in line for one, line in problems), str(trace)


@pytest.mark.parametrize("name, words", [("dropout of everything", "in 5 (Dropout)"), ("a layer that makes NaN", "in 2 (Threshold)"),
                                         ("another model's optimizer", "0.weight has a gradient"), ("classes from 1", "holds 3"),
                                         ("other ids in validation", "'a' is 2 here, and 0"), ("a softmax before the loss", "below 0.551")])
def test_the_message_gives_the_facts(name, words):
    assert words in traced(FAULTY[name][0]).first_problem["message"]


def test_the_output_the_loss_and_the_optimizer_are_steps():
    trace = traced(TRAINING)
    first = [(step["role"], step["kind"]) for step in trace.steps if step["pass"] == 0]
    assert first[5:9] == [("model", "photo"), ("output", "scores"), ("loss", "scores"), ("optimizer", "other")]
    assert any(note.startswith("SGD changes") for note in trace.fields["notes"])


def test_training_gives_the_same_weights_and_random_state():
    source = WORKERS + "torch.save([model.state_dict(), torch.get_rng_state()], 'result.pt')\n"
    exec(compile(source, "<plain>", "exec"), {})
    weights, state = torch.load("result.pt")
    traced(source)
    traced_weights, traced_state = torch.load("result.pt")
    assert state.equal(traced_state) and all(weights[name].equal(traced_weights[name]) for name in weights)


def test_a_hugging_face_model_is_held_to_its_processor():
    source = ("import torchvision, transformers\nname = 'google/vit-base-patch16-224'\n"
              "processor = transformers.AutoImageProcessor.from_pretrained(name)\n"
              "model = transformers.AutoModelForImageClassification.from_pretrained(name)\n"
              "x = torchvision.io.decode_image('images/0.png')[None]\nx = torchvision.transforms.functional.resize(x, (224, 224))\n"
              "model(pixel_values=x.float())\n")
    assert problems_of(traced(source)) == [("model-scaling", "model(pixel_values=x.float())")]


def test_a_swap_away_from_the_models_order_says_what_the_model_takes():
    model = Graph().stem("unit").saved(metadata={"Image.BitmapPixelFormat": "Bgr8"})
    source = (f"import cv2, numpy as np, onnxruntime\nsession = onnxruntime.InferenceSession('{model}')\n"
              "x = cv2.imread('images/0.png')[:96, :128]\nx = cv2.cvtColor(x, cv2.COLOR_BGR2RGB)\n"
              "session.run(None, {session.get_inputs()[0].name: x.transpose(2, 0, 1)[None] / np.float32(255)})\n")
    assert "takes BGR, and this converts the image to RGB" in traced(source).first_problem["message"]


def test_an_io_binding_is_followed():
    model = ti.__path__[0] + "/../../../resources/samples/four-photos.onnx"
    source = (f"import cv2, numpy as np, onnxruntime\nsession = onnxruntime.InferenceSession('{model}')\n"
              "x = np.float32(cv2.resize(cv2.imread('images/0.png'), (224, 224))[..., ::-1].transpose(2, 0, 1)[None] / 255)\n"
              "binding = session.io_binding()\nbinding.bind_cpu_input(session.get_inputs()[0].name, np.ascontiguousarray(x))\n"
              "binding.bind_output(session.get_outputs()[0].name)\nsession.run_with_iobinding(binding)\n")
    assert [finding for finding, _ in problems_of(traced(source))] == ["model-scaling"]


class Jittered(torch.utils.data.Dataset):
    def __init__(self, divisor):
        self.divisor = divisor

    def __len__(self):
        return 40

    def __getitem__(self, index):
        pixels = np.roll(photo(index % 4), index + random.randrange(2), 1)
        return torch.from_numpy(pixels).permute(2, 0, 1) / self.divisor, index % 4


def test_inspect_takes_a_loader_or_a_dataset_and_leaves_the_random_state():
    state = random.getstate(), torch.get_rng_state()
    of_loader = ti.inspect(torch.utils.data.DataLoader(Jittered(255), 6, shuffle=True, num_workers=2))
    of_dataset = ti.inspect(Jittered(255 * 255))
    assert of_loader.ok and of_loader.shape == [6, 3, 96, 128] and "All 6 items" in of_loader._repr_html_()
    assert of_dataset.findings[0]["id"] == "scaled-twice" and of_dataset.shape == [16, 3, 96, 128]
    assert random.getstate() == state[0] and torch.get_rng_state().equal(state[1])
