"""Traces for the window's tests, made as a user makes them. Each script's own lines start at 8."""

import os
import subprocess
import sys
from pathlib import Path

from PIL import Image
from pipelines import photo
from traced_scripts import source_of

PACKAGE = Path(__file__).resolve().parents[3] / "app/python"
READ = "x = cv2.imread(path)\n"
SWAP = "x = cv2.cvtColor(x, cv2.COLOR_BGR2RGB)\n"
DIVIDE = "x = x / np.float32(255)\n"
STANDARDIZE = "x = (x - MEAN) / STD\n"
TO_BATCH = "x = x.transpose(2, 0, 1)[None]\n"
SCRIPTS = {
    "training": READ + SWAP + DIVIDE + STANDARDIZE + TO_BATCH,
    "serving": READ + DIVIDE + "x = (x - 0.5) / 0.5\n" + TO_BATCH,
    "twice": READ + SWAP + DIVIDE + DIVIDE + STANDARDIZE + TO_BATCH,
    "patched": READ + "x = x / 255\nx[:20] -= 0.5\n",
    "passes": "for path in sys.argv[1:]:\n    x = np.asarray(Image.open(path))\n    x = x / 255\n",
    "boxes": "def load(path):\n    x, boxes = cv2.imread(path), np.float32([[10, 20, 50, 60], [20, 30, 40, 70]])\n"
             "    x = x[:, ::-1] if np.random.rand() < 2 else x\n    boxes = boxes / [128, 96, 128, 96]\n    return x, boxes\nload(path)\n",
    "empty": "raise ValueError('<b>no</b> images')\n",
    # It waits for as long as that file is there.
    "waiting": READ + "import os, time\nwhile os.path.exists('wait'):\n    open('wait', 'w').write(str(os.getpid()))\n    time.sleep(9)\n",
}


def make_traces():
    # The window watches the folder of the traces, so what is written later goes below it.
    os.mkdir("scripts")
    photos = [f"{number}.png" for number in range(3)]
    for number, name in enumerate(photos):
        Image.fromarray(photo(number)).save(f"scripts/{name}")
    variables = os.environ | {"PYTHONPATH": str(PACKAGE)}
    for name, body in SCRIPTS.items():
        Path(f"scripts/{name}.py").write_text(source_of(body))
        command = [sys.executable, "-B", "-m", "tensor_inspector", "-o", f"../{name}.trace", f"{name}.py", *photos]
        subprocess.run(command, cwd="scripts", env=variables, capture_output=True)
    command = [sys.executable, "-B", "-m", "tensor_inspector", "-o", "../secret.trace", "training.py", photos[0], "--token", "letmein"]
    subprocess.run(command, cwd="scripts", env=variables, capture_output=True)
    Path("cut.trace").write_bytes(Path("twice.trace").read_bytes().replace(b'\\"steps\\"', b'\\"stops\\"'))


def mend_script():
    Path("scripts/twice.py").write_text(source_of(SCRIPTS["training"]))
