"""Tell from the names in a download from Moodle or Canvas whose each file is.

Moodle   Ada Li_12_assignsubmission_file/FILE, or with _ for the slash. A group stands in place of
         the person, and the default group has no number.
Canvas   liada_12_345_FILE: the name, the author's number and the upload's. A late one has LATE
         after the name, and an anonymous one has anon_ and five characters as its only name. A
         text entry is liada_12_text.html, and a link liada_12_link.html.

The code that writes them is mod/assign/classes/downloader.php and lib/content_zipper.rb.
"""

import re
from collections import Counter
from collections.abc import Callable, Collection
from typing import NamedTuple

from .sources import is_zip

_MOODLE = re.compile(r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+_?(?P<rest>.*)")
_ENTRY = r"(?=(?:text|link)\.html$)"
_ANONYMOUS = re.compile(r"(?:LATE_)?(?P<id>anon_[^\W_]{5})_" + rf"(?:\d+_|{_ENTRY})(?P<rest>.+)")
_NAME = r"(?P<name>.*?)(?:_LATE|_late)?"
_CANVAS = re.compile(_NAME + r"_(?P<id>\d{3,})_(?:\d{3,}_|" + _ENTRY + r")(?P<rest>.+)")
# Authors' own names have short numbers too, as in 0_3_7_dfs_search.txt, so these need more proof.
_SHORT_CANVAS = re.compile(
    _NAME + r"_(?P<id>[1-9]\d*)_(?:(?P<upload>[1-9]\d*)_|" + _ENTRY + r")(?P<rest>.+)"
)


class Upload(NamedTuple):
    """A path with an author's name in it."""

    author: str
    key: str  # Two authors may share a name.
    place: str  # The path as far as the part with the name.
    inside: str  # The rest, as the author called it.


def upload_at(path: str) -> Upload | None:
    """The first name in a path that is plainly Moodle's or Canvas's.

    >>> upload_at("hw1/lovelaceada_LATE_123_456_0_dfs_search.txt")[::3]
    ('lovelaceada', '0_dfs_search.txt')
    """
    parts = path.split("/")
    for at, part in enumerate(parts):
        if (
            match := _MOODLE.fullmatch(part)
            or _ANONYMOUS.fullmatch(part)
            or _CANVAS.fullmatch(part)
        ):
            return _upload(match, "/".join(parts[: at + 1]), parts[at + 1 :])
    return None


def uploads_among(paths: Collection[str], is_output: Callable[[str], bool]) -> dict[str, Upload]:
    """The paths that name their authors, or none where such names are there by chance.

    One author's folder may hold report_4001_4002_final.pdf. So beside other work, the names must
    lead to someone's output, or to two people's zips. One name with short numbers is never enough
    without output.
    """
    plain = {path: upload for path in paths if (upload := upload_at(path))}
    if len(authors_of(plain)) == 1:  # It may be a class, in a folder such as comp_472_2020_hw.
        inner = uploads_among([upload.inside for upload in plain.values()], is_output)
        if len(authors_of(inner)) > 1:
            return {
                path: found._replace(place=path.removesuffix(outer.inside) + found.place)
                for path, outer in plain.items()
                if (found := inner.get(outer.inside))
            }
    uploads = plain | _with_short_numbers([path for path in paths if path not in plain])
    zipped = {path: upload for path, upload in uploads.items() if is_zip(upload.inside)}
    other_work = any(is_output(path) or (is_zip(path) and path not in uploads) for path in paths)
    is_download = (
        any(is_output(upload.inside) for upload in uploads.values())
        or len(authors_of(zipped)) > 1
        or (not other_work and (bool(plain) or len(authors_of(uploads)) > 1))
    )
    return {path: uploads[path] for path in paths if path in uploads} if is_download else {}


def authors_of(uploads: dict[str, Upload]) -> set[str]:
    """The key of each author who has an upload."""
    return {upload.key for upload in uploads.values()}


def _with_short_numbers(paths: list[str]) -> dict[str, Upload]:
    """The files that Canvas may have named. It never gives two uploads the same number."""
    matches = {p: m for p in paths if (m := _SHORT_CANVAS.fullmatch(p.rpartition("/")[2]))}
    uses = Counter(match["upload"] for match in matches.values())
    return {
        path: _upload(match, path, [])
        for path, match in matches.items()
        if match["upload"] is None or uses[match["upload"]] == 1
    }


def _upload(match: re.Match[str], place: str, below: list[str]) -> Upload:
    """What a matched name says, with the parts of the path that lie below it."""
    name, number = match.groupdict().get("name"), match["id"]
    inside = "/".join(filter(None, [match["rest"], *below]))
    return Upload(name or number, f"{name} {number}", place, inside)
