"""Runs one model for WorkerRunner, which compiles this text in and starts it with `python -c TEXT MODEL RUNTIME`.

A request is a line of JSON and then the bytes that it counts. The first gives the setup, and each further one an input.
An input asks for the "outputs", for "samples" of the watched values, or for those whole, as "layers". An answer is a line of
JSON with the arrays' shapes and dtypes and then their values as float32, or with an error.
"""

from __future__ import annotations

import sys

if not sys.path[0]:  # No file in the user's folder may stand in for a library.
    del sys.path[0]

import importlib
import json
import os
import resource
import signal
from typing import Any, BinaryIO

import numpy as np

runtime = importlib.import_module(sys.argv[2])

# Enough of a layer to measure how far it moves.
_SAMPLED_VALUES = 4000
# A segmentation of 150 classes at 512 by 512. A larger output is left out.
_MOST_VALUES = 40_000_000
_MOST_OUTPUTS = 16
_NUMPY_NAMES = {"float": "float32", "double": "float64"}


def _receive() -> tuple[dict[str, Any], bytes]:
    line = sys.stdin.buffer.readline()
    if not line:
        sys.exit()
    header = json.loads(line)
    return header, sys.stdin.buffer.read(header["bytes"])


def _stand_in(name: str, dtype: Any, shape: list[Any], image: Any, sides: list[int]) -> Any:
    """For a further input: the image for a second one, its size for a size, and ones for a mask or a scale."""
    fixed = [size if isinstance(size, int) and size > 0 else None for size in shape]
    if len(fixed) == image.ndim and all(size in (None, own) for size, own in zip(fixed, image.shape)) and 3 in fixed:
        return image.astype(dtype)
    usual = [1] * (len(fixed) - 2) + sides if len(fixed) > 2 else [1] * len(fixed)
    values = np.ones([size or other_size for size, other_size in zip(fixed, usual)], dtype)
    if values.shape[-1:] == (2,) and any(word in name.lower() for word in ("shape", "size")):
        values[...] = sides
    return values


def _linked_data(path: str, names: list[str]) -> dict[str, Any]:
    """ONNX Runtime refuses external data that a link leads out of the model's folder, as in the Hugging Face cache."""
    files = {name: os.path.join(os.path.dirname(path), name) for name in names}
    if not any(map(os.path.islink, [path, *files.values()])):
        return {}
    return {name: np.memmap(file, np.uint8, "r") for name, file in files.items()}


class _OnnxModel:
    def __init__(self, path: str, setup: dict[str, Any], wanted: str) -> None:
        self._input, self._watched = setup["input"], [] if wanted == "outputs" else setup["watched"]
        self._linked = _linked_data(path, setup["data_files"])
        options = runtime.SessionOptions()
        options.log_severity_level = 4
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        if wanted == "layers":
            options.graph_optimization_level = runtime.GraphOptimizationLevel.ORT_DISABLE_ALL
            options.enable_cpu_mem_arena = options.enable_mem_pattern = False  # These and prepacking only pay for many runs.
            options.add_session_config_entry("session.disable_prepacking", "1")
        if self._linked and hasattr(options, "add_external_initializers_from_files_in_memory"):  # Older versions follow links.
            contents = list(self._linked.values())
            options.add_external_initializers_from_files_in_memory(list(self._linked), contents, list(map(len, contents)))
        model: str | bytes = path
        if self._watched:
            # With no path to go by, newer versions seek external data in this folder, and older ones in the current one.
            options.add_session_config_entry("session.model_external_initializers_file_folder_path", os.path.dirname(path))
            os.chdir(os.path.dirname(path))
            with open(path, "rb") as file:
                model = file.read() + setup["appendix"]
        try:
            self._session = runtime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
        except runtime.capi.onnxruntime_pybind11_state.Fail:
            if wanted != "layers":
                raise
            # Float16 converters leave casts of the wrong type, with which a model loads only if its constants are folded.
            options.graph_optimization_level = runtime.GraphOptimizationLevel.ORT_ENABLE_BASIC
            self._session = runtime.InferenceSession(model, options, providers=["CPUExecutionProvider"])

    def run(self, image: Any, sides: list[int]) -> list[Any]:
        feeds = {self._input: image}
        for other in (one for one in self._session.get_inputs() if one.name != self._input):
            dtype = other.type.partition("(")[2].rstrip(")")
            feeds[other.name] = _stand_in(other.name, _NUMPY_NAMES.get(dtype, dtype), other.shape, image, sides)
        return list(self._session.run(self._watched or None, feeds))  # None gives all outputs.


