"""Finds and runs the project's programs."""

from __future__ import annotations

import os
import shutil
import subprocess
from pathlib import Path


class InspectorError(RuntimeError):
    """A program is missing, or refused its input."""


def find(program: str) -> str:
    stated = os.environ.get("TENSOR_INSPECTOR_BIN")
    above = Path(__file__).resolve().parents
    # This package lies at app/python in a checkout, and at lib/python3/dist-packages in an installation.
    nearby = [str(above[depth] / folder) for depth, folder in ((3, "build/bin"), (4, "bin")) if depth < len(above)]
    found = shutil.which(program, path=stated or os.pathsep.join([*nearby, os.environ.get("PATH", "")]))
    if found is None:
        raise InspectorError(
            f"cannot find the program '{program}' {f'in {stated}' if stated else 'on PATH'}. Install Tensor "
            "Inspector, or set TENSOR_INSPECTOR_BIN to the folder that holds it (build/bin in a checkout). "
            "Without it, save() still writes a file that can be opened elsewhere.")
    return found


def tinspect(folder: str, *arguments: str) -> str:
    done = subprocess.run([find("tinspect"), *arguments], cwd=folder, capture_output=True, encoding="utf-8",
                          stdin=subprocess.DEVNULL, check=False)
    if done.returncode not in (0, 1):
        raise InspectorError(done.stderr.strip() or f"tinspect ended with status {done.returncode}")
    return done.stdout
