#!/usr/bin/env python3
"""Trains the gallery's model, which tells the four sample photos apart. Needs torch, torchvision, onnx and scikit-image.

The file states nothing about its input, so that the gallery shows what can be worked out from the weights.
"""

import json
from pathlib import Path
from typing import Any

import onnx
import skimage.data
import torch
from torchvision.transforms import v2

PATH = Path(__file__).resolve().parent / "four-photos.onnx"
PHOTOS = {"astronaut": "astronaut", "cat": "chelsea", "coffee": "coffee", "rocket": "rocket"}
SIDE = 224
STEPS = 300
COPIES_IN_BATCH = 4


def network() -> Any:
    widths = [3, 16, 16, 16, 16, 16, 16, 16, 24, 24, 24]
    layers = []
    for depth, (before, after) in enumerate(zip(widths, widths[1:])):
        side, stride = (7, 4) if depth == 0 else (3, 1 + depth % 3 // 2)
        layers += [torch.nn.Conv2d(before, after, side, stride, side // 2, bias=False), torch.nn.BatchNorm2d(after), torch.nn.ReLU()]
    return torch.nn.Sequential(*layers, torch.nn.AdaptiveAvgPool2d(1), torch.nn.Flatten(), torch.nn.Linear(widths[-1], len(PHOTOS)))


def trained() -> Any:
    photos = [torch.from_numpy(getattr(skimage.data, name)()).permute(2, 0, 1) for name in PHOTOS.values()] * COPIES_IN_BATCH
    labels = torch.arange(len(PHOTOS)).repeat(COPIES_IN_BATCH)
    prepare = v2.Compose([v2.RandomResizedCrop(SIDE, scale=(0.3, 1)), v2.RandomHorizontalFlip(), v2.ColorJitter(0.4, 0.4, 0.4),
                          v2.ToDtype(torch.float32, scale=True), v2.Normalize([0.485, 0.456, 0.406], [0.229, 0.224, 0.225])])
    model = network()
    optimizer = torch.optim.AdamW(model.parameters(), 0.003)
    for _ in range(STEPS):
        optimizer.zero_grad()
        scores = model(torch.stack([prepare(photo) for photo in photos]))
        torch.nn.functional.cross_entropy(scores, labels, label_smoothing=0.1).backward()
        optimizer.step()
    return model.eval()


if __name__ == "__main__":
    torch.manual_seed(0)
    # Without folding, the first BatchNorm keeps its statistics.
    torch.onnx.export(trained(), (torch.zeros(1, 3, SIDE, SIDE),), PATH, input_names=["images"], output_names=["scores"],
                      dynamic_axes={"images": {0: "batch"}, "scores": {0: "batch"}}, do_constant_folding=False, opset_version=13,
                      dynamo=False)
    exported = onnx.load(PATH)
    onnx.helper.set_model_props(exported, {"names": json.dumps(list(PHOTOS))})
    onnx.save(exported, PATH)
