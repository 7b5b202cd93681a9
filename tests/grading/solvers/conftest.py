import pytest

from boardproof.grading.solvers import verify

AMPLE_SECONDS = 100


@pytest.fixture(autouse=True)
def ample_default_timeout(monkeypatch):
    """So that a busy machine fails no test. Those that are about hanging name their own."""
    for defaults in (verify._FUNCTIONS, verify._PROGRAMS):
        for kind, (cases, _) in defaults.items():
            monkeypatch.setitem(defaults, kind, (cases, AMPLE_SECONDS))
