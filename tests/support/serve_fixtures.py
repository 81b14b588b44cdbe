"""Calls the fixtures of one module for a Qt Test, which spares it starting Python for each.

A request is a line of JSON, [function, arguments]. The answer is a line with "result" or "error". An array comes back
as the name of a .npy file, so that its dtype and every bit survive.
"""

import importlib.util
import itertools
import json
import sys
import traceback
from pathlib import Path

import numpy as np

TESTS = Path(__file__).resolve().parents[1]
numbers = itertools.count()


def encode(value):
    if isinstance(value, np.generic):
        return value.item()
    if not isinstance(value, np.ndarray):
        raise TypeError(f"a fixture cannot return {type(value).__name__}")
    name = f"array-{next(numbers)}.npy"
    np.save(name, value)
    return name


def serve(path):
    sys.path[:0] = [str(TESTS / "data"), str(TESTS / "ui/support"), str(path.parent)]
    answers, sys.stdout = sys.stdout, sys.stderr  # What a fixture prints must not pass for an answer.
    spec = importlib.util.spec_from_file_location(path.stem, path)
    fixtures = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(fixtures)
    for line in sys.stdin:
        try:
            function, arguments = json.loads(line)
            answer = json.dumps({"result": getattr(fixtures, function)(*arguments)}, default=encode, allow_nan=False)
        except Exception:
            answer = json.dumps({"error": traceback.format_exc()})
        print(answer, file=answers, flush=True)


if __name__ == "__main__":
    serve(Path(sys.argv[1]))
