#!/usr/bin/env python3
"""Quantizes the gallery's model with one range that is too narrow. Needs onnx, onnxruntime and Pillow."""

import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from onnxruntime import quantization
from PIL import Image

HERE = Path(__file__).resolve().parent
SIDE = 224
NARROW = "/8/Relu_output_0"


class Photos(quantization.CalibrationDataReader):  # type: ignore[misc]
    def __init__(self) -> None:
        pixels = np.asarray(Image.open(HERE / "trial_photos.jpg")).reshape(-1, 1, SIDE, SIDE, 3) / 255
        standardized = (pixels - [0.485, 0.456, 0.406]) / [0.229, 0.224, 0.225]
        self._feeds = ({"images": one.transpose(0, 3, 1, 2).astype(np.float32)} for one in standardized)

    def get_next(self) -> Any:
        return next(self._feeds, None)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        quantization.quant_pre_process(HERE / "four-photos.onnx", f"{folder}/folded.onnx", skip_symbolic_shape=True)
        overrides = {NARROW: [{"rmin": np.array(0, np.float32), "rmax": np.array(0.4, np.float32)}]}
        quantization.quantize_static(f"{folder}/folded.onnx", HERE / "four-photos-int8.onnx", Photos(), per_channel=True,
                                     extra_options={"TensorQuantOverrides": overrides})
