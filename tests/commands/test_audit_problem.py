import pytest

TRAP = ["--problem", "trap.csv", "--directed", "--start", "S", "--goal", "G"]


@pytest.fixture(autouse=True)
def files(tmp_path):
    (tmp_path / "trap.csv").write_text("S,A,1\nS,B,3\nA,B,1\nB,G,3\nA,X,1\n")
    for name, at_a in ("steep", 4), ("high", 5), ("flat", 0):
        (tmp_path / f"{name}.csv").write_text(f"S,0\nA,{at_a}\nB,0\nG,0\nX,{at_a}\n")


def test_admissible_but_inconsistent(cli):
    data = cli("audit", "steep.csv", *TRAP, "--json", code=1).data
    assert (data["states"], data["reached"], data["exhaustive"]) == (4, 5, True)
    assert (data["admissible"], data["consistent"], data["zero_at_goal"]) == (True, False, True)
    move = data["inconsistent_move"]
    assert (move["state"], move["move"], move["h_before"], move["h_after"]) == ("A", "B", 4, 0)
    assert [(row["distance"], row["states"]) for row in data["by_distance"]] == [
        (0, 1),
        (3, 1),
        (4, 1),
        (5, 1),
    ]


def test_a_counterexample_comes_with_its_path(cli):
    text = cli("audit", "high.csv", *TRAP, code=1).stdout
    assert "it overestimates on 1 state" in text
    assert "  A\nh is 5, but a goal costs only 4: B, G" in text


def test_a_proof_exits_with_0(cli):
    for name in "flat.csv", "exact":
        assert "proved" in cli("audit", name, *TRAP).stdout


def test_past_max_states_nothing_is_proved(cli):
    result = cli("audit", "zero", *TRAP, "--max-states", 4, code=3)
    assert "proved" not in result.stdout
    assert "unchecked" in result.stdout and "--max-states" in result.stdout


def test_a_flip_file_gives_the_counts_of_the_flip_audit(cli):
    data = cli("audit", "ones", "--problem", "-", "--json", stdin="3 7 9 111001011", code=1).data
    assert (data["states"], data["overestimates"], data["size"]) == (512, 232, 3)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ([], "'--size', '--tiles' or '--problem'"),
        ([*TRAP, "--size", 3], "--size does not go with --problem"),
        (["--size", 3, "--start", "S"], "--start does not go with --size"),
    ],
)
def test_flags_that_do_not_go_together(cli, flags, message):
    assert message in cli("audit", "zero", *flags, code=2).stderr


def test_the_table_has_a_bar_for_each_finite_share(cli, tmp_path):
    assert " 100% " + "█" * 20 in cli("audit", "steep.csv", *TRAP, code=1).stdout
    (tmp_path / "endless.csv").write_text("S,0\nA,inf\nB,0\nG,0\nX,0\n")
    text = cli("audit", "endless.csv", *TRAP, code=1).stdout
    assert "  0%\n" in text and "inf%" not in text
