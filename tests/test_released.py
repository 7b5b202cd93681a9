"""A program that was written against a release keeps working. released.toml has what they gave."""

import inspect
import shutil
import tomllib
from collections import defaultdict
from operator import attrgetter
from pathlib import Path

import pytest

import boardproof as bp
from boardproof.cli import commands

RELEASED = tomllib.loads(Path(__file__).with_name("released.toml").read_text(encoding="utf-8"))


@pytest.mark.parametrize(("name", "arguments"), RELEASED["calls"].items())
def test_arguments_keep_their_names_places_and_defaults(name, arguments):
    released = inspect.signature(eval(f"(lambda {arguments}: None)")).parameters
    today = inspect.signature(attrgetter(name)(bp)).parameters
    for place, (key, old) in enumerate(released.items()):
        assert old.default in (..., old.empty, today[key].default), key
        if old.kind is old.POSITIONAL_OR_KEYWORD:
            assert (list(today)[place], today[key].kind) == (key, old.kind)
    for key, new in today.items():
        if new.default is new.empty:
            assert key in released and released[key].default is new.empty, f"{key} is now required"


@pytest.mark.parametrize(("name", "attributes"), RELEASED["classes"].items())
def test_classes_keep_their_fields(name, attributes):
    kind = getattr(bp, name)
    assert set(attributes.split()) <= {*dir(kind), *getattr(kind, "__dataclass_fields__", ())}


@pytest.mark.parametrize(("name", "bases"), RELEASED["errors"].items())
def test_errors_are_caught_as_before(name, bases):
    assert set(bases.split()) <= {base.__name__ for base in getattr(bp, name).__mro__}


@pytest.mark.parametrize(("name", "flags"), RELEASED["flags"].items())
def test_commands_keep_their_flags(name, flags):
    command = commands
    for word in name.split():
        command = command.commands[word]
    today = {flag for option in command.params for flag in option.opts + option.secondary_opts}
    assert set(flags.split()) <= today


def objects(data, name="top"):
    """Each object in the JSON, with the key that it stands under."""
    if isinstance(data, dict):
        yield name, data
        for key, value in data.items():
            yield from objects(value, key)
    elif isinstance(data, list):
        for value in data:
            yield from objects(value, name)


@pytest.mark.parametrize("command", RELEASED["commands"])
def test_commands_keep_their_exit_codes_and_json_keys(cli, root, tmp_path, command):
    shutil.copytree(root / "inputs", tmp_path, dirs_exist_ok=True)
    (tmp_path / "one.txt").write_text("3 7 100 111001011\n")
    (tmp_path / "idle.py").write_text("def solve(values, weights, capacity):\n    return 0\n")
    bp.solve_flip(*bp.read_flip_puzzles("one.txt"), algorithms=["dfs"], out="partial")
    released, today = dict(RELEASED["commands"][command]), defaultdict(set)
    for name, found in objects(cli(*command.split(), "--json", code=released.pop("code")).data):
        today[name] |= found.keys()
    for name, keys in released.items():
        assert set(keys.split()) <= today[name], name
