"""Inputs for settings_test.cpp."""

import numpy as np
from pipelines import batch
from window_inputs import photo_colour  # noqa: F401


def make_inputs():
    np.save("first.npy", batch(2)[:1])
    np.save("second.npy", batch(2)[1:])


def make_numbered_files(count):
    for number in range(count):
        np.save(f"{number}.npy", np.zeros((4, 4), np.uint8))
