"""Boxes, keypoints, masks, pairs and frames, followed through hand-written datasets."""

import json
import subprocess
import sys
from pathlib import Path

import cv2
import numpy as np
import pytest
import tensor_inspector as ti
from labelled_photos import COUNT, edited, problems_of, traced, write_dataset
from PIL import Image
from pipelines import photo

DATASET = """\
import json, random
import cv2
import numpy as np
from PIL import Image, ImageOps

class Photos:
    def __init__(self):
        self.notes = json.load(open("notes.json"))

    def __getitem__(self, index):
        note = self.notes[index]
        image = cv2.imread(note["file"])
{}

random.seed(1)
photos = Photos()
samples = [photos[index] for index in range(8)]
"""


def dataset(body):
    return DATASET.format("\n".join(" " * 8 + line for line in body.strip().splitlines()))


BOXES = dataset("""
boxes = np.float32([one["bbox"] for one in note["objects"]])
boxes[:, 2:] += boxes[:, :2]
zoom = 160 / image.shape[1]
image = cv2.resize(image, None, fx=zoom, fy=zoom)
boxes = boxes * zoom
left, top = random.randint(8, 20), random.randint(8, 20)
image = image[top:top + 96, left:left + 128]
boxes = (boxes - [left, top, left, top]).clip(0, [128, 96, 128, 96])
if random.random() < 0.5:
    image = image[:, ::-1]
    boxes[:, [0, 2]] = 128 - boxes[:, [2, 0]]
boxes = boxes[(boxes[:, 2:] != boxes[:, :2]).all(1)]
return image, boxes
""")
POINTS = dataset("""
points = np.float32(note["points"])
matrix = cv2.getRotationMatrix2D((100, 75), random.uniform(15, 30), 0.7)
image = cv2.warpAffine(image, matrix, (200, 150))
points = points @ matrix[:, :2].T + matrix[:, 2]
return {"image": image, "keypoints": points}
""")
MOSAIC = edited(dataset("""
canvas, found = np.full((150, 416, 3), 114, np.uint8), []
for left, other in ((0, note), (208, self.notes[(index + 1) % 8])):
    tile = cv2.imread(other["file"])
    canvas[:, left:left + tile.shape[1]] = tile
    found.append(np.float32([one["bbox"] for one in other["objects"]]) + [left, 0, 0, 0])
canvas = cv2.cvtColor(canvas, cv2.COLOR_BGR2HSV)
canvas = cv2.cvtColor(canvas, cv2.COLOR_HSV2RGB)
return canvas, np.concatenate(found)
"""), 'image = cv2.imread(note["file"])', "pass")
MASKS = dataset("""
mask = cv2.imread(f"masks/{index}.png", 0)
image = cv2.resize(image, (160, 128))
mask = cv2.resize(mask, (160, 128), interpolation=cv2.INTER_NEAREST)
if random.random() < 0.5:
    image = image[::-1]
    mask = mask[::-1]
return image, mask.astype(np.int64)
""")
PAIRS = dataset("""
blurred = cv2.imread(note["file"].replace("images", "blurred"))
left = random.randint(20, 60)
blurred = blurred[:96, left:left + 96]
image = image[:96, left:left + 96]
return blurred, image
""")
CLIPS = dataset("""
frames, left = [], random.randint(0, 40)
for number in sorted(range(12)):
    frame = cv2.imread(f"clips/{index % 2}_{number}.png")
    frames.append(frame[:, left:left + 64])
return np.stack(frames)
""")
CACHED = edited(dataset("""
image = self.cache[index].copy()
left = random.randint(0, 100)
image[20:60, left:left + 40] = 0
return image, index % 2
"""), """        image = cv2.imread(note["file"])\n""", "",
                """json"))\n""", """json"))\n        self.cache = [cv2.imread(note["file"]) for note in self.notes]\n""")
FED = dataset("return np.float32(image[:96, :96]).transpose(2, 0, 1) / 255, index")
TURNED = edited(FED, 'cv2.imread(note["file"])', 'np.asarray(ImageOps.exif_transpose(Image.open("turned.jpg")))', "notes[index]", "notes",
                'json.load(open("notes.json"))', "None")
FLIP_BOXES = "    boxes[:, [0, 2]] = 128 - boxes[:, [2, 0]]"

