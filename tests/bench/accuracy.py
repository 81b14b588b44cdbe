"""How often the diagnosis is right, on every photo in a folder."""

import json
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import Any, Callable

import cv2
import numpy as np
from PIL import Image
from pipelines import FAULTS, Array, chw, fitted, imagenet, standardize, unit

TINSPECT = Path(__file__).resolve().parents[2] / "build/bin/tinspect"
HEALTHY: dict[str, Callable[[Array], Array]] = {
    "pixels": lambda p: p,
    "dark": lambda p: chw(imagenet(p // 12)),
    "grey": lambda p: unit(p[..., 1]),
    "letterboxed": lambda p: chw(unit(np.pad(p, ((20, 20), (0, 0), (0, 0)), constant_values=114))),
    "resized as floats": lambda p: cv2.resize(imagenet(p), (141, 103)),
    "HSV": lambda p: cv2.cvtColor(p, cv2.COLOR_RGB2HSV_FULL),
}
HARDER: dict[str, tuple[str, Callable[[Array], Array]]] = {
    "scaled-twice, then resized": ("scaled-twice", lambda p: cv2.resize(imagenet(unit(p)), (141, 103))),
    "not-scaled, then resized": ("not-scaled", lambda p: cv2.resize(standardize(p), (141, 103))),
    "standardized-twice, then resized": ("standardized-twice", lambda p: cv2.resize(standardize(imagenet(p)), (141, 103))),
}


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
        pixels = fitted(Image.open(path).convert("RGB"), 160, 120)
        plain = report(chw(imagenet(pixels)))
        results["recipe named exactly"].append(plain["recipe"]["name"] == "imagenet" and plain["recipe"]["exact"])
        results["order named rightly"].append(plain["channel_order"]["value"] == "rgb")
        results["order named wrongly"].append(plain["channel_order"]["value"] == "bgr")
        for name, make in HEALTHY.items():
            results[f"false fault, {name}"].append(bool(faults(make(pixels))))
        for fault, makers in FAULTS.items():
            results[f"named alone, {fault}"] += [faults(make(pixels)) == [fault] for make in makers]
        for name, (fault, make) in HARDER.items():
            results[f"named alone, {name}"].append(faults(make(pixels)) == [fault])
    for name, outcomes in results.items():
        print(f"{name}: {np.mean(outcomes):.1%} of {len(outcomes)}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(sys.argv[1]), Path(temporary))
