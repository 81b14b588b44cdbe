"""Inputs that are easy to answer wrongly, or not at all."""

import cv2
import numpy as np
import pytest
import tensor_inspector as ti
from PIL import Image
from pipelines import batch, chw, imagenet, photo, unit

OWN_MEAN, OWN_STD = np.float32([0.33, 0.36, 0.39]), np.float32([0.16, 0.17, 0.18])


def faults_of(report):
    return [(finding["id"], finding.get("items")) for finding in report.findings if finding["severity"] == "fault"]


@pytest.mark.parametrize("size", [32_769, 3_000_000])
def test_a_long_flat_array(size):
    x = np.random.default_rng(0).standard_normal(size).astype(np.float32)
    assert ti.inspect(x).max == x.max()


class Broken:
    def __array__(self, *_, **__):
        raise RuntimeError("not loaded yet")


@pytest.mark.parametrize("odd", [np.zeros(4, complex), np.datetime64("2021-06-01") + np.arange(4), np.zeros(4, "i4,f4"), Broken()])
def test_a_member_that_cannot_be_read_is_named_and_the_rest_is_judged(odd):
    sample = {"images": batch() / 255, "extra": odd}
    report = ti.inspect(sample)
    assert faults_of(report)[0][0] == "scaled-twice" and "extra cannot be read" in str(report)
    with pytest.warns(UserWarning, match="left out 'extra'"):
        ti.save(sample, "x")
    assert ti.inspect("x").unchecked == report.unchecked
    with pytest.raises(ti.InspectorError, match="extra"):
        ti.check(sample, {"version": 1, "tensors": {"images": {}, "extra": {}}})


@pytest.mark.parametrize("dtype, hole", [("float16", np.nan), ("float32", np.inf), ("float64", -9999), ("int16", -9999)])
def test_masked_elements_are_left_out(dtype, hole):
    values = photo()[..., 1].astype(dtype)
    values[10:30, 20:50] = hole
    x = np.ma.masked_array(values, ~(np.abs(values) < 256))
    report = ti.inspect(x)
    assert (report.ok, report.nan, report.min) == (True, 0, x.min()) and report.mean == pytest.approx([x.astype(float).mean()])
    assert ti.check(x, {"version": 1, "tensors": {"x": {}}}) == []


@pytest.mark.parametrize("number", range(5))
def test_masked_integers_keep_their_dtype(number):
    x = np.ma.masked_greater(photo(number), 150)
    report = ti.inspect(x)
    assert report.ok and (report.dtype, report.range) == ("uint8", "raw")
    assert ti.check(x, {"version": 1, "tensors": {"x": {"dtype": "uint8"}}}) == []


def test_masked_integers_that_a_float_would_round_are_refused():
    with pytest.raises(TypeError, match="filled"):
        ti.inspect(np.ma.masked_array([2**53 + 1, 0], [False, True]))


def test_a_nan_that_is_not_masked_is_found():
    x = np.ma.masked_array(unit(photo()), np.arange(96)[:, None, None] < np.full((96, 128, 3), 10))
    x.data[40, 3, 1] = -np.nan
    report = ti.inspect(x)
    assert report.nan == 1 and "the first at [40, 3, 1]" in str(report)


def test_palettes_count():
    a = Image.fromarray(photo()).quantize(64)
    b = a.copy()
    b.putpalette(np.reshape(a.getpalette(), (-1, 3))[:, ::-1].ravel().tolist())
    a.save("a.png")
    assert ti.compare("a.png", a).verdict == "identical"
    reversed_colours = ti.compare("a.png", b)
    assert [cause["id"] for cause in reversed_colours.causes] == ["channel-order"] and "palettes differ" in reversed_colours.summary
    assert reversed_colours.before["max_abs"] == np.abs(np.int16(a.convert("RGB")) - np.int16(b.convert("RGB"))).max()
    assert ti.compare(a, np.asarray(a)).summary.startswith("Only A has a palette. A and B are close")


