"""No file is lost: inputs are never written, and other people's files are not replaced."""

import os

import networkx as nx
import pytest

import boardproof as bp
from boardproof.formats.safe_write import OutputFolder, write_whole

BOARD = "6\n9\n5 9 4 7 8 3\n2 4 3 4 1 1\n"


def files(folder):
    return {
        file.relative_to(folder).as_posix(): file.read_text()
        for file in folder.rglob("*")
        if file.is_file()
    }


def write(path, contents, force=False):
    with OutputFolder(path, contents, force) as folder:
        for name, content in contents.items():
            folder.write(name, content)


@pytest.mark.skipif(os.name != "posix", reason="uses POSIX permissions")
def test_a_replaced_file_keeps_its_permissions(tmp_path):
    marks = tmp_path / "marks.csv"
    marks.write_text("old")
    marks.chmod(0o600)
    write_whole(marks, "new")
    assert (marks.read_text(), marks.stat().st_mode & 0o777) == ("new", 0o600)


def test_our_own_files_are_replaced_and_nothing_else_is_left_in_the_folder(tmp_path):
    write(tmp_path, {"a": "1", "inner/b": "2"})
    write(tmp_path, {"a": "3", "inner/b": "4"})
    assert files(tmp_path) == {"a": "3", "inner/b": "4"}


@pytest.mark.parametrize("was_ours", [False, True])
def test_one_foreign_file_keeps_the_whole_folder_as_it_was(tmp_path, was_ours):
    if was_ours:
        write(tmp_path, {"z": "ours"})
    (tmp_path / "z").write_text("my notes")
    with pytest.raises(bp.OutputError, match="force=True"):
        write(tmp_path, {"new/a": "1", "z": "ours"})
    assert files(tmp_path) == {"z": "my notes"}
    assert os.listdir(tmp_path) == ["z"]  # noqa: PTH208
    write(tmp_path, {"new/a": "1", "z": "ours"}, force=True)
    assert files(tmp_path) == {"new/a": "1", "z": "ours"}


def test_an_equal_file_is_no_obstacle(tmp_path):
    (tmp_path / "z").write_text("same")
    write(tmp_path, {"a": "1", "z": "same"})
    assert files(tmp_path) == {"a": "1", "z": "same"}


def test_what_we_wrote_under_one_name_is_foreign_under_another(tmp_path):
    write(tmp_path, {"0/key": "ours"})
    (tmp_path / "1").mkdir()
    (tmp_path / "1" / "key").write_text("ours")
    with pytest.raises(bp.OutputError):
        write(tmp_path, {"1/key": "new"})


def test_a_failure_leaves_no_half_written_file(tmp_path):
    with pytest.raises(KeyboardInterrupt), OutputFolder(tmp_path) as folder:
        folder.write("done", "1")
        with folder.replacing("a", "b") as (first, _):
            first.write_text("half")
            raise KeyboardInterrupt
    assert files(tmp_path) == {"done": "1"}


@pytest.mark.parametrize("name", ["board.txt", "./sub/../board.txt", "link.txt"])
def test_a_command_never_writes_its_input(cli, tmp_path, name):
    (tmp_path / "board.txt").write_text(BOARD)
    (tmp_path / "sub").mkdir()
    (tmp_path / "link.txt").symlink_to("board.txt")
    cli("board", "board.txt", "--certificate", name, code=2)
    cli("export", "board", "link.txt", "--format", "lp", "--out", name, code=2)
    assert (tmp_path / "board.txt").read_text() == BOARD


def test_a_command_never_writes_its_default_input(cli, tmp_path):
    (tmp_path / "input.txt").write_text(BOARD)
    cli("board", "--certificate", "input.txt", code=2)
    assert (tmp_path / "input.txt").read_text() == BOARD


def test_a_library_call_never_writes_what_an_earlier_one_read(tmp_path):
    file = tmp_path / "board.txt"
    file.write_text(BOARD)
    board = bp.read_board(file)
    with pytest.raises(bp.InputError, match="input"):
        bp.write_certificate(board, bp.solve_board(board), file)
    with pytest.raises(bp.InputError, match="input"):
        write(tmp_path, {"board.txt": "new"}, force=True)
    assert file.read_text() == BOARD


def test_a_named_folder_is_input_but_for_our_reports(cli, tmp_path):
    (tmp_path / "input.txt").write_text("2 3 10 1110\n")
    cli("flip", "input.txt", "--out", "ada")
    (tmp_path / "ada" / "notes.csv").write_text("mine")
    cli("check", "input.txt", "ada", "--csv", "ada/notes.csv", code=2)
    assert (tmp_path / "ada" / "notes.csv").read_text() == "mine"
    for _ in range(2):
        reports = "--csv", "ada/marks.csv", "--html", "ada/a.html", "--gradescope", "ada/r.json"
        cli("check", "input.txt", "ada", *reports)


def test_a_program_may_save_a_file_read_it_and_save_it_again(tmp_path):
    file = tmp_path / "roads.gml"
    for cost in (1, 2):
        bp.write_graph(nx.Graph([("S", "G", {"weight": cost})]), file)
        assert bp.search_problem(file, start="S", goal="G").optimum == cost
