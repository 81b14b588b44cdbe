"""Writes the fixtures with the real libraries. Run it with the Python that .ci/frameworks installs.

Unless its name says otherwise, each holds arange(24).reshape(2, 3, 4), so that the right answer is arithmetic.
"""

import pickle
import zipfile
from pathlib import Path
from typing import Any

import jax.numpy as jnp
import numpy as np
import onnx
import safetensors.flax
import safetensors.torch
import torch
from PIL import Image
from torchvision import tv_tensors

HERE = Path(__file__).resolve().parent / "files"


def write_pickles(array: Any) -> None:
    tensor = torch.from_numpy(array)
    transposed = array.transpose(1, 2, 0).copy().transpose(2, 0, 1)
    (HERE / "dumped_torch.pkl").write_bytes(pickle.dumps({"x": torch.cat([-tensor, tensor])[2:]}, 4))
    (HERE / "dumped_torch_protocol2.pkl").write_bytes(pickle.dumps(tensor.half(), 2))
    (HERE / "dumped_jax.pkl").write_bytes(pickle.dumps(jnp.asarray(array), 4))
    (HERE / "dumped_transposed.pkl").write_bytes(pickle.dumps(transposed, 5))
    torch.save({"x": jnp.asarray(array, jnp.bfloat16)}, HERE / "jax_inside.pt")


def write_torchvision_sample() -> None:
    """It holds zeros: what counts is its types, and the plain values beside them."""
    torch.save({
        "image": tv_tensors.Image(torch.zeros(3, 2, 2)),
        "clip": tv_tensors.Video(torch.zeros(2, 3, 2, 2)),
        "mask": tv_tensors.Mask(torch.zeros(2, 2)),
        "boxes": tv_tensors.BoundingBoxes(torch.zeros(1, 4), format="CXCYWH", canvas_size=(2, 2)),
        "points": tv_tensors.KeyPoints(torch.zeros(1, 2), canvas_size=(2, 2)),
        "model": torch.nn.Linear(1, 1, bias=False).apply(lambda layer: layer.weight.data.zero_()).state_dict(),
        "path": Path("/data/a.jpg"),
        "image_id": np.int64(139),
    }, HERE / "tv_sample.pt")


def main() -> None:
    HERE.mkdir(exist_ok=True)
    array = np.arange(24, dtype=np.float32).reshape(2, 3, 4)
    tensor = torch.from_numpy(array)
    np.save(HERE / "plain.npy", array)
    np.save(HERE / "fortran_big_endian.npy", np.asfortranarray(array.astype(">i2")))
    np.save(HERE / "dict.npy", np.array({"x": array, "note": "text"}))
    jnp.save(HERE / "bfloat16.npy", jnp.asarray(array, jnp.bfloat16))
    np.savez_compressed(HERE / "mixed.npz", x=array, names=np.array(["a"]), z=array.astype(np.complex64))
    for name, value in {
        "nested": {"batch": {"views": [torch.zeros(2), tensor]}, "epoch": 3},
        "view": torch.cat([tensor, tensor]).permute(2, 1, 0).contiguous().permute(2, 1, 0)[2:],
        "negated": torch._neg_view(-tensor),
        "parameter": torch.nn.Parameter(tensor),
        "tv_image": tv_tensors.Image(tensor.to(torch.uint8)),
        "uint16": tensor.to(torch.uint16),
        "quantized": torch.quantize_per_tensor(tensor / 2, 0.5, 0, torch.quint8),
        "numpy_inside": (array,),
    }.items():
        torch.save(value, HERE / f"{name}.pt")
    torch.save({"x": tensor}, HERE / "legacy.pth", _use_new_zipfile_serialization=False)
    torch.save({"x": tensor.half()}, HERE / "protocol5.pt", pickle_protocol=5)
    write_torchvision_sample()
    for name in ("nested", "tv_image", "quantized", "uint16", "numpy_inside", "tv_sample"):  # Seeds for the pickle fuzzer.
        (HERE / f"{name}.pkl").write_bytes(zipfile.ZipFile(HERE / f"{name}.pt").read(f"{name}/data.pkl"))
    write_pickles(array)
    safetensors.torch.save_file({"x": tensor.bfloat16()}, HERE / "torch.safetensors", {"format": "pt"})
    safetensors.flax.save_file({"x": jnp.asarray(array)}, HERE / "flax.safetensors", {"format": "flax"})
    image = Image.fromarray(array.astype(np.uint8).reshape(2, 4, 3))  # Seeds for the BMP fuzzer.
    image.save(HERE / "colour.bmp")
    image.quantize(4).save(HERE / "palette.bmp")
    onnx.save_tensor(onnx.numpy_helper.from_array(array, "x"), HERE / "raw.pb")
    onnx.save_tensor(onnx.helper.make_tensor("x", onnx.TensorProto.FLOAT16, array.shape, array.ravel()), HERE / "typed.pb")


if __name__ == "__main__":
    main()
