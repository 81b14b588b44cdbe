"""python -m tensor_inspector, and saved traces in tinspect."""

import json
import os
import random
import struct
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image
from pipelines import photo
from traced_scripts import FAULTY, HEALTHY, RGB, source_of

ROOT = Path(__file__).resolve().parents[2]


def python(*words):
    Image.fromarray(photo()).save("photo.png")
    variables = {name: value for name, value in os.environ.items() if "DISPLAY" not in name} | {"PYTHONPATH": str(ROOT / "app/python")}
    return subprocess.run([sys.executable, "-B", *words], env=variables, capture_output=True, text=True, input="typed\n")


def traced(source, *options):
    Path("script.py").write_text(source)
    return python("-m", "tensor_inspector", *options, "script.py", "photo.png", "--json", "-o")


@pytest.fixture
def tinspect(programs):
    return lambda *words: subprocess.run([programs / "tinspect", *words], capture_output=True, text=True)


def with_record(change, source="saved.trace"):
    """A copy of a trace, with its JSON changed."""
    content = Path(source).read_bytes()
    (length,) = struct.unpack("<Q", content[:8])
    header = json.loads(content[8:8 + length])
    record = json.loads(header["__metadata__"]["tensor_inspector_trace"])
    change(record)
    header["__metadata__"]["tensor_inspector_trace"] = json.dumps(record)
    text = json.dumps(header).encode()
    Path("changed.trace").write_bytes(struct.pack("<Q", len(text)) + text + content[8 + length:])
    return "changed.trace"


@pytest.mark.parametrize("ending", [
    "print(sys.argv, __name__, __file__, __spec__, sys.path[0], sys.modules['__main__'].path, input(), sorted(globals()))",
    "sys.exit(7)", "sys.exit('no')", "def fail():\n    x.reshape(5)\nfail()", "raise KeyboardInterrupt",
    "import atexit, threading\natexit.register(print, 'last')\nthreading.Timer(0.1, print, ['late']).start()",
    "import os\nos.chdir('/')\nif not os.fork():\n    sys.exit()\nprint(os.wait()[1])"])
def test_output_and_status_stay_the_scripts_own_and_the_trace_is_written(ending):
    watched = traced(source_of(RGB + ending), "--json", "out.json")
    alone = python("script.py", "photo.png", "--json", "-o")
    assert (watched.returncode, watched.stdout) == (alone.returncode, alone.stdout)
    assert watched.stderr.startswith(alone.stderr + "\n[trace] script.py: 2 steps") and watched.stderr.count("[trace]") == 1
    assert [(step["file"], step["line"]) for step in json.loads(Path("out.json").read_text())["steps"]] == [("script.py", 8)] * 2


def test_the_script_is_the_first_to_import_numpy():
    assert traced("import sys\nprint('numpy' in sys.modules)").stdout == "False\n"


def test_with_no_display_the_table_names_the_line():
    table = traced(source_of(FAULTY["reshaped to CHW"])).stderr
    assert "script.py:10  y  " in table and "> 10  y = x.reshape(1, 3, 96, 128)" in table and "    y = x.transpose(2, 0, 1)\n" in table


def test_a_module_and_what_it_imports_are_traced():
    Path("steps.py").write_text("from cv2 import imread\ndef load(path):\n    return imread(path) / 255\n")
    Path("start.py").write_text("import sys, steps\nx = steps.load(sys.argv[1])\nx = x / 255\n")
    assert "Line 3 of start.py: this was divided by 255 twice" in python("-m", "tensor_inspector", "-m", "start", "photo.png").stderr


@pytest.mark.parametrize("options, cause", [
    (["-o", "script.py"], "would replace an input"), (["--json", "photo.png"], "would replace an input"),
    (["-o", "missing/a.trace"], "cannot be written"), (["-o", "a", "--json", "a"], "the same file")])
def test_a_bad_output_is_refused_before_the_run(options, cause):
    refused = traced("print('ran')", *options)
    assert (refused.returncode, refused.stdout) == (2, "") and cause in refused.stderr


def test_a_saved_trace_gives_the_same_elsewhere_and_runs_nothing(tinspect):
    traced(source_of(FAULTY["never swapped"] + "open('ran', 'w')"), "-o", "saved.trace", "--json", "out.json")
    for name in ("script.py", "photo.png", "ran"):
        os.remove(name)
    report = tinspect("report", "saved.trace", "--json", "--html", "page.html")
    assert report.returncode == 1 and json.loads(report.stdout) == json.loads(Path("out.json").read_text())
    assert "RGB constants are applied to BGR pixels" in Path("page.html").read_text() and not Path("ran").exists()
    assert json.loads(tinspect("report", "saved.trace", "--key", "step.0", "--json").stdout)["shape"] == [96, 128, 3]


