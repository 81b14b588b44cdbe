import numpy as np
from files import saved
from PIL import Image
from pipelines import batch, photo


def sample():
    ids = np.kron([[0, 1], [7, 7]], np.ones((32, 32), np.int64))
    features = np.random.default_rng(0).random((8, 20, 20), np.float32)
    return saved({"images": batch(), "ids": ids, "features": features, "labels": np.arange(4)})


def deep_image():
    return saved(Image.fromarray(photo()[..., 0].astype(np.uint16) * 16))


def image():
    return saved(Image.fromarray(photo()))


def clip_with_time_after_channels():
    return np.arange(2 * 3 * 4 * 5 * 6, dtype=np.float32).reshape(2, 3, 4, 5, 6)


def frames_of_the_clip():
    return clip_with_time_after_channels().transpose(0, 2, 1, 3, 4).reshape(8, 3, 5, 6)
