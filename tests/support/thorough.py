"""Further cases of a slow test, which run only with `--thorough`."""

import pytest


def further(*values):
    return pytest.param(*values, marks=pytest.mark.thorough)


def seeds(always, thorough):
    return [*range(always), *map(further, range(always, thorough))]
