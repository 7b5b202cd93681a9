import re
import shutil
import subprocess
import sys
import warnings

import pytest
from ortools.sat import cp_model_pb2
from ortools.sat.python import cp_model

from boardproof import (
    Board,
    FlipPuzzle,
    Grid,
    InputError,
    InputWarning,
    board_model,
    export_model,
    generate_board,
    solve_board,
)

# HiGHS gets a process of its own, because OR-Tools bundles a clashing copy of it.
HIGHS = """
import sys, highspy
highs = highspy.Highs()
highs.setOptionValue("output_flag", False)
highs.setOptionValue("mip_rel_gap", 0)
assert highs.readModel(sys.argv[1]) == highspy.HighsStatus.kOk
highs.run()
print(highs.getModelStatus().name, f"{highs.getObjectiveValue():.0f}")
"""
LARGE = Board(2_000_005, [123_456_789, 1, 123_456_788], [1_000_004, 5, 1_000_004])
SMALL = Board(9, [5, 9, 4, 7, 8, 3], [2, 4, 3, 4, 1, 1])


def extended():
    """A model with a variable of its own, a row with two limits, and a constant to gain."""
    own = board_model(SMALL)
    items = own.model.new_int_var(0, 6, "end")
    own.model.add(items == sum(own.take))
    own.model.add_linear_constraint(items, 1, 2)
    own.model.maximize(own.value + 100)
    return own


CASES = [
    (extended(), 116),
    (Board(9, [5, 9, 4, 7, 8, 3], [2, 4, 3, 4, 1, 1]), 19),
    (Board(-1, [-1, 0, 9], [-6, 0, 5], [1, 2]), 8),
    (Board(0, [5, 9, 4], [0, 0, 0]), 9),
    (Board(3, [0, 0, 0], [0, 0, 0]), 0),
    (LARGE, 123_456_789),
    (Board(-1_234_567, [-7_654_321], [-1_234_567]), -7_654_321),
    (generate_board(60), solve_board(generate_board(60), method="dp").value),
    (FlipPuzzle(3, 0, 0, "111001011"), 5),
    (Grid.from_picture(["1111"] * 4), 4),
    (Grid.from_picture(["111"] * 3, torus=True), 3),
]


def highs(file):
    return subprocess.check_output([sys.executable, "-c", HIGHS, file], text=True).split()


@pytest.mark.filterwarnings("ignore::boardproof.InputWarning")
@pytest.mark.parametrize("suffix", ["lp", "mps"])
@pytest.mark.parametrize(("puzzle", "optimum"), CASES)
def test_highs_finds_our_optimum(tmp_path, suffix, puzzle, optimum):
    export_model(puzzle, tmp_path / f"model.{suffix}", format=suffix)
    assert highs(tmp_path / f"model.{suffix}") == ["kOptimal", str(optimum)]


@pytest.mark.parametrize(("puzzle", "optimum"), CASES)
def test_cpsat_reads_its_file(tmp_path, puzzle, optimum):
    for name in ("model.txt", "model.pb"):
        export_model(puzzle, tmp_path / name, format="cpsat")
    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    assert model.proto.parse_text_format((tmp_path / "model.txt").read_text())
    assert (solver.solve(model), solver.objective_value) == (cp_model.OPTIMAL, optimum)
    binary = cp_model_pb2.CpModelProto.FromString((tmp_path / "model.pb").read_bytes())
    assert len(binary.variables) == len(model.proto.variables)


def test_the_command(cli, root, tmp_path):
    arguments = "export", "flip", root / "inputs" / "flip.txt", "--format", "lp", "--out", "m.lp"
    cli(*arguments, "--index", 2)
    assert highs(tmp_path / "m.lp")[0] == "kInfeasible"
    assert "from 0 to 3" in cli(*arguments, "--index", 4, code=2).stderr


def test_numbers_that_floats_would_change_are_refused(cli):
    arguments = "export", "board", "-", "--format", "mps", "--out", "m.mps"
    assert "--format cpsat" in cli(*arguments, stdin=f"1\n1\n{2**53 + 1}\n1", code=2).stderr


def debian_solver(name, file):
    """The optimum that CBC or GLPK finds, or None if it finds the model infeasible."""
    if not shutil.which(name):
        pytest.skip(f"{name} is not installed")
    answer = file.with_suffix(".out")
    if name == "cbc":
        command = [name, file, "solve", "solution", answer]
    else:
        command = [name, "--lp" if file.suffix == ".lp" else "--freemps", file, "-o", answer]
    subprocess.run(command, check=True, capture_output=True)
    text = answer.read_text()
    if re.search("nfeasible|EMPTY", text[:300]):
        return None
    return float(re.search(r"(?:Optimal - objective value|Objective: .* =) +(\S+)", text)[1])


