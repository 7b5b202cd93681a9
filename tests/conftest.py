import json
import os
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from boardproof.cli import commands

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=100,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def root():
    return Path(__file__).parent.parent


@pytest.fixture(scope="session")
def cases():
    """Other people's data, which is not part of the project."""
    if not os.environ.get("BOARDPROOF_CASES"):
        pytest.skip("BOARDPROOF_CASES is not set")
    return Path(os.environ["BOARDPROOF_CASES"]).resolve()


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Run a command in an empty folder. With --json, ``data`` is what it printed.

    It must exit with ``code``, unless that is None.
    """
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin=None, code=0):
        words = [str(argument) for argument in arguments]
        result = CliRunner().invoke(commands, words, input=stdin, catch_exceptions=False)
        assert code in (result.exit_code, None), result.output
        if "--json" in words and result.exit_code != 2:
            result.data = json.loads(result.stdout)
        return result

    return run


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    """Keep the record of written files out of the user's own cache."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    os.environ.setdefault("MPLCONFIGDIR", str(cache / "matplotlib"))  # Its fonts are slow to list.
    os.environ["XDG_CACHE_HOME"] = str(tmp_path_factory.mktemp("cache"))
