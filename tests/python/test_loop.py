"""Checking, learning and guarding a loader's batches."""

import collections
import json
import pickle
import shlex
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import tensor_inspector as ti
from pipelines import batch, chw, imagenet, photo, unit

CONTRACT = {"version": 1, "tensors": {"images": {"recipe": "imagenet"}, "labels": {"classes": 3}}}
ONE_RULE = {"version": 1, "tensors": {"images": {"recipe": "imagenet"}}}
GOOD = batch()[0]
UNSTANDARDIZED = chw(unit(np.stack([photo(0), photo(1)])))


def detections(counts, form=np.float32([0, 0, 0, 0])):
    """As torchvision's loaders give them."""
    random = np.random.default_rng(sum(counts))
    images = tuple(chw(unit(photo(item, 128 - 8 * count, 96))) for item, count in enumerate(counts))
    targets = tuple({"boxes": np.float32(np.sort(random.uniform(1, 70, (count, 2, 2)), 1).reshape(count, 4)) + form,
                     "labels": np.arange(count), "image_id": 7} for count in counts)
    return images, targets


def test_check_lists_the_mismatches():
    assert ti.check((batch(3), np.arange(3)), CONTRACT) == []
    with pytest.raises(ti.ContractError, match=r"labels classes \[expected 0..2 got 3 at \[3\]\]") as failure:
        ti.check({"images": batch(), "labels": np.arange(4)}, CONTRACT)
    assert pickle.loads(pickle.dumps(failure.value)).mismatches[0]["key"] == "classes"


def test_check_takes_files_and_folders():
    Path("contract.json").write_text(json.dumps(ONE_RULE), encoding="utf-8-sig")
    Path("data").mkdir()
    np.save("data/good.npy", batch())
    assert ti.check("data/good.npy", "contract.json") == []
    np.save("data/other.npy", UNSTANDARDIZED)
    with pytest.raises(ti.ContractError):
        ti.check("data", "contract.json")
    with pytest.raises(ti.InspectorError, match="contract.json.*version"):
        ti.check(batch(), {"tensors": {}})


@pytest.mark.parametrize("members, named", [
    ([GOOD, GOOD * np.nan], "images.1"),
    ([GOOD, GOOD[:, :80], UNSTANDARDIZED[1]], "images.2"),
    ([GOOD, GOOD, photo()], "images.2"),
    ([GOOD, None, GOOD * 255], "images.2"),
    ((batch(), float("nan")), "1"),
    (collections.namedtuple("Pair", "images depth")(GOOD, GOOD * np.nan), "depth"),
    ((batch(), np.float32([1, np.nan, 2, 3])), "1"),
    (([GOOD, UNSTANDARDIZED[1]], np.arange(2)), "images.1"),
    ((batch(), [{"area": np.float32([np.inf])}]), "1.0.area")])
def test_no_member_is_dropped(members, named):
    with pytest.raises(ti.ContractError) as failure:
        ti.check(members, ONE_RULE)
    assert {mismatch["tensor"] for mismatch in failure.value.mismatches} == {named}


def test_members_with_no_rules_pass_if_they_are_finite():
    assert ti.check((batch(), np.arange(4), np.ones((4, 1, 96, 128), np.float32), ["a.jpg"] * 4), ONE_RULE) == []


@pytest.mark.parametrize("members, names", [
    ((GOOD, np.arange(2), {"path": "a.jpg"}), ["in.a", "in.b"]),
    ((GOOD, np.arange(2)), ["123", "456"]),
    ((GOOD, 2), ["image", "label"]),
    ((GOOD, {"boxes": np.ones((1, 4)), "labels": [1]}, np.zeros(2, complex)), ["image", "target.boxes", "target.labels"]),
    ((GOOD, GOOD * 9), ["image"]),
    ([GOOD, GOOD * 9, np.arange(2)], ["image"])])
def test_members_take_the_names_in_turn(members, names):
    tensors = {names[0]: {"recipe": "imagenet"}} | {name: {} for name in names[1:]}
    assert ti.check(members, {"version": 1, "tensors": tensors}) == []