class _TfliteModel:
    def __init__(self, path: str, setup: dict[str, Any], wanted: str) -> None:
        self._input, watched = setup["input"], [] if wanted == "outputs" else setup["watched"]
        self._interpreter = runtime.Interpreter(path, num_threads=len(os.sched_getaffinity(0)),
                                                experimental_preserve_all_tensors=bool(watched))
        details = {one["index"]: one for one in self._interpreter.get_tensor_details()} if watched else {}
        self._outputs = [details[number] for number in watched] or self._interpreter.get_output_details()
        self._shape = None

    def _real_values(self, details: dict[str, Any]) -> Any:
        values, (scale, zero_point) = self._interpreter.get_tensor(details["index"]), details["quantization"]
        return (values.astype(np.float32) - zero_point) * scale if scale and values.dtype.kind in "iu" else values

    def run(self, image: Any, sides: list[int]) -> list[Any]:
        interpreter = self._interpreter
        if image.shape != self._shape:
            interpreter.resize_tensor_input(self._input, image.shape)
            interpreter.allocate_tensors()
            self._shape = image.shape
        for one in interpreter.get_input_details():
            values = image if one["index"] == self._input else _stand_in(one["name"], one["dtype"], one["shape"].tolist(), image, sides)
            interpreter.set_tensor(one["index"], values)
        interpreter.invoke()
        return list(map(self._real_values, self._outputs))


def _outputs(model: _OnnxModel | _TfliteModel, request: dict[str, Any], data: bytes) -> list[Any]:
    results = model.run(np.frombuffer(data, request["dtype"]).reshape(request["shape"]), request["sides"])
    arrays = [one if isinstance(one, np.ndarray) and one.dtype.kind in "biuf" else None for one in results]
    if request["wanted"] == "layers":
        return arrays
    numbers = [one for one in arrays if one is not None][:_MOST_OUTPUTS]
    if request["wanted"] == "samples":
        numbers = [one.ravel()[::one.size // _SAMPLED_VALUES | 1] for one in numbers]
    return [one for one in numbers if one.size <= _MOST_VALUES]


def _serve(answers: BinaryIO) -> None:
    answers.write(b"\nready\n")
    answers.flush()
    setup, setup_bytes = _receive()
    setup["appendix"] = setup_bytes
    most = resource.getrlimit(resource.RLIMIT_DATA)[1]
    resource.setrlimit(resource.RLIMIT_DATA, (setup["memory"] if most < 0 else min(setup["memory"], most), most))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    load: Any = _OnnxModel if sys.argv[2] == "onnxruntime" else _TfliteModel
    model, wanted = None, ""
    while True:
        request, data = _receive()
        signal.alarm(setup["seconds"] + 1)  # The caller keeps the time too, but may have been killed.
        outputs = []
        try:
            # Watching a layer keeps it from being fused, which changes a quantized model's outputs a little.
            if model is None or wanted != request["wanted"]:
                model, wanted = None, request["wanted"]  # Freed first, so that two are never held.
                model = load(sys.argv[1], setup, wanted)
            outputs = _outputs(model, request, data)
            answer: dict[str, object] = {"arrays": [None if one is None else {"shape": one.shape, "dtype": one.dtype.name}
                                                    for one in outputs]}
        except Exception as error:
            answer = {"error": " ".join(str(error).split())[:400].rstrip(".") or type(error).__name__}
        signal.alarm(0)
        answers.write(json.dumps(answer).encode() + b"\n")
        while outputs:  # Each is freed as the caller's copy of it grows.
            if (one := outputs.pop(0)) is not None:
                answers.write(np.ascontiguousarray(one, np.float32).reshape(-1).data)
        answers.flush()


if __name__ == "__main__":
    channel = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # Whatever a library prints must not get among the answers.
    _serve(channel)
