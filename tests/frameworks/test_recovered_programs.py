"""The torchvision program that compare prints, run on the photo it came from and on one of another shape."""

import json
import subprocess
from pathlib import Path

import numpy as np
import pytest
import torch
from PIL import Image, ImageOps
from pipelines import MEAN, STD
from tensor_inspector._programs import find
from torchvision import transforms as T
from torchvision.transforms import v2

with np.load(Path(__file__).resolve().parents[2] / "resources/samples/bgr.npz") as sample:
    PHOTO = Image.fromarray(np.ascontiguousarray(sample["x"][..., ::-1]))
WIDE, TALL = PHOTO.resize((181, 120)), PHOTO.resize((127, 170))
NORMALIZE = T.Normalize(MEAN, STD)
EXIF_ORIENTATION = 0x0112


def letterbox(image):
    scale = 96 / max(image.size)
    width, height = (round(side * scale) for side in image.size)
    left, top = (96 - width) // 2, (96 - height) // 2
    return ImageOps.expand(image.resize((width, height), Image.BILINEAR), (left, top, 96 - width - left, 96 - height - top), (114,) * 3)


PIPELINES = {
    "on Pillow": T.Compose([T.Resize(72), T.CenterCrop(64), T.ToTensor(), NORMALIZE]),
    "on floats": T.Compose([T.ToTensor(), T.Resize(72, T.InterpolationMode.BICUBIC), T.CenterCrop(64), NORMALIZE]),
    "on a tensor of bytes": T.Compose([T.PILToTensor(), v2.Resize(72, T.InterpolationMode.BICUBIC), T.CenterCrop(64),
                                       lambda x: x / 255, NORMALIZE]),
    "squashed bytes": T.Compose([T.Resize((64, 80)), T.PILToTensor()]),
    "letterbox": T.Compose([letterbox, T.ToTensor()]),
}


def program_for(path, tensor):
    np.save(path.with_name("b.npy"), tensor)
    done = subprocess.run([find("tinspect"), "compare", path, path.with_name("b.npy"), "--json"], stdout=subprocess.PIPE)
    return json.loads(done.stdout)["pipeline"]["torchvision"]


def result_of(code, path):
    scope = {"path": path}
    exec(code, scope)
    return scope["x"]


@pytest.mark.parametrize("name", PIPELINES)
def test_the_program_suits_a_photo_of_another_shape(name, tmp_path):
    WIDE.save(tmp_path / "wide.png")
    TALL.save(tmp_path / "tall.png")
    code = program_for(tmp_path / "wide.png", PIPELINES[name](WIDE))
    for file, image in (("wide.png", WIDE), ("tall.png", TALL)):
        torch.testing.assert_close(result_of(code, tmp_path / file), PIPELINES[name](image), atol=1e-4, rtol=0, msg=code)


def test_the_program_is_in_the_words_that_people_use(tmp_path):
    WIDE.save(tmp_path / "a.png")
    code = program_for(tmp_path / "a.png", PIPELINES["on Pillow"](WIDE))
    for words in ("Resize(72)", "CenterCrop(64)", "Normalize([0.485, 0.456, 0.406], [0.229, 0.224, 0.225])"):
        assert words in code


@pytest.mark.parametrize("file, mode", [("a.png", "RGBA"), ("a.png", "1"), ("a.png", "L"), ("a.tif", "RGB"), ("a.tif", "1")])
@pytest.mark.parametrize("orientation", [1, 6])
def test_the_program_reads_the_file_as_pillow_does(file, mode, orientation, tmp_path):
    image, exif = WIDE.convert(mode, dither=Image.Dither.NONE), Image.Exif()
    if mode == "RGBA":
        image.putalpha(WIDE.getchannel(0))
    exif[EXIF_ORIENTATION] = orientation
    image.save(tmp_path / file, exif=exif)
    tensor = PIPELINES["on Pillow"](ImageOps.exif_transpose(Image.open(tmp_path / file)).convert("RGB"))
    code = program_for(tmp_path / file, tensor)
    torch.testing.assert_close(result_of(code, tmp_path / file), tensor, atol=1e-4, rtol=0, msg=code)
