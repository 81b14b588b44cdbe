"""Files of every kind that the window has a page or a view for, and their expected values."""

import json
import os
from pathlib import Path

import numpy as np
from PIL import ExifTags, Image, ImageOps
from pipelines import batch, chw, imagenet, photo, unit
from sample_inputs import make_samples
from window_inputs import colour_at, faulty_batch
from window_inputs import photo_colour  # noqa: F401

TURN_CLOCKWISE = 6
LONG_NAME = "an_experiment_with_a_very_long_name_2026_12_25_learning_rate_0.0001_seed_1234567890_final.npz"


def depth():
    values = photo()[..., 1].astype(np.uint16) * 8 + 500
    values[5:8, 5:8] = 65535
    return values


def features():
    maps = np.float32([np.roll(photo()[::2, :96:2, 1], number * number, 1) * (-1) ** number for number in range(128)]) / 97
    maps[[5, 17]] = 0
    return maps[None]


def patched(values, item, channel):
    values[item, channel, 5:15, 5:15] += 2
    return values


def make_inputs():
    np.save("wide.npy", chw(imagenet(photo(0, 450, 300))))
    np.save("one.npy", batch(1))
    np.save("twice.npy", batch(1) / 255)
    np.save("faulty.npy", faulty_batch())
    np.save("nan.npy", faulty_batch()[3:])
    np.save("pixels.npy", photo())
    np.save("suspect.npy", unit(photo()[:, ::-1, ::-1])[None])
    np.save("depth.npy", depth())
    np.save("features.npy", features())
    np.save("patched_features.npy", patched(features(), 0, 20))
    np.save("batch.npy", batch())
    np.save("patched.npy", patched(batch(), 2, 1))
    np.save("ambiguous.npy", photo()[:3])
    np.save("boxes.npy", np.arange(32, dtype=np.float32).reshape(8, 4) * 1.5)
    np.save("clips.npy", np.stack([batch(3), batch(3)[::-1]]))
    np.savez("sample.npz", images=batch(), odd=depth(), scores=np.float32([1, np.nan]))
    np.savez(LONG_NAME, **{"model." + "layer_" * 20: batch(1) * 1e30, "small": photo()})
    photo().tofile("dump.bin")
    Image.fromarray(photo()).save("source.png")
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = TURN_CLOCKWISE
    Image.fromarray(photo()).save("turned.png", exif=exif)
    Path("cut.npy").write_bytes(b"\x93NUMPY\x01")
    Path("half.json").write_text(json.dumps({"version": 1, "tensors": {"input": {"shape": [1, 3, 96, 128], "dtype": "float16"}}}))
    make_samples()
    os.mkdir("folder")
    for number in range(9):
        values = batch(4)[number % 4][None]
        np.save(f"folder/{number}.npy", values.astype(np.float16) if number == 6 else values)


def long_name():
    return LONG_NAME


def depth_grey():
    low, high = depth().min(), depth()[depth() < 65535].max()
    return round(float((depth()[60, 40] - low) / (high - low) * 255))


def colour_between(low, high):
    return colour_at(((photo() - low) / (high - low)).clip(0, 1) * 255)


def turned_red_counts(x, y, width, height):
    turned = np.array(ImageOps.exif_transpose(Image.open("turned.png")))
    return np.trim_zeros(np.bincount(turned[y:y + height, x:x + width, 0].ravel())).tolist()


def feature_means():
    return features()[0].mean((1, 2), dtype=float).tolist()
