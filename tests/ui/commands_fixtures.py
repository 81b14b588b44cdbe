"""Inputs and expected values for the scenarios in commands/."""

import base64
import io
import json
import os
import re
from pathlib import Path

import cv2
import numpy as np
from labelled import garden
from layered import KERNELS, X, activations, make_model_pairs
from networks import endless, make_models
from PIL import ExifTags, Image, ImageOps
from pipelines import batch, chw, imagenet, photo, unit
from sample_inputs import band_colour, frame_colour, make_samples, slice_colour  # noqa: F401
from trace_inputs import make_traces, mend_script  # noqa: F401
from window_inputs import colour_at, faulty_batch
from window_inputs import channel_colour, photo_colour, red_counts, stored_colour, stretched_colour, swapped_colour  # noqa: F401

CONTRACT = {"version": 1, "tensors": {"input": {"shape": ["1..2", 3, None, 128], "dtype": "float16", "recipe": "imagenet"}}}
MASK_CONTRACT = {"version": 1, "tensors": {
    "images": {"axes": ["batch", "channel", "height", "width"]},
    "mask": {"axes": ["batch", "height", "width"], "masks": "images", "real": 1}}}
TURN_CLOCKWISE = 6


def make_inputs():
    # The window watches its files' folder, so what the tests write goes below it.
    os.mkdir("out")
    make_model_pairs()
    endless()
    os.mkdir("two inputs")
    for name in "ab":
        np.save(f"two inputs/{name}.npy", X)
    make_tensors()
    make_images()
    make_labels()
    make_suspects()
    make_contracts()
    make_samples()
    make_models()
    make_traces()


def make_tensors():
    for number, name in enumerate(["one.npy", "two.npy", "three.npy"]):
        np.save(name, batch(3)[number:number + 1])
    np.save("batch.npy", batch())
    np.save("faulty.npy", faulty_batch())
    np.save("twice.npy", batch(1) / 255)
    np.savez("twice.npz", images=batch(1) / 255, labels=np.array([3]))
    np.save("rewritten.npy", batch(1))
    np.save("large.npy", np.tile(batch(), (40, 1, 1, 1)))  # Enough to be drawn before it is scanned.
    np.savez("entries.npz", large=batch(), small=photo(2))
    photo().tofile("dump.bin")
    photo().tofile("headerless.npy")


def make_images():
    np.save("pixels.npy", photo())
    np.save("planar.npy", chw(photo()))
    np.save("scrambled.npy", scrambled())
    np.save("grey.npy", photo()[..., 1])
    np.save("holes.npy", depth_with_holes())
    outliers = unit(photo())
    outliers[60, 40] = 1.1
    outliers[60, 50] = -0.1
    np.save("outliers.npy", outliers)
    marked = photo()
    marked[40:56, 48:80] = (255, 255, 0)
    np.save("marked.npy", marked)
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = TURN_CLOCKWISE
    Image.fromarray(photo()).save("turned.png", exif=exif)


def make_labels():
    """Id 255 is drawn in white."""
    left = np.zeros((96, 128), np.int64)
    left[:, :64] = 255
    left[:8] = 1
    np.save("left.npy", left)
    np.save("right.npy", left[:, ::-1])


def make_suspects():
    np.save("bgr.npy", chw(imagenet(photo()[..., ::-1]))[None])
    np.save("bgr-unit.npy", chw(unit(photo()[..., ::-1]))[None])
    patched = photo()
    patched[60, 40, 1] += 40
    patched[60, 50, 0] -= 40
    patched[60, 60, 1] += 2
    assert np.abs(patched.astype(int) - photo()).max() == 40, "a level wrapped round"
    np.save("patched.npy", patched)
    np.savez("training.npz", decoded=photo(), swapped=photo(), other=photo(1))
    np.savez("serving.npz", decoded=photo(), swapped=photo()[..., ::-1], other=photo(2))
    source = photo().clip(0, 250)  # Pure white is left for the outline of the crop.
    Image.fromarray(source).save("source.png")
    np.save("cropped.npy", chw(imagenet(source[16:80, 32:96])))


