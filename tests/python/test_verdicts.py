"""Outcomes, coverage and ignored findings, through Python and tinspect."""

import json
import os
import re
import runpy
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import tensor_inspector as ti
from networks import checkpoint, saved_weights, scaled
from PIL import Image
from pipelines import chw, imagenet, photo, unit
from traced_scripts import UNIT, source_of

ROOT = Path(__file__).resolve().parents[2]
MODEL = ROOT / "resources/samples/four-photos.onnx"
FLAG = re.compile(r"(?<![\w-])--[a-z]|tinspect ")


@pytest.fixture
def tinspect(programs):
    return lambda *words: subprocess.run([programs / "tinspect", *map(str, words)], capture_output=True, text=True)


@pytest.fixture
def traced(monkeypatch):
    Image.fromarray(photo(0, 200, 150)).save("photo.png")

    def run(lines, **options):
        Path("script.py").write_text(source_of(UNIT + lines))
        monkeypatch.setattr(sys, "argv", ["script.py", "photo.png"])
        with ti.trace(**options) as trace:
            runpy.run_path(str(Path("script.py").resolve()))
        return trace

    return run


def batch_with_nan_and_a_copy():
    batch = chw(imagenet(np.stack([photo(number) for number in (0, 1, 2, 1)])))
    batch[0, 0, 7, 7] = np.nan
    return batch


def ignored_ids(findings):
    return {finding["id"] for finding in findings if finding.get("ignored")}


@pytest.mark.parametrize("ignore, outcome, leading", [
    ([], "fault", "non-finite"), (["non-finite"], "suspect", "duplicate-items"), (["duplicate-items"], "fault", "non-finite"),
    (["non-finite", "duplicate-items"], "clear", None)])
def test_an_ignored_finding_is_listed_and_does_not_count(tinspect, ignore, outcome, leading):
    np.save("x.npy", batch_with_nan_and_a_copy())
    report = ti.inspect("x.npy", order="rgb", ignore=ignore)
    assert (report.outcome, report.ok, ignored_ids(report.findings)) == (outcome, outcome != "fault", set(ignore))
    fixes = {finding["id"]: finding["fix"] for finding in report.findings}
    assert report.action == fixes[leading] if leading else report.action not in fixes.values()
    assert [line.split("[")[-1] for line in str(report).splitlines() if line.startswith("ignored:")] == [f"{name}]" for name in ignore]

    done = tinspect("report", "x.npy", "--order", "rgb", "--json", *(["--ignore", ",".join(ignore)] if ignore else []))
    assert (json.loads(done.stdout)["findings"], done.returncode) == (report.findings, int(outcome == "fault"))


def test_an_ignored_mistake_is_not_called_healthy_and_must_still_suit_the_model():
    twice = chw(unit(photo(0, 224, 224)))[None] / 255
    assert "0 to 1" not in ti.inspect(twice, ignore="scaled-twice").verdict
    assert not ti.inspect(twice, model=MODEL).mismatches
    against_model = ti.inspect(twice, model=MODEL, ignore="scaled-twice")
    assert not against_model.ok and [one["id"] for one in against_model.mismatches] == ["model-scaling"]
    assert "divided by 255" in against_model.verdict
    both = ti.inspect(twice, model=MODEL, ignore="scaled-twice, model-scaling")
    assert both.ok and "it fits" not in both.action["text"]


def test_a_mistyped_id_is_refused_before_anything_runs(tinspect):
    np.save("x.npy", photo())
    for call in (lambda: ti.inspect("x.npy", ignore=["scaled_twice"]), lambda: ti.trace(ignore="scaled_twice")):
        with pytest.raises(ti.InspectorError, match="did you mean scaled-twice"):
            call()
    Path("script.py").write_text("print('ran')")
    for done in (tinspect("report", "x.npy", "--ignore", "scaled_twice"),
                 subprocess.run([sys.executable, "-m", "tensor_inspector", "--ignore", "scaled_twice", "script.py"],
                                capture_output=True, text=True, env={**os.environ, "PYTHONPATH": str(ROOT / "app/python")})):
        assert (done.returncode, done.stdout) == (2, "") and "did you mean scaled-twice" in done.stderr


@pytest.mark.parametrize("lines, options, is_ignored", [
    ("x = x / 255  # tinspect: ignore[scaled-twice]\n", {}, True),
    ("x = (x /  #tinspect:ignore[clipped, scaled-twice]\n     255)\n", {}, True),
    ("x = x / 255\nx = x[8:]\n", {"ignore": ["scaled-twice"]}, True),
    ("x = x / 255  # tinspect: ignore[scrambled-axes]\n", {}, False),
    ("x = x[8:]  # tinspect: ignore[scaled-twice]\nx = x / 255\n", {}, False)])
