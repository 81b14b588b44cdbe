"""How often `tinspect model` infers the normalization and channel order that a model was trained with, and how fast.

The folder has an index.json, which lists objects with a `file`, its true `family`, and its `order`: rgb, bgr or grey.
"""

import json
import subprocess
import sys
from collections import Counter, defaultdict
from pathlib import Path

from speed import BIN, seconds

HIGH_CONFIDENCE = 0.9


def grade(value: str, truth: str, is_confident: bool = False) -> str:
    if value == "unknown":
        return value
    return ("right" if value == truth else "wrong") + (" and sure" if is_confident else "")


def main(folder: Path) -> None:
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    for model in json.loads((folder / "index.json").read_text()):
        command = [str(BIN / "tinspect"), "model", str(folder / model["file"]), "--json"]
        found = json.loads(subprocess.check_output(command))
        recipe, order = found["recipe"], found["channel_order"]
        form = "runnable" if found["input"] else "weights"
        tallies[f"{form}, family"][grade(recipe["family"], model["family"], recipe["confidence"] >= HIGH_CONFIDENCE)] += 1
        if model["order"] != "grey":
            tallies[f"{form}, order"][grade(order["value"], model["order"])] += 1
        print(f"{model['file']}: {recipe['family']}, {order['value']}, in {seconds(*command, runs=3):.3f} s", flush=True)
    for name, tally in sorted(tallies.items()):
        print(f"{name}: {dict(sorted(tally.items()))}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
