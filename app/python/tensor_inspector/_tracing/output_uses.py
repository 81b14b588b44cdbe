"""Records what the user's code does with a model's output: how it indexes it, names its classes and draws its boxes."""

from __future__ import annotations

import ast
import math
import os
from collections.abc import Iterator
from typing import Any

from .contents import array_of
from .dataflow import Flow
from .entries import Step
from .images import find_candidates, is_array
from .journal import MOST_OTHER_STEPS, Journal
from .statements import Site
from .syntax import Statement, paths_in, variable_of
from .tables import copy_of, is_number
from .variables import Scope

# An axis of anchors is at least this long, and the box and the scores start within the first few positions of the other.
_FEWEST_ANCHORS = 100
_LAST_START = 8
_MOST_BOXES = 32
_BACKGROUND_NAMES = ("background", "bg", "???", "blank", "n/a", "unlabeled")


def _constant_starts(index: ast.expr, shape: tuple[int, ...]) -> Iterator[dict[str, int]]:
    """For `x[:, 4]` and `x[..., 5:]`: the position, and the length of the axis that it is on."""
    parts = index.elts if isinstance(index, ast.Tuple) else [index]
    constants = [getattr(part, "value", "") if isinstance(part, ast.Constant) else "" for part in parts]
    if None in constants or len(parts) > len(shape) + (... in constants):
        return
    for place, part in enumerate(parts):
        length = shape[place - len(parts) if ... in constants[:place] else min(place, len(shape) - 1)]
        start = part.lower if isinstance(part, ast.Slice) and part.upper is None else part
        if isinstance(start, ast.Constant) and type(start.value) is int and 0 < start.value <= _LAST_START and length >= _FEWEST_ANCHORS:
            yield {"axis_length": length, "start": start.value}


def _facts_of_names(container: Any) -> dict[str, Any] | None:
    """None unless it numbers some strings. Blank lines at the end are not names, and neither are paths."""
    if type(container) is dict and container and all(type(key) is int for key in container):
        count, names = max(container) + 1, [container[key] for key in sorted(container)]
    elif type(container) in (list, tuple):
        names = list(container)
        while names and type(names[-1]) is str and not names[-1].strip():
            names.pop()
        count = len(names)
    else:
        return None
    if len(names) < 2 or any(type(name) is not str for name in names) or 2 <= len(os.path.splitext(names[-1].strip())[1]) <= 5:
        return None
    return {"names": min(count, 1 << 30), "starts_with_background": names[0].strip("_ \n").lower() in _BACKGROUND_NAMES}


def _without_conversions(node: ast.expr) -> ast.expr:
    """`k` for `int(k)` and for `k.item()`."""
    while isinstance(node, ast.Call):
        if getattr(node.func, "id", "") == "int" and node.args:
            node = node.args[0]
        elif isinstance(node.func, ast.Attribute) and node.func.attr == "item":
            node = node.func.value
        else:
            break
    return node


def _number_at(node: ast.expr, scope: Scope) -> int | None:
    value: Any = scope.value_or_module_attribute(node)
    if isinstance(node, ast.Subscript) and is_array(vector := scope.value_or_module_attribute(node.value)):
        position = _number_at(node.slice, scope)
        value = vector[position] if position is not None and vector.shape and 0 <= position < len(vector) else None  # type: ignore
    if is_array(value) and math.prod(value.shape) == 1:
        value = value.item()
    return int(value) if is_number(value) and abs(value) < 1 << 30 else None


def _facts_of_key(key: ast.expr, scope: Scope) -> dict[str, Any] | None:
    key, offset = _without_conversions(key), 0
    if isinstance(key, ast.BinOp) and isinstance(key.op, (ast.Add, ast.Sub)) and (shift := _number_at(key.right, scope)) is not None:
        offset = shift if isinstance(key.op, ast.Add) else -shift
        key = _without_conversions(key.left)
    if (number := _number_at(key, scope)) is not None:
        return {"ids": [number], "offset": offset}
    if not (isinstance(key, ast.Call) and isinstance(key.func, ast.Attribute) and key.func.attr == "argmax"):
        return None
    arrays: list[Any] = [value for node in (key.func.value, *key.args[:1]) if is_array(value := scope.value_or_module_attribute(node))]
    return {"ids": [], "offset": offset, "choices": max(arrays[0].shape)} if arrays and arrays[0].shape else None


def _lookups_in(nodes: list[ast.AST]) -> Iterator[tuple[ast.expr, ast.expr]]:
    """The container and the key of each `container[key]` and `container.get(key)`."""
    for node in nodes:
        if isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Load):
            yield node.value, node.slice
        elif isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and node.func.attr == "get" and node.args:
            yield node.func.value, node.args[0]