SOUND = {
    "boxes": BOXES,
    "boxes as YOLO has them": edited(BOXES, "return image, boxes", "return image, np.c_[np.ones(len(boxes)), "
                                     "np.c_[boxes[:, 2:] / 2 + boxes[:, :2] / 2, boxes[:, 2:] - boxes[:, :2]] / [128, 96, 128, 96]]"),
    "boxes in the cells of a feature map": edited(BOXES, "return image, boxes", "return image, boxes / 4"),
    "ground truth as it is stored": dataset('return cv2.resize(image, (64, 64)), np.float32([one["bbox"] for one in note["objects"]])'),
    "a crop with its box": dataset('box = np.int32(note["objects"][0]["bbox"])\nx, y, w, h = box\nimage = image[y:y + h, x:x + w]\n'
                                   "return image[:, ::-1] if random.random() < 0.5 else image, box"),
    "a vector that is no box": dataset("pose = np.float32([20, 30, 60, 70 + index])\n"
                                       "return image[:, ::-1] if random.random() < 0.7 else image, pose"),
    "keypoints": POINTS,
    "a mosaic": MOSAIC,
    "masks": MASKS,
    "a mask made binary": edited(MASKS, "mask.astype(np.int64)", "np.float32(mask > 0)"),
    "a mask made into distances": edited(MASKS, "mask.astype(np.int64)", "cv2.distanceTransform(mask.copy(), cv2.DIST_L2, 3)"),
    "a palette read as ids": edited(MASKS, 'cv2.imread(f"masks/{index}.png", 0)', 'np.array(Image.open(f"palette/{index}.png"))'),
    "a mask scaled and then made binary": edited(MASKS, "return image, mask.astype(np.int64)",
                                                 "mask = mask / 255\n        return image, (mask > 0).astype(np.int64)"),
    "one file that holds all the images": edited(FED, 'cv2.imread(note["file"])', 'np.load("all.npy")[index % 4]', "[:96, :96]", ""),
    "pairs": PAIRS,
    "two views of one image": dataset("left = random.randint(20, 60)\nreturn image[:96, left:left + 96], image[:96, :96]"),
    "unpaired images": edited(PAIRS, 'note["file"].replace("images", "blurred")', 'f"images/{(index + 1) % 4}.png"',
                              "image[:96, left:left + 96]", "image[:96, :96]"),
    "clips": CLIPS,
    "clips played backwards": edited(CLIPS, "sorted(range(12))", "reversed(range(12))"),
    "a clip with its channels first": edited(CLIPS, "return np.stack(frames)",
                                             "clip = np.stack(frames)\n        return clip.transpose(3, 0, 1, 2)"),
    "a cache": CACHED,
    "a cache that is clipped": edited(CACHED, "self.cache[index].copy()", "np.clip(self.cache[index], 9, 250, out=self.cache[index]) + 0"),
    "16 bits": edited(FED, 'note["file"])', '"deep.png", cv2.IMREAD_ANYDEPTH)[..., None]', 'json.load(open("notes.json"))', "[0] * 8"),
    "EXIF applied": TURNED,
}
FAULTY = {
    "boxes not resized": (edited(BOXES, "boxes * zoom", "boxes + 0"), "targets-not-moved", "cv2.resize"),
    "boxes not shifted": (edited(BOXES, "boxes - [left, top, left, top]", "boxes"), "targets-not-moved", "image[top:"),
    "boxes shifted the wrong way": (edited(BOXES, "boxes - [left", "boxes + [left"), "targets-not-moved", "image[top:"),
    "boxes not flipped": (edited(BOXES, FLIP_BOXES, "    pass"), "targets-not-moved", "image[:, ::-1]"),
    "only the boxes flipped": (edited(BOXES, "    image = image[:, ::-1]", "    pass"), "targets-not-moved", "128 - boxes"),
    "corners crossed": (edited(BOXES, "boxes[:, [2, 0]]", "boxes[:, [0, 2]]"), "inverted-boxes", "128 - boxes"),
    "corners taken for centres": (dataset('boxes = np.float32([one["bbox"] for one in note["objects"]])\n'
                                          "boxes = np.c_[boxes[:, :2] - boxes[:, 2:] / 2, boxes[:, :2] + boxes[:, 2:] / 2]\n"
                                          "return image, boxes"), "box-format", "np.c_"),
    "boxes left outside a crop": (edited(BOXES, ".clip(0, [128, 96, 128, 96])", "", "randint(8, 20)", "randint(18, 20)"),
                                  "boxes-outside", "boxes"),
    "keypoints not rotated": (edited(POINTS, "points @ matrix[:, :2].T + matrix[:, 2]", "(points - [100, 75]) * 0.7 + [100, 75]"),
                              "targets-not-moved", "warpAffine"),
    "a tile's boxes not shifted": (edited(MOSAIC, "[left, 0, 0, 0]", "[0, 0, 0, 0]"), "targets-not-moved", "= tile"),
    "a mask not flipped": (edited(MASKS, "    mask = mask[::-1]", "    pass"), "targets-not-moved", "image[::-1]"),
    "a mask flipped the other way": (edited(MASKS, "mask[::-1]", "mask[:, ::-1]"), "targets-not-moved", "mask[:, ::-1]"),
    "a mask blended": (edited(MASKS, ", interpolation=cv2.INTER_NEAREST", ""), "interpolated-labels", "cv2.resize(mask"),
    "ids divided and cast": (edited(MASKS, "mask.astype", "(mask / 255).astype"), "ids-lost", "/ 255"),
    "ids divided": (edited(MASKS, "mask.astype(np.int64)", "mask / 255"), "scaled-labels", "/ 255"),
    "a palette read as grey": (edited(MASKS, "masks/", "palette/"), "ids-lost", "palette/"),
    "masks as JPEG": (edited(MASKS, "masks/{index}.png", "jpeg/{index}.jpg", "mask.astype(np.int64)", "mask / 255"), "ids-lost", "jpeg/"),
    "another image's mask": (edited(MASKS, "masks/{index}", "masks/{(index + 1) % 4}"), "wrong-pair", "masks/"),
    "a pair cropped apart": (edited(PAIRS, "image[:96, left:left + 96]", "image[:96, left // 4:left // 4 + 96]"),
                             "targets-not-moved", "left // 4"),
    "frames sorted by name": (edited(CLIPS, "sorted(range(12))", "sorted(range(12), key=str)"), "wrong-sequence", "np.stack"),
    "frames cropped apart": (edited(CLIPS, "    frames.append(frame[:, left:left + 64])", "    left = random.randint(0, 40)\n" + " " * 12
                                    + "frame = frame[:, left:left + 64]\n" + " " * 12 + "frames.append(frame)"),
                             "wrong-sequence", "left:left"),
    "frames cropped apart as they are appended": (edited(CLIPS, "frame[:, left:left + 64]", "frame[:, random.randint(0, 40):][:, :64]"),
                                                  "wrong-sequence", "append"),
    "a clip reshaped": (edited(SOUND["a clip with its channels first"], "transpose(3, 0, 1, 2)", "reshape(3, 12, 96, 64)"),
                        "scrambled-axes", "reshape"),
    "sizes moved as corners": (edited(BOXES, "boxes[:, 2:] += boxes[:, :2]", "boxes = boxes[:2]", FLIP_BOXES, "    pass", "< 0.5", "< 0"),
                               "box-format", "note"),
    "a palette's ids divided and cast": (edited(SOUND["a palette read as ids"], "mask.astype", "(mask / 255).astype"), "ids-lost", "/ 255"),
    "a cache with holes": (edited(CACHED, ".copy()", ""), "source-modified", "40] = 0"),
    "stored lists changed": (dataset('for one in note["objects"]:\n    one["bbox"][2] += one["bbox"][0] + 1\nreturn image, index'),
                             "source-modified", "+="),
    "one file for every index": (edited(FED, "notes[index]", "notes[0]", "[:96, :96]", ""), "same-sample", "imread"),
    "16 bits read as 8": (edited(SOUND["16 bits"], "IMREAD_ANYDEPTH", "IMREAD_GRAYSCALE"), "detail-lost", "imread"),
    "EXIF ignored": (edited(TURNED, "ImageOps.exif_transpose", ""), "exif-orientation", "Image.open"),
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("dataset"))
        write_dataset()
        for name in ("blurred", "palette", "jpeg", "clips"):
            Path(name).mkdir()
        for number in range(COUNT):
            cv2.imwrite(f"blurred/{number}.png", cv2.blur(cv2.imread(f"images/{number}.png"), (2, 2)))
            mask = Image.open(f"masks/{number}.png")
            mask.point(lambda label: 255 * (label > 0)).save(f"jpeg/{number}.jpg", quality=85)
            mask.putpalette([128 * (label >> bit & 1) for label in range(8) for bit in range(3)])
            mask.save(f"palette/{number}.png")
        for clip, number in np.ndindex(2, 12):
            cv2.imwrite(f"clips/{clip}_{number}.png", photo(clip, 200, 150)[20:116, 2 * number:2 * number + 112])
        cv2.imwrite("deep.png", photo(0, 200, 150)[..., 1].astype(np.uint16) * 16)
        np.save("all.npy", [photo(number) for number in range(4)])
        exif = Image.Exif()
        exif[0x0112] = 6
        Image.fromarray(photo(0, 200, 150)).save("turned.jpg", exif=exif, quality=95)
        return Path.cwd()