@pytest.mark.parametrize("spoil", [lambda item: item * 255, lambda _: chw(unit(photo(2)))])
def test_the_fix_for_one_bad_item_mends_that_one(spoil):
    scope = {"np": np, "x": batch()}
    scope["x"][2] = spoil(scope["x"][2])
    with pytest.raises(ti.ContractError, match="item 2") as failure:
        ti.check(scope["x"], ONE_RULE)
    exec("if True:\n" + str(failure.value).partition("as x:")[2].partition("\n")[2], scope)
    assert np.allclose(scope["x"], batch(), atol=1e-4)


def test_a_broadcast_mask_is_judged_as_its_copy():
    contract = {"version": 1, "tensors": {"images": {}, "mask": {"masks": "images"}}}
    with pytest.raises(ti.ContractError, match="masks"):
        ti.check((batch(), np.broadcast_to(False, (4, 96, 128))), contract)


def test_a_tuple_takes_the_names_of_lists():
    contract = {"version": 1, "tensors": {"images.*": {"recipe": "unit"}, "targets.*.labels": {"classes": 5},
                                          "targets.*.boxes": {"boxes": {"format": "xyxy", "of": "images.*"}}}}
    ti.check(detections([3, 5]), contract)
    with pytest.raises(ti.ContractError, match="targets.1.labels classes"):
        ti.check(detections([3, 6]), contract)


def test_a_failure_reads_well_in_pytest_and_its_code_mends_the_batch():
    np.save("x.npy", UNSTANDARDIZED)
    Path("test_it.py").write_text(f"import sys\nsys.path[:0] = {sys.path}\nimport numpy, tensor_inspector as ti\n"
                                  f"def test_it():\n    ti.check(numpy.load('x.npy'), {ONE_RULE})\n")
    output = subprocess.run([sys.executable, "-m", "pytest", "test_it.py"], capture_output=True, text=True, check=False).stdout
    assert "test_it.py:5: ContractError" in output and "_check.py" not in output
    with pytest.raises(ti.ContractError) as failure:
        ti.check(UNSTANDARDIZED, ONE_RULE)
    scope = {"np": np, "x": UNSTANDARDIZED}
    exec("if True:\n" + str(failure.value).partition("as x:")[2].partition("\n")[2], scope)
    assert np.allclose(scope["x"], batch(2), atol=1e-4)


