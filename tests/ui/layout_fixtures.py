"""Inputs for layout_test.cpp."""

import page_inputs
from labelled import garden
from layered import make_model_pairs
from networks import make_models
from page_inputs import long_name  # noqa: F401
from trace_inputs import make_traces


def make_inputs():
    page_inputs.make_inputs()
    garden()
    make_models()
    make_traces()
    make_model_pairs()
