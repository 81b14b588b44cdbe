"""Chooses the steps that a trace keeps. Code handles many small tables, of which few are a sample's targets."""

from __future__ import annotations

import math

from .entries import Step
from .journal import Journal


def _is_of_boxes(shape: tuple[int, ...]) -> bool:
    return shape[-1] >= 4 if len(shape) > 1 else shape == (4,)


def _point_counts(shape: tuple[int, ...]) -> set[float]:
    """How many keypoints an object may have. Each has two numbers, or three with its visibility."""
    if len(shape) > 1 and shape[-1] <= 3:
        return {shape[-2], math.prod(shape[:-1])}
    return {shape[-1] / 2, shape[-1] / 3}


def _may_become(earlier: tuple[int, ...], later: tuple[int, ...]) -> bool:
    if not _is_of_boxes(later):
        return not _point_counts(earlier).isdisjoint(_point_counts(later))
    return _is_of_boxes(earlier) and (len(earlier) > 1 or math.prod(later) == later[-1])


def _ancestors(steps: list[Step], number: int) -> set[int]:
    found, waiting = {number}, [number]
    while waiting:
        new = set(steps[waiting.pop()].inputs) - found
        found |= new
        waiting += new
    return found


def _tables_to_keep(journal: Journal) -> set[int]:
    steps = journal.steps
    ends = {member for sample in journal.samples for member in sample.members}
    for number, step in enumerate(steps):
        # Boxes may be converted long before a sample is made of them, or only afterwards, in a collate_fn.
        has_boxes = step.holds == "table" and len(step.shape) > 1 and _is_of_boxes(step.shape)
        follows_table = has_boxes and step.role == "line" and any(steps[earlier].holds == "table" for earlier in step.inputs)
        if step.modified or follows_table:
            ends.add(number)
    return {earlier for end in ends if steps[end].holds == "table" for earlier in _ancestors(steps, end)
            if earlier == end or (steps[earlier].holds == "table" and _may_become(steps[earlier].shape, steps[end].shape))}


def kept_steps(journal: Journal) -> dict[int, list[int]]:
    """The number of each step to keep, with its nearest inputs that are kept too."""
    steps, tables = journal.steps, _tables_to_keep(journal)
    used = {member for sample in journal.samples for member in sample.members}
    for number, step in reversed(list(enumerate(steps))):
        # An image that came from unrecorded code is kept only if a later step uses it.
        if step.role != "arrival" or number in used:
            used.update((number, *step.inputs))
    kept: dict[int, list[int]] = {}
    stand_ins: dict[int, list[int]] = {}
    for number, step in enumerate(steps):
        inputs = list(dict.fromkeys(one for earlier in step.inputs for one in stand_ins.get(earlier, [earlier])))
        if number in (tables if step.holds == "table" else used):
            kept[number] = inputs
        else:
            stand_ins[number] = inputs
    return kept
