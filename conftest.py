"""Set-up shared by all the tests, the docstring examples and nbval."""

import os
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest

import evalkit as ek

SLOW = [
    Path(__file__).parent / name
    for name in (
        "tests/slow",
        "tests/browser",
        "tests/install",
        "notebooks/zh/solutions",
    )
]
# They share a name, so the search for docstring examples cannot import them all.
collect_ignore_glob = ["tests/*/conftest.py"]

plt.switch_backend("agg")
# xdist sends its workers a path in UTF-8, which Windows would read in its code page.
os.environ["PYTHONIOENCODING"] = "utf-8"
if "PYTEST_XDIST_WORKER" in os.environ:  # each core already has a worker of its own
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")


def pytest_addoption(parser):
    parser.addoption(
        "--all",
        action="store_true",
        help="add the slow, browser and install tests, and the Chinese lessons",
    )


@pytest.hookimpl(tryfirst=True)  # before xdist reads the groups
def pytest_collection_modifyitems(config, items):
    named = config.args_source == pytest.Config.ArgsSource.ARGS
    if not (named or config.getoption("--all")):
        items[:] = [item for item in items if item.path.parent not in SLOW]
    for item in items:
        if item.path.suffix == ".ipynb":  # its cells share a kernel, and so a worker
            item.add_marker(pytest.mark.xdist_group(item.path.stem))


@pytest.fixture(autouse=True)
def _names_for_examples(doctest_namespace):
    doctest_namespace.update(ek=ek, np=np, pd=pd)
    yield
    ek.set_language("en")
    plt.close("all")
