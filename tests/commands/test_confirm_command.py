"""``board --certificate``, ``board --verbose`` and ``confirm``."""

import json
import logging
from dataclasses import replace
from pathlib import Path

import pytest

from boardproof import OutputError, confirm_certificate, solve_board
from boardproof.solve import board as solving
from boardproof.solve import certificate
from boardproof.solve import confirm as checker

ANSWER = "The maximum value that could be taken is 19\n"
WRITE = ("board", "--method", "dp", "--certificate", "proof.json")


@pytest.fixture(autouse=True)
def board_file(cli):
    Path("input.txt").write_text("6\n9\n5 9 4 7 8 3\n2 4 3 4 1 1\n")


def test_a_certificate_is_written_and_confirmed(cli):
    assert cli(*WRITE).stdout == cli("board", "--method", "dp").stdout
    fact = "the maximum value is 19 (cells: 6, capacity: 9, strides: 2,3)"
    assert cli("confirm", "proof.json").stdout.startswith(f"Confirmed: {fact}\n")
    assert "the board of input.txt" in cli("confirm", "proof.json", "input.txt").stdout
    assert cli(
        "confirm", "-", "input.txt", "--json", stdin=Path("proof.json").read_text()
    ).data == {
        "confirmed": True,
        "reason": fact,
        "status": "optimal",
        "value": 19,
        "cells": 6,
        "capacity": 9,
        "strides": [2, 3],
        "warnings": [],
    }


def test_json_names_the_certificate_only_if_one_was_asked_for(cli):
    assert cli(*WRITE, "--json").data["certificate"] == "proof.json"
    assert "certificate" not in cli("board", "--method", "dp", "--json").data


def test_an_infeasible_board_is_confirmed(cli):
    Path("input.txt").write_text("2\n-5\n1 1\n-3 -3\n")
    cli(*WRITE)
    assert "Confirmed: no walk fits" in cli("confirm", "proof.json", "input.txt").stdout


def test_other_strides_make_another_board(cli):
    cli(*WRITE, "--strides", "3")
    assert "strides: 3)" in cli("confirm", "proof.json").stdout
    assert "its strides are 3, not 2,3" in cli("confirm", "proof.json", "input.txt", code=1).stdout
    cli("confirm", "proof.json", "input.txt", "--strides", "3")
    assert "FILE" in cli("confirm", "proof.json", "--strides", "2,3", code=2).stderr


def test_a_false_or_malformed_certificate_exits_1(cli):
    cli(*WRITE)
    worse = json.loads(Path("proof.json").read_text()) | {"taken": [3, 1], "value": 16}
    refused = cli("confirm", "-", stdin=json.dumps(worse), code=1)
    assert refused.stdout == "Not confirmed: the claim is false: a walk worth 19 fits\n"
    assert cli("confirm", "input.txt", "--json", code=1).data["confirmed"] is False


@pytest.mark.parametrize(
    "words",
    [
        ("confirm", "missing.json"),
        ("confirm", "-", "-"),
        ("board", "--certificate", "input.txt"),
        ("board", "--certificate", "."),
        ("board", "--certificate", "-"),
        ("board", "--certificate", ""),
    ],
)
def test_bad_usage_exits_2_before_any_work(cli, words):
    assert not cli(*words, code=2).stdout
    assert [path.name for path in Path().iterdir()] == ["input.txt"]


def test_a_stopped_solve_gets_no_certificate(cli):
    result = cli(*WRITE, "--time-limit", 0, "--json", code=3)
    assert result.data["certificate"] is None and not Path("proof.json").exists()
    assert "no certificate was written" in result.stderr


def test_the_time_limit_covers_the_solve_and_the_certificate(cli, monkeypatch):
    def slow(board, **options):
        return replace(solve_board(board, method="dp"), seconds=100).to(board)

    monkeypatch.setattr(solving, "solve_board", slow)
    result = cli(*WRITE, "--time-limit", 100, code=3)
    assert result.stdout.startswith(ANSWER) and "time limit" in result.stderr
    assert not Path("proof.json").exists()


def test_at_the_checkers_limit_an_earlier_file_is_kept_and_named(cli, monkeypatch):
    Path("proof.json").write_text("earlier")
    monkeypatch.setattr(checker, "MOST_STEPS", 5)
    result = cli(*WRITE, code=3)
    assert result.stdout.startswith(ANSWER) and "proof.json is an earlier file" in result.stderr
    assert Path("proof.json").read_text() == "earlier"


@pytest.mark.parametrize(
    ("step", "error", "code"),
    [("best_prices", KeyboardInterrupt(), 130), ("write_whole", OutputError("disk full"), 2)],
)
def test_the_answer_is_printed_when_the_certificate_fails(cli, monkeypatch, step, error, code):
    def fail(*arguments):
        raise error

    monkeypatch.setattr(certificate, step, fail)
    result = cli(*WRITE, code=code)
    assert result.stdout.startswith(ANSWER) and "no certificate was written" in result.stderr
    assert not Path("proof.json").exists()


def test_a_solver_that_the_checker_refutes_is_a_contradiction(cli, monkeypatch):
    def wrong(board, **options):
        return replace(solve_board(board, method="dp"), value=16, bound=16, taken=(3, 1))

    monkeypatch.setattr(solving, "solve_board", wrong)
    result = cli(*WRITE, code=70)
    assert not result.stdout and "a walk worth 19 fits" in result.stderr


def test_verbose_shows_the_log_on_standard_error_for_that_run_alone(cli):
    loud = cli(*WRITE, "--verbose", "--json")
    assert loud.data["value"] == 19 and "info: certificate:" in loud.stderr
    assert not cli(*WRITE).stderr
    logger = logging.getLogger("boardproof.board")
    assert not logger.handlers and logger.level == logging.NOTSET


def test_a_check_that_hits_its_limit_is_undecided_and_no_fault(cli, monkeypatch):
    def give_up(claim, steps):
        raise checker.OverLimit("undecided")

    cli(*WRITE)
    monkeypatch.setattr(checker.Claim, "spend", give_up)
    assert cli("confirm", "proof.json", "--json", code=3).data["confirmed"] is False
    assert not confirm_certificate("proof.json")
