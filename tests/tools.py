"""Outside programs that some tests need."""

import importlib.util
import os
import shutil

import pytest


def missing(reason):
    """Skip for want of a tool, except in CI, which must install everything."""
    if os.environ.get("CI") == "true":
        pytest.fail(f"{reason}, and CI must run every test")
    pytest.skip(reason)


def require_module(name):
    return (
        importlib.import_module(name)
        if importlib.util.find_spec(name)
        else missing(f"{name} is not installed")
    )


def require(program):
    return shutil.which(program) or missing(f"{program} is not installed")