def test_a_traced_line_can_be_marked_as_intended(traced, tinspect, lines, options, is_ignored):
    trace = traced(lines, **options)
    assert [(one["id"], one["ignored"]) for one in trace.fields["problems"]] == [("scaled-twice", is_ignored)]
    assert (trace.outcome, trace.first_problem is None) == ("clear" if is_ignored else "fault", is_ignored)
    assert "intact" not in trace.fields["verdict"]
    trace.save("run.trace")
    assert tinspect("report", "run.trace").returncode == int(not is_ignored)
    assert ti.inspect("run.trace", ignore="scaled-twice").outcome == "clear"


def test_a_mistyped_id_in_a_comment_is_pointed_out(traced):
    trace = traced("x = x / 255  # tinspect: ignore[scaled_twice]\n")
    assert trace.outcome == "fault" and "did you mean scaled-twice" in str(trace)


def test_a_comment_with_no_effect_is_pointed_out(traced):
    for lines in ("x = x / 255  # tinspect: ignore\n", "# tinspect: ignore[scaled-twice]\nx = x / 255\n"):
        trace = traced(lines)
        assert trace.outcome == "fault" and "The ignore comment at line 10 of script.py has no effect" in str(trace)
    assert "no effect" not in str(traced("x = x / 255  # tinspect: ignore[scaled-twice]\n"))


def test_an_ignored_line_hides_no_later_fault(traced):
    with np.errstate(divide="ignore", invalid="ignore"):
        trace = traced("x = x / 255  # tinspect: ignore[scaled-twice]\nx = (x - MEAN) / np.float32([0.2, 0, 0.2])\n")
    assert trace.first_problem["id"] == "non-finite"


def test_blank_images_are_not_called_intact(traced):
    assert "the result is blank" in traced("x = x.astype(np.uint8).astype(np.float32) * 0\n").fields["verdict"]
    with ti.trace() as warm_up:
        x = np.zeros((1, 3, 64, 64), np.float32)
        x = x.astype(np.float16)
    assert warm_up.steps and warm_up.outcome == "unknown"


def test_a_trace_with_no_step_is_unknown(tinspect):
    with ti.trace() as trace:
        sorted(Path().glob("*.png"))
    trace.save("run.trace")
    assert (trace.outcome, trace.ok, ti.inspect("run.trace").ok, tinspect("report", "run.trace").returncode) == ("unknown", False, False, 1)


def test_the_headline_of_a_trace_says_what_was_checked(traced):
    one = traced("")
    assert one.fields["verdict"].startswith("The pixels of 1 image stay intact.")
    assert set(one.fields["unchecked"]) - {"processes"} == {"model", "targets"}

    photos = np.stack([photo(number % 5) for number in range(8)])
    with ti.trace() as whole:
        batch = photos.astype(np.float32) / 255
        batch[6] = np.nan
    assert whole.first_problem["id"] == "non-finite" and "items" not in whole.fields["unchecked"]

    with ti.trace(memory_mib=2) as partial:
        batch = photos.astype(np.float32) / 255
    assert partial.fields["verdict"].startswith("The pixels of 8 images stay intact from line ")
    assert "items" in partial.fields["unchecked"] and "only the first 4 of 8 items" in str(partial)


def test_a_trace_admits_the_passes_and_steps_that_it_left_out(traced):
    assert "passes" in traced("for _ in range(9):\n    y = cv2.imread(path)\n    y = y / 255\n").fields["unchecked"]
    assert "passes" not in traced("for number in range(9):\n    total = number * 2\n").fields["unchecked"]
    assert "processes" in traced("import os\nos.waitpid(os.fork() or os._exit(0), 0)\n").fields["unchecked"]
    assert "steps" in traced("x = cv2.resize(x, (800, 600))\n", memory_mib=1).fields["unchecked"]


def test_a_finding_has_a_topic_and_a_basis():
    def first(x):
        return {key: ti.inspect(x).findings[0][key] for key in ("id", "topic", "basis", "severity")}

    assert first(batch_with_nan_and_a_copy()) == {"id": "non-finite", "topic": "values", "basis": "fact", "severity": "fault"}
    assert first(unit(photo()) / 255) == {"id": "scaled-twice", "topic": "scaling", "basis": "verified", "severity": "fault"}
    bgr = np.stack([photo(number)[..., ::-1] for number in range(5)])
    assert first(bgr) == {"id": "looks-bgr", "topic": "order", "basis": "inferred", "severity": "risk"}


