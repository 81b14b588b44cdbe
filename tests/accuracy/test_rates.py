"""Fails when the diagnosis gets worse on real photos. `pytest -s` prints every rate, and TI_ACCURACY_SEED draws other crops."""

import os

import numpy as np
import pytest
import trials
from other_data import OTHER_DATA

SEED = int(os.environ.get("TI_ACCURACY_SEED", 0))


def at_least(percent):
    return percent, 100


def at_most(percent):
    return 0, percent


# For each group of trials, the range in percent that each rate must stay in. A limit leaves room for the spread between
# seeds, so that slightly different pixels from another package version pass too. Tighten it when its rate improves.
LIMITS = {
    trials.faulty_images: {
        # The right fault is named, and no other.
        "named: scaled-twice": at_least(99),
        "named: not-scaled": at_least(99),
        "named: scaled-up": at_least(98),
        "named: constants-swapped": at_least(98),
        "named: mixed-units": at_least(98),
        "named: standardized-twice": at_least(98),
        "named: std-inverted": at_least(98),
        "named: scrambled-axes": at_least(98),
        "named: wrong-row-length": at_least(97),
        "named: wrapped-values": at_least(90),
        "named: misread-bytes": at_least(98),
        "named: partly-filled": at_least(98),
        "named: stray-channel": at_least(97),
        "named: non-finite": at_least(95),
        "named: scaled-twice, then resized": at_least(83),
        "named: not-scaled, then resized": at_least(92),
        "named: standardized-twice, then resized": at_least(90),
    },
    trials.healthy_images: {
        "false fault: pixels": at_most(0.7),
        "false fault: recipes": at_most(0.7),
        "false fault: dark": at_most(0.7),
        "false fault: grey": at_most(0.7),
        "false fault: letterboxed": at_most(0.7),
        "false fault: resized as floats": at_most(0.7),
        "false fault: HSV": at_most(0.7),
        "false fault: augmented": at_most(0.7),
        "suspect: pixels": at_most(2),
        "suspect: recipes": at_most(2),
        "suspect: dark": at_most(4),
        "suspect: grey": at_most(2),
        "suspect: letterboxed": at_most(2),
        "suspect: resized as floats": at_most(2),
        "suspect: HSV": at_most(2),
        "suspect: augmented": at_most(2.5),
        "recipe: unit": at_least(99),
        "recipe: symmetric": at_least(99),
        "recipe: imagenet": at_least(99),
        "recipe: clip": at_least(99),
        "recipe: caffe": at_least(99),
        "recipe: imagenet, then resized": at_least(84),
    },
    trials.other_data: {
        **{f"false fault: {sort}": at_most(0.5) for sort in OTHER_DATA},
        **{f"suspect: {sort}": at_most(2) for sort in OTHER_DATA},
    },
    trials.channel_orders: {
        # The rest are "unknown".
        "order right: one image": at_least(75),
        "order wrong: one image": at_most(1.5),
        "order right: batch": at_least(97),
        "order wrong: batch": at_most(0),
    },
    trials.masks: {
        "mask-misaligned: aligned": at_most(2.5),
        "mask-misaligned: every second one flipped": at_least(80),
        "mask-misaligned: shifted by a tenth": at_least(95),
        "mask-misaligned: cropped and enlarged": at_least(87),
    },
    trials.boxes: {
        "false fault: batch with boxes": at_most(2),
        "suspect: batch with boxes": at_most(4),
        "boxes: inverted-boxes": at_least(96),
        "boxes: boxes-outside": at_least(96),
        "boxes: targets-unscaled": at_least(96),
    },
    trials.clips: {
        "false fault: video": at_most(2),
        "suspect: video": at_most(7),
        "named: scrambled-axes, in a video": at_least(78),
    },
    trials.comparisons: {
        # The right causes are named, and no others.
        "compare: layout": at_least(96),
        "compare: scrambled": at_least(96),
        "compare: row-length": at_least(94),
        "compare: orientation": at_least(96),
        "compare: resize": at_least(96),
        "compare: crop": at_least(96),
        "compare: padding": at_least(96),
        "compare: channel-order": at_least(96),
        "compare: gamma": at_least(94),
        "compare: scaling": at_least(96),
        "compare: precision": at_least(94),
        "compare: four causes at once": at_least(96),
        "compare: a cause for unrelated photos": at_most(2),
    },
}


def broken_limits(group):
    """Runs a group of trials, and describes each rate that is out of its range, with a few of the cases to blame."""
    results = list(group(np.random.default_rng(SEED)))
    assert {trial.rate for trial in results} == set(LIMITS[group]), "every rate needs a limit, and every limit a rate"
    broken = {}
    for rate, (floor, ceiling) in LIMITS[group].items():
        cases = [trial for trial in results if trial.rate == rate]
        percent = 100 * sum(trial.happened for trial in cases) / len(cases)
        summary = f"{rate}: {percent:.1f}% of {len(cases)}, " + (f"floor {floor}%" if floor else f"ceiling {ceiling}%")
        print(summary)
        if not floor <= percent <= ceiling:
            failing = [trial for trial in cases if trial.happened == (percent > ceiling)]
            broken[rate] = "\n    ".join([summary, *(f"{trial.case} gave {trial.answer}" for trial in failing[:5])])
    return broken


@pytest.mark.parametrize("group", LIMITS)
def test_rates_stay_within_their_limits(group):
    if broken := broken_limits(group):
        pytest.fail("\n".join(broken.values()), pytrace=False)


def test_a_lost_finding_breaks_its_limit(monkeypatch):
    findings = trials.findings
    monkeypatch.setattr(trials, "findings", lambda report: [name for name in findings(report) if name != "inverted-boxes"])
    assert ": 0.0% of" in broken_limits(trials.boxes)["boxes: inverted-boxes"]
