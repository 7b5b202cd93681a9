"""A function whose answers depend on its earlier calls is never proved. A sound cache is fine."""

import pytest

from boardproof import HeuristicError, audit_heuristic, audit_problem, audit_tiles

PRELUDE = """
import collections, functools, math, types
import numpy as np

def fifths(rows):
    return math.ceil(sum(map(sum, rows)) / 5)

def number(rows):
    return int("".join(str(token) for row in rows for token in row), 2)

def look_up(seen, rows):
    if key(rows) not in seen:
        seen[key(rows)] = fifths(rows)
    return seen[key(rows)]
"""
SOUND_KEY = "key = number\n"
# Two pairs of boards share a key. Whichever is asked first, its value suits the other too.
WEAK_KEY = "key = lambda rows: {0b111111000: 0b111110000}.get(number(rows), number(rows))\n"
CACHES = {
    "global": "seen = {}\ndef h(rows): return look_up(seen, rows)",
    "default": "def h(rows, seen={}): return look_up(seen, rows)",
    "closure": "def make():\n seen = {}\n return lambda rows: look_up(seen, rows)\nh = make()",
    "attribute": "def h(rows): return look_up(h.seen, rows)\nh.seen = collections.OrderedDict()",
    "class": "class H:\n seen = {}\n def __call__(self, r): return look_up(self.seen, r)\nh = H()",
    "method": "class H:\n def __init__(self): self.seen = {}\n"
    " def h(self, rows): return look_up(self.seen, rows)\nh = H().h",
    "slots": "class H:\n __slots__ = 'seen',\n def h(self, r): return look_up(self.seen, r)\n"
    "own = H(); own.seen = {}; h = own.h",
    "partial": "h = functools.partial(look_up, {})",
    "made late": "seen = None\ndef h(rows):\n global seen\n if seen is None: seen = {}\n"
    " return look_up(seen, rows)",
    "made late in a class": "class H: seen = None\ndef h(rows):\n if H.seen is None: H.seen = {}\n"
    " return look_up(H.seen, rows)",
    "inside lru_cache": "seen = {}\n@functools.cache\ndef h(rows): return look_up(seen, rows)",
    "list": "seen = [None] * 512\ndef h(rows):\n"
    " if seen[key(rows)] is None: seen[key(rows)] = fifths(rows)\n return seen[key(rows)]",
    "array": "seen = np.full(512, -1)\ndef h(rows):\n"
    " if seen[key(rows)] < 0: seen[key(rows)] = fifths(rows)\n return seen[key(rows)]",
    "with a count": "seen, calls = {}, 0\ndef h(rows):\n global calls\n calls += 1\n"
    " return look_up(seen, rows)",
}


def defined(code):
    names = {}
    exec(PRELUDE + code, names)
    return names["h"]


@pytest.mark.parametrize("cache", CACHES)
def test_a_cache_is_proved_just_if_no_two_states_share_a_key(cache):
    assert audit_heuristic(defined(SOUND_KEY + CACHES[cache]), 3)
    weak = defined(WEAK_KEY + CACHES[cache])
    for _ in range(2):  # The first audit must not leave the cache full.
        with pytest.raises(HeuristicError, match="two values for one state"):
            audit_heuristic(weak, 3)


def test_a_cache_in_another_file(cli, tmp_path):
    (tmp_path / "memo_store.py").write_text(PRELUDE + WEAK_KEY + CACHES["global"])
    (tmp_path / "mine.py").write_text("import memo_store\ndef h(rows): return memo_store.h(rows)")
    (tmp_path / "input.txt").write_text("3 7 100 111001011\n")
    for flags in ("--size", 3), ("--problem", "input.txt"):
        assert "two values" in cli("audit", "mine.py:h", *flags, code=2).stderr


def test_a_librarys_own_caches_are_fine():
    code = "from networkx import connected_components, grid_2d_graph\ngrid = grid_2d_graph(3, 3)\n"
    code += "def h(rows):\n black = grid.subgraph((r, c) for r, c in grid if rows[r][c])\n"
    assert audit_heuristic(
        defined(code + " return sum(map(len, connected_components(black))) / 5"), 3
    )


