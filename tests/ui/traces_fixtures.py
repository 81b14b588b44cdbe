"""Inputs for traces_test.cpp."""

import numpy as np
from pipelines import batch
from trace_inputs import make_traces
from window_inputs import photo_colour  # noqa: F401


def make_inputs():
    np.save("one.npy", batch(1))
    make_traces()
