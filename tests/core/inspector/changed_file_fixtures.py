import os
from pathlib import Path

import numpy as np
from pipelines import batch


def write_pair():
    for name in ("a.npy", "b.npy"):
        np.save(name, batch())
        os.utime(name, (0, 0))  # So that a rewrite shows, however coarse the clock.
    Path("out").write_text("")  # Any kind of output may replace it.


def change(how):
    if how == "truncated":
        os.truncate("b.npy", 200)
        return
    with open("b.npy", "r+b") as file:
        np.save(file, batch()[::-1])


def replace_by_rename():
    np.save("new.npy", batch()[::-1])
    os.rename("new.npy", "b.npy")


def large_file():
    """Several times what is written between two reports of progress."""
    np.save("b.npy", np.tile(batch(), (40, 1, 1, 1)))
    os.utime("b.npy", (0, 0))


def files():
    return sorted(os.listdir())


def output_is_the_batch():
    return np.array_equal(np.load("out"), batch())
