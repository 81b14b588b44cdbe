"""Inputs and expected values for workflows_test.cpp."""

import os
import threading

import numpy as np
from pipelines import batch, chw, photo, source, unit
from window_inputs import photo_colour, swapped_colour  # noqa: F401


def make_inputs():
    np.save("a.npy", batch(1))
    chw(unit(photo()[..., ::-1])).tofile("b.bin")
    os.mkdir("data")
    save_example("data/1-one.npz", labels=[0])
    save_example("data/2-short.npz", labels=[0, 0, 0])
    save_example("data/3-unknown.npz", labels=[0, 0, 0, 10])
    source().save("data/4-cut.jpg")
    os.truncate("data/4-cut.jpg", 9000)


def save_example(name, labels):
    count = len(labels)
    np.savez(name, images=batch(count), labels=np.array(labels, np.int64), mask=np.ones((count, 96, 128), bool))


def make_b_equal_a():
    batch(1).tofile("b.bin")


def make_fifty_files():
    """The first takes long to scan."""
    one = batch(1)
    names = [f"f{number}.npy" for number in range(50)]
    np.save(names[0], np.tile(one, (2000, 1, 1, 1)))
    for name in names[1:]:
        np.save(name, one)
    return [os.path.abspath(name) for name in names]


def live_batch(repeats, second_photo):
    values = batch()
    values[1] = values[second_photo]
    return np.tile(values, (repeats, 1, 1, 1))


def save_live(repeats, second_photo):
    np.save("live.npy", live_batch(repeats, second_photo))


class Rewriter(threading.Thread):
    """Saves live.npy over and over, as a training loop does."""

    def __init__(self, values):
        super().__init__(daemon=True)
        self.values = values
        self.saves = 0
        self.stopping = threading.Event()

    def run(self):
        while not self.stopping.is_set():
            np.save("live.npy", self.values)
            self.saves += 1


rewriter = None


def start_rewriting(repeats, second_photo):
    global rewriter
    rewriter = Rewriter(live_batch(repeats, second_photo))
    rewriter.start()


def rewrites_so_far():
    return rewriter.saves


def stop_rewriting():
    rewriter.stopping.set()
    rewriter.join()
