"""The inputs and expected values that several of the window's tests share."""

import numpy as np
from pipelines import batch, imagenet, photo

# Where the tests read an image, unless they name another place. driver.hpp has the same.
PROBE_X = 40
PROBE_Y = 60


def colour_at(image, x=PROBE_X, y=PROBE_Y):
    """As "r g b"."""
    levels = np.broadcast_to(image[y, x], 3)
    return " ".join(str(round(float(level))) for level in levels)


def photo_colour(number=0, x=PROBE_X, y=PROBE_Y):
    return colour_at(photo(number), x, y)


def swapped_colour():
    return colour_at(photo()[..., ::-1])


def channel_colour(channel):
    return colour_at(photo()[..., channel])


def stored_colour():
    return colour_at(imagenet(photo()).clip(0, 1) * 255)


def stretched_colour():
    values = imagenet(photo())
    return colour_at((values - values.min()) / np.ptp(values) * 255)


def red_counts(*numbers):
    """How often each level of red occurs in these photos, from the lowest that does to the highest."""
    reds = np.stack([photo(number)[..., 0] for number in numbers])
    return np.trim_zeros(np.bincount(reds.ravel())).tolist()


def faulty_batch():
    """Item 2 is scaled twice, and item 3 has a NaN at x 70, y 50."""
    values = batch()
    values[2] /= 255
    values[3, 1, 50, 70] = np.nan
    return values
