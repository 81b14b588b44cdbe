import numpy as np
from PIL import Image
from pipelines import FAULTS, batch, photo
from truth import pasted


def small_batch(seed):
    return np.random.default_rng(seed).integers(0, 256, (3, 3, 4, 5)).astype(np.float32)


def _difference(ours, theirs, tolerance):
    if (ours.dtype, ours.shape) != (theirs.dtype, theirs.shape):
        return f"{ours.dtype} {ours.shape}, not {theirs.dtype} {theirs.shape}"
    if not np.allclose(ours, theirs, rtol=tolerance, atol=tolerance, equal_nan=True):
        return f"off by up to {np.nanmax(np.abs(ours.astype(float) - theirs))}"
    return ""


def difference_from_code(start, code, ours):
    scope = {"np": np, "x": np.load(start)}
    with np.errstate(over="ignore"):
        exec(code, scope)
    return _difference(np.load(ours), scope["x"], 1e-4)


def difference_of_files(ours, theirs):
    return _difference(np.load(ours), np.load(theirs), 1e-4)


def padded_boxes(form, normalized):
    """The same three boxes in any format, in an image of 128 by 96, and a row of padding."""
    start, size = np.array([[0, 5], [30.5, 41], [100, 2]]), np.array([[20, 9], [64, 50.25], [28, 90]])
    boxes = np.hstack({"xyxy": [start, start + size], "xywh": [start, size], "cxcywh": [start + size / 2, size]}[form])
    return np.float32([*(boxes / ([128, 96] * 2 if normalized else 1)), [-1] * 4]).reshape(2, 2, 4)


def byte_ids():
    return np.uint8([1, 2, 7, 255])


def values_to_cast(dtype):
    """Every float16 and the ties between them for the floats; for integers, what NumPy defines."""
    if not dtype.startswith("float"):
        return np.arange(-70000, 70000, 37.3) if dtype != "bool" else np.array([0, 0.5, -3])
    halves = np.arange(65536, dtype=np.uint16).view(np.float16).astype(float)
    halves = np.sort(halves[np.isfinite(halves)])
    return np.concatenate([halves, (halves[1:] + halves[:-1]) / 2, [65520, 1e9, -1e9, np.inf, np.nan, 1e-30]])


def difference_from_cast(dtype, ours):
    values = values_to_cast(dtype)
    with np.errstate(over="ignore"):
        wrapped = values if dtype.startswith(("float", "bool")) else values.astype(np.int64)
        return _difference(np.load(ours), wrapped.astype(dtype), 0)


def _one_scaled_item():
    values = batch()
    values[2] /= 255
    return values


def _mistakes():
    made = {"one item": (_one_scaled_item, batch)}
    for fault, mistakes in FAULTS.items():
        for number, mistake in enumerate(mistakes):
            made[f"{fault} {number}"] = (lambda m=mistake: m(photo()), lambda m=mistake: m.truth(photo()))
    return made


def mistake_names():
    """What was never written cannot be brought back."""
    return [name for name in _mistakes() if not name.startswith("partly-filled")]


def faulty(name):
    return np.ascontiguousarray(_mistakes()[name][0]())


def difference_from_truth(name, ours):
    fixed = np.load(ours)
    return _difference(fixed.astype(fixed.dtype.newbyteorder("=")), _mistakes()[name][1](), 1e-3)


def difference_from_pillow(code):
    Image.fromarray(photo()).save("photo.png")
    square = Image.fromarray(photo()[:, ::-1][:, 16:112]).resize((40, 96), Image.BICUBIC)
    truth = np.pad(square, [(2, 2), (4, 4), (0, 0)], constant_values=114)
    return _difference(pasted(code, path="photo.png"), truth, 0)
