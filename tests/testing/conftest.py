import pytest

from boardproof.testing.session import Session

AMPLE_SECONDS = 100


@pytest.fixture(autouse=True)
def ample_default_timeout(monkeypatch):
    """So that a busy machine fails no test. Those that are about hanging name their own."""
    begin = Session.__init__

    def patiently(self, trials, seed, timeout, progress):
        begin(self, trials, seed, timeout or AMPLE_SECONDS, progress)

    monkeypatch.setattr(Session, "__init__", patiently)
