"""Inputs for layout_test.cpp."""

from page_inputs import long_name, make_inputs  # noqa: F401
