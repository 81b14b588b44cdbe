"""Judges what the product gives against what is known to be right."""

import numpy as np

# For a result worked out in float32. An 8-bit level is at least 0.0039 under every recipe.
ROUNDING = 1e-4


def difference(actual, truth, tolerance=0):
    """How an array departs from the true one in shape, dtype or values; empty if it does not."""
    actual = np.asarray(actual)
    if (actual.shape, actual.dtype.name) != (truth.shape, truth.dtype.name):
        return f"{actual.dtype.name} {actual.shape} should be {truth.dtype.name} {truth.shape}"
    if tolerance == 0:
        wrong = (actual != truth) & ~(np.isnan(actual) & np.isnan(truth))
    else:
        wrong = ~np.isclose(actual, truth, rtol=0, atol=tolerance, equal_nan=True)
    if not wrong.any():
        return ""
    first = tuple(np.argwhere(wrong)[0])
    return f"{wrong.sum()} of {wrong.size} values differ; {actual[first]} at {first} should be {truth[first]}"


def pasted(code, **names):
    """What printed code leaves in x."""
    scope = {"np": np, **names}
    exec(code, scope)
    return scope["x"]


def difference_after(code, tensor, truth):
    return difference(pasted(code, x=tensor.copy()), truth, ROUNDING)
