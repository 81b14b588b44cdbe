"""The statements of one of the user's source files, and the excerpts of it that a trace stores."""

from __future__ import annotations

import ast
import linecache
import re
import textwrap
import tokenize
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from .._options import finding_ids
from .places import shown_path
from .redaction import Redactor
from .syntax import Statement, statements_in

# Enough to recognise the place, in a narrow column.
_LINES_AROUND = 2
_MOST_LINES = 12
_IGNORE_COMMENT = re.compile(r"#\s*tinspect:\s*ignore(?:\[([\w\s,-]*)\])?")


@dataclass(frozen=True)
class Site:
    """A place in the user's source, as a trace stores it."""

    file: str
    line: int
    code: str
    function: str
    excerpt_line: int
    excerpt: list[str]
    # The ids in the statement's `# tinspect: ignore[...]` comments.
    ignore: list[str]


def _called_name(node: ast.expr) -> str | None:
    called = getattr(node, "func", None)
    return getattr(called, "attr", None) or getattr(called, "id", None)


def _ignore_comments_in(lines: list[str]) -> dict[int, list[str]]:
    """The ids in each `# tinspect: ignore[...]` comment, by its line."""
    if not any("tinspect:" in line for line in lines):  # Tokenizing is slow, and few files need it.
        return {}
    comments = (token for token in tokenize.generate_tokens(iter(lines).__next__) if token.type == tokenize.COMMENT)
    return {token.start[0]: finding_ids(match[1] or "") for token in comments if (match := _IGNORE_COMMENT.search(token.string))}


class SourceFile:
    def __init__(self, file: str, redactor: Redactor) -> None:
        self._redactor = redactor
        self._sites: dict[tuple[int, int, str], Site] = {}
        self._shown = shown_path(file)
        linecache.checkcache(file)
        self._lines = linecache.getlines(file)
        redactor.read_source("".join(self._lines))
        self._statements: dict[int, Statement] = {}
        self._lists: list[list[ast.expr]] = []
        self._ignore_comments: dict[int, list[str]] = {}
        try:
            with warnings.catch_warnings():  # Python has already shown these warnings.
                warnings.simplefilter("ignore")
                tree = ast.parse("".join(self._lines))
        except (SyntaxError, ValueError):  # The file was changed after it was loaded.
            return
        self._ignore_comments = _ignore_comments_in(self._lines)
        for statement in statements_in(tree, []):
            self._add(statement)
        for node in ast.walk(tree):
            if isinstance(node, (ast.List, ast.Tuple)):
                self._lists.append(node.elts)
            elif isinstance(node, ast.Call):  # As in nn.Sequential(...).
                self._lists.append(node.args)

    def _add(self, statement: Statement) -> None:
        if other := self._statements.get(statement.first):
            statement = other.joined(statement)
        self._statements.update(dict.fromkeys(range(statement.first, statement.last + 1), statement))

    @property
    def is_known(self) -> bool:
        return bool(self._lines)

    def statement_at(self, line: int) -> Statement | None:
        return self._statements.get(line)

    def _redacted(self, first: int, last: int, is_context: bool) -> list[str]:
        """Redacts statement by statement, since a string or the name that it is assigned to may begin on an earlier line."""
        lines: list[str] = []
        while (number := first + len(lines)) <= min(last, len(self._lines)):
            statement = self._statements.get(number)
            start, end = (statement.first, statement.last) if statement else (number, number)
            code = "".join(self._lines[start - 1:end]).removesuffix("\n")
            lines += self._redactor.statement(code, is_context).split("\n")[number - start:] or [""]
        return lines[:last + 1 - first]

    def _new_site(self, first: int, last: int, function: str) -> Site:
        ignored = [name for line, ids in self._ignore_comments.items() if first <= line <= last for name in ids]
        last = min(last, first + _MOST_LINES - 1)
        start = max(first - _LINES_AROUND, 1)
        before = self._redacted(start, first - 1, is_context=True)
        own = self._redacted(first, last, is_context=False)
        after = self._redacted(last + 1, last + _LINES_AROUND, is_context=True)
        excerpt = textwrap.dedent("\n".join(before + own + after)).rstrip().split("\n")
        return Site(self._shown, first, textwrap.dedent("\n".join(own)).strip(), function, start, excerpt, ignored)

    def site(self, first: int, last: int, function: str) -> Site:
        key = first, last, function
        if key not in self._sites:
            self._sites[key] = self._new_site(*key)
        return self._sites[key]

    def unused_ignore_comments(self, sites: Sequence[Site]) -> list[str]:
        """The place of each ignore comment that is malformed, or is in none of the statements at `sites`."""
        used = {line for (first, last, _), site in self._sites.items() if site.ignore and site in sites for line in range(first, last + 1)}
        return [f"line {line} of {self._shown}" for line in self._ignore_comments if line not in used]

    def sites_of_member(self, classes: Sequence[str], member: int) -> Iterator[Site]:
        """Where one member of a Compose is written, in each list that constructs exactly these classes."""
        for elements in self._lists:
            names = [_called_name(element) for element in elements]
            if len(names) == len(classes) and any(names) and all(name in (None, wanted) for name, wanted in zip(names, classes)):
                node = elements[member]
                yield self.site(node.lineno, node.end_lineno or node.lineno, "")
