"""Inputs and expected values for viewer_test.cpp."""

from pathlib import Path

import numpy as np
from pipelines import batch, photo
from window_inputs import faulty_batch
from window_inputs import channel_colour, photo_colour, red_counts, stored_colour, stretched_colour, swapped_colour  # noqa: F401


def make_inputs():
    np.save("one.npy", batch(1))
    np.save("faulty.npy", faulty_batch())
    Path("<b>cut.npy").write_bytes(b"\x93NUMPY\x01")
    photo().tofile("dump.bin")
    clips = np.stack([batch(3), batch(3)[::-1]])
    entries = {"a.big": batch(), "a.small": photo(2), "video": clips[:, :2, :, :64, :64]}
    np.savez("many.npz", **entries)


def lowest_green_if_interleaved():
    return batch(1).reshape(-1, 3)[:, 1].min()
