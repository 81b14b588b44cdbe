"""What core answers, with the keys of its JSON as attributes."""

from __future__ import annotations

import html
from typing import Any, Callable


def body_of(page: str) -> str:
    """For Jupyter. The page's style sheet would restyle the whole notebook, so only its body is given."""
    body = page.partition("<body>")[2].partition("<footer>")[0].rpartition("</header>")[2].replace("h1>", "h3>").replace("h2>", "h4>")
    body = body.replace("<figure>", '<figure style="display:inline-block;vertical-align:top;width:240px">')
    return body.replace("<img ", '<img style="width:100%;image-rendering:pixelated" ')


def page_of_text(text: str, remark: str) -> str:
    return f"<body><pre>{html.escape(text)}</pre><p>{html.escape(remark)}</p>"


class _Result:
    def __init__(self, fields: dict[str, Any], page: Callable[[], str]) -> None:
        self.fields = fields
        self._page = page

    def __getattr__(self, name: str) -> Any:
        try:
            return self.__dict__["fields"][name]
        except KeyError:
            raise AttributeError(name) from None

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.fields]

    def __repr__(self) -> str:
        return str(self.fields["text"])

    def _repr_html_(self) -> str:
        return body_of(self._page())


class Report(_Result):
    """One tensor's report. `str()` gives the text."""

    layout: str
    dtype: str
    shape: list[int]
    backend: str
    device: str | None
    outcome: str
    unchecked: list[str]
    verdict: str
    recipe: dict[str, Any] | None
    findings: list[dict[str, Any]]
    mismatches: list[dict[str, Any]]
    action: dict[str, str]

    @property
    def ok(self) -> bool:
        """No fault and no mismatch."""
        return not self.mismatches and all(finding["severity"] != "fault" for finding in self.findings)


class Comparison(_Result):
    """How B differs from A. `str()` gives the text."""

    verdict: str
    summary: str
    causes: list[dict[str, Any]]
    fix: str | None
    action: dict[str, str]

    @property
    def ok(self) -> bool:
        """Identical or close."""
        return self.verdict in ("identical", "close")


class TraceComparison(_Result):
    """Where two traces part. `str()` gives the text."""

    summary: str
    differences: list[dict[str, Any]]

    @property
    def ok(self) -> bool:
        """They prepare an image alike, as far as can be told."""
        return not self.differences
