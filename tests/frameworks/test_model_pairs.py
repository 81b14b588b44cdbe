"""Live modules against their real exports and quantizations."""

import copy

import numpy as np
import onnx
import pytest
import tensor_inspector as ti
import timm
import torch
from networks import scaled
from onnxruntime import quantization
from onnxruntime.transformers.float16 import convert_float_to_float16
from pipelines import photo

X = torch.from_numpy(scaled(photo(0, 128, 128), "standardized"))


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def resnet():
    return timm.create_model("resnet18.a1_in1k", pretrained=True).eval()


def exported(module, file="model.onnx"):
    torch.onnx.export(module, X, file, input_names=["x"], opset_version=17, dynamo=False)
    return file


def test_an_export_is_close_and_the_module_is_left_as_it_was(resnet):
    module = copy.deepcopy(resnet)
    file = exported(module)
    module.train()
    for result in (ti.compare_models(module, file, X), ti.compare_models(file, module, X), ti.compare_models(module, file)):
        assert result.ok and result.answer["agreement"] == 1, str(result)
    assert "layer2.0.act1" in [layer["a"] for layer in result.layers]
    assert all(part.training and not part._forward_hooks and not part._forward_pre_hooks for part in module.modules())
    assert all(torch.equal(value, resnet.state_dict()[name]) for name, value in module.state_dict().items())


def test_the_dynamo_exporter_gets_the_same_answers(resnet):
    changed = copy.deepcopy(resnet)
    changed.layer3[0].conv1.weight.data.copy_(resnet.layer3[0].conv1.weight.flip(0))
    for module, file in ((resnet, "same.onnx"), (changed, "changed.onnx")):
        # The optimizer of some versions of onnxscript gives two convolutions of one input the same bias.
        torch.onnx.export(module, (X,), file, dynamo=True, optimize=False)
    assert ti.compare_models(resnet, "same.onnx", X).ok
    found = ti.compare_models(resnet, "changed.onnx", X).first_divergence
    assert (found["a"], found["cause"]) == ("layer3.0.conv1", "weights")


def test_attention_that_a_module_does_not_show_is_no_divergence():
    torch.manual_seed(0)
    module = timm.create_model("vit_tiny_patch16_224", img_size=128, depth=3).eval()
    assert ti.compare_models(module, exported(module), X).ok
    changed = copy.deepcopy(module)
    changed.blocks[1].mlp.act = torch.nn.ReLU()
    assert ti.compare_models(module, exported(changed), X).first_divergence["b"].startswith("/blocks/blocks.1/mlp/act")


@pytest.mark.parametrize("change, layer, cause", [
    (lambda net: setattr(net.maxpool, "ceil_mode", True), "maxpool", "attribute"),
    (lambda net: setattr(net.layer2[1], "act1", torch.nn.LeakyReLU(0.1)), "layer2.1.act1", "operator"),
    (lambda net: net.layer3[0].conv2.weight.data.copy_(net.layer3[0].conv2.weight.transpose(2, 3).clone()), "layer3.0.conv2", "weights"),
])
def test_a_change_is_named_by_its_module(resnet, change, layer, cause):
    changed = copy.deepcopy(resnet)
    change(changed)
    first = ti.compare_models(resnet, changed, X).first_divergence
    assert (first["a"], first["b"], first["cause"]) == (layer, layer, cause)
    first = ti.compare_models(resnet, exported(changed), X).first_divergence
    assert (first["a"].replace("bn2", "conv2"), first["cause"]) == (layer, cause)


@pytest.mark.parametrize("form", [quantization.QuantFormat.QDQ, quantization.QuantFormat.QOperator])
def test_a_narrow_range_is_found_and_its_fix_works(resnet, form):
    class Photos(quantization.CalibrationDataReader):
        def __init__(self):
            self.feeds = ({"x": scaled(photo(number, 128, 128), "standardized")} for number in range(5))

        def get_next(self):
            return next(self.feeds, None)

    def compared(**options):
        quantization.quantize_static("model.onnx", "int8.onnx", Photos(), form, per_channel=form == quantization.QuantFormat.QDQ,
                                     activation_type=quantization.QuantType.QUInt8, **options)
        return ti.compare_models("model.onnx", "int8.onnx", X)

    exported(resnet)
    assert compared().verdict == "close"
    if form == quantization.QuantFormat.QOperator:  # Its ranges cannot be overridden.
        return
    layer = "/layer2/layer2.1/act1/Relu_output_0"
    narrow = {"TensorQuantOverrides": {layer: [{"rmin": np.array(0, np.float32), "rmax": np.array(0.05, np.float32)}]}}
    result = compared(extra_options=narrow)
    assert (result.first_divergence["a"], result.first_divergence["cause"]) == (layer, "quantization-range")
    assert compared(extra_options=narrow, **eval(f"dict({result.action['code']})")).ok


