"""The facts that a trace records. docs/trace-format.md describes them as they are stored."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from .callees import Call
from .statements import Site

if TYPE_CHECKING:
    from .._arrays import Array

StepRole = Literal["line", "reader", "transform", "batch", "model", "layer", "arrival", "output", "loss", "optimizer", "use", "writer"]


@dataclass
class Step:
    name: str
    site: Site
    role: StepRole = "line"
    holds: Literal["image", "table", "prediction", "nothing"] = "image"
    # The steps that this one may have been made from, the likeliest first.
    inputs: list[int] = field(default_factory=list)
    # The variable names of the result and of the first input.
    variable: str = ""
    input_variable: str = ""
    # The channel order that the image decoder is documented to give.
    order: str = ""
    # The package of a library's transform.
    library: str = ""
    model: int | None = None
    # For a transform in a Compose: the class names of all the transforms, and the index of this one.
    member: tuple[tuple[str, ...], int] | None = None
    calls: list[Call] = field(default_factory=list)
    operations: list[str] = field(default_factory=list)
    is_random: bool = False
    is_in_place: bool = False
    is_computed: bool = False
    is_from_model: bool = False
    # Whether a table decided what was done to the image, as when a box is cropped.
    uses_table: bool = False
    # Whether it is the last recorded pass of a loop that keeps changing one image.
    ends_loop: bool = False
    # The dataset's own data that it changed.
    modified: str = ""
    # The file that a reader read, or the files that a stack was made from.
    files: tuple[str, ...] = ()
    # What only some roles have.
    facts: dict[str, Any] = field(default_factory=dict)
    shape: tuple[int, ...] = ()
    dtype: str = "float32"
    is_pillow: bool = False
    digest: str = ""
    # The values, or None if they did not fit within the memory limit.
    array: Array | None = None
    # The target of a loss.
    target: Array | None = None
    # A model's outputs after the first.
    further: list[Array] = field(default_factory=list)


@dataclass
class Sample:
    """What a dataset returned for one index, or what another function returned together."""

    # The dataset's number within its process.
    dataset: int | None = None
    process: int = 0
    # The same for all the workers of one DataLoader in one epoch.
    worker_of: str = ""
    index: int | None = None
    # The length of the longest list, array or table that the dataset holds.
    stored_items: int = 0
    # The steps that were returned. Empty if the sample's lines were not recorded.
    members: list[int] = field(default_factory=list)
    # The integers that were returned with them.
    labels: list[int] = field(default_factory=list)
    files: list[str] = field(default_factory=list)
    # The state of the generator before the sample's first random number.
    first_draw: str = ""


@dataclass
class Loader:
    """A DataLoader's dataset, and the labels of its batches for as long as they are all the same."""

    dataset: str
    is_shuffled: bool
    # Each attribute of the dataset that numbers names.
    class_maps: dict[str, dict[str, int]]
    # The step of its first batch.
    step: int | None = None
    labels: dict[str, list[int]] = field(default_factory=dict)
    # Whether `labels` covers a whole epoch.
    is_complete: bool = False
