"""Files of sliding puzzles are read rightly, or refused with their line."""

import pytest

from boardproof import InputError, read_tiles

pytestmark = pytest.mark.filterwarnings("ignore::boardproof.InputWarning")
TWO = [(1, 2, 3, 4, 5, 6, 0, 7, 8), (7, 2, 4, 5, 0, 6, 8, 3, 1)]


@pytest.fixture
def read(tmp_path):
    def of_text(text, **flags):
        (tmp_path / "t.txt").write_text(text, encoding="utf-8")
        return read_tiles(tmp_path / "t.txt", 3, **flags)

    return of_text


@pytest.mark.parametrize(
    "text",
    [
        "1 2 3 4 5 6 0 7 8\n7 2 4 5 0 6 8 3 1",
        "Sliding tiles\n\n1 2 3\n4 5 6\n0 7 8\n\n# hard\n7\t2\t4\n5\t0\t6\n8\t3\t1\n",
        "1;2;3\n4;5;6\n0;7;8\n;;\n[[7, 2, 4], [5, 0, 6], [8, 3, 1]]\n",
        "tiles\n1,2,3,4,5,6,0,7,8\n7,2,4,5,0,6,8,3,1\n",
        'Mine\n,Tiles,Notes\n0,"(1, 2, 3, 4, 5, 6, 0, 7, 8)",easy\n1,"7,2,4,5,0,6,8,3,1",\n',
        "name\ttiles\neasy\t1,2,3,4,5,6,0,7,8\nhard\t7,2,4,5,0,6,8,3,1\n",
        "id tiles optimal\n1 1 2 3 4 5 6 0 7 8 2\n2 7 2 4 5 0 6 8 3 1 20\n",
    ],
)
def test_each_form_gives_the_same_puzzles(read, text):
    assert [puzzle.tiles for puzzle in read(text)] == TWO


def test_the_optimum_is_read_where_it_is_given(read):
    rows = "2.0;1 2 3 4 5 6 0 7 8\n" + ";7 2 4 5 0 6 8 3 1\n" * 3
    assert [puzzle.published for puzzle in read("OPTIMAL;tiles\n" + rows)] == [2, None, None, None]
    assert read("7 1 2 3 4 5 6 0 7 8 2", columns="-,tiles,optimal")[0].published == 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1 2 3 4 5 6 7 8 0\n1 2 3 4 5 6 7 7 0", "line 2: .* 7 twice"),
        ("1 2 3\n4 5 2\n7 8 0", "line 2: .* 2 twice"),
        ("1 2 3 4 5 6 7 8 9", "line 1: .* found 9"),
        ("1 2 3 4 5 6 7 8", "line 1: .* found 8"),
        ("1 2 3\n4 5 6 7\n8 0", "line 2: .* found 4"),
        ("1 2 3\n4 5 6", "line 2: .* 2 of its 3 rows"),
        ("_ 1 2\n3 4 5\n6 7 8", "line 1: .* whole number"),
        ("1 2 3 4 5 6 7 8 0\nThe end", "line 2"),
        ("id,tiles\n1,1 2 3", "line 2: .* found 3"),
        ("id,tiles\n7,1 2 3 4 5 6 7 8 0,5", "line 2: expected 2 cells"),
        ("tiles,optimal\n1 2 3 4 5 6 7 8 0,x", "line 2: optimal"),
        ("name,tiles\nnone,\nok,1 2 3 4 5 6 7 8 0", "line 2"),
        ("tiles,goal\n1 2 3 4 5 6 7 8 0,0 1 2 3 4 5 6 7 8", "cannot set the goal"),
        ("tiles\n", "found none"),
    ],
)
def test_a_bad_file_is_refused(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)
