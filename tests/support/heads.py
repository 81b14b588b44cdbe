"""The outputs that each kind of detector gives for the same three objects, laid out as its makers document it."""

import numpy as np
from networks import STATED, Graph
from scipy.special import logit

WIDTH, HEIGHT = 256, 192
CLASSES = ["cat", "dog", "<b>bird</b>", "fish", "frog"]
# Left, top, right and bottom; the score; the class.
OBJECTS = np.float32([[20, 30, 120, 150, 0.9, 3], [140, 20, 230, 90, 0.7, 1], [150, 120, 200, 180, 0.4, 3]])
FAINT = np.float32([[30, 160, 90, 186, 0.15, 2]])
SIZE = np.float32([WIDTH, HEIGHT] * 2)


def centred(corners):
    return np.concatenate([(corners[..., :2] + corners[..., 2:4]) / 2, corners[..., 2:4] - corners[..., :2]], -1)


def cells(anchors=1):
    """The column, row and stride of each anchor."""
    return np.float32([(x, y, stride) for stride in (8, 16, 32) for _ in range(anchors)
                       for y in range(HEIGHT // stride) for x in range(WIDTH // stride)])


def dense(objects, anchors=1):
    """Boxes, objectness and class probabilities. The three anchors nearest to an object see it, so two must be suppressed."""
    random, grid = np.random.default_rng(0), cells(anchors)
    centres = (grid[:, :2] + random.uniform(0.2, 0.8, (len(grid), 2))) * grid[:, 2:]
    sizes = grid[:, 2:] * (2 + np.sin(centres[:, :1] / 9) + random.uniform(0, 0.2, (len(grid), 2)))
    boxes = np.hstack([centres, sizes])
    objectness, classes = random.uniform(0, 1e-3, (len(grid), 1)), random.dirichlet(np.ones(len(CLASSES)), len(grid))
    for one in objects:
        nearest = np.argsort(np.abs(centres - centred(one)[:2]).sum(1))[:3]
        boxes[nearest] = centred(one) + np.arange(3)[:, None]
        objectness[nearest, 0] = one[4] * np.float32([1, 0.9, 0.8])
        classes[nearest] = np.eye(len(CLASSES))[int(one[5])]
    return boxes, objectness, classes


def yolov5(objects=OBJECTS):
    return np.float32(np.hstack(dense(objects, 3)))[None]


def yolov8(objects=OBJECTS):
    boxes, objectness, classes = dense(objects)
    return np.float32(np.hstack([boxes, objectness * classes]).T.copy())[None]


def yolox(objects=OBJECTS):
    (boxes, *scores), grid = dense(objects), cells()
    return np.float32(np.hstack([boxes[:, :2] / grid[:, 2:] - grid[:, :2], np.log(boxes[:, 2:] / grid[:, 2:]), *scores]))[None]


def padded(objects=OBJECTS, rows=100):
    return np.vstack([objects, np.zeros((rows - len(objects), 6), np.float32)])


def queries(objects=OBJECTS):
    """Corners from 0 to 1, and a probability for each class."""
    random = np.random.default_rng(1)
    starts = random.uniform(0, 0.8, (100, 2))
    corners, scores = np.hstack([starts, starts + 0.2]), random.uniform(1e-4, 1e-3, (100, len(CLASSES)))
    corners[:len(objects)] = objects[:, :4] / SIZE
    scores[np.arange(len(objects)), np.int64(objects[:, 5])] = objects[:, 4]
    return np.float32(corners)[None], np.float32(scores)[None]


UNIT_CORNERS, SCORES = queries()
BACKGROUND = 1 - SCORES.sum(-1, keepdims=True)
UNIT_TABLE = padded() / np.float32([*SIZE, 1, 1])
IMAGE_NUMBERS = np.zeros((len(OBJECTS), 1), np.float32)

# By the head's name: its outputs, whether its boxes run from 0 to 1, and the id of its first class.
HEADS = {
    "YOLOv5's rows": (yolov5(), False, 0),
    "YOLOv8's columns": (yolov8(), False, 0),
    "YOLOX's grid": (yolox(), False, 0),
    "a table of boxes, scores and classes": (padded()[None], False, 0),
    "YOLOv7's end-to-end table": (np.hstack([IMAGE_NUMBERS, OBJECTS[:, [0, 1, 2, 3, 5, 4]]]), False, 0),
    "Caffe's and OpenVINO's table": (np.hstack([IMAGE_NUMBERS, UNIT_TABLE[:3, [5, 4, 0, 1, 2, 3]]])[None, None], True, 0),
    "PaddleDetection's table": (OBJECTS[:, [5, 4, 0, 1, 2, 3]], False, 0),
    "TFLite's boxes, classes and scores": ({"0": UNIT_TABLE[None, :10, [1, 0, 3, 2]], "1": UNIT_TABLE[None, :10, 5],
                                            "2": UNIT_TABLE[None, :10, 4], "3": np.float32([3])}, True, 0),
    "boxes, scores and labels": ({"boxes": OBJECTS[:, :4], "labels": np.int64(OBJECTS[:, 5]), "scores": OBJECTS[:, 4]}, False, 0),
    "SSD's scores and boxes": ({"scores": np.concatenate([BACKGROUND, SCORES], -1), "boxes": UNIT_CORNERS}, True, 1),
    "boxes with a score for each class": ({"boxes": UNIT_CORNERS * SIZE, "scores": SCORES}, False, 0),
    "DETR's logits and boxes": ({"logits": np.log(np.concatenate([SCORES, BACKGROUND], -1)) + 5, "pred_boxes": centred(UNIT_CORNERS)},
                                True, 0),
    "RT-DETR's logits and boxes": ({"logits": logit(SCORES), "pred_boxes": centred(UNIT_CORNERS)}, True, 0),
}


def detector(name="detector.onnx", metadata=STATED, output=None):
    """Whatever it is given, it answers with the objects and a faint one. OpenCV 4.6 can run it."""
    output = yolov8(np.vstack([OBJECTS, FAINT])) if output is None else output
    graph = Graph([1, 3, HEIGHT, WIDTH]).pooled().then("Gemm", np.zeros((output.size, 3), np.float32), output.ravel(), transB=1)
    return graph.then("Reshape", np.int64(output.shape)).saved(name, metadata | {"names": str(dict(enumerate(CLASSES)))}, output.shape)


def collapsing_detector(name="collapsing.onnx"):
    """It declares nothing, and sees the objects only in input whose mean is that of unscaled pixels."""
    output = yolox()
    is_objectness = np.float32(np.arange(output.shape[2]) == 4)
    graph = Graph([1, 3, HEIGHT, WIDTH]).then("ReduceMean", keepdims=0).then("Sub", np.float32(40)).then("Div", np.float32(8))
    return graph.then("Sigmoid").then("Mul", output * is_objectness).then("Add", output * (1 - is_objectness)).saved(name)
