"""How often a trace names the right line on a folder of photos, and how much it slows a long run.

Usage: traces.py PHOTO_FOLDER. A DataLoader is timed too if torchvision is installed.
"""

import collections
import importlib.util
import os
import runpy
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path[:0] = [str(ROOT / "app/python"), str(ROOT / "tests/support")]

import tensor_inspector as ti  # noqa: E402
from traced_scripts import FAULTY, HEALTHY, PRELUDE, culprit_in, source_of  # noqa: E402

LONG_RUNS = {
    "NumPy and OpenCV, 6,000 images": """
def prepare(path):
    x = cv2.resize(cv2.cvtColor(cv2.imread(path), cv2.COLOR_BGR2RGB), (224, 224))
    x = x.astype(np.float32) / 255
    return ((x - MEAN) / STD).transpose(2, 0, 1)
for _ in range(6000):
    prepare(path)
""",
    "plain Python, 100 million lines": """
x = cv2.imread(path)
total = 0
for number in range(50_000_000):
    total += number % 7
""",
    "torchvision loader, 4,000 images": """
import torch
from torchvision import transforms as T
transform = T.Compose([T.RandomResizedCrop(224), T.RandomHorizontalFlip(), T.ToTensor(), T.Normalize(MEAN, STD)])
class Photos(torch.utils.data.Dataset):
    def __len__(self):
        return 4000
    def __getitem__(self, index):
        return transform(Image.open(path).convert("RGB"))
for batch in torch.utils.data.DataLoader(Photos(), 32):
    pass
""",
}


def blamed_finding_and_line(script: Path, photo: Path) -> tuple[str, int] | None:
    sys.argv = [str(script), str(photo)]
    with ti.trace() as trace:
        runpy.run_path(str(script))
    problem = trace.first_problem
    return (problem["id"], trace.steps[problem["step"]]["line"]) if problem else None


def measure_accuracy(photos: list[Path], folder: Path) -> None:
    for title, scripts in (("healthy", HEALTHY), ("faulty", FAULTY)):
        right = 0
        for number, (name, body) in enumerate(scripts.items()):
            (script := folder / f"{title}{number}.py").write_text(source := source_of(body))
            answers = collections.Counter(blamed_finding_and_line(script, photo) for photo in photos)
            hits = answers.pop(culprit_in(source) if title == "faulty" else None, 0)
            right += hits
            print(f"{title}: {name:36} {hits}/{len(photos)}", dict(answers) or "", flush=True)
        print(f"{title}: {right} of {len(scripts) * len(photos)} right")


def seconds_to_run(*words: object) -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, *map(str, words)], check=True, capture_output=True, env=os.environ | {"PYTHONPATH": sys.path[0]})
    return time.perf_counter() - start


def measure_slowdown(photo: Path, folder: Path) -> None:
    for name, body in LONG_RUNS.items():
        if "torch" in body and not importlib.util.find_spec("torchvision"):
            continue
        (script := folder / "long.py").write_text(PRELUDE + body)
        pairs = [(seconds_to_run(script, photo), seconds_to_run("-m", "tensor_inspector", "--json", folder / "out.json", script, photo))
                 for _ in range(3)]
        untraced, traced = (statistics.median(pair[side] for pair in pairs) for side in (0, 1))
        print(f"{name}: {untraced:.1f} s alone, {traced:.1f} s traced and judged, {traced / untraced:.2f} times", flush=True)


if __name__ == "__main__":
    all_photos = sorted(Path(sys.argv[1]).glob("*.jpg"))
    with tempfile.TemporaryDirectory() as scratch:
        measure_accuracy(all_photos, Path(scratch))
        measure_slowdown(all_photos[0], Path(scratch))
