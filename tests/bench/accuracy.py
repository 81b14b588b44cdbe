"""How often `tinspect report` names the right fault, recipe and channel order, on every photo in a folder."""

import json
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np
from accuracy_cases import FAULTS_THEN_RESIZED, HEALTHY, IMAGE_SIZE
from PIL import Image
from pipelines import FAULTS, Array, chw, fitted, imagenet

TINSPECT = Path(__file__).resolve().parents[2] / "build/bin/tinspect"


def main(folder: Path, scratch: Path) -> None:
    def report(x: Array) -> Any:
        np.save(scratch / "x.npy", np.ascontiguousarray(x))
        return json.loads(subprocess.run([TINSPECT, "report", scratch / "x.npy", "--json"], stdout=subprocess.PIPE, check=False).stdout)

    def faults(x: Array) -> list[str]:
        return [finding["id"] for finding in report(x)["findings"] if finding["severity"] == "fault"]

    results: dict[str, list[bool]] = defaultdict(list)
    for path in sorted(folder.rglob("*")):
        if path.suffix.lower() not in (".jpg", ".jpeg", ".png"):
            continue
        pixels = fitted(Image.open(path).convert("RGB"), *IMAGE_SIZE)
        standardized = report(chw(imagenet(pixels)))
        results["recipe named exactly"].append(standardized["recipe"]["name"] == "imagenet" and standardized["recipe"]["exact"])
        results["order named rightly"].append(standardized["channel_order"]["value"] == "rgb")
        results["order named wrongly"].append(standardized["channel_order"]["value"] == "bgr")
        for name, make in HEALTHY.items():
            results[f"false fault, {name}"].append(bool(faults(make(pixels))))
        for fault, makers in FAULTS.items():
            results[f"named alone, {fault}"] += [faults(make(pixels)) == [fault] for make in makers]
        for fault, make in FAULTS_THEN_RESIZED.items():
            results[f"named alone, {fault}, then resized"].append(faults(make(pixels)) == [fault])
    for name, outcomes in results.items():
        print(f"{name}: {np.mean(outcomes):.1%} of {len(outcomes)}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(sys.argv[1]), Path(temporary))