def test_learn_gives_the_mean_and_std_of_all_batches():
    images = chw(unit(np.stack([photo(number % 5) // (1 + number % 2) for number in range(15)])))
    contract = ti.learn((images[first:first + 2], np.arange(15)[first:first + 2]) for first in range(0, 15, 2))
    assert np.allclose(contract.mean, images.mean((0, 2, 3), dtype=float))
    assert np.allclose(contract.std, images.std((0, 2, 3), dtype=float))
    contract.save("contract.json")
    assert json.loads(Path("contract.json").read_text()) == contract and contract["tensors"]["0"]["recipe"] == "unit"


def test_learn_heeds_a_late_batch_its_limit_and_reused_memory():
    def loader():
        memory = np.empty((2, 3, 96, 128), np.float32)
        for number in range(6):
            memory[:] = batch()[number % 3:number % 3 + 2]
            yield memory
        yield chw(imagenet(photo(0, 160, 96)))[None]

    assert ti.learn(loader(), 6)["tensors"]["input"]["shape"][3] == 128
    contract = ti.learn(loader())
    assert contract["tensors"]["input"]["shape"][3] is None and "batch 6" in contract.notes[-1]
    with pytest.raises(ti.InspectorError, match="batch 5 is not a good example"):
        ti.learn([batch()] * 5 + [batch() * np.nan])
    with pytest.raises(ti.InspectorError, match="no batches"):
        ti.learn([])


def test_detection_batches_meet_the_contract_learnt_from_them():
    contract = ti.learn([detections([3, 5, 2]), detections([4, 1, 6])])
    ti.check(detections([0, 7]), contract)
    with pytest.raises(ti.ContractError, match="boxes"):
        ti.check(detections([2, 3], np.float32([0, 0, 200, 0])), contract)


def test_guard_stands_in_for_its_loader():
    class Loader(list):
        dataset = "photos"

    loader = Loader([batch(), UNSTANDARDIZED, batch()])
    guarded = ti.guard(loader, ONE_RULE, every=2)
    assert (len(guarded), guarded.dataset) == (3, "photos")
    for _ in range(2):
        assert list(map(id, guarded)) == list(map(id, loader))
    stream = ti.guard(iter(loader), ONE_RULE, every=2)
    assert next(stream) is loader[0] and len(list(stream)) == 2 and not list(Path().iterdir())


def test_guard_saves_the_batch_that_fails(programs):
    batches = [(batch(2), np.arange(2)), (UNSTANDARDIZED, np.arange(2))]
    with pytest.raises(ti.ContractError, match="batch 1 breaks") as failure:
        list(ti.guard(batches, CONTRACT, save_to="a folder"))
    _, saved, contract = shlex.split(str(failure.value).splitlines()[-1])
    assert saved == failure.value.path and ti.compare(UNSTANDARDIZED, saved, key_b="images").verdict == "identical"
    assert subprocess.run([programs / "tinspect", "check", saved, "--contract", contract], check=False).returncode == 1
    with pytest.raises(ti.ContractError, match="could not be saved"):
        list(ti.guard(batches, CONTRACT, save_to=saved))


@pytest.mark.parametrize("stream_of", [lambda batches: ti.guard((one for one in batches), ONE_RULE),
                                       lambda batches: ti.guard(iter(batches), ONE_RULE),
                                       lambda batches: iter(ti.guard(batches, ONE_RULE))])
def test_a_guarded_stream_goes_on_after_a_caught_error(stream_of):
    batches = [batch(), UNSTANDARDIZED, batch(2)]
    stream = stream_of(batches)
    assert next(stream) is batches[0]
    with pytest.raises(ti.ContractError, match="batch 1"):
        next(stream)
    assert next(stream) is batches[2] and list(stream) == []


def test_a_guard_passes_on_what_is_done_to_it():
    class Loader(list):
        def __enter__(self):
            return self

        def __exit__(self, *_):
            self.closed = True

    loader = Loader([batch(), UNSTANDARDIZED])
    with ti.guard(loader, ONE_RULE) as guarded:
        guarded.epoch, guarded._seed = 3, 4
        del guarded.epoch
        assert guarded[0] is loader[0] and guarded._seed == 4
        with pytest.raises(ti.ContractError):
            next(reversed(guarded))
    assert vars(loader) == {"_seed": 4, "closed": True}
    with pytest.raises(ti.ContractError):
        list(pickle.loads(pickle.dumps(ti.guard([UNSTANDARDIZED], ONE_RULE))))
    assert not hasattr(ti.guard(iter(loader), ONE_RULE), "__len__")


def test_a_guard_says_once_what_it_cannot_check():
    guarded = ti.guard([batch(), batch()], {"version": 1, "tensors": {"images": {"device": "cuda"}}})
    with pytest.warns(UserWarning, match="images device") as warned:
        list(guarded)
    assert [one.filename for one in warned] == [__file__] and [rule["key"] for rule in guarded.unchecked] == ["device"]


def test_a_guarded_loader_that_is_its_own_iterator_gives_every_epoch():
    class Loader:
        def __iter__(self):
            self.left = [UNSTANDARDIZED, None, batch()]
            return self

        def __next__(self):
            if not self.left:
                raise StopIteration
            return self.left.pop()

    guarded = ti.guard(Loader(), ONE_RULE, every=3)
    assert isinstance(guarded, Loader) and [len(list(guarded)) for _ in range(2)] == [3, 3]
    with pytest.raises(ti.ContractError, match="batch 2"):
        list(ti.guard(Loader(), ONE_RULE))
