"""The manual is true: its commands print what it shows, and it names every flag and code."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from boardproof.cli import commands
from boardproof.commands._running import Exit
from boardproof.grading.findings import BOARD_CODES, BY_HAND_CODES, CODE_CODES, FLIP_CODES

ROOT = Path(__file__).parent.parent
PAGES = {
    page.name: page.read_text(encoding="utf-8")
    for page in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
}
REFERENCE = PAGES["reference.md"]


def examples(text):
    """Each "$ command" of the console blocks, with the output that is shown below it."""
    blocks = "".join(re.findall(r"```console\n(.*?)```", text, re.S))
    return re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", blocks, re.M)


def steady(text):
    """Without the times, and without the column widths that depend on them."""
    text = re.sub(r"─+", "─", re.sub(r"[\d.,]+ m?s\b", "TIME", text))
    return "".join(" ".join(line.split()) + "\n" for line in text.splitlines() if line.strip())


def shows(shown, printed):
    """A line of "..." stands for any lines, and "..." within a line for any words."""
    pattern = "".join(
        r"(?:.*\n)*?" if line == "...\n" else ".*".join(map(re.escape, line.split("...")))
        for line in steady(shown).splitlines(keepends=True)
    )
    return re.fullmatch(pattern, steady(printed)) is not None


@pytest.mark.parametrize(
    "page",
    [
        pytest.param(name, marks=[] if name == "README.md" else [pytest.mark.slow])
        for name, text in PAGES.items()
        if "```console" in text
    ],
)
def test_commands_print_what_is_shown(page, tmp_path):
    shutil.copytree(ROOT / "inputs", tmp_path / "inputs")
    for name, code in re.findall(r"```python\n# (\w+\.py)\n(.*?)```", PAGES[page], re.S):
        (tmp_path / name).write_text(code, encoding="utf-8")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    assert examples(PAGES[page])
    for command, shown in examples(PAGES[page]):
        done = subprocess.run(
            ["bash", "-c", command],
            cwd=tmp_path,
            env=os.environ | {"PATH": path},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        failed = "Traceback" in done.stdout or done.returncode not in (0, 1, 3)
        assert shows(shown, done.stdout), f"$ {command}\n{done.stdout}"
        assert not failed or "error:" in shown, f"$ {command}\n{done.stdout}"


def test_only_times_and_marked_cuts_may_differ():
    printed = "first\nastar  14  10.2 ms\nlast words\n"
    assert shows("...\nastar 14 0.7 ms\nlast ...\n", printed)
    assert not shows("...\nastar 15 0.7 ms\n...\n", printed)
    assert not shows("first\nlast words\n", printed)
    assert not shows("first\n", printed)


def flags(command):
    own = {flag for option in command.params for flag in option.opts if flag.startswith("--")}
    return own.union(*map(flags, getattr(command, "commands", {}).values()))


def test_the_reference_has_every_command_and_exactly_the_real_flags():
    assert set(commands.commands) <= set(re.findall(r"^### (\w+)$", REFERENCE, re.M))
    assert set(re.findall(r"--[a-z][a-z-]*", REFERENCE)) == flags(commands) | {"--help"}


def test_the_reference_has_every_finding_and_exit_code():
    codes = FLIP_CODES + BOARD_CODES + BY_HAND_CODES + CODE_CODES
    assert [code for code in codes if f"`{code}`" not in REFERENCE] == []
    assert [int(code) for code in re.findall(r"^\| (\d+) \|", REFERENCE, re.M)] == sorted(Exit)