def test_tinspect_compares_two_traces(tinspect):
    traced(source_of(HEALTHY["plain"]), "-o", "a.trace")
    traced(source_of(HEALTHY["to -1..1 in steps"]), "-o", "b.trace")
    assert (tinspect("report", "a.trace").returncode, tinspect("compare", "a.trace", "a.trace").returncode) == (0, 0)
    result = tinspect("compare", "a.trace", "b.trace")
    assert result.returncode == 1
    assert "ImageNet's mean and std from line 10, and B has the -1 to 1 scaling from line 11" in result.stdout
    mixed = tinspect("compare", "a.trace", "photo.png")
    assert mixed.returncode == 2 and "photo.png: this is not a trace" in mixed.stderr


def test_a_way_whose_first_step_was_not_kept_is_compared(tinspect):
    traced(source_of("x = np.tile(cv2.imread(path), (8, 8, 1))[:700] / 255\ny = x[:96, :128]\n"), "-o", "a.trace", "--memory", "1")
    assert tinspect("compare", "a.trace", "a.trace").returncode == 0


def test_a_trace_of_version_1_opens(tinspect):
    report = json.loads(tinspect("report", ROOT / "tests/data/trace_v1.trace", "--json").stdout)
    assert [(problem["id"], report["steps"][problem["step"]]["line"]) for problem in report["problems"]] == [
        ("model-scaling", 9), ("model-form", 9)]


def test_a_trace_of_version_2_opens(tinspect):
    report = json.loads(tinspect("report", ROOT / "tests/data/trace_v2.trace", "--json").stdout)
    assert [(problem["id"], report["steps"][problem["step"]]["line"]) for problem in report["problems"]] == [
        ("targets-not-moved", 10), ("softmax-twice", 15)]


def test_version_1_gets_its_augmentations_from_their_names(tinspect):
    def renamed(record):
        record["steps"][1]["site"]["function"] = "random_crop"

    report = json.loads(tinspect("report", with_record(renamed, ROOT / "tests/data/trace_v1.trace"), "--json").stdout)
    assert [step["augmentation"] for step in report["steps"][:3]] == [False, True, False]


@pytest.mark.parametrize("change, cause", [
    (lambda record: record.update(version=3), "this trace has version 3"),
    (lambda record: record.pop("models"), "damaged trace: key 'models' not found"),
    (lambda record: record["steps"][0].update(inputs=[1]), "damaged trace: it refers to an earlier step"),
    (lambda record: record["steps"][1].update(model=0), "damaged trace: it refers to a model"),
    (lambda record: record["steps"][1].update(holds="table"), "damaged trace: step 1 is not a small table"),
    (lambda record: record.update(loaders=[{"dataset": "", "is_shuffled": True, "step": 2}]), "damaged trace: it refers to a step"),
    (lambda record: record["steps"][1].update(shape=[3]), "damaged trace: step.1 does not have the shape of its step"),
    (lambda record: record["steps"][1].update(shape=[96, 0, 3]), "damaged trace: step.1 does not have the shape of its step"),
    (lambda record: record["steps"][1].update(dtype="int8"), "damaged trace: the values of step 1 do not have its shape")])
def test_a_damaged_or_later_trace_is_refused_with_its_cause(tinspect, change, cause):
    traced(source_of(RGB), "-o", "saved.trace")
    refused = tinspect("report", with_record(change))
    assert refused.returncode == 2 and refused.stderr.startswith(f"tinspect: changed.trace: {cause}")


def test_a_trace_whose_model_may_have_an_unusual_scale_opens(tinspect):
    def may_be_unusual(record):
        record["models"][0]["expects"]["values"].update(family="unknown", either=["symmetric", "other"])

    report = tinspect("report", with_record(may_be_unusual, ROOT / "tests/data/trace_v1.trace"))
    assert "either values from -1 to 1 or an unusual scale" in report.stdout


def places_in(value):
    """Every container within JSON, with each of its keys."""
    if isinstance(value, (dict, list)):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places_in(value[key])


def test_any_odd_value_in_a_trace_is_judged_or_refused_by_name(tinspect):
    odd_values = [None, True, -1, 0, 1, 3, 2**63, 1e300, "", "batch", "model", "reader", "BGR", [], [0], [0, 0, 0], {}]
    chance = random.Random(1)

    def spoil(record):
        container, key = chance.choice(list(places_in(record)))
        container[key] = chance.choice(odd_values)

    original = ROOT / "tests/data/trace_v1.trace"
    for _ in range(40):
        changed = with_record(spoil, original)
        for answer in tinspect("report", changed, "--html", "page.html"), tinspect("compare", original, changed):
            is_refused = answer.returncode == 2 and answer.stderr.startswith("tinspect: changed.trace: ")
            assert is_refused or (answer.returncode in (0, 1) and answer.stdout), answer


def test_text_from_a_trace_stays_out_of_the_fix_and_the_terminal(tinspect):
    traced(source_of(FAULTY["reshaped to CHW"]), "-o", "saved.trace")
    report = tinspect("report", with_record(lambda record: record["steps"][-1].update(name="\x1b[2J", variable="print(1);y"))).stdout
    assert "\x1b" not in report and "print(1)" not in report and "    x = x.transpose(2, 0, 1)" in report
