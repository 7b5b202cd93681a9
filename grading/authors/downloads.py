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

from .files import is_zip

# Each matches what follows the author's name. Moodle has no number for an upload.
_MOODLE = re.compile(r"(?<=.)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+_?(?P<upload>)(?P<rest>.*)")
_ENTRY = r"(?:text|link)\.html$"
_UPLOAD = rf"_(?:(?P<upload>[1-9]\d*)_(?!{_ENTRY})|(?={_ENTRY}))(?P<rest>.+)"
_ANONYMOUS = re.compile(r"(?:LATE_)?(?P<id>anon_[^\W_]{5})" + _UPLOAD)
_CANVAS_NUMBERS = re.compile(r"(?=_(?P<id>[1-9]\d*)" + _UPLOAD + ")")
_LONG_NUMBER = 3  # Digits. Authors' own names have shorter ones, as in 0_3_7_dfs_search.txt.


class Upload(NamedTuple):
    """One way to read a path that has an author's name in it."""

    author: str
    key: tuple[str, str | None]  # The name and the number, as two authors may share a name.
    place: str  # The path as far as the part with the name.
    inside: str  # The rest, as the author called it.
    number: str | None  # Canvas gives each upload its own.
    has_short_numbers: bool


def uploads_among(paths: Collection[str], is_output: Callable[[str], bool]) -> dict[str, Upload]:
    """Find the paths that name their authors. There are none if such names are there by chance.

    One author's folder may hold report_4001_4002_final.pdf. So beside other work, the names must
    lead to someone's output, or to two people's zips.
    """
    uploads = likeliest_uploads(paths)
    if count_authors(uploads) == 1:  # It may be a class, in a folder such as comp_472_2020_hw.
        inner = uploads_among([upload.inside for upload in uploads.values()], is_output)
        if count_authors(inner) > 1:
            return {
                path: found._replace(place=path.removesuffix(outer.inside) + found.place)
                for path, outer in uploads.items()
                if (found := inner.get(outer.inside))
            }
    with_zips = {upload.key for upload in uploads.values() if is_zip(upload.inside)}
    has_other_work = any(is_output(at) or (is_zip(at) and at not in uploads) for at in paths)
    has_output = any(is_output(upload.inside) for upload in uploads.values())
    return uploads if has_output or len(with_zips) > 1 or not has_other_work else {}


def count_authors(uploads: dict[str, Upload]) -> int:
    """How many authors have an upload."""
    return len({upload.key for upload in uploads.values()})


def likeliest_uploads(paths: Collection[str]) -> dict[str, Upload]:
    """Read each path in the way that fits the others best.

    A group's name may end in a number and a file's may begin with one, so team_101_4512_98766_a.zip
    has two readings. But Canvas numbers each upload anew, and few people share a name.

    >>> names = ["team_101_4512_98766_a.txt", "team_101_4512_98767_b.txt"]
    >>> [upload.author for upload in likeliest_uploads(names).values()]
    ['team_101', 'team_101']
    """
    readings = {path: _readings(path) for path in paths}
    uses = Counter((one.key, one.number) for own in readings.values() for one in own)
    namesakes = Counter(name for name, _ in {key for key, _ in uses})

    def objections(upload: Upload) -> tuple[bool, bool, bool]:
        """What speaks against a reading, the gravest first."""
        is_number_shared = bool(upload.number) and uses[upload.key, upload.number] > 1
        return is_number_shared, upload.has_short_numbers, namesakes[upload.author] > 1

    uploads = {}
    for path, own in readings.items():
        if possible := [upload for upload in own if not all(objections(upload)[:2])]:
            uploads[path] = min(possible, key=objections)
    return uploads


def _readings(path: str) -> list[Upload]:
    """Each way to read the first part of a path that may be a name of Moodle's or Canvas's."""
    parts = path.split("/")
    readings = []
    for end, part in enumerate(parts, 1):
        place, below = "/".join(parts[:end]), parts[end:]
        sure = _MOODLE.search(part) or _ANONYMOUS.match(part)
        for match in [sure] if sure else _CANVAS_NUMBERS.finditer(part):
            person, upload, rest = match.group("id", "upload", "rest")
            name = re.sub("_(LATE|late)$", "", part[: match.start()]) or person
            is_short = not sure and min(len(person), len(upload or person)) < _LONG_NUMBER
            if not (is_short and below):  # A folder such as out_2020_11_14 is the author's own.
                inside = "/".join(filter(None, [rest, *below]))
                readings.append(Upload(name, (name, person), place, inside, upload, is_short))
        if readings:
            break
    return readings
