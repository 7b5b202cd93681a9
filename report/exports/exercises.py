"""Exercises as folders, each with its graph, its h, its figure and its key."""

import random
from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from ...formats.exercise import GRAPH_FILE, H_FILE, KEY_FILE, table_text
from ...formats.safe_write import check_folder, replacing, require_path, write_whole
from ...formats.text import FilePath, read_bytes
from ...generate.finished import checked_trial
from ...generate.graphs import FEWEST_VERTICES, MOST_VERTICES, Exercise, draw_exercises
from ...generate.lessons import chosen_lessons
from ...puzzles.errors import require_count, require_type, warn
from ...puzzles.progress import Progress, silent
from ...verify.arguments import listed, require_progress, require_seed
from ..figures.exercises import of_exercise
from ..figures.svg import as_svg
from ..figures.tikz import as_tikz
from ..text.key import key_lines

_MOST_EXERCISES = 2000


def generate_graph(
    out: FilePath,
    *,
    vertices: int = 8,
    shows: Iterable[str] = ("differ",),
    directed: bool = False,
    count: int = 1,
    seed: int = 0,
    progress: Progress = silent,
) -> list[Path]:
    """Write the exercises ``out/0``, ``out/1`` and so on, and give those folders.

    A larger count with the same seed gives the same exercises, and more.
    """
    require_path("out", out)
    require_count("vertices", vertices, FEWEST_VERTICES, MOST_VERTICES)
    lessons = chosen_lessons(listed("shows", shows))
    require_type("directed", directed, bool)
    require_count("count", count, 1, _MOST_EXERCISES)
    require_seed(seed)
    require_progress(progress)
    check_folder(out)
    folders = [Path(out, str(number)) for number in range(count)]
    exercises = draw_exercises(vertices, lessons, directed, random.Random(seed))
    replaced = []
    for done, (folder, exercise) in enumerate(zip(folders, islice(exercises, count), strict=True)):
        files = _files(exercise, lessons)
        if (folder / GRAPH_FILE).is_file() and read_bytes(folder / GRAPH_FILE) != files[GRAPH_FILE]:
            replaced.append(folder)
        with replacing(*(folder / name for name in files)) as temporaries:
            for temporary, content in zip(temporaries, files.values(), strict=True):
                temporary.write_bytes(content)
        progress("making exercises", done + 1, count)
    if replaced:
        warn(f"other exercises were replaced in {len(replaced):,} folders, from {replaced[0]} on")
    if Path(out, str(count), GRAPH_FILE).exists():
        warn(f"{Path(out, str(count))} and any later folders are left from an earlier call")
    return folders


def _files(exercise: Exercise, lessons: Sequence[str]) -> dict[str, bytes]:
    """Each file's content. The key is worked out from the two tables, as a reader finds them."""
    tables = {
        GRAPH_FILE: table_text("source,target,weight", exercise.edges),
        H_FILE: table_text("vertex,h", sorted(exercise.h.items())),
    }
    with TemporaryDirectory() as draft:
        for name, text in tables.items():
            write_whole(Path(draft, name), text)
        summary, trial = checked_trial(Path(draft), exercise.directed, lessons)
    key = "".join(f"{line}\n" for line in key_lines(summary, trial, lessons))
    canvas = of_exercise(exercise)
    texts = {name: text.encode() for name, text in (tables | {KEY_FILE: key}).items()}
    return texts | {"figure.svg": as_svg(canvas), "figure.tex": as_tikz(canvas)}
