"""How often misaligned masks are found, and video clips are told from batches, on the photos in a folder."""

import json
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np
from accuracy_cases import MASK_CHANGES, SAMPLE_SIZE, exact_mask, loose_mask, panning_clip, reshaped_to_channels_first
from PIL import Image
from pipelines import Array, chw, fitted

TINSPECT = Path(__file__).resolve().parents[2] / "build/bin/tinspect"
TRIALS = 100


def main(folder: Path, scratch: Path) -> None:
    def report(**entries: Array) -> Any:
        np.savez(scratch / "x.npz", **{name: np.ascontiguousarray(array) for name, array in entries.items()})
        return json.loads(subprocess.run([TINSPECT, "report", scratch / "x.npz", "--json"], stdout=subprocess.PIPE, check=False).stdout)

    random = np.random.default_rng(0)
    paths = [path for path in sorted(folder.rglob("*")) if path.suffix.lower() in (".jpg", ".jpeg", ".png")][:400]
    photos = np.stack([fitted(Image.open(path).convert("RGB"), *SAMPLE_SIZE) for path in paths])
    exact = [exact_mask(pixels) for pixels in photos]
    results: dict[str, list[bool]] = defaultdict(list)
    for _ in range(TRIALS):
        for size in (1, 4, 8):
            items = random.choice(len(photos), size, replace=False)
            exact_masks = [exact[item] for item in items]
            for outlines, masks in (("exact", exact_masks), ("loose", [loose_mask(mask, random) for mask in exact_masks])):
                for name, change in MASK_CHANGES.items():
                    changed = np.stack([change(index, mask) for index, mask in enumerate(masks)])
                    found = report(image=chw(photos[items]), mask=changed)["findings"]
                    results[f"mask-misaligned, {size} {outlines}, {name}"].append(any(one["id"] == "mask-misaligned" for one in found))
        clip = panning_clip(photos[items[0]], random)
        healthy = report(x=clip)
        results["a pan taken for video"].append(healthy["kind"] == "video")
        results["a pan given a fault"].append(healthy["outcome"] == "fault")
        results["a batch of 4 taken for video"].append(report(x=chw(photos[items[:4]]))["kind"] == "video")
        reshaped = report(x=reshaped_to_channels_first(clip))["findings"]
        results["reshaped frames named"].append([one["id"] for one in reshaped if one["severity"] == "fault"] == ["scrambled-axes"])
    for name, outcomes in results.items():
        print(f"{name}: {np.mean(outcomes):.0%} of {len(outcomes)}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(sys.argv[1]), Path(temporary))
