"""What a statement reads, assigns and calls, from its syntax tree."""

from __future__ import annotations

import ast
import dataclasses
from collections.abc import Iterator
from dataclasses import dataclass

_BLOCKS = ("body", "orelse", "finalbody", "handlers", "cases")
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_FORM = ("shape", "size", "ndim", "dtype", "device", "width", "height")
_PATHS = (ast.Name, ast.Attribute, ast.Subscript)
_GROWING_METHODS = ("append", "extend", "insert")


@dataclass(frozen=True)
class Statement:
    first: int
    last: int
    # Names, each with the attributes and subscripts that follow it.
    reads: list[ast.expr]
    targets: list[ast.expr]
    # The method that the statement calls last, such as `read` in `ok, frame = camera.read()`.
    method: ast.Attribute | None
    # The objects that the statement calls `resize` on.
    resized: list[ast.expr]
    # The statement's expressions. For a compound statement, only the header counts.
    parts: list[ast.AST]
    # Every variable that it reads, even if only for its shape or as an index.
    variables: list[str]
    # The first lines of the `if` statements that decide whether it runs.
    guards: list[int]
    # Whether it multiplies or divides.
    scales: bool
    # Whether it is an update such as `x += 1`.
    is_update: bool
    is_for_loop: bool
    # For `x[...] = value`, the value.
    stored_value: ast.expr | None

    @property
    def grown_list(self) -> ast.expr | None:
        """The list that the statement appends to."""
        return self.method.value if self.method and self.method.attr in _GROWING_METHODS and not self.targets else None

    def joined(self, other: Statement) -> Statement:
        """Statements that share a line count as one, since Python only says which line comes next."""
        return dataclasses.replace(self, last=max(self.last, other.last), reads=self.reads + other.reads, method=None,
                                   targets=self.targets + other.targets, resized=self.resized + other.resized,
                                   parts=self.parts + other.parts, variables=self.variables + other.variables,
                                   scales=self.scales or other.scales)


def variable_of(path: ast.expr) -> str:
    """The variable that a path starts at. Each attribute of `self` counts as a variable of its own."""
    attribute = ""
    while isinstance(path, (ast.Attribute, ast.Subscript)):
        attribute = path.attr if isinstance(path, ast.Attribute) else ""
        path = path.value
    name: str = getattr(path, "id", "")
    return f"self.{attribute}" if name == "self" else name


def _is_about_form(node: ast.AST) -> bool:
    """Whether the node reads only a shape or dtype, as `image.shape[:2]` does, and no pixels."""
    owner = node.value if isinstance(node, ast.Subscript) else node
    return isinstance(owner, ast.Attribute) and isinstance(owner.ctx, ast.Load) and owner.attr in _FORM


def paths_in(node: ast.AST) -> Iterator[ast.expr]:
    """Yields each name with all its attributes and subscripts, in source order."""
    inner = node
    while isinstance(inner, (ast.Attribute, ast.Subscript)):
        inner = inner.value
    if _is_about_form(node):
        return
    is_concatenation = isinstance(node, ast.Subscript) and getattr(node.value, "attr", "") in ("c_", "r_")  # NumPy's np.c_[a, b].
    if isinstance(node, _PATHS) and isinstance(inner, ast.Name) and not is_concatenation:
        yield node
    else:
        for child in ast.iter_child_nodes(node):
            yield from paths_in(child)


def _resized_in(node: ast.AST) -> Iterator[ast.expr]:
    for call in ast.walk(node):
        if isinstance(call, ast.Call) and isinstance(call.func, ast.Attribute) and call.func.attr == "resize":
            is_unbound = getattr(call.func.value, "attr", None) == "ndarray"
            yield from call.args[:1] if is_unbound else [call.func.value]


def differences_in(statement: Statement) -> list[tuple[ast.expr, ast.expr]]:
    nodes = (child for part in statement.parts for child in ast.walk(part))
    return [(node.left, node.right) for node in nodes if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Sub)]


def _header_of(node: ast.stmt) -> list[ast.AST]:
    parts: list[ast.AST] = []
    for field, value in () if isinstance(node, _DEFINITIONS) else ast.iter_fields(node):
        if field not in _BLOCKS:
            parts += [part for part in (value if isinstance(value, list) else [value]) if isinstance(part, ast.AST)]
    return parts


def _statement_of(node: ast.stmt, guards: list[int]) -> Statement:
    parts = _header_of(node)
    inner = [child for part in parts for child in ast.walk(part)]
    paths = [path for part in parts for path in paths_in(part)]
    targets = [path for path in paths if isinstance(getattr(path, "ctx", None), ast.Store)]
    reads = [path for path in paths if isinstance(getattr(path, "ctx", None), ast.Load)]
    # An update reads its target first, and an assignment to a part changes the whole.
    if isinstance(node, ast.AugAssign):
        reads = targets + reads
    else:
        reads += [target.value for target in targets if isinstance(target, ast.Subscript)]
    is_compound = hasattr(node, "body") or hasattr(node, "cases")
    last = max([node.lineno, *(getattr(child, "end_lineno", 0) for child in inner)]) if is_compound else node.end_lineno or node.lineno
    called = getattr(getattr(node, "value", None), "func", None)
    loaded = [child for child in inner if isinstance(child, (ast.Name, ast.Attribute)) and isinstance(child.ctx, ast.Load)]
    stores_part = isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Subscript)
    return Statement(node.lineno, last, reads, targets, method=called if isinstance(called, ast.Attribute) else None,
                     resized=[owner for part in parts for owner in _resized_in(part)], parts=parts,
                     variables=list(dict.fromkeys(map(variable_of, loaded + reads))), guards=guards,
                     scales=any(isinstance(child, (ast.Mult, ast.Div, ast.FloorDiv, ast.MatMult)) for child in inner),
                     is_update=isinstance(node, ast.AugAssign), is_for_loop=isinstance(node, ast.For),
                     stored_value=getattr(node, "value") if stores_part else None)


def _leaves_early(node: ast.If) -> bool:
    return isinstance(node.body[-1], (ast.Return, ast.Continue))


def statements_in(node: ast.AST, guards: list[int]) -> Iterator[Statement]:
    """Yields the statements in all the blocks of a node. An `if` that leaves early also guards the rest of its block."""
    for block in _BLOCKS:
        own = guards
        for child in getattr(node, block, ()):
            if isinstance(child, ast.stmt):
                yield _statement_of(child, own)
            if isinstance(child, ast.If):
                yield from statements_in(child, [*own, child.lineno])
                own = [*own, child.lineno] if _leaves_early(child) else own
            else:
                yield from statements_in(child, [] if isinstance(child, _DEFINITIONS) else own)
