"""Needs real torch and JAX; see .ci/frameworks."""

import json
import subprocess
from pathlib import Path

import jax.numpy as jnp
import numpy as np
import pytest
import safetensors.torch
import tensor_inspector as ti
import torch
from PIL import Image
from pipelines import FAULTS, chw, imagenet
from tensor_inspector._programs import find
from torchvision import transforms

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


def test_jax_arrays():
    report = ti.inspect(jnp.asarray(imagenet(PIXELS), jnp.bfloat16)[None])
    assert (report.backend, report.device, report.dtype, report.layout) == ("jax", "cpu", "bfloat16", "NHWC")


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


def test_the_printed_torchvision_pipeline_gives_the_tensor_back(tmp_path):
    Image.fromarray(PIXELS).save(tmp_path / "a.png")
    steps = [transforms.Resize(72), transforms.CenterCrop(64), lambda picture: chw(imagenet(np.asarray(picture)))]
    np.save(tmp_path / "b.npy", transforms.Compose(steps)(Image.fromarray(PIXELS)))
    done = subprocess.run([find("tinspect"), "compare", "a.png", "b.npy", "--json"], cwd=tmp_path, stdout=subprocess.PIPE)
    scope = {"path": tmp_path / "a.png"}
    exec(json.loads(done.stdout)["pipeline"]["torchvision"], scope)
    assert np.allclose(scope["x"], np.load(tmp_path / "b.npy"), atol=1e-4)
