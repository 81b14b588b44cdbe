"""What ONNX Runtime, LiteRT and cv2.dnn hold: the file of a model, and LiteRT's inputs and outputs."""

from __future__ import annotations

import os
from dataclasses import dataclass
from typing import Any

from .files import path_of
from .variables import attributes_of


@dataclass(eq=False)
class ModelFile:
    """Stands for a runtime's model. OpenCV's own object has no attributes, and cannot be referred to weakly."""

    name: str
    path: str | None = None
    # Why its input cannot be checked.
    problem: str = "its file is not known"
    # cv2.dnn takes planar floats, whatever dtype and layout the file declares.
    converts_input: bool = False
    # The step of the input that it has been given, until it runs.
    fed: int | None = None
    # The step of its last output.
    output: int | None = None


class ModelFiles:
    def __init__(self) -> None:
        self._by_id: dict[int, ModelFile] = {}

    def note_opened(self, model: object, source: object) -> None:
        path = path_of(source)
        self._by_id[id(model)] = ModelFile(os.path.basename(path) if path else type(model).__name__, path,
                                           converts_input=type(model).__module__.startswith("cv2"))

    def of(self, model: object) -> ModelFile:
        if type(model).__name__ == "SignatureRunner":
            model = attributes_of(model).get("_interpreter")
        session_path = path_of(attributes_of(model).get("_model_path"))
        known = self._by_id.get(id(model))
        # A new session may have the address of one that was freed.
        if known is None or ("_model_path" in attributes_of(model) and session_path != known.path):
            self.note_opened(model, session_path)
        return self._by_id[id(model)]


def is_interpreter(model: object) -> bool:
    return hasattr(type(model), "get_input_details") and hasattr(type(model), "invoke")


def inputs_of(interpreter: Any) -> list[Any]:
    return [interpreter.get_tensor(details["index"]) for details in interpreter.get_input_details()]


def real_outputs_of(interpreter: Any) -> list[Any]:
    outputs = []
    for details in interpreter.get_output_details():
        values, (scale, zero_point) = interpreter.get_tensor(details["index"]), details["quantization"]
        outputs.append((values.astype("float32") - zero_point) * scale if scale and values.dtype.kind in "iu" else values)
    return outputs