def _numbers_in(value: Any) -> list[float]:
    if is_array(value):
        value = value.tolist() if math.prod(value.shape) <= 4 else None
    if type(value) in (list, tuple):
        return [number for part in value[:4] for number in _numbers_in(part)]
    return [float(value)] if is_number(value) and math.isfinite(value) else []


def _outline_of(arguments: dict[str, Any]) -> tuple[tuple[int, int], list[float]] | None:
    """The image's width and height, and the rectangle's corners. A filled one is the ground of a label, and no box."""
    if "xy" in arguments:  # Pillow's.
        is_only_filled = arguments["outline"] is None and arguments["fill"] is not None
        return None if is_only_filled else (arguments["self"].im.size, _numbers_in(arguments["xy"]))
    given = list(arguments["arguments"])
    has_rect = len(given) > 1 and len(_numbers_in(given[1])) == 4
    named = dict(zip(("img", "rec", "color", "thickness") if has_rect else ("img", "pt1", "pt2", "color", "thickness"), given))
    named |= arguments["options"]
    images = find_candidates([("", named.get("img"))])
    if not images or min(_numbers_in(named.get("thickness")), default=1) < 0:
        return None
    corners = _numbers_in([named.get("pt1"), named.get("pt2")])
    if len(rect := _numbers_in(named.get("rec"))) == 4:
        corners = [rect[0], rect[1], rect[0] + rect[2], rect[1] + rect[3]]
    return (images[0].shape[1], images[0].shape[0]), corners


class OutputUses:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        # The step of each kind of use at each line, for the latest output.
        self._steps: dict[tuple[str, str, int, int], int] = {}

    def _step_for(self, name: str, site: Site, facts: dict[str, Any]) -> Step | None:
        """Returns the line's step in order to add to it. `facts` are those of a new step."""
        journal = self._journal
        if journal.latest_output is None or journal.other_steps >= MOST_OTHER_STEPS:
            return None
        key = name, site.file, site.line, journal.latest_output
        if key not in self._steps:
            self._steps[key] = journal.append(Step(name, site, "use", "prediction", [journal.latest_output], facts=facts))
        return journal.edit(self._steps[key])

    def _record_indexing(self, array: Any, index: ast.expr, site: Site) -> None:
        shape = tuple(array.shape)
        starts = list(_constant_starts(index, shape)) if shape else []
        # Only its values can show whether it was transposed or reshaped. A transposed view is not contiguous.
        is_contiguous = array.flags.c_contiguous if hasattr(array, "flags") else getattr(array, "is_contiguous", bool)()
        is_rearranged = is_contiguous and any(shape[-2:] == rows[::-1] for rows in self._journal.head_shapes)
        step = self._step_for("index", site, {"indices": []}) if starts or is_rearranged else None
        if step is None:
            return
        step.facts["indices"] += [start for start in starts if start not in step.facts["indices"]]
        if is_rearranged and step.array is None:
            self._journal.keep_values(step, copy_of(array_of(array)))

    def _record_lookup(self, container: ast.expr, key: ast.expr, scope: Scope, site: Site) -> None:
        # The names in `["background"] + names` or in `names[1:]` are not those that the variable holds.
        if any(isinstance(node, (ast.BinOp, ast.Slice, ast.Starred)) for node in ast.walk(container)):
            return
        lookup = _facts_of_key(key, scope)
        values = (scope.resolve(path)[1] for path in paths_in(container))
        names = lookup and next(filter(None, map(_facts_of_names, values)), None)
        if lookup and names and (step := self._step_for("class name", site, names | lookup | {"ids": []})):
            step.facts["ids"] = (step.facts["ids"] + lookup["ids"])[:_MOST_BOXES]

    def record_statement(self, statement: Statement, scope: Scope, flow: Flow, site: Site) -> None:
        """Call this before a statement that reads something which was computed from a model's output."""
        for container, key in _lookups_in([child for part in statement.parts for child in ast.walk(part)]):
            owner = scope.value_or_module_attribute(container)
            if is_array(owner) and flow.is_from_model(variable_of(container)):
                self._record_indexing(owner, key, site)
            elif any(flow.is_from_model(variable_of(path)) for path in paths_in(key)):
                self._record_lookup(container, key, scope, site)

    def record_rectangle(self, arguments: dict[str, Any], site: Site) -> bool:
        outline = _outline_of(arguments) if self._journal.latest_output is not None else None
        if outline is None or len(outline[1]) != 4:
            return False
        step = self._step_for("boxes", site, {"canvas": outline[0], "boxes": []})
        if step is None or step.facts["canvas"] != outline[0] or len(step.facts["boxes"]) >= _MOST_BOXES:
            return False
        step.facts["boxes"].append(outline[1])
        return True