def test_cmyk_is_not_identical_to_the_same_values_as_rgba():
    values = np.dstack([photo(), photo(1)[..., 0]])
    for mode in "CMYK", "RGBA":
        Image.frombytes(mode, (128, 96), values.tobytes()).save(f"{mode}.tif")
    comparison = ti.compare("CMYK.tif", "RGBA.tif")
    assert comparison.verdict == "close" and "Only A is CMYK" in comparison.summary


def test_an_exif_orientation_counts():
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.fromarray(photo()).save("upright.jpg")
    Image.fromarray(photo()).save("turned.jpg", exif=exif)
    comparison = ti.compare("upright.jpg", "turned.jpg")
    assert comparison.verdict != "identical" and "EXIF orientations are 1 and 6" in comparison.summary


@pytest.mark.parametrize("dtype", ["int64", ">u8"])
def test_large_integers_are_compared_exactly(dtype):
    a = (1_700_000_000 * 10**9 + 4096 * np.arange(100)).astype(dtype)
    b = a.copy()
    b[57] = int(a[57]) + 3
    difference = ti.compare(a, b, atol=0, rtol=0)
    assert (difference.verdict, difference.before["max_abs"]) == ("different", 3) and "[57]" in difference.summary


def test_containers_with_no_name_in_common_are_matched_by_their_values():
    first, second, other = np.random.default_rng(0).normal(size=(3, 4, 10))
    difference = ti.compare({"image": batch(), "logits": first, "aux": second}, {"in": batch(), "out0": second, "out1": other})
    assert [(one["key"], one["key_b"], one["verdict"]) for one in difference.entries] == [
        ("image", "in", "identical"), ("logits", "out1", "different"), ("aux", "out0", "identical")]
    assert not difference.ok


def large_batch():
    return np.stack([photo(number % 4, 160, 128)[number % 31:, number % 29:][:96, :128] for number in range(200)])


def sheared(x):
    return np.resize(np.pad(x, ((0, 0), (0, 4), (0, 0))), x.shape)


def scrambled_and_resized(x):
    return cv2.resize(chw(photo(1, 200, 150)).reshape(150, 200, 3), x.shape[1::-1], interpolation=cv2.INTER_AREA)


@pytest.mark.parametrize("spoil, fault", [(sheared, "wrong-row-length"), (scrambled_and_resized, "scrambled-axes")])
def test_one_bad_item_among_hundreds_is_found(spoil, fault):
    x = large_batch()
    x[133] = spoil(x[133])
    assert faults_of(ti.inspect(x)) == [(fault, [133])]


def test_the_fix_for_one_sheared_item_does_not_shear_the_others():
    x = large_batch()
    x[133] = sheared(x[133])
    advice = str(ti.inspect(x)).partition("next:")[2]
    assert "stride of 396" in advice and "reshape" not in advice


def test_padding_gives_away_the_stride_of_an_item_whose_texture_leans_against_the_shear():
    x = large_batch()
    lean = np.float32([[1, -1, 0], [0, 1, 0]])
    leaning = cv2.warpAffine(x[133], lean, (128, 96), borderMode=cv2.BORDER_REFLECT)
    x[133] = np.resize(np.pad(leaning, ((0, 0), (0, 2), (0, 0))), leaning.shape)
    report = ti.inspect(x)
    assert faults_of(report) == [("wrong-row-length", [133])]
    assert "followed by 6 elements of padding" in str(report) and "stride of 390" in str(report)


