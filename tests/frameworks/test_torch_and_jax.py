"""Needs real torch and JAX; see .ci/frameworks."""

from pathlib import Path

import jax
import jax.numpy as jnp
import numpy as np
import pytest
import safetensors.torch
import tensor_inspector as ti
import torch
from pipelines import FAULTS, chw, imagenet
from torchvision import tv_tensors

with np.load(Path(__file__).resolve().parents[2] / "resources/samples/bgr.npz") as sample:
    PIXELS = np.ascontiguousarray(sample["x"][16:112, :, ::-1])


def test_torch_views_gradients_and_bfloat16(tmp_path):
    leaf = torch.from_numpy(imagenet(PIXELS)).requires_grad_()
    for x in (leaf.permute(2, 0, 1), leaf.bfloat16().permute(2, 0, 1)[:, ::2]):
        report = ti.inspect(x)
        assert (report.backend, report.device, report.recipe["name"]) == ("torch", "cpu", "imagenet")
        assert np.allclose(report.mean, x.double().mean((1, 2)).detach()) and x.requires_grad
        ti.save({"x": x}, tmp_path / "x.safetensors")
        assert torch.equal(safetensors.torch.load_file(tmp_path / "x.safetensors")["x"], x)


def test_torchvision_types_and_plain_values_are_saved(tmp_path):
    boxes = tv_tensors.BoundingBoxes(torch.zeros(1, 4), format="XYWH", canvas_size=(2, 2))
    ti.save((torch.zeros(3, 2, 2), {"boxes": boxes, "masks": tv_tensors.Mask(torch.zeros(2, 2)), "path": Path("a.jpg")}), tmp_path / "x")
    with safetensors.safe_open(tmp_path / "x", "pt") as file:
        assert set(file.keys()) == {"0", "1.boxes", "1.masks"}
        recorded = {key: value for key, value in file.metadata().items() if key.startswith(("type:", "texts:"))}
    assert recorded == {"type:1.boxes": "BoundingBoxes XYWH", "type:1.masks": "Mask", "texts:1.path": '["a.jpg"]'}


def test_jax_arrays():
    report = ti.inspect(jnp.asarray(imagenet(PIXELS), jnp.bfloat16)[None])
    assert (report.backend, report.device, report.dtype, report.layout) == ("jax", "cpu", "bfloat16", "NHWC")


def test_sparse_nested_and_expanded_tensors_and_a_jax_key():
    planes = torch.from_numpy(chw(imagenet(PIXELS)).copy())
    for x in (planes.to_sparse(), planes[0].to_sparse_csr(), planes[:1].expand(3, -1, -1)):
        assert ti.compare(x.to_dense().numpy().copy(), x).verdict == "identical"
    assert ti.inspect(torch.nested.nested_tensor([planes, planes[:, :80]])).ok
    assert ti.inspect({"key": jax.random.key(0), "x": jnp.asarray(PIXELS)}).shape == list(PIXELS.shape)
    assert ti.inspect(planes, mean=torch.tensor([0.485, 0.456, 0.406]), std=jnp.array([0.229, 0.224, 0.225])).recipe["name"] == "imagenet"
    with pytest.raises(TypeError, match="meta"):
        ti.inspect(planes.to("meta"))


def test_an_inspected_tensor_can_still_be_resized():
    x = torch.zeros(3, 8, 8)
    ti.inspect(x)
    assert x.resize_(3, 80, 80).numel() == 19200


def checked_batch(items):
    ti.check(batch := torch.stack(items), {"version": 1, "tensors": {"images": {"recipe": "imagenet"}}})
    return batch


def test_a_data_loader_is_learnt_guarded_and_checked_in_its_workers():
    images = [torch.from_numpy(chw(imagenet(np.roll(PIXELS, 9 * number, 1))).copy()) for number in range(6)]
    loader = torch.utils.data.DataLoader(images, 2, num_workers=2, collate_fn=checked_batch, multiprocessing_context="fork")
    contract = ti.learn(loader)
    assert len(list(ti.guard(loader, contract))) == len(ti.guard(loader, contract)) == 3
    images[5] = images[5] * float("nan")
    with pytest.raises(ti.ContractError, match="finite"):
        list(loader)


def test_every_float8_value_reads_as_in_torch():
    for dtype in (torch.float8_e4m3fn, torch.float8_e5m2):
        x = torch.arange(256, dtype=torch.uint8).view(dtype)
        assert ti.compare(x, x.float(), atol=0, rtol=0).verdict == "close"


@pytest.mark.parametrize("convert", [torch.from_numpy, jnp.asarray])
@pytest.mark.parametrize("fault", sorted(set(FAULTS) - {"partly-filled"}))
def test_the_fix_heals_in_its_own_dialect(fault, convert):
    for mistake in FAULTS[fault]:
        scope = {"torch": torch, "jnp": jnp, "x": convert(np.ascontiguousarray(mistake(PIXELS)))}
        report = ti.inspect(scope["x"])
        assert report.findings[0]["id"] == fault
        exec(report.action["code"], scope)
        fixed, truth = np.asarray(scope["x"]), mistake.truth(PIXELS)
        assert (fixed.shape, fixed.dtype) == (truth.shape, truth.dtype)
        assert np.allclose(fixed, truth, rtol=0, atol=1e-4)


@pytest.mark.parametrize("convert", [torch.from_numpy, jnp.asarray])
def test_the_whole_fix_of_compare_works_in_its_own_dialect(convert):
    planes = chw(imagenet(PIXELS))
    bands = np.concatenate([planes, planes[:, ::-1], planes[..., ::-1]])
    ids = (PIXELS[..., 1] // 40).astype(np.int32)
    mixing = np.float32([[0.8, 0.2, 0], [0.1, 0.8, 0.1], [0, 0.3, 0.7]])
    for a, b in [(planes, np.float32(PIXELS[None, ::-1, :, ::-1])), (ids, ids + 1), (planes, np.einsum("ij,jyx->iyx", mixing, planes)),
                 (bands, bands * np.arange(1, 10, dtype=np.float32)[:, None, None])]:
        scope = {"torch": torch, "jnp": jnp, "x": convert(np.ascontiguousarray(b))}
        exec(ti.compare(a, scope["x"]).fix, scope)
        assert np.allclose(np.asarray(scope["x"]), a, rtol=0, atol=1e-4)


@pytest.mark.parametrize("saved", [False, True])
@pytest.mark.parametrize("per_channel", [False, True])
def test_quantized_tensors_are_compared_by_their_real_values(saved, per_channel, tmp_path):
    def quantized(scale):
        x = torch.from_numpy(chw(PIXELS)).float()
        if not per_channel:
            return torch.quantize_per_tensor(x * scale, scale, 0, torch.quint8)
        scales = torch.tensor([1, 2, scale])
        return torch.quantize_per_channel(x * scales.view(3, 1, 1), scales, torch.zeros(3, dtype=torch.long), 0, torch.quint8)

    a, b = quantized(0.25), quantized(0.5)
    torch.save(b, tmp_path / "b.pt")
    given = tmp_path / "b.pt" if saved else b
    assert a.int_repr().equal(b.int_repr()) and ti.compare(b, given).verdict == "identical"
    difference = ti.compare(a, given)
    assert not difference.ok and difference.before["max_abs"] == (a.dequantize() - b.dequantize()).abs().max()
