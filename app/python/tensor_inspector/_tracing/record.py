"""A trace as it is stored: a safetensors file with one entry for each step, and the rest as JSON in its metadata."""

from __future__ import annotations

import dataclasses
import json
import os
from collections.abc import Iterable, Mapping
from typing import Any

from .._batch import Batch
from .entries import Step
from .files import facts_of_file
from .recorder import Recorder
from .selection import kept_steps
from .statements import Site

# Raise it only for a change that an earlier release would misread. docs/trace-format.md describes the keys.
_VERSION = 2


def _sites_of_member(step: Step, recorder: Recorder) -> list[Site]:
    """The lines that may construct this member of a Compose. There are several if two Composes have the same members."""
    return [site for source in recorder.stacks.files.values() for site in source.sites_of_member(*step.member)] if step.member else []


def _notes_on_comments(sites: list[Site], recorder: Recorder) -> list[str]:
    return [f"The ignore comment at {place} has no effect. It needs an id in brackets, and must be on the line that the trace names."
            for source in recorder.stacks.files.values() for place in source.unused_ignore_comments(sites)]


def _names_of(files: Iterable[str], recorder: Recorder) -> list[str]:
    """Only the last folder is kept, which is often the class or the split."""
    return [recorder.redactor.text("/".join(file.split(os.sep)[-2:])) for file in files]


def _record_of(step: Step, inputs: list[int], candidates: list[Site], recorder: Recorder) -> dict[str, object]:
    """`candidates` are the lines that may construct the step's member of a Compose."""
    written = candidates[0] if len(candidates) == 1 else None
    # Whichever of the lines constructs the member, an id that they all ignore applies to it.
    ignored = [name for site in candidates[:1] for name in site.ignore if all(name in other.ignore for other in candidates)]
    return {"name": step.name, "role": step.role, "site": dataclasses.asdict(step.site) | {"ignore": step.site.ignore + ignored},
            "written": written and dataclasses.asdict(written), "inputs": inputs, "holds": step.holds,
            "variable": step.variable, "input_variable": step.input_variable, "order": step.order, "library": step.library,
            "model": step.model, "shape": step.shape, "dtype": step.dtype, "pillow": step.is_pillow,
            "calls": [dataclasses.asdict(call) for call in step.calls], "operations": step.operations, "random": step.is_random,
            "in_place": step.is_in_place, "computed": step.is_computed, "from_model": step.is_from_model, "uses_table": step.uses_table,
            "modified": step.modified, "files": _names_of(step.files, recorder), **step.facts, **facts_of_file(step)}


def batch_of(recorder: Recorder, facts: Mapping[str, Any]) -> Batch:
    """`facts` describe the run as a whole."""
    journal = recorder.journal
    kept = kept_steps(journal)
    numbers = {old: new for new, old in enumerate(kept)}
    steps = [journal.steps[old] for old in kept]
    arrays = {f"step.{number}{suffix}": array for number, step in enumerate(steps)
              for suffix, array in (("", step.array), (".target", step.target),
                                    *((f".output{place}", one) for place, one in enumerate(step.further, 1))) if array is not None}
    member_sites = [_sites_of_member(step, recorder) for step in steps]
    sites = [step.site for step in journal.steps] + [site for candidates in member_sites for site in candidates]
    notes = journal.notes + _notes_on_comments(sites, recorder)
    if missing := sum(step.holds == "image" and step.array is None for step in steps):
        notes.append(f"The values of {missing} of the steps did not fit into {journal.most_bytes >> 20} MiB. "
                     "Give the trace a higher memory limit to keep them.")
    record = {
        "version": _VERSION, **facts, "notes": notes, "models": [model.as_record() for model in journal.models],
        "events": sorted(journal.events | ({"skipped-step"} if journal.notes else set())),
        "samples": [dataclasses.asdict(sample) | {"members": [numbers[member] for member in sample.members],
                                                  "files": _names_of(sample.files, recorder)} for sample in journal.samples],
        "loaders": [dataclasses.asdict(loader) | {"step": numbers[loader.step]} for loader in journal.loaders if loader.step in numbers],
        "steps": [_record_of(step, [numbers[one] for one in inputs], candidates, recorder)
                  for step, inputs, candidates in zip(steps, kept.values(), member_sites)]}
    # A name that is not UTF-8 has lone surrogates, which JSON parsers refuse.
    return Batch(arrays, [], {"tensor_inspector_trace": json.dumps(record, ensure_ascii=False).encode(errors="replace").decode()})
