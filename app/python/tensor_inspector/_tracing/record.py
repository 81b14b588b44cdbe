"""A trace as it is stored: a safetensors file with one entry for each step, and the rest as JSON in its metadata."""

from __future__ import annotations

import dataclasses
import json
from collections.abc import Mapping
from typing import Any

from .._batch import Batch
from .journal import Step
from .recorder import Recorder
from .statements import Site

# Raise it only for a change that an earlier release would misread. docs/traces.md describes the keys.
_VERSION = 1


def _numbers_to_keep(steps: list[Step]) -> list[int]:
    """Drops an image that came from unrecorded code and that no later step uses."""
    used = {number for step in steps for number in step.inputs}
    return [number for number, step in enumerate(steps) if step.role != "arrival" or number in used]


def _sites_of_member(step: Step, recorder: Recorder) -> list[Site]:
    """The lines that may construct this member of a Compose. There are several if two Composes have the same members."""
    return [site for source in recorder.files.values() for site in source.sites_of_member(*step.member)] if step.member else []


def _notes_on_comments(sites: list[Site], recorder: Recorder) -> list[str]:
    return [f"The ignore comment at {place} has no effect. It needs an id in brackets, and must be on the line that the trace names."
            for source in recorder.files.values() for place in source.unused_ignore_comments(sites)]


def _record_of(step: Step, numbers: Mapping[int, int], candidates: list[Site]) -> dict[str, object]:
    """`candidates` are the lines that may construct the step's member of a Compose."""
    written = candidates[0] if len(candidates) == 1 else None
    # Whichever of the lines constructs the member, an id that they all ignore applies to it.
    ignored = [name for site in candidates[:1] for name in site.ignore if all(name in other.ignore for other in candidates)]
    return {"name": step.name, "role": step.role, "site": dataclasses.asdict(step.site) | {"ignore": step.site.ignore + ignored},
            "written": written and dataclasses.asdict(written), "inputs": [numbers[number] for number in step.inputs],
            "variable": step.variable, "input_variable": step.input_variable, "order": step.order, "library": step.library,
            "model": step.model, "shape": step.shape, "dtype": step.dtype, "pillow": step.is_pillow}


def batch_of(recorder: Recorder, facts: Mapping[str, Any]) -> Batch:
    """`facts` describe the run as a whole."""
    steps = recorder.journal.steps
    numbers = {old: new for new, old in enumerate(_numbers_to_keep(steps))}
    arrays = {f"step.{new}": array for old, new in numbers.items() if (array := steps[old].array) is not None}
    member_sites = [_sites_of_member(step, recorder) for step in steps]
    sites = [step.site for step in steps] + [site for candidates in member_sites for site in candidates]
    notes = recorder.journal.notes + _notes_on_comments(sites, recorder)
    if len(arrays) < len(numbers):
        notes.append(f"The values of {len(numbers) - len(arrays)} of the steps did not fit into {recorder.journal.most_bytes >> 20} MiB. "
                     "Give the trace a higher memory limit to keep them.")
    record = {"version": _VERSION, **facts, "notes": notes, "models": [model.as_record() for model in recorder.calls.models],
              "skips_passes": recorder.skips_passes, "skips_steps": bool(recorder.journal.notes),
              "starts_processes": recorder.starts_processes,
              "steps": [_record_of(steps[old], numbers, member_sites[old]) for old in numbers]}
    # A name that is not UTF-8 has lone surrogates, which JSON parsers refuse.
    return Batch(arrays, [], {"tensor_inspector_trace": json.dumps(record, ensure_ascii=False).encode(errors="replace").decode()})
