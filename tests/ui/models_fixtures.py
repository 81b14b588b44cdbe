"""Inputs and expected values for models_test.cpp."""

from page_inputs import feature_means, make_inputs  # noqa: F401