def make_contracts():
    Path("half.json").write_text(json.dumps(CONTRACT))
    Path("mask.json").write_text(json.dumps(MASK_CONTRACT))
    padded = photo()
    padded[:, 96:] = 100
    mask = np.ones((1, 96, 128), bool)
    mask[..., 96:] = False
    np.savez("masked.npz", images=chw(imagenet(padded))[None], mask=mask)
    garden()
    os.mkdir("folder")
    np.save("folder/good.npy", batch(1))
    np.save("folder/nan.npy", faulty_batch())
    Path("folder/cut.npy").write_bytes(b"\x93NUMPY\x01")


def depth_with_holes():
    depth = np.float32(photo()[..., 1]) * 3.7 + 900
    depth[:20] = 0
    return depth


def grey_under(preset):
    depth = depth_with_holes()
    low, high = np.percentile(depth[depth > 0] if preset == "ignoring zero" else depth, [1, 99])
    low = -high if preset == "symmetric" else low
    return round(float(np.clip((depth[60, 40] - low) / (high - low), 0, 1) * 255))


def items_by(figure):
    return np.argsort(getattr(batch(), figure)((1, 2, 3)), kind="stable").tolist()


def red_figures(x, y, width, height):
    red = photo()[y:y + height, x:x + width, 0]
    return f"R\t{red.size}\t{red.min()}\t{red.max()}\t{red.mean():.7g}\t{red.std():.7g}\t0\t0"


def rewrite_unnoticed():
    """A write through a mapping tells no file watcher."""
    values = np.load("rewritten.npy", mmap_mode="r+")
    values[0] = batch(2)[1]
    values.flush()


def scrambled():
    return chw(photo()).reshape(photo().shape)


def scrambled_colour():
    return colour_at(scrambled())


def reshaped_colour(shape, x, y):
    return colour_at(photo().reshape(shape), x, y)


def planar_as_interleaved_colour(x, y):
    """The first of its 128 channels."""
    return colour_at(chw(photo())[..., 0], x, y)


def scaled_twice_colour():
    """What a model that expects ImageNet's recipe takes twice.npy for."""
    black, white = imagenet(np.array([[0] * 3, [255] * 3]))
    return colour_at((imagenet(photo()) / 255 - black) / (white - black) * 255)


def mapped_colour(name):
    colour_map = getattr(cv2, f"COLORMAP_{name.upper()}")
    return colour_at(cv2.applyColorMap(np.load("grey.npy"), colour_map)[..., ::-1])


def turned_colour():
    return colour_at(np.array(ImageOps.exif_transpose(Image.open("turned.png"))))


def whitened_colour(x, y):
    """White at an opacity of 0.4, which is 102 of 256."""
    return colour_at((photo().astype(int) * 154 + 255 * 102) // 256, x, y)


def min_and_max_text():
    return f"{batch(1).min():.5g} / {batch(1).max():.5g}"


def is_photo(file, number):
    return np.array_equal(Image.open(file).convert("RGB"), photo(number))


def page_shows_photo(name, number):
    first_image = re.search(r'src="data:image/png;base64,([^"]+)"', Path(name).read_text())[1]
    return is_photo(io.BytesIO(base64.b64decode(first_image)), number)


def is_batch(name):
    exported = np.load(name)
    return exported.dtype == np.float32 and np.array_equal(exported, batch())


def is_half_contract(name):
    return json.loads(Path(name).read_text()) == CONTRACT


def error_after_fix(code, file="twice.npy"):
    """Runs the code on a file, and says how far it ends from the tensor that was meant."""
    names = {"np": np, "x": np.load(file)}
    exec(code, names)
    return np.abs(names["x"] - batch(1)).max()


def garden_normalization():
    pixels = np.stack([Image.open(file) for file in Path("garden/images/train").iterdir()]).reshape(-1, 3) / 255
    mean, std = ([float(f"{value:.3g}") for value in values] for values in (pixels.mean(0), pixels.std(0)))
    return f"mean = {mean}\nstd = {std}"


def worst_filter():
    kernels = KERNELS["outer"]
    likeness = np.abs((kernels * kernels.swapaxes(2, 3)).sum((1, 2, 3)))
    return f"filter {(np.square(kernels).sum((1, 2, 3)) - likeness).argmax()}"


def worst_channel():
    return f"channel {np.square(activations()['outer'] - activations(transposed=True)['outer']).sum((0, 2, 3)).argmax()}"
