"""Inputs and expected values for pages_test.cpp."""

from page_inputs import colour_between, depth_grey, feature_means, make_inputs, photo_colour, turned_red_counts  # noqa: F401