def test_a_key_that_forgets_the_order_of_the_rows():
    with pytest.raises(HeuristicError, match="two values"):
        audit_heuristic(defined("key = frozenset\n" + CACHES["global"]), 3)


@pytest.mark.slow
@pytest.mark.parametrize("base", [8, 9])
def test_nine_tiles_need_a_key_in_base_nine(base):
    cache = {}

    def manhattan(state):
        key = sum(tile * base**at for at, tile in enumerate(state))
        if key not in cache:
            homes = ((at, tile - 1) for at, tile in enumerate(state) if tile)
            cache[key] = sum(abs(a // 3 - b // 3) + abs(a % 3 - b % 3) for a, b in homes)
        return cache[key]

    if base == 9:
        assert audit_tiles(manhattan, 3)
    else:
        with pytest.raises(HeuristicError, match="two values"):
            audit_tiles(manhattan, 3)


@pytest.mark.parametrize(
    "code",
    [
        "calls = 0\ndef h(rows):\n global calls\n calls += 1\n"
        " return fifths(rows) + (calls > 10**9)",
        "def h(rows, n=[0]):\n n[0] += 1\n return fifths(rows) + (n[0] > 10**9)",
        "log = []\ndef h(rows):\n log.append(rows)\n return fifths(rows) + (len(log) > 10**9)",
        "n = collections.Counter()\ndef h(rows):\n n[rows[0][0]] += 1\n"
        " return fifths(rows) + (n[1] > 10**9)",
        "n = np.zeros(1, int)\ndef h(rows):\n n[0] += 1\n return fifths(rows) + (n[0] > 10**9)",
        "last = None, 0\ndef h(rows):\n global last\n"
        " if last[0] != number(rows) % 509: last = number(rows) % 509, fifths(rows)\n"
        " return last[1]",
    ],
)
def test_a_function_that_reads_what_calls_overwrite_is_unchecked(code):
    audit = audit_heuristic(defined(code), 3)
    assert (audit.verdict, audit.admissible, audit.proof) == ("unchecked", None, None)
    assert "earlier calls" in audit.unproved


@pytest.mark.parametrize(
    "rare", ["next(calls) > 10**9", "random.random() < 1e-12", "own.random() < 1e-12"]
)
def test_a_function_that_draws_numbers_is_unchecked(rare):
    code = "import itertools, random\ncalls, own = itertools.count(), random.Random(0)\n"
    audit = audit_heuristic(defined(code + f"def h(rows): return fifths(rows) + ({rare})"), 3)
    assert audit.verdict == "unchecked" and "draws" in audit.unproved


def test_a_value_that_the_first_call_fixes_is_refused():
    code = "unit = []\ndef h(rows):\n if not unit: unit.append(5 + fifths(rows))\n"
    with pytest.raises(HeuristicError, match="two values"):
        audit_heuristic(defined(code + " return sum(map(sum, rows)) / unit[0]"), 3)


def test_a_table_is_not_built_again_for_each_state(capsys):
    code = "table = {}\ndef h(rows):\n if not table:\n  print('built')\n"
    code += "  table.update((n, n.bit_count() / 5) for n in range(512))\n"
    assert audit_heuristic(defined(code + " return table[number(rows)]"), 3)
    assert capsys.readouterr().out.count("built") < 5


@pytest.mark.parametrize("step", [1, 2])
def test_a_cache_that_the_problem_keeps(step):
    class Line:
        start = 0

        def __init__(self):
            self.seen = {}

        def is_goal(self, n):
            return n == 9

        def successors(self, n):
            return [("up", min(n + 1, 9), 1)]

        def heuristic(self, n):
            return self.seen.setdefault(n // step, max(0, 7 - n))

    if step == 1:
        assert audit_problem(Line)
    else:
        with pytest.raises(HeuristicError, match="two values"):
            audit_problem(Line)
