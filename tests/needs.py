"""Tests that need a program which a machine may lack."""

import os

import pytest


def need(condition, what):
    """Skip without it and say so. CI sets HARDWON_REQUIRE_ALL_TESTS, and then a skip is a failure."""
    if not condition:
        stop = pytest.fail if os.environ.get("HARDWON_REQUIRE_ALL_TESTS") else pytest.skip
        stop(f"These tests need {what}, which is not installed.")