@pytest.mark.parametrize("number", range(4))
def test_an_augmentation_that_shears_by_a_pixel_a_row_has_the_right_row_length(number):
    framed = np.pad(photo(number, 156, 156) // 2, ((2, 2), (2, 2), (0, 0)), constant_values=255)
    x = cv2.warpAffine(framed, np.float32([[1, 1, 0], [0, 1, 0]]), (160, 160))
    assert faults_of(ti.inspect(chw(unit(x)))) == []


@pytest.mark.parametrize("seed", range(3))
def test_two_unrelated_repeats_are_no_scramble(seed):
    rng = np.random.default_rng(seed)
    across = np.tile(rng.normal(0, 40, (64, 21)), 4)[:, :64]
    down = np.tile(rng.normal(0, 40, (21, 64)), (4, 1))[:64]
    weave = photo(seed, 64, 64).mean(2) / 5 + cv2.blur(across + down, (2, 2)) + 90
    assert ti.inspect(np.uint8((weave[..., None] + rng.normal(0, 8, (64, 64, 3))).clip(0, 255))).ok


def test_a_black_that_meets_a_listed_recipes_by_chance_proves_no_fault():
    brightened = np.stack([cv2.resize((unit(photo(number)) * 1.4).clip(0, 1), (70, 70)) for number in range(5)])
    assert ti.inspect(chw(np.float32((brightened - [0.31, 0.42, 0.27]) / [0.17, 0.12, 0.21]))).ok


def test_one_item_that_is_scaled_twice_among_hundreds_with_own_constants():
    x = unit(large_batch())
    x[133] /= 255
    assert faults_of(ti.inspect((x - OWN_MEAN) / OWN_STD)) == [("scaled-twice", [133])]


def resized_as_floats(first, gain=1.0, mean=OWN_MEAN, std=OWN_STD):
    images = np.stack([cv2.resize(unit(photo(number % 5)) * np.float32(gain), (70, 70)) for number in range(first, first + 3)])
    return chw(np.float32((images - mean) / std))


@pytest.mark.parametrize("bad", [resized_as_floats(2, 1 / 255), resized_as_floats(2, 255), resized_as_floats(2, mean=0, std=1)])
def test_a_contract_learnt_under_unknown_constants_stops_other_scales(bad):
    good = [resized_as_floats(first) for first in range(5)]
    contract = ti.learn(good[:3])
    contract.save("contract.json")
    assert set(contract["tensors"]["input"]["recipe"]) == {"min", "max"} and "only the size" in " ".join(contract.notes)
    for healthy in good[4], resized_as_floats(3, 0.2):
        ti.check(healthy, "contract.json")
    with pytest.raises(ti.ContractError, match="recipe"):
        ti.check(bad, "contract.json")
    with pytest.raises(ti.InspectorError, match="batch 1"):
        ti.learn([good[0], bad, *good[1:]])


@pytest.mark.parametrize("place", [0, 3, 6])
def test_one_odd_batch_does_not_cost_the_recipe(place):
    batches = [batch()] * 6
    batches.insert(place, chw(unit(np.stack([photo(number) for number in range(4)]))))
    with pytest.raises(ti.InspectorError, match=f"batch {place}: 'input' is scaled differently"):
        ti.learn(batches)


def test_a_contracts_mean_is_that_of_the_images_and_not_of_larger_targets():
    depth = cv2.resize(np.float32([[20, 25], [30, 22]]), (400, 400))[None, None].repeat(4, 0)
    assert ti.learn([{"image": batch(), "depth": depth}]).mean == pytest.approx(batch().mean((0, 2, 3), dtype=float))


@pytest.mark.parametrize("change", [lambda x: np.divide(x, 255, out=x), lambda x: np.copyto(x, x[:, ::-1].copy())])
def test_a_reports_page_never_shows_what_the_array_has_become(change):
    x = np.ascontiguousarray(imagenet(photo()))
    report = ti.inspect(x)
    assert "<img " in report._repr_html_()
    change(x)
    assert "<img " not in report._repr_html_() and "has changed since" in report._repr_html_()


def test_a_container_with_file_names_is_identical_to_itself():
    np.savez("batch.npz", images=photo(), labels=np.arange(4), paths=np.array(["a.jpg", "b.jpg"]))
    comparison = ti.compare("batch.npz", "batch.npz")
    assert comparison.verdict == "identical" and [entry["key"] for entry in comparison.entries] == ["images", "labels"]
