"""Inputs for layout_test.cpp."""

import page_inputs
from networks import make_models
from page_inputs import long_name  # noqa: F401


def make_inputs():
    page_inputs.make_inputs()
    make_models()
