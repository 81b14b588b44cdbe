import numpy as np


def large_enough_to_be_mapped():
    return np.ones((4, 3, 256, 256), np.float32)
