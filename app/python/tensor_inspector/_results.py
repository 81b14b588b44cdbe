"""The results of core, with the keys of its JSON as attributes."""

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
    def __init__(self, response: dict[str, Any], page: Callable[[], str]) -> None:
        self.fields: dict[str, Any] = response["fields"]
        self.ok: bool = response["ok"]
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
    """The result of `inspect`. `str()` gives the text, and each key of the JSON is an attribute and is in `fields`.

    Attributes:
        ok: False if there is a fault or a mismatch, or if nothing could be judged.
        outcome: "fault", "suspect", "clear" or "unknown".
        findings: What was found, the worst first. Each has an `id`, a `message` and a `fix`.
        unchecked: What could not be judged, such as "model".
        action: The one thing to do next, as `text` and `code`.
        detections: Only for a detector's output: the decoded objects, each with a `box`, a `score` and a `class`.
    """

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


class Comparison(_Result):
    """The result of `compare`. `str()` gives the text, and each key of the JSON is an attribute and is in `fields`.

    Attributes:
        ok: True if the two are identical or close.
        verdict: "identical", "close", "explained" or "different".
        causes: What turns `a` into `b`. Each has an `id` and a `message`.
        fix: Code that undoes the causes, with `b` as `x`, or None.
    """

    verdict: str
    summary: str
    causes: list[dict[str, Any]]
    fix: str | None
    action: dict[str, str]


class ModelComparison(_Result):
    """The result of `compare_models`. `str()` gives the text, and each key of the JSON is an attribute and is in `fields`.

    Attributes:
        ok: True if no layer is worse than its precision explains.
        verdict: "identical", "close" or "different".
        first_divergence: The layer's names under `a` and `b`, its `op` and the `cause`; or None.
        layers: Each matched layer, with `a`, `b`, `shape`, `sqnr_db`, `cosine` and `max_abs`.
        answer: Its `agreement` is the share of the inputs with the same best class, map or detections.
    """

    verdict: str
    summary: str
    first_divergence: dict[str, str | None] | None
    layers: list[dict[str, Any]]
    answer: dict[str, Any]
    action: dict[str, str]


class Audit(_Result):
    """The result of `audit`. `str()` gives the text, and each key of the JSON is an attribute and is in `fields`.

    Attributes:
        ok: False if there is a fault.
        outcome: "fault", "suspect", "clear" or "unknown".
        layout: "classes", "yolo", "coco", "voc", "masks" or "plain".
        pictures: The number of images. `splits` has it for each split.
        classes: Each has an `id`, a `name`, and its `count` in each split.
        mean, std: For each channel of the training split, in 0..1 units.
        findings: The worst first. Each has an `id`, a `message`, a `fix`, its `files`, and those to `remove`.
    """

    outcome: str
    layout: str
    pictures: int
    splits: dict[str, int]
    classes: list[dict[str, Any]]
    mean: list[float]
    std: list[float]
    findings: list[dict[str, Any]]


class TraceComparison(_Result):
    """The result of `Trace.compare`. `str()` gives the text.

    Attributes:
        ok: True if no difference was found in how the two traces prepare an image.
        differences: Each has an `id`, a `message`, and the step of each trace under `a` and `b`.
    """

    summary: str
    differences: list[dict[str, Any]]
