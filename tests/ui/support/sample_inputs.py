"""Samples and tensors of other kinds than photos, and their expected values, for the window's tests."""

from pathlib import Path

import numpy as np
from pipelines import batch, chw, imagenet, photo, unit
from samples import CLASS_IDS, CLASS_NAMES, CORNERS, bands, detection, frames, keypoints, segmentation, volume
from window_inputs import colour_at


def two_regions():
    """Id 1 is at the probe, and id 2 in the right third."""
    ids = np.zeros((4, 96, 128), np.int64)
    ids[:, 40:80, 20:60] = 1
    ids[:, :, 86:] = 2
    return ids


def make_samples():
    np.save("clip.npy", imagenet(frames()).transpose(3, 0, 1, 2)[None].copy())
    np.save("volume.npy", volume())
    patched = volume()
    patched[7, 5:15, 5:15] = 900
    np.save("patched_volume.npy", patched)
    np.save("bands.npy", bands())
    np.save("scores.npy", np.float32([[-2, 3.5, 1, 0, -1], [0, -3, 4.25, 2, 1]]))
    np.savez("detection.npz", **detection(keypoints=keypoints()) | {"images.1": chw(unit(photo(1, 160, 96)))})
    np.savez("crossed.npz", **detection(CORNERS[:3] + [CORNERS[3][:, [2, 1, 0, 3]]]))
    np.savez("no_objects.npz", **detection(CORNERS[:3] + [np.zeros((0, 4))], CLASS_IDS[:3] + [np.zeros(0, np.int64)]))
    np.savez("segmentation.npz", **{"0": segmentation(None)["image"], "1": two_regions()})
    np.savez("classified.npz", images=batch(), labels=np.int64([2, 0, 1, 1]), paths=np.array([f"/data/{n}.jpg" for n in range(4)]))
    Path("names.txt").write_text("\n".join(CLASS_NAMES))


def frame_colour(frame):
    return colour_at(frames()[frame])


def slice_colour(low, high):
    return colour_at(((volume()[12] - low) / (high - low)).clip(0, 1) * 255)


def band_colour(*chosen):
    planes = bands()[list(chosen)].astype(float)
    low, high = planes.min((1, 2), keepdims=True), planes.max((1, 2), keepdims=True)
    return colour_at(((planes - low) / (high - low) * 255).transpose(1, 2, 0))
