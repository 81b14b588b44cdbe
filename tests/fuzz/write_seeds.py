"""Writes the first inputs of the fuzzers that no file in tests/data/files suits, into the current folder."""

import json
import os
import shutil
import struct
from pathlib import Path

import numpy as np
from files import DATA
from networks import IMAGENET_MEAN, STATED, Graph
from onnx import TensorProto

for folder in ("trace", "model"):
    os.makedirs(folder, exist_ok=True)

trace = (DATA / "trace_v1.trace").read_bytes()
(length,) = struct.unpack("<Q", trace[:8])
Path("trace/record").write_text(json.loads(trace[8:8 + length])["__metadata__"]["tensor_inspector_trace"])

step, zero = np.float32(2 / 255), np.uint8(128)
Graph().then("Sub", IMAGENET_MEAN.reshape(1, 3, 1, 1)).stem("standardized").saved("model/normalizing", {"names": "{0: 'cat'}"})
Graph(dtype=TensorProto.INT32).then("Cast", to=TensorProto.FLOAT).stem("pixels").saved("model/integers", STATED)
Graph().then("QuantizeLinear", step, zero).then("DequantizeLinear", step, zero).stem("symmetric").saved("model/quantized")
shutil.copytree(DATA / "tflite", "model", dirs_exist_ok=True)
