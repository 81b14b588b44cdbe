"""How often the verdict is right on the tensors that torchvision, timm and others make from every photo in a folder."""

import json
import random
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any, Iterator

import numpy as np
import torch
from library_pipelines import BATCH_MISTAKES, EVALUATION, MISTAKES, TRAINING, Transform
from PIL import Image

TINSPECT = Path(__file__).resolve().parents[2] / "build/bin/tinspect"
BATCH_SIZE = 16
CONTRACT = {"version": 1, "tensors": {"x": {"recipe": "imagenet", "order": "rgb", "varied": True}}}


class Benchmark:
    def __init__(self, folder: Path, scratch: Path) -> None:
        paths = [path for path in sorted(folder.rglob("*")) if path.suffix.lower() in (".jpg", ".jpeg", ".png")]
        self.photos = [Image.open(path).convert("RGB") for path in paths]
        self.tensor = scratch / "x.npy"
        self.contract = scratch / "contract.json"
        self.contract.write_text(json.dumps(CONTRACT))

    def tinspect(self, x: torch.Tensor, command: str, *options: Any) -> Any:
        np.save(self.tensor, x.contiguous().numpy())
        done = subprocess.run([TINSPECT, command, self.tensor, "--json", *options], capture_output=True, check=False)
        return json.loads(done.stdout)

    def batches(self, transform: Transform) -> Iterator[torch.Tensor]:
        photos = random.sample(self.photos, len(self.photos))
        for first in range(0, len(photos) - BATCH_SIZE + 1, BATCH_SIZE):
            yield torch.stack([transform(photo) for photo in photos[first:first + BATCH_SIZE]])

    def healthy_images(self, transform: Transform) -> Counter[str]:
        return Counter(self.tinspect(transform(photo), "report")["outcome"] for photo in self.photos)

    def faulty_images(self, finding: str, transform: Transform) -> Counter[str]:
        answers: Counter[str] = Counter()
        for photo in self.photos:
            report = self.tinspect(transform(photo), "report")
            if report["outcome"] == "clear":
                answers["missed"] += 1
            else:
                answers["named" if report["findings"][0]["id"] == finding else "noticed under another name"] += 1
        return answers

    def training_batches(self, transform: Transform) -> Counter[str]:
        answers: Counter[str] = Counter()
        for batch in self.batches(transform):
            answers["report: " + self.tinspect(batch, "report")["outcome"]] += 1
            answers["healthy: " + self.tinspect(batch, "check", "--contract", self.contract)["status"]] += 1
            for name, broken in BATCH_MISTAKES.items():
                status = self.tinspect(broken(batch), "check", "--contract", self.contract)["status"]
                answers["broken: fail" if status == "fail" else f"{name}: {status}"] += 1
        return answers


def show(name: str, answers: Counter[str]) -> None:
    print(f"{name}: " + ", ".join(f"{answer} {count}" for answer, count in sorted(answers.items())), flush=True)


def main(benchmark: Benchmark) -> None:
    random.seed(0)
    np.random.seed(0)
    torch.manual_seed(0)
    for name, transform in EVALUATION.items():
        show(f"healthy, {name}", benchmark.healthy_images(transform))
    for name, (finding, transform) in MISTAKES.items():
        show(f"mistake, {name}", benchmark.faulty_images(finding, transform))
    for name, transform in TRAINING.items():
        show(f"batches, {name}", benchmark.training_batches(transform))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Benchmark(Path(sys.argv[1]), Path(temporary)))
