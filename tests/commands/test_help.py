"""What ``boardproof --help`` tells someone who has to choose a command."""

import re

import pytest

from boardproof.cli import commands


def sections(text):
    """Each heading of the help with its rows, as {heading: {command: line}}."""
    found = re.findall(r"^(\w+):\n((?:  .*\n)+)", text, re.M)
    rows = {heading: dict(re.findall(r"^  (\w+) +(.*)", body, re.M)) for heading, body in found}
    return {heading: lines for heading, lines in rows.items() if heading != "Options"}


def test_commands_are_grouped_by_task(cli):
    assert [(task, list(rows)) for task, rows in sections(cli("--help").stdout).items()] == [
        ("Solve", ["search", "board", "flip", "exact", "export"]),
        ("Verify", ["test", "check", "audit", "confirm"]),
        ("Teach", ["compare", "generate"]),
    ]


def test_every_command_file_is_listed_with_one_whole_line(cli, root):
    lines = {
        name: line
        for rows in sections(cli("--help").stdout).values()
        for name, line in rows.items()
    }
    assert set(lines) == {file.stem for file in (root / "commands").glob("[!_]*.py")}
    for name, line in lines.items():
        assert line == commands.commands[name].help.splitlines()[0]


@pytest.mark.parametrize(
    ("command", "taken"),
    [
        ("test", "code"),
        ("check", "output files"),
        ("audit", "heuristic"),
        ("confirm", "certificate"),
    ],
)
def test_each_verifying_command_alone_names_what_it_takes(cli, command, taken):
    lines = sections(cli("--help").stdout)["Verify"]
    assert [name for name, line in lines.items() if taken in line] == [command]
