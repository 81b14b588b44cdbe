"""Inputs for menus_test.cpp, which are those of the commands' scenarios."""

from commands_fixtures import make_inputs  # noqa: F401