def test_python_reads_dumps_and_contracts_as_tinspect_does(tinspect):
    x = chw(unit(photo()))
    Path("x.bin").write_bytes(b"head" + x.tobytes())
    Path("contract.json").write_text(json.dumps({"version": 1, "tensors": {"x": {"recipe": "imagenet"}}}))
    report = ti.inspect("x.bin", dtype=np.float32, shape=x.shape, offset=4, contract="contract.json")
    done = tinspect("report", "x.bin", "--dtype", "float32", "--shape", "3,96,128", "--offset", 4, "--contract", "contract.json", "--json")
    assert {**json.loads(done.stdout), "text": str(report)} == report.fields
    assert report.max == x.max() and [one["key"] for one in report.mismatches] == ["recipe"]
    with pytest.raises(ti.InspectorError, match="use expected="):
        ti.inspect(x, shape=x.shape)


def test_each_interface_names_its_own_options(tinspect):
    np.savez("two.npz", image=photo(), other=np.arange(4))
    np.save("small.npy", chw(unit(photo(0, 14, 14)))[None])
    photo().tofile("dump.bin")
    Path("unknown.xyz").write_bytes(bytes(range(256)))
    for name, in_python, in_tinspect in (("two.npz", "key=", "--key"), ("small.npy", 'expected={"layout": "NCHW"}', "--expect layout=NCHW"),
                                         ("dump.bin", "dtype= and shape=", "--dtype and --shape"),
                                         ("unknown.xyz", "dtype= and shape=", "--dtype and --shape"), (MODEL, "model=", "--model")):
        try:
            text = str(ti.inspect(name))
        except ti.InspectorError as error:
            text = str(error)
        done = tinspect("report", name)
        assert in_python in text and not FLAG.search(text), text
        assert in_tinspect in done.stdout + done.stderr


def test_a_tensor_beside_a_trace_is_told_how_to_choose_a_step(traced):
    traced("").save("run.trace")
    with pytest.raises(ti.InspectorError, match="choose that with key_b="):
        ti.compare(photo(), "run.trace")
    with pytest.raises(ti.InspectorError, match="choose that with key="):
        ti.compare("run.trace", photo())


def test_a_suspected_order_has_advice_even_where_no_code_can_be_given():
    x = scaled(photo(2), "unit")
    x[0, 0, 7, 7] = np.nan
    report = ti.inspect(x, model=saved_weights(checkpoint("unit", "bgr")))
    fixes = {one["id"]: one["fix"]["text"] for one in report.findings}
    assert fixes["model-order"].startswith("Check which channel order the model takes.")


@pytest.mark.parametrize("rules, is_unchecked", [({"device": "cuda"}, True), ({"dtype": "float32"}, False)])
def test_a_contract_stands_in_for_the_model_only_if_a_rule_of_it_was_checked(tinspect, rules, is_unchecked):
    np.save("x.npy", chw(imagenet(photo(0))))  # A .npy file does not record its device.
    Path("c.json").write_text(json.dumps({"version": 1, "tensors": {"x": {**rules, "finite": False}}}))
    report = json.loads(tinspect("report", "x.npy", "--contract", "c.json", "--json").stdout)
    assert ("model" in report["unchecked"]) == is_unchecked


def test_a_report_and_a_contract_agree_that_negative_rows_only_pad_a_list_of_boxes():
    boxes = np.float32([[10, 10, 50, 40], [60, 20, 100, 80], [-1, -1, -1, -1]])
    sample = {"images": chw(unit(np.stack([photo(0), photo(1)]))), "targets": [{"boxes": boxes}, {"boxes": boxes[:2]}]}
    contract = {"version": 1, "tensors": {"images": {}, "targets.*.boxes": {"boxes": {"format": "xyxy", "of": "images"}}}}
    ti.check(sample, contract)
    assert not [one for one in ti.inspect(sample).findings if one["topic"] == "targets"]


def test_holes_in_a_depth_map_are_routine_until_a_model_is_given_them():
    depth = np.float32(np.hypot(*np.mgrid[:224, :224]))[None, None] + 500
    depth[..., 20:60, 30:70] = np.nan
    assert ti.inspect(depth).outcome == "clear"
    assert ti.inspect(depth, model=MODEL).findings[0]["severity"] == "fault"


def test_stated_constants_that_most_values_follow_are_not_overruled_by_their_step():
    mean, std = np.float32([73, 83, 72]), np.float32([45, 46, 47]) * 255
    x = chw((np.stack([photo(number) for number in range(4)]) - mean) / std)
    assert ti.inspect(x).outcome == "fault"
    assert ti.inspect(x, mean=mean + 4, std=std).outcome != "fault"
