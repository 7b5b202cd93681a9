# TEMPORARY: import from marking.authors.submissions.
from collections.abc import Iterator
from typing import Any

from ..authors import submissions as new

Submission = Any


def submissions(name: str, is_output: new.IsOutput, part_zips: bool) -> Iterator[Any]:
    for one in new.submissions(name, is_output, one_author=not part_zips):
        object.__setattr__(one, "refused", {f.file: f.message for f in one.findings})
        yield one
