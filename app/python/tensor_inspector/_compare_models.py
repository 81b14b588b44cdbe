"""Comparing two models layer by layer."""

from __future__ import annotations

import json
import os
import sys

from ._arrays import is_a
from ._batch import Batch
from ._live_model import LiveModel
from ._native import call, file_input
from ._results import ModelComparison


def compare_models(a: object, b: object, x: object = None) -> ModelComparison:
    """Runs two models on one input, and names the first layer of `b` that is worse than its precision explains.

    It gives the same answer as `tinspect compare A B --input X`. A module is left as it was.

    Args:
        a, b: The reference and the suspect. Each is a torch module, or the path of an ONNX or a TFLite file.
        x: A batch of images as the models take them, or the path of one, of a photo or of a folder. Without it, six bundled
            photos are used.

    Returns:
        A `ModelComparison`. Print it for the text, or read its `ok`, `first_divergence` and `layers`.

    Raises:
        InspectorError: A model or the input cannot be read, or a model cannot be run.

    Example:
        >>> result = ti.compare_models(module, "model.onnx", x)  # doctest: +SKIP
        >>> assert result.ok, result  # doctest: +SKIP
    """
    is_array = x is not None and not isinstance(x, (str, os.PathLike))
    batch = Batch.of(x) if is_array else None
    inputs = [file_input(x)] if isinstance(x, (str, os.PathLike)) else [batch.as_input("x")] if batch else []
    live: dict[int, LiveModel] = {}
    models: list[object] = []
    for number, model in enumerate((a, b)):
        if isinstance(model, (str, os.PathLike)):
            models.append(file_input(model) | {"python": sys.executable})
        elif is_a(model, "torch.nn", "Module"):
            live[number] = LiveModel(model, batch)
            # Only photos have to be normalized, and that is done as A expects.
            models.append(live[number].as_request(with_evidence=number == 0 and not is_array) | {"number": number})
        else:
            raise TypeError(f"a model must be a torch module or a path, and its type is {type(model).__name__}")
    request = {"command": "compare_models", "models": models, "inputs": inputs}
    response = json.loads(call(request, lambda question: live[question["model"]].reply(question)))
    return ModelComparison(response, lambda: str(response["html"]))