@pytest.fixture(autouse=True)
def in_folder(folder, monkeypatch):
    monkeypatch.chdir(folder)


@pytest.mark.parametrize("name", SOUND)
def test_a_sound_dataset_is_clear(name):
    trace = traced(SOUND[name])
    assert trace.ok and "could not be recorded" not in str(trace), str(trace)


@pytest.mark.parametrize("name", FAULTY)
def test_a_mistake_is_named_alone_and_at_its_line(name):
    source, finding, code = FAULTY[name]
    trace = traced(source)
    problems = problems_of(trace)
    assert problems and all(one == finding and code in line for one, line in problems), str(trace)


@pytest.mark.parametrize("name, kind, noun", [("boxes", "boxes", "boxes"), ("a mosaic", "boxes", "boxes"), ("masks", "labels", "mask"),
                                              ("keypoints", "keypoints", "keypoints"), ("pairs", "photo", "paired image")])
def test_targets_are_steps_and_each_sample_is_a_pass(name, kind, noun):
    trace = traced(SOUND[name])
    assert kind in {step["kind"] for step in trace.steps} and {step["pass"] for step in trace.steps} == set(range(COUNT))
    assert f"The {noun} moved with the image in 8 samples." in trace.fields["notes"] and "targets" not in trace.fields["unchecked"]


