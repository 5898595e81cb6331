"""Set-up shared by the unit tests, the docstring examples and nbval."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest

import evalkit as ek

plt.switch_backend("agg")


@pytest.fixture(autouse=True)
def _names_for_examples(doctest_namespace):
    doctest_namespace.update(ek=ek, np=np, pd=pd)
    yield
    plt.close("all")
