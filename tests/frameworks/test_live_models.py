"""Real torch modules as `model=`."""

import copy

import pytest
import tensor_inspector as ti
import timm
import torch
import torchvision
from pipelines import chw, imagenet, photo, unit
from torch.nn.utils import prune
from torchvision.transforms import v2

NORMALIZE = v2.Normalize([0.485, 0.456, 0.406], [0.229, 0.224, 0.225])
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
    model = timm.create_model("resnet18.a1_in1k", pretrained=True)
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


@pytest.mark.parametrize("name, options", [("resnet10t", {}), ("vit_tiny_patch16_224", {"depth": 1, "img_size": (96, 128)})])
def test_an_untrained_model_is_not_held_to_its_architectures_config(name, options):
    model = timm.create_model(name, pretrained=False, **options).eval()
    report = ti.inspect((GOOD if "vit" in name else UNIT * 2 - 1), order="rgb", model=model)
    assert report.ok and not report.model["recipe"]["stated"] and report.model["channel_order"]["value"] == "unknown"


def test_statistics_that_drifted_do_not_overrule_the_config():
    model = timm.create_model("resnet18.a1_in1k", pretrained=True).train()
    with torch.no_grad():
        for _ in range(40):
            model.bn1(model.conv1(torch.stack([torch.from_numpy(chw(unit(photo(number)))) for number in range(3)])))
    for x, objects in (GOOD, False), (UNIT, True):
        with ti.trace() as trace:
            copy.deepcopy(model)(x.repeat(2, 1, 1, 1))
        assert ("model-scaling" in [problem["id"] for problem in trace.fields["problems"]]) == objects


def test_a_module_that_standardizes_each_image_takes_any_scale():
    model = torch.nn.Sequential(torch.nn.InstanceNorm2d(3), network())
    for x in UNIT, UNIT * 255, GOOD:
        report = ti.inspect(x, order="rgb", model=model)
        assert report.outcome == "clear" and report.model["recipe"]["any_scale"]


@pytest.mark.parametrize("form", ["exported", "traced", "frozen", "pruned"])
def test_other_forms_of_a_checkpoint_give_its_first_layer(form, tmp_path):
    model, path = timm.create_model("resnet18.a1_in1k", pretrained=True).eval(), tmp_path / "model.pt"
    model.conv1.weight.data = model.conv1.weight.data.flip(1).contiguous()
    if form == "exported":
        torch.export.save(torch.export.export(model, (GOOD,)), path := path.with_suffix(".pt2"))
        assert ti.compare(model.conv1.weight, path, key_b="conv1.weight").verdict == "identical"
    elif form == "pruned":
        prune.l1_unstructured(model.conv1, "weight", 0.1)
        torch.save(model.state_dict(), path)
    else:
        traced = torch.jit.trace(model, GOOD)
        (torch.jit.freeze(traced) if form == "frozen" else traced).save(path)
    expects = ti.inspect(GOOD, model=path).model
    assert "suggests BGR" in " ".join(expects["evidence"])
    assert expects["recipe"]["family"] == ("unknown" if form == "frozen" else "standardized")


class Adapted(torch.nn.Module):
    def __init__(self, adapt):
        super().__init__()
        self.adapt, self.network = adapt, timm.create_model("resnet18.a1_in1k", pretrained=True)

    def forward(self, x):
        return self.network(self.adapt(x))


def mean_shift():
    layer = torch.nn.Conv2d(3, 3, 1)
    layer.weight.data = torch.diag(1 / torch.tensor(NORMALIZE.std))[..., None, None]
    layer.bias.data = -torch.tensor(NORMALIZE.mean) / torch.tensor(NORMALIZE.std)
    return layer


@pytest.mark.parametrize("adapt, x", [
    (lambda x: NORMALIZE(x.permute(0, 3, 1, 2) / 255), UNIT.permute(0, 2, 3, 1) * 255),
    (lambda x: NORMALIZE(x.repeat(1, 3, 1, 1)), UNIT[:, 1:2]),
    (lambda x: NORMALIZE(x[:, :3]), torch.cat([UNIT, torch.ones_like(UNIT[:, :1])], 1)),
    (mean_shift(), UNIT)])
def test_what_a_module_adapts_itself_is_no_fault(adapt, x):
    assert ti.inspect(x, model=Adapted(adapt).eval()).ok


def test_a_module_keeps_its_hidden_state():
    class Stream(torch.nn.Conv2d):
        frames = 0

        def forward(self, x):
            self.frames += 1
            self.state = super().forward(x)
            return self.state

    model = Stream(3, 8, 3)
    model.state = None
    ti.inspect(GOOD, model=model)
    assert model.frames == 0 and model.state is None
