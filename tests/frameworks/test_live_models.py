"""Real torch modules as `model=`."""

import copy

import pytest
import tensor_inspector as ti
import timm
import torch
import torchvision
from pipelines import chw, imagenet, photo, unit
from torchvision.transforms import v2

UNIT = torch.from_numpy(chw(unit(photo()))[None])
GOOD = torch.from_numpy(chw(imagenet(photo()))[None])


class Counting(torch.nn.Module):
    """It changes a buffer and draws a number, even in evaluation."""

    def __init__(self):
        super().__init__()
        self.register_buffer("calls", torch.zeros(()))

    def forward(self, x):
        self.calls += 1
        return x + 0 * torch.rand(())


def network():
    """Its BatchNorm has seen standardized photos, and it is left in training with one part frozen."""
    torch.manual_seed(0)
    model = torch.nn.Sequential(torch.nn.Conv2d(3, 32, 3), torch.nn.BatchNorm2d(32, momentum=None), torch.nn.ReLU(), Counting(),
                                torch.nn.Dropout(), torch.nn.AdaptiveAvgPool2d(1), torch.nn.Flatten(), torch.nn.Linear(32, 5))
    model(torch.stack([torch.from_numpy(chw(imagenet(photo(number, 224, 224)))) for number in range(3)]))
    model[2].eval()
    return model


@pytest.mark.parametrize("wrapped", [False, True])
def test_a_module_answers_and_is_left_as_it_was(wrapped):
    model = network()
    loss = model(GOOD).sum()
    before, state = copy.deepcopy(model), torch.get_rng_state()
    report = ti.inspect(UNIT, model=(lambda x: model(x)) if wrapped else model)
    assert torch.equal(torch.get_rng_state(), state)
    assert [part.training for part in model.modules()] == [part.training for part in before.modules()]
    assert all(map(torch.equal, model.buffers(), before.buffers()))
    loss.backward()
    expected = before.eval()(UNIT).softmax(1).max(1)
    assert report.predictions["as_is"][0]["index"] == expected.indices.item()
    assert report.predictions["as_is"][0]["score"] == pytest.approx(expected.values.item(), abs=1e-5)


def test_its_statistics_name_the_missing_step():
    assert ti.inspect(UNIT, model=network()).verdict.startswith("Normalize is missing")
    assert ti.inspect(GOOD, model=network()).ok
    assert ti.inspect(GOOD.bfloat16(), model=network().bfloat16()).predictions


def test_a_module_that_normalizes_takes_0_to_1():
    model = torch.nn.Sequential(v2.Normalize([0.485, 0.456, 0.406], [0.229, 0.224, 0.225]), network())
    assert ti.inspect(UNIT, model=model).ok
    assert "normalizes its input itself" in ti.inspect(GOOD, model=model).verdict


def test_a_module_that_swaps_the_channels_names_no_order():
    model = torch.nn.Sequential(v2.Lambda(lambda x: x.flip(1)), v2.Normalize([0.406, 0.456, 0.485], [0.225, 0.224, 0.229]), network())
    model.register_buffer("expanded", torch.ones(1).expand(4))
    report = ti.inspect(UNIT, model=model, order="rgb")
    assert report.ok and report.model["channel_order"]["value"] == "unknown"


def test_a_torchvision_detector_takes_0_to_1(tmp_path):
    model = torchvision.models.detection.fasterrcnn_mobilenet_v3_large_320_fpn(weights=None, weights_backbone=None)
    torch.save(model.state_dict(), tmp_path / "detector.pth")
    for given in (model, tmp_path / "detector.pth"):
        assert ti.inspect(UNIT, model=given).model["recipe"]["family"] == "unit"


def test_timm_states_its_constants_but_binds_no_size():
    model = timm.create_model("mobilenetv3_small_050")
    assert ti.inspect(GOOD, model=model).ok
    assert ti.inspect(UNIT, model=model).model["recipe"]["stated"]


def test_a_pretrained_resnet_is_told_by_its_statistics_and_once_folded_by_running(tmp_path):
    model = timm.create_model("resnet18.a1_in1k", pretrained=True).eval()
    torch.save(model.state_dict(), tmp_path / "weights.pth")
    torch.onnx.export(model, (GOOD,), tmp_path / "folded.onnx", dynamo=False)
    for name, evidence in (("weights.pth", "BatchNorm"), ("folded.onnx", "inner activations")):
        found = ti.inspect(UNIT, model=tmp_path / name).model
        assert (found["recipe"]["family"], found["channel_order"]["value"]) == ("standardized", "rgb")
        assert evidence in " ".join(found["evidence"])


def test_a_pickled_module_and_a_script_are_read_too(tmp_path):
    model = network()
    del model[3]
    torch.save(model, tmp_path / "whole.pt")
    for given in (tmp_path / "whole.pt", torch.jit.script(model)):
        assert ti.inspect(UNIT, model=given).model["recipe"]["family"] == "standardized"
