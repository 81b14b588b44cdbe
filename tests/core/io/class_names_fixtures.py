"""Files of class names, with the names that they hold. The "dumped" ones are in the style of PyYAML.

A case with no extension in its name is read as a pipe is.
"""

import json
import pprint

from files import DATA, saved

PETS = {0: "cat", 1: "guide dog"}
AWKWARD = {0: "café", 1: "potter's wheel", 2: "a, b", 3: "no", 4: "猫"}
HEAD = "# A dataset\npath: ../pets  # its root\ntrain: images/train\nkpt_names:\n  0: [nose]\n"
TAIL = "\n# How to get it\ndownload: |\n  names: none\n  - not a class\n"

CASES = {
    "lines": ("cat\nguide dog\n", PETS),
    "a mark and CRLF": ("\ufeffcat\r\nguide dog", PETS),
    "carriage returns": ("cat\rguide dog\r", PETS),
    "a blank line keeps its id": ("\ncat\n\ndog\n\n", {1: "cat", 3: "dog"}),
    "ids and colons": ("1: cat\n7: guide dog\n", {1: "cat", 7: "guide dog"}),
    "ids and spaces": ("1 guide dog\n0\tcat\n", PETS),
    "ids and commas": ("0,cat\n1,guide dog\n", PETS),
    "only one line starts with a number": ("cat\n8 ball\n", {0: "cat", 1: "8 ball"}),
    "numbers that repeat are no ids": ("10 cent\n10 euro\n", {0: "10 cent", 1: "10 euro"}),
    "speeds": ("20 km/h\n30 mph\n", {0: "20 km/h", 1: "30 mph"}),
    "coins": ("1 euro\n2 euro\n", {0: "1 euro", 1: "2 euro"}),
    "semicolons.csv": ("id;name\r\n1;guide dog\r\n0;cat\r\n", PETS),
    "one column.csv": ("cat\nguide dog\n", PETS),
    "a table.csv": ('id,name\n0,"cat, house"\n1,dog\n', {0: "cat, house", 1: "dog"}),
    "a comment": ("# in the order of the head\ncat\n#\n", {0: "cat", 1: "#"}),
    "a Python list": (str(list(PETS.values())), PETS),
    "a Python dict": (pprint.pformat(AWKWARD, width=40), AWKWARD),
    "class_to_idx": (json.dumps({"guide dog": 1, "cat": 0}), PETS),
    "digits": ("7\n8\n", {0: "7", 1: "8"}),
    "a name in brackets": ("[background]\ncat\n", {0: "[background]", 1: "cat"}),
    "synsets": ("n01440764 tench, Tinca tinca\nn01484850 great white shark, man-eater\n", {0: "tench", 1: "great white shark"}),
    "Hugging Face": (json.dumps({"id2label": AWKWARD, "label2id": {"café": 0}, "image_size": 224}, indent=2), AWKWARD),
    "timm": (json.dumps({"architecture": "resnet18", "label_names": list(PETS.values())}), PETS),
    "a JSON list": (json.dumps(list(PETS.values())), PETS),
    "a JSON object": (json.dumps(PETS), PETS),
    "Keras": (json.dumps({"0": ["n01440764", "tench"], "10": ["n01530575", "brambling"]}), {0: "tench", 10: "brambling"}),
    "COCO": (json.dumps({"images": [], "categories": [{"id": 1, "name": "person"}, {"id": 90, "name": "toothbrush"}]}),
             {1: "person", 90: "toothbrush"}),
    "names in JSON": (json.dumps({"nc": 2, "names": PETS}), PETS),
    "control characters": (json.dumps(["a\nb\x1b"]), {0: r"a\x0ab\x1b"}),
    "a YAML map": (HEAD + "names: # all\n  0: cat  # first\n\n  1: 'guide dog'\n" + TAIL, PETS),
    "a YAML list": ((HEAD + "names:\n  - cat\n  - guide dog\n" + TAIL).replace("\n", "\r\n"), PETS),
    "an inline YAML list": (HEAD + "names: ['cat',  # first\n        \"guide dog\",\n]" + TAIL, PETS),
    "a dumped list": ("names:\n- \"caf\\xE9\"\n- potter's wheel\n- a, b\n- 'no'\n- \"\\u732B\"\nnc: 5\n", AWKWARD),
    "a dumped inline map": ("names: {0: \"caf\\xE9\", 1: potter's\n    wheel, 2: 'a, b', 3: 'no', 4: \"\\u732B\"}\nnc: 5\n", AWKWARD),
    "an anchor": ("nc: 2\nnames: &names\n  - cat\n  - &second guide dog\nfocus: *second\n", PETS),
    "an alias": ("classes: &classes [cat, guide dog]\nnames: *classes\n", PETS),
    "a tag and a folded name": ("names:\n  0: !!str cat\n  1: >-\n    guide\n    dog\n", PETS),
    "a quoted key.yaml": ("'nc': 2\n\"names\": [cat, guide dog]\n", PETS),
    "only the list.yml": ("- cat\n- guide dog\n", PETS),
    "a comment.json": ('// in the order of the head\n["cat",\n "guide dog"]\n', PETS),
    "a doubled quote": ("names: ['potter''s wheel', C#]", {0: "potter's wheel", 1: "C#"}),
}

REFUSED = {
    "nothing": (" \n", "names no class"),
    "an array": ((DATA / "files/plain.npy").read_bytes(), "binary"),
    "UTF-16": ("cat\r\nguide dog\r\n".encode("utf-16"), "save it as UTF-8"),
    "Latin-1": ("café\nthé\n".encode("latin-1"), "save it as UTF-8"),
    "lines.json": ("cat\nguide dog\n", "not valid JSON"),
    "the name first.csv": ("name,id\ncat,0\ndog,1\n", "just two columns"),
    "colours.csv": ("0,cat,128,0,0\n1,dog,0,128,0\n", "just two columns"),
    "a label map": ("item {\n  id: 1\n  name: 'cat'\n}\n", "its lines are settings"),
    "sizes": ('{"size": 224, "depth": 1}', "names no class"),
    "an id twice": ("names:\n  0: cat\n  0: dog\n", "class 0 is named twice"),
    "a name that is a list": ("names:\n  - [cat, kitten]\n", "class 0 is empty or is no text"),
    "a contract": ((DATA / "contract_v1.json").read_bytes(), "names no class"),
    "a preprocessor config": (json.dumps({"size": 224, "image_mean": [0.5] * 3, "image_processor_type": "ViT"}), "names no class"),
    "a list of numbers": ("[1, 2]", "names no class"),
    "JSON that is cut short": ('{"id2label": {"0": "cat"', "not valid JSON"),
    "YAML without names": (HEAD, "needs a top-level 'names'"),
    "no names.yaml": (HEAD, "no top-level 'names'"),
    "names in another file": ("names: data/coco.names\n", "names no class"),
    "an open list": ("names: [cat, dog\n", "not valid YAML at line"),
    "an open quote": ("names: ['cat, dog]\n", "not valid YAML at line"),
}


def names():
    return list(CASES)


def refused_names():
    return list(REFUSED)


def make(name):
    content = (CASES | REFUSED)[name][0]
    return saved(content if isinstance(content, bytes) else content.encode())


def truth(name):
    return CASES[name][1]


def cause(name):
    return REFUSED[name][1]
