"""Writes the TFLite models in tests/data/tflite with LiteRT's own schema. Run it with build/runtime/bin/python."""

import io
import zipfile
from pathlib import Path

import flatbuffers
import numpy as np
from ai_edge_litert import schema_py_generated as schema

FOLDER = Path(__file__).parents[1] / "data/tflite"
TYPES, OPERATORS = schema.TensorType, schema.BuiltinOperator
IMAGE, SCORES = (1, 96, 128, 3), (1, 3)


def filled(table, **fields):
    vars(table).update(fields)
    return table


class Chain:
    """Each operator takes the last one's output first."""

    def __init__(self, dtype="float32", quantization=None):
        self.tensors, self.operators, self.codes, self.buffers = [], [], [], [schema.BufferT()]
        self.last = self.tensor(IMAGE, dtype, quantization)

    def buffer(self, content):
        self.buffers.append(filled(schema.BufferT(), data=np.frombuffer(content, np.uint8)))
        return len(self.buffers) - 1

    def tensor(self, shape, dtype="float32", quantization=None, buffer=0):
        tensor = filled(schema.TensorT(), name=f"value{len(self.tensors)}", shape=list(shape), type=getattr(TYPES, dtype.upper()),
                        buffer=buffer)
        if quantization:
            tensor.quantization = filled(schema.QuantizationParametersT(), scale=[quantization[0]], zeroPoint=[quantization[1]])
        self.tensors.append(tensor)
        return len(self.tensors) - 1

    def then(self, name, shape, *constants, **output):
        inputs = [self.last, *(self.tensor(one.shape, one.dtype.name, buffer=self.buffer(one.tobytes())) for one in constants)]
        self.last = self.tensor(shape, **output)
        code = getattr(OPERATORS, name)
        self.codes.append(filled(schema.OperatorCodeT(), builtinCode=code, deprecatedBuiltinCode=code))
        self.operators.append(filled(schema.OperatorT(), opcodeIndex=len(self.codes) - 1, inputs=inputs, outputs=[self.last]))
        return self

    def channel_means(self):
        return self.then("MEAN", SCORES, np.int32([1, 2]))

    def save(self, name, metadata=None, zipped=None):
        graph = filled(schema.SubGraphT(), tensors=self.tensors, operators=self.operators, inputs=[0], outputs=[self.last])
        model = filled(schema.ModelT(), version=3, operatorCodes=self.codes, subgraphs=[graph], buffers=self.buffers)
        if metadata:
            model.metadata = [filled(schema.MetadataT(), name="TFLITE_METADATA", buffer=self.buffer(metadata))]
        builder = flatbuffers.Builder()
        builder.Finish(model.Pack(builder), b"TFL3")
        file = io.BytesIO(builder.Output())
        for member, text in (zipped or {}).items():
            with zipfile.ZipFile(file, "a") as archive:
                archive.writestr(zipfile.ZipInfo(member), text)
        (FOLDER / name).write_bytes(file.getvalue())


def metadata_of(mean, deviation, labels_file):
    """LiteRT does not ship this schema. The keys are the fields' places in TensorFlow's metadata_schema.fbs."""
    builder = flatbuffers.Builder()

    def table(offsets, **enums):
        builder.StartObject(8)
        for place, offset in offsets.items():
            builder.PrependUOffsetTRelativeSlot(place, offset, 0)
        for place, value in enums.values():
            builder.PrependUint8Slot(place, value, 0)
        return builder.EndObject()

    def one(offset):
        builder.StartVector(4, 1, 4)
        builder.PrependUOffsetTRelative(offset)
        return builder.EndVector()

    normalization = table({0: builder.CreateNumpyVector(np.float32([mean])), 1: builder.CreateNumpyVector(np.float32([deviation]))})
    content = table({1: table({}, rgb=(0, 1))}, is_image=(0, 2))
    image = table({3: content, 4: one(table({1: normalization}, is_normalization=(0, 1)))})
    scores = table({6: one(table({0: builder.CreateString(labels_file)}, is_axis_labels=(2, 2)))})
    builder.Finish(table({3: one(table({2: one(image), 3: one(scores)}))}), b"M001")
    return bytes(builder.Output())


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    Chain().channel_means().then("MUL", SCORES, np.float32([9])).save(
        "stated.tflite", metadata_of(127.5, 127.5, "labels.txt"), {"labels.txt": "red\ngreen\nblue\n"})
    Chain().then("SUB", IMAGE, np.float32([127.5])).then("MUL", IMAGE, np.float32([1 / 127.5])).channel_means().save("normalizing.tflite")
    Chain("int8", (1 / 255, -128)).then("DEQUANTIZE", IMAGE).channel_means().then(
        "QUANTIZE", SCORES, dtype="int8", quantization=(1 / 255, -128)).save("int8.tflite")
    Chain("uint8", (1 / 128, 128)).then("DEQUANTIZE", IMAGE).channel_means().save("uint8.tflite")
    Chain().then("QUANTIZE", IMAGE, dtype="int8", quantization=(1 / 255, -128)).then("DEQUANTIZE", IMAGE).channel_means().save(
        "calibrated.tflite")
    Chain().channel_means().save("ultralytics.tflite", zipped={"metadata.json": '{"author": "Ultralytics", "names": {"0": "cat"}}'})
