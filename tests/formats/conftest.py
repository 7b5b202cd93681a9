import warnings

import pytest

from boardproof import InputWarning


@pytest.fixture
def read(tmp_path):
    """Give a text to a reader. ``read.warnings`` are those of the last call, without the place."""

    def run(reader, text, name="f.txt", **stated):
        path = tmp_path / name
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", InputWarning)
            result = reader(path, **stated)
        run.warnings = [str(warning.message).split(": ", 1)[1] for warning in caught]
        return result

    return run