def test_the_fix_says_how_to_move_the_boxes():
    problem = traced(FAULTY["boxes not flipped"][0]).first_problem
    assert "the image is flipped, but not its boxes" in problem["message"] and "x1, x2 = width - x2, width - x1" in problem["fix"]["text"]


@pytest.mark.parametrize("size, read_first, outcome", [((300, 300), False, "suspect"), ((60, 45), False, "fault"),
                                                       ((300, 300), True, "fault")])
def test_boxes_that_may_be_stored_for_the_resized_image_are_no_proven_fault(size, read_first, outcome):
    resize = f"image = cv2.resize(image, {size})\n"
    read = "boxes = np.float32([[70, 50, 120, 100], [90, 60, 180, 130]]) + index\n"
    jitter = "image = image * np.float32(random.uniform(0.7, 1) / 255)\nreturn image, boxes"
    source = dataset((read + resize if read_first else resize + read) + jitter)
    trace = traced(edited(source, "self.notes[index]", '{"file": f"images/{index}.png"}'))
    assert problems_of(trace) == [("targets-not-moved", resize.strip())] and trace.outcome == outcome, str(trace)


def test_a_saved_trace_gives_the_same_answer():
    trace = traced(FAULTY["boxes not flipped"][0])
    trace.save("boxes.trace")
    assert ti.inspect("boxes.trace").fields["problems"] == trace.fields["problems"]


def test_a_function_that_returns_an_image_with_its_boxes_is_checked_too():
    source = edited(FAULTY["boxes not flipped"][0], "__getitem__", "load", "photos[index]", "photos.load(index)", "< 0.5", "< 2")
    trace = traced(source)
    assert problems_of(trace) == [("targets-not-moved", "image = image[:, ::-1]")], str(trace)


def test_a_drawing_loop_is_one_step():
    trace = traced("import cv2\nimage = cv2.imread('images/0.png')\nfor x in range(150):\n    cv2.circle(image, (x, 9), 2, (0, 0, 255))\n"
                   "    cv2.circle(image, (x, 50), 2, (0, 255, 0))\nimage = image[:, :64]\n")
    assert [(step["line"], step["from"]) for step in trace.steps] == [(2, None), (5, 0), (6, 1)]


def test_a_late_image_of_another_dtype_is_followed():
    source = ("import cv2\nimages = [cv2.imread(f'images/{number}.png') for number in range(8)]\nimages[6] = images[6] / 255\n"
              "def prepare(image):\n    return image / 255\nbatch = [prepare(image) for image in images]\n")
    assert problems_of(traced(source)) == [("scaled-twice", "return image / 255")]


@pytest.mark.parametrize("method", ["fork", "spawn", "forkserver"])
def test_child_processes_are_followed(method, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(ti.__file__).parents[1]))
    Path("pool.py").write_text(
        "import multiprocessing, cv2\ndef mean(path):\n    x = cv2.imread(path) / 255\n    x = x / 255\n    return float(x.mean())\n"
        f"if __name__ == '__main__':\n    with multiprocessing.get_context('{method}').Pool(2) as pool:\n"
        "        print(pool.map(mean, ['images/0.png', 'images/1.png']))\n")
    plain, watched = (subprocess.run([sys.executable, "-B", *words, "pool.py"], capture_output=True, text=True, check=True).stdout
                      for words in ([], ["-m", "tensor_inspector", "--json", "pool.json"]))
    report = json.loads(Path("pool.json").read_text())
    assert plain == watched and report["first_problem"]["id"] == "scaled-twice" and "processes" not in report["unchecked"]
    assert report["steps"][report["first_problem"]["step"]]["line"] == 4
