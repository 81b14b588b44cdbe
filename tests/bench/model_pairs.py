"""How often `ti.compare_models` passes a sound conversion of a pretrained model, and names a mistake planted in one.

Usage: model_pairs.py PHOTO_FOLDER [SEED]. The reference is the live module, and the suspect an ONNX export.
"""

import collections
import copy
import random
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnxruntime
import tensor_inspector as ti
import timm
import torch
from onnxruntime import quantization
from onnxruntime.transformers.float16 import convert_float_to_float16
from PIL import Image
from torch import nn

MODELS = ["resnet18.a1_in1k", "resnet50.a1_in1k", "mobilenetv2_100.ra_in1k", "mobilenetv3_small_100.lamb_in1k", "efficientnet_b0.ra_in1k",
          "convnext_atto.d2_in1k", "vit_tiny_patch16_224.augreg_in21k_ft_in1k"]
PHOTOS = 24
MISTAKES_OF_EACH_KIND = 2
LEAST_SOUND_AGREEMENT = 0.9


def has_kernel(part: Any) -> bool:
    return isinstance(part, nn.Conv2d) and part.kernel_size[0] > 1


def disturb(values: Any) -> None:
    values.data += 0.3 * values.std() * torch.randn_like(values)


def become_leaky(part: Any) -> None:
    part.__class__, part.negative_slope, part.inplace = nn.LeakyReLU, 0.1, False


# Each has the modules that it suits, the change, and the cause that should be named.
MISTAKES: dict[str, tuple[Callable[[Any], bool], Callable[[Any], object], str]] = {
    "other weights": (lambda part: isinstance(part, (nn.Conv2d, nn.Linear)), lambda part: disturb(part.weight), "weights"),
    "transposed kernels": (has_kernel, lambda part: part.weight.data.copy_(part.weight.transpose(2, 3).clone()), "weights"),
    "other statistics": (lambda part: isinstance(part, nn.BatchNorm2d), lambda part: disturb(part.running_mean), "weights"),
    "other activation": (lambda part: isinstance(part, (nn.ReLU, nn.ReLU6, nn.SiLU, nn.Hardswish, nn.GELU)), become_leaky, "operator"),
    "other dilation": (lambda part: has_kernel(part) and part.padding == (1, 1),
                       lambda part: vars(part).update(padding=(2, 2), dilation=(2, 2)), "attribute"),
}


class Calibration(quantization.CalibrationDataReader):  # type: ignore[misc]
    def __init__(self, batch: Any) -> None:
        self._feeds = ({"x": image[None].numpy()} for image in batch)

    def get_next(self) -> object:
        return next(self._feeds, None)


def export(module: Any, batch: Any, file: Path) -> Path:
    torch.onnx.export(module, batch[:1], file, input_names=["x"], opset_version=17, dynamo=False)
    return file


def conversions_of(module: Any, batch: Any, folder: Path) -> Iterator[tuple[str, Path]]:
    exported, converted = export(module, batch, folder / "float32.onnx"), folder / "converted.onnx"
    yield "float32", exported
    onnx.save(convert_float_to_float16(onnx.load(exported), keep_io_types=True), converted)
    yield "float16", converted
    quantization.quantize_static(exported, converted, Calibration(batch), per_channel=True, activation_type=quantization.QuantType.QUInt8,
                                 op_types_to_quantize=["Conv", "Gemm", "MatMul"])
    yield "static int8", converted
    quantization.quantize_dynamic(exported, converted, op_types_to_quantize=["Gemm", "MatMul"])
    yield "dynamic int8", converted


def agreement_of(module: Any, file: Path, batch: Any) -> float:
    session = onnxruntime.InferenceSession(file)
    classes = [session.run(None, {"x": image[None].numpy()})[0].argmax() for image in batch]
    return float(np.mean(module(batch).argmax(1).numpy() == classes))


def grade(result: Any, module: Any, changed: str, cause: str) -> str:
    """A convolution, its BatchNorm and its activation may be one layer in the export, so a neighbour is right too."""
    if not result.first_divergence:
        return "missed"
    names = [name for name, _ in module.named_modules()]
    named = result.first_divergence["a"] or ""
    if named not in names or abs(names.index(named) - names.index(changed)) > 3:
        return "wrong layer"
    return {cause: "right", None: "right layer, no cause"}.get(result.first_divergence["cause"], "right layer, wrong cause")


def trials_of(name: str, photos: list[Path], rng: random.Random, folder: Path) -> Iterator[tuple[str, str, Any]]:
    module = timm.create_model(name, pretrained=True).eval()
    transform = timm.data.create_transform(**timm.data.resolve_model_data_config(module))
    batch = torch.stack([transform(Image.open(photo).convert("RGB")) for photo in rng.sample(photos, PHOTOS)])
    for kind, file in conversions_of(module, batch, folder):
        is_sound = agreement_of(module, file, batch) >= LEAST_SOUND_AGREEMENT
        result = ti.compare_models(module, file, batch[:1])
        yield f"{'sound' if is_sound else 'harmful'} {kind}", result.verdict, result
    for kind, (suits, change, cause) in MISTAKES.items():
        suited = [part_name for part_name, part in module.named_modules() if suits(part)]
        for changed in rng.sample(suited, min(len(suited), MISTAKES_OF_EACH_KIND)):
            suspect = copy.deepcopy(module)
            change(suspect.get_submodule(changed))
            result = ti.compare_models(module, export(suspect, batch, folder / "suspect.onnx"), batch[:1])
            yield kind, grade(result, module, changed, cause), f"{changed}: {result.first_divergence}"


def main(photo_folder: Path, seed: int) -> None:
    torch.manual_seed(seed)
    rng = random.Random(seed)
    photos = sorted(photo_folder.glob("*.jpg"))
    tallies: dict[str, collections.Counter[str]] = collections.defaultdict(collections.Counter)
    with tempfile.TemporaryDirectory() as folder, torch.no_grad():
        for name in MODELS:
            for kind, outcome, detail in trials_of(name, photos, rng, Path(folder)):
                tallies[kind][outcome] += 1
                if outcome not in ("right", "close") or kind.startswith("harmful"):
                    print(f"{name}, {kind}: {outcome}\n{detail}", flush=True)
    for kind, tally in sorted(tallies.items()):
        print(f"{kind}: {dict(tally)}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 0)