def test_a_sum_before_its_relu_is_no_rounding_error(resnet):
    quantization.quantize_dynamic(exported(resnet), "int8.onnx", op_types_to_quantize=["Gemm", "MatMul"])
    layers = ti.compare_models(resnet, "int8.onnx", X).layers
    assert [layer["a"] for layer in layers if layer["sqnr_db"] < 80] == ["fc"]


def test_a_function_that_matches_nothing_is_named_and_not_the_layer_after_it():
    def network(function):
        torch.manual_seed(0)
        module = torch.nn.Sequential(torch.nn.Conv2d(3, 16, 3), function, torch.nn.Conv2d(16, 16, 3)).eval()
        module[0].bias.data -= 4  # There a GELU falls, and a leaky ReLU rises.
        return module

    first = ti.compare_models(network(torch.nn.GELU()), exported(network(torch.nn.LeakyReLU(0.1))), X).first_divergence
    assert (first["a"], first["op"], first["cause"]) == ("1", "LeakyRelu", "operator")


class Conv(torch.nn.Module):
    """It has the name of an operator, and none of its attributes."""

    def __init__(self, dim=1, order=(0, 1, 2)):
        super().__init__()
        torch.manual_seed(0)
        self.conv, self.softmax, self.order = torch.nn.Conv2d(3, 8, 3), torch.nn.Softmax(dim), list(order)

    def forward(self, x):
        return self.softmax(self.conv(x[:, self.order])) * 2


def test_a_softmax_along_another_axis_is_named_in_any_precision():
    for suspect in (Conv(dim=3), Conv(dim=-1).bfloat16()):
        first = ti.compare_models(torch.nn.Sequential(Conv()), torch.nn.Sequential(suspect), X).first_divergence
        assert (first["a"], first["cause"]) == ("0.softmax", "attribute")


def test_a_step_that_only_one_model_shows_is_no_attribute():
    result = ti.compare_models(Conv(), exported(Conv(order=(2, 1, 0))), X)
    assert (result.first_divergence["a"], result.first_divergence["cause"]) == ("conv", None)
    assert "Gather" in result.summary


def test_torchscript_is_compared_by_its_output(resnet):
    assert ti.compare_models(resnet, torch.jit.script(resnet), X).ok


def test_a_transposed_square_matrix_is_other_weights():
    module = torch.nn.Sequential(torch.nn.Conv2d(3, 4, 1), torch.nn.Linear(128, 128))
    changed = copy.deepcopy(module)
    changed[1].weight.data = changed[1].weight.data.T.contiguous()
    assert ti.compare_models(module, exported(changed), X).first_divergence["cause"] == "weights"


class BestBoxes(torch.nn.Module):
    """Its scores all tie, and each runtime breaks the ties in its own way."""

    def __init__(self):
        super().__init__()
        self.conv = torch.nn.Conv2d(3, 5, 16, 16)

    def forward(self, x):
        rows = self.conv(x)[0].flatten(1).T
        return (rows[:, :4].exp() * 9)[(rows[:, 4] * 0).topk(64).indices]


def test_detections_in_another_order_are_close():
    module = BestBoxes()
    assert ti.compare_models(module, exported(module), X).verdict == "close"


def test_a_float16_transformer_is_close():
    torch.manual_seed(0)
    module = timm.create_model("vit_tiny_patch16_224", img_size=128, depth=2).eval()
    onnx.save(convert_float_to_float16(onnx.load(exported(module)), keep_io_types=True), "half.onnx")
    assert ti.compare_models(module, "half.onnx", X).verdict == "close"


def test_a_large_tensor_is_fed_whole_and_an_identity_has_its_parents_name():
    module = torch.nn.Sequential(torch.nn.Conv2d(3, 4, 1), timm.layers.BatchNormAct2d(4)).eval()
    layers = ti.compare_models(module, copy.deepcopy(module), torch.rand(1, 3, 32, 2000)).layers
    assert [(layer["a"], layer["shape"]) for layer in layers] == [(name, [1, 4, 32, 2000]) for name in ("0", "1", "1.act")]


def test_a_module_that_raises_gives_its_error(resnet):
    with pytest.raises(ti.InspectorError, match="Linear: it raised RuntimeError"):
        ti.compare_models(resnet, torch.nn.Linear(3, 3), X)
    with pytest.raises(TypeError, match="its type is function"):
        ti.compare_models(resnet, lambda x: x, X)
