"""Pipelines as people write them with OpenCV, and image files that the libraries read in ways of their own."""

import subprocess
from pathlib import Path

import cv2
import numpy as np
from files import saved
from PIL import Image
from pipelines import MEAN, STD, chw, imagenet, photo, unit
from truth import ROUNDING, difference, pasted

FIRST = photo(2, 301, 200)
SECOND = photo(1, 213, 290)
EXIF_ORIENTATION = 0x0112


def scaled(pixels, scale):
    height, width = pixels.shape[:2]
    return cv2.resize(pixels, (round(width * scale), round(height * scale)))


def centre(pixels, size):
    top, left = ((side - size) // 2 for side in pixels.shape[:2])
    return pixels[top:top + size, left:left + size]


def boxed(values, centred=True, **how):
    spare = [128 - side for side in values.shape[:2]]
    sides = [(n // 2, n - n // 2) if centred else (0, n) for n in spare]
    return np.pad(values, [*sides, (0, 0)], **how)


def fitted(pixels):
    return scaled(pixels, 128 / max(pixels.shape[:2]))


PIPELINES = {
    "short side and centre crop": lambda p: chw(imagenet(centre(scaled(p, 110 / min(p.shape[:2])), 96)))[None],
    "centre square, then resized": lambda p: unit(cv2.resize(centre(p, min(p.shape[:2])), (96, 96))),
    "squashed BGR with Caffe's mean": lambda p: cv2.resize(p, (96, 80))[..., ::-1] - np.float32([103.939, 116.779, 123.68]),
    "letterbox": lambda p: chw(unit(boxed(fitted(p), constant_values=114))),
    "zeros after standardizing": lambda p: chw(boxed(imagenet(fitted(p)), centred=False)),
    "reflected": lambda p: boxed(fitted(p), mode="reflect"),
    "resized as floats": lambda p: (cv2.resize(unit(p), (96, 80), interpolation=cv2.INTER_CUBIC) - MEAN) / STD,
    "rotated, with its channels rolled": lambda p: cv2.resize(np.ascontiguousarray(np.rot90(p)), (96, 80))[..., [1, 2, 0]],
    "blobFromImage": lambda p: cv2.dnn.blobFromImage(p, 1 / 127.5, (90, 90), (127.5,) * 3, crop=True),
}


def pipeline_names():
    return list(PIPELINES)


def make_pipeline(name):
    return f"{saved(Image.fromarray(FIRST), 'a')} {saved(PIPELINES[name](FIRST), 'b')}"


def difference_on_two_photos(name, code):
    other = saved(Image.fromarray(SECOND), "other")
    return "".join(difference(pasted(code, path=path), PIPELINES[name](pixels), ROUNDING)
                   for path, pixels in (("a.png", FIRST), (other, SECOND)))


def difference_of_cpp_programs(programs):
    """Compiles the program of every pipeline as one file, since the compiler takes seconds, and runs them on both photos."""
    source = "#include <opencv2/imgproc.hpp>\n#include <tensor_inspector/dump.hpp>\n"
    calls, expected = "", []
    for number, (name, code) in enumerate(programs.items()):
        source += f"namespace program{number} {{\n{code}}}\n"
        for pixels in (FIRST, SECOND):
            stem = f"cpp{len(expected)}"
            pixels[..., ::-1].tofile(stem)
            calls += f"""{{ cv::Mat bgr({pixels.shape[0]}, {pixels.shape[1]}, CV_8UC3);
                std::ifstream("{stem}").read(reinterpret_cast<char*>(bgr.data), {pixels.size});
                tensor_inspector::dump("{stem}.npy", program{number}::preprocess(bgr)); }}\n"""
            expected.append((stem, PIPELINES[name](pixels), code))
    Path("programs.cpp").write_text(f"{source}int main() {{\n{calls}}}\n")
    headers = Path(__file__).resolve().parents[3] / "core/api"
    subprocess.run(["g++", "programs.cpp", f"-I{headers}", "-I/usr/include/opencv4", "-lopencv_imgproc", "-lopencv_core",
                    "-o", "programs"], check=True)
    subprocess.run(["./programs"], check=True)
    differences = [(difference(np.load(f"{stem}.npy"), truth, ROUNDING), code) for stem, truth, code in expected]
    return "".join(f"{text}\n{code}" for text, code in differences if text)


def turned(file, **options):
    exif = Image.Exif()
    exif[EXIF_ORIENTATION] = 6
    Image.fromarray(FIRST).save(file, exif=exif, **options)


def one_bit():
    return Image.fromarray(FIRST[..., 1] > 110)


# For a file: what writes it, and the pixels from which the tensor is made.
SOURCES = {
    "alpha.png": (lambda file: Image.fromarray(np.dstack([FIRST, FIRST[::-1, :, 0]])).save(file), FIRST),
    "grey.png": (lambda file: Image.fromarray(FIRST[..., 1]).save(file), FIRST[..., [1, 1, 1]]),
    "one-bit.png": (lambda file: one_bit().save(file), np.asarray(one_bit().convert("RGB"))),
    "upright.png": (turned, np.rot90(FIRST, -1)),
    "as-stored.png": (turned, FIRST),
    "upright.tif": (turned, np.rot90(FIRST, -1)),
    "as-stored.tif": (turned, FIRST),
}


def source_names():
    return list(SOURCES)


def make_source(file):
    write, pixels = SOURCES[file]
    Path(file).unlink(missing_ok=True)
    write(file)
    return f"{file} {saved(chw(imagenet(cv2.resize(np.ascontiguousarray(pixels), (120, 104)))), 'b')}"


def difference_from_source(file, code):
    return difference(pasted(code, path=file), np.load("b.npy"), ROUNDING)
