import pytest


def rows(names, *quick):
    """Parametrize ``name``. Each test forks a dozen times, so only the ``quick`` are not slow."""
    assert set(quick) <= set(names)
    marked = [pytest.param(name, marks=() if name in quick else pytest.mark.slow) for name in names]
    return pytest.mark.parametrize("name", marked)