@pytest.mark.filterwarnings("ignore::boardproof.InputWarning")
@pytest.mark.parametrize("solver", ["cbc", "glpsol"])
@pytest.mark.parametrize(("suffix", "minimize"), [("lp", False), ("lp", True), ("mps", True)])
def test_cbc_and_glpk_find_our_optimum(tmp_path, solver, suffix, minimize):
    file = tmp_path / f"model.{suffix}"
    for puzzle, optimum in [case for case in CASES if case[0] is not LARGE]:
        export_model(puzzle, file, format=suffix, minimize=minimize)
        negated = minimize and not isinstance(puzzle, FlipPuzzle | Grid)
        assert debian_solver(solver, file) == (-optimum if negated else optimum)
    export_model(Board(-1, [5, 9], [0, 0]), file, format=suffix, minimize=minimize)
    assert debian_solver(solver, file) is None


def test_a_board_as_mps_comes_with_a_note(cli, root, tmp_path):
    arguments = "export", "board", root / "inputs" / "board.txt", "--format", "mps", "--out", "m"
    assert "--minimize" in cli(*arguments).stderr
    assert "OBJSENSE" in (tmp_path / "m").read_text()
    assert "negated" in cli(*arguments, "--minimize").stderr
    assert "OBJSENSE" not in (tmp_path / "m").read_text()


def warnings_of(puzzle, file):
    with warnings.catch_warnings(record=True, action="always", category=InputWarning) as caught:
        export_model(puzzle, file, format=file.suffix[1:])
    return [str(warning.message) for warning in caught]


@pytest.mark.parametrize("suffix", ["lp", "mps", "cpsat"])
@pytest.mark.parametrize(
    ("values", "weights", "expected"),
    [
        ([500_000, 500_000], [10_000, -10_000], []),
        ([1, 1], [10_001, 1], ["the weight 10,001"]),
        ([1, 1], [1, -10_001], ["the weight -10,001"]),
        ([500_000, -500_001], [1, 1], ["add up to 1,000,001"]),
        ([10**9, 1], [10**9, 1], ["the weight", "the values"]),
    ],
)
def test_large_numbers_come_with_a_warning(tmp_path, suffix, values, weights, expected):
    found = warnings_of(Board(10**12, values, weights), tmp_path / f"m.{suffix}")
    for part, warning in zip([] if suffix == "cpsat" else expected, found, strict=True):
        assert part in warning


def test_glpk_is_right_where_we_are_silent_and_overloads_a_board_that_we_warn_of(tmp_path):
    file = tmp_path / "m.lp"
    for weight, optimum, count in (10_000, 0, 0), (200_000, 6, 1):
        board = Board(weight - 2, [2, 2, 6], [weight, weight, weight - 1])  # No item fits.
        assert len(warnings_of(board, file)) == count
        assert debian_solver("glpsol", file) == optimum


def test_the_command_warns_on_standard_error(cli, tmp_path):
    arguments = "export", "board", "-", "--format", "lp", "--out", "m.lp"
    large = cli(*arguments, stdin="1\n5\n10000\n999999937")
    assert "warning: the weight 999,999,937" in large.stderr
    assert "mip_rel_gap" in large.stderr
    assert "999999937" in (tmp_path / "m.lp").read_text()
    assert cli(*arguments, stdin="1\n5\n9999\n10000").stderr.splitlines() == ["wrote: m.lp"]


@pytest.mark.parametrize("suffix", ["lp", "mps"])
def test_constraints_are_exported_under_their_names(tmp_path, suffix):
    file, where = tmp_path / f"model.{suffix}", ["take[5] >= 1", "[weight < 9, value > 0]"]
    export_model(SMALL, file, format=suffix, where=where)
    assert highs(file) == ["kOptimal", str(solve_board(SMALL, where=where).value)]
    names = {"arrive_0", "leave_5", "on_path_2", "capacity", "where1_0", "where2_1"}
    assert names <= set(re.findall(r"\w+", file.read_text()))
    export_model(Grid.from_picture(["1111"] * 4), file, format=suffix, where="press['A1'] == 1")
    assert highs(file) == ["kOptimal", "6"] and "white_B2" in file.read_text()


def test_the_text_has_each_family_with_its_sentence_and_rows(cli, root):
    flags = "--format", "text", "--where", "sum(take[:2]) != 1"
    text = cli("export", "board", root / "inputs" / "board.txt", *flags).stdout
    assert re.findall(r"^(\w+): .+", text, re.M) == [
        "arrive",
        "leave",
        "on_path",
        "capacity",
        "where1",
    ]
    assert "take_4 + take_5 <= 9\n" in text and text.endswith("take_0 + take_1 != 1\n")


def test_what_is_not_linear_is_refused_but_for_cpsat():
    own = board_model(SMALL)
    own.model.add(own.value <= 9).only_enforce_if(own.take[1])
    for puzzle, where in (own, []), (SMALL, ["value != 19"]):
        with pytest.raises(InputError, match="cpsat"):
            export_model(puzzle, format="lp", where=where)
        assert "constraints" in export_model(puzzle, format="cpsat", where=where)
    assert own.solve().value == 15  # Exporting has not changed it.
