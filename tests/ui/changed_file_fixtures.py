import os

import numpy as np
from pipelines import batch
from window_inputs import photo_colour  # noqa: F401


def write_mapped(*names):
    """Over the 64 MiB up to which the window copies a file."""
    values = np.tile(batch(), (115, 1, 1, 1))
    for name in names:
        np.save(name, values)


def truncate(name):
    os.truncate(name, 200)


def write_nan_in_place(name):
    mapped = np.load(name, mmap_mode="r+")
    mapped[0, 0, 0, 5] = np.nan
    mapped.flush()


def files():
    return sorted(os.listdir())
