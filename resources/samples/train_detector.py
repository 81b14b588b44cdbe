#!/usr/bin/env python3
"""Trains the gallery's detector on the objects of the sample photos. Needs torch, torchvision, onnx and scikit-image.

It takes RGB from 0 to 1, and its head is laid out as YOLOv8's is.
"""

import json
from typing import Any

import onnx
import torch
from make_samples import HERE, OBJECTS, photo
from torchvision import ops, tv_tensors
from torchvision.transforms import v2

PATH = HERE / "sample-objects.onnx"
CLASSES = sorted({one[0] for found in OBJECTS.values() for one in found})
SIDE = 224
STRIDE = 16
STEPS = 700
LAYERS = [(3, 12, 4, 1), (12, 24, 2, 1), (24, 32, 2, 1), (32, 32, 1, 2), (32, 32, 1, 4), (32, 32, 1, 1)]
CENTRES = (torch.cartesian_prod(*[torch.arange(SIDE // STRIDE)] * 2).flip(1) + 0.5) * STRIDE


class Detector(torch.nn.Module):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        layers = []
        for before, after, stride, dilation in LAYERS:
            side = 5 if before == 3 else 3
            layers += [torch.nn.Conv2d(before, after, side, stride, dilation * (side // 2), dilation, bias=False),
                       torch.nn.BatchNorm2d(after), torch.nn.ReLU()]
        self.layers = torch.nn.Sequential(*layers, torch.nn.Conv2d(32, 4 + len(CLASSES), 1))

    def corners_and_logits(self, images: Any) -> tuple[Any, Any]:
        cells = self.layers(images).flatten(2).transpose(1, 2)
        reach = cells[..., :4].sigmoid() * SIDE * 0.6
        return torch.cat([CENTRES - reach[..., :2], CENTRES + reach[..., 2:]], 2), cells[..., 4:] - 4

    def forward(self, images: Any) -> Any:
        corners, logits = self.corners_and_logits(images)
        starts, ends = corners[..., :2], corners[..., 2:]
        return torch.cat([(starts + ends) / 2, ends - starts, logits.sigmoid()], 2).transpose(1, 2)


def loss_of(corners: Any, logits: Any, boxes: Any, labels: Any) -> Any:
    """The cells near an object's centre answer for it."""
    distances, nearest = torch.cdist(CENTRES, (boxes[:, :2] + boxes[:, 2:]) / 2).min(1)
    answering = distances < STRIDE
    wanted = torch.nn.functional.one_hot(labels[nearest], len(CLASSES)) * answering[:, None]
    of_boxes = ops.generalized_box_iou_loss(corners[answering], boxes[nearest[answering]], "sum")
    return (torch.nn.functional.binary_cross_entropy_with_logits(logits, wanted.float(), reduction="sum") + 3 * of_boxes) / len(boxes)


def trained() -> Detector:
    examples = []
    for (name, width, height), found in OBJECTS.items():
        boxes = torch.tensor([one[1:] for one in found]) * torch.tensor([width, height] * 2)
        examples.append((torch.tensor(photo(name, width, height)).permute(2, 0, 1),
                         tv_tensors.BoundingBoxes(boxes, format="XYXY", canvas_size=(height, width)),
                         torch.tensor([CLASSES.index(one[0]) for one in found])))
    prepare = v2.Compose([v2.Resize((SIDE, SIDE)), v2.RandomAffine(0, (0.08, 0.08), (0.85, 1.2)), v2.ToDtype(torch.float32, scale=True)])
    model = Detector()
    optimizer = torch.optim.AdamW(model.parameters(), 0.005)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 0.01, total_steps=STEPS)
    for _ in range(STEPS):
        batch = [(*prepare(image, boxes), labels) for image, boxes, labels in examples * 2]
        answers = zip(*model.corners_and_logits(torch.stack([image for image, _, _ in batch])))
        optimizer.zero_grad()
        torch.stack([loss_of(*answer, boxes.data, labels) for answer, (_, boxes, labels) in zip(answers, batch)]).mean().backward()
        optimizer.step()
        schedule.step()
    model.eval()
    return model


if __name__ == "__main__":
    torch.manual_seed(0)
    torch.onnx.export(trained(), (torch.zeros(1, 3, SIDE, SIDE),), PATH, input_names=["images"], output_names=["detections"],
                      opset_version=13, dynamo=False)
    exported = onnx.load(PATH)
    onnx.helper.set_model_props(exported, {"names": json.dumps(CLASSES), "Image.NominalPixelRange": "Normalized_0_1",
                                           "Image.BitmapPixelFormat": "Rgb8"})
    onnx.save(exported, PATH)
