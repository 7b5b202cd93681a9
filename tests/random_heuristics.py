"""Random programs in and near the translated subset, with each verdict held against every state.

Each program is divided by its own steepest drop, which makes it just consistent, and by a little
less, which makes it just inconsistent. For a long run: python tests/random_heuristics.py FIRST LAST
"""

import linecache
import math
import random
import re
import sys
from collections import Counter, defaultdict
from functools import cache
from unittest.mock import patch

from boardproof.models.deadline import Deadline, OutOfTime
from boardproof.models.heuristics.proof import Prover, SuspectState
from boardproof.models.heuristics.rewriting import Evaluation
from boardproof.models.heuristics.spaces import FlipBoards, TileStates
from boardproof.models.heuristics.terms import Untranslatable
from boardproof.models.heuristics.translate import Call, translate
from boardproof.puzzles.progress import silent
from boardproof.puzzles.tiles import SlidingPuzzle

# <N> is a number, <I> a whole one, <X> an index, <B> a condition, <L> a list, <S> any sequence,
# <T> anything to loop over, <V> a variable, <W> a list variable, <O> an object's variable, and
# <BLOCK> some statements.
# The first list of each pair ends the recursion. Rare rules are surprising, or outside the subset.
RULES = {
    "I": (
        ["s[<K>]", "s[<K>]", "s[<K>]", "<V>", "<V>", "<V>", "<C>", "<C>", "rows[<R>][<R>]", "i"],
        """<I> + <I>|<I> - <I>|<I> * <C>|<I> * <I>|(<I>) // <D>|(<I>) % <D>|-<I>|abs(<I> - <I>)
        |max(<I>, <I>)|min(<I>, <I>, <I>)|sum(<T>)|len(<S>)|<S>.count(<I>)|int(<B>)|(<B>)
        |(<I> if <B> else <I>)|(<I> and <I>)|(<I> or <I>)|max(<T>, default=<C>)|s[<X>]
        |TABLE[<X>]|min(<T>, default=<I>)|math.ceil(<N>)|math.floor(<N>)|int(<N>)|round(<N>)
        |(<I> ^ <I>)|divmod(<I>, <D>)[<Z>]|helper(<I>, <S>)|cached(<I>)|PLACES.get(<I>, <C>)
        |d.get(<I>, <I>)|len(set(<T>))|len(seen)|len(d)|sum(d.values())
        |next((i for i in <T> if <B>), <I>)|(<S> + (<I>,) if False else [*<S>, <I>])[<Z>]
        |(list(<S>) + [<I>]).index(<I>) if <B> else 0|find(<S>, <I>)|where(s, <I>)
        |text.count("1")|(<I>) ** 2|(<I> & <I>)|PAIRS[<I> % 2, <I> % 3]
        |max(<T>, key=lambda i: <I>, default=0)|sum(i * j for i, j in zip(<T>, <T>))
        |sum(i - j for i, j in enumerate(<T>))|sum(i < j for i, j in combinations(<S>, 2))
        |(lambda j, k=<I>: j - k + <V>)(<I>)|(s.index(<C>) if <C> in s else 1)|s.index(s[<K>])
        |len(set(<T>) - seen)|len(seen & {<I>, 1})|len(seen.copy() - set(<S>))
        |sum(s)|sum(s[1:]) // <D>|sum(i > j for i, j in combinations(s, 2))
        |grid[<R>][<R>]|<O>.count|<O>.total|<O>.add(<I>)|Node(<L>, <I>).total
        |SimpleNamespace(items=<S>, k=<I>).k|Node.add(<O>, <I>)|<O>.twice(<I>)
        |grid[<I> % 2][<Z>]|int(text[<K>])""",
        """<I> // <I>|<S>[<I>]|<S>.index(<I>)|max(<T>)|PLACES[<I>]|d[<I>]|<W>.pop()
        |<W>.pop(<I>)|grow(<W>)|(<I> is 1)|(<I>) << <Z>|~<I>|2 ** <I>|<I> * 2 ** 61|None
        |next(it)|sum(it)|late()|helper(*[<I>], **{"items": <S>})|TABLE[<N>]|len(str(<I>))
        |isinstance(<I>, bool)|<I> % <I>|maybe|shared(<Z>).pop()|depth(<I>)|math.isqrt(<I>)
        |isinstance(<N>, int)|len(list(zip(<T>, <T>, strict=True)))|len(shared(<Z>))
        |int("".join(map(str, <S>)) or "0") % 7|bump()|len(str(cached(s[<K>])))
        |len(str(sorted({s[<K>], 5, 6} & {True, 5})[0]))|round(<N>, -1)
        |text[:<I>].replace(["1", 1][<I> % 2], "").count("0")|<O>.weight|<O>.extra|(node == other)
        |Node(x).count|Node(*<L>).count|(<O> if <B> else <O>).count|Node.weight""",
    ),
    "N": (
        ["<I>", "<I> / <D>", "<I> / 2"],
        """<N> + <N>|<N> - <I>|<I> * 0.5|<I> * 0.2|abs(<N>)|max(<N>, <N>)|min(<N>, 2.5)
        |float(<I>)|(<N> if <B> else <N>)|math.sqrt(abs(<I>))|<I> // 2.0|<N> % 1.5
        |round(<N>, 1)|<N> * <N>|min(math.inf, <N>)|sum(i / 4 for i in <T>)""",
        "<I> / <I>|math.sqrt(<I>)|math.inf|sum(i / 3 for i in <T>)|<N> + 2 ** 53|<N> ** 0.5",
    ),
    "B": (
        ["s[<K>]", "s[<K>] == <C>", "<V> > <C>", "s[<K>] != s[<K>]"],
        """<I> < <I>|<I> == <I>|<N> >= <N>|<I> != <I>|not (<B>)|(<B> and <B>)|(<B> or <B>)
        |any(<T>)|all(<T>)|<I> in <S>|<I> not in seen|<I> in d|<C> <= <I> < <I>|<S> == <S>
        |bool(<S>)|<N> == <N>|(<I>, <I>) < (<I>, <I>)|(<I>, <I>) in PAIRS|"11" in text
        |text[:2] != "01"|<I> in <T>|PLACES.get(<I>) is None|<I> in {<I>, <I>}|rows == GOAL""",
        "<S> < <S>|<W> is <W>|<S> in seen|bool(it)|{<I>} == seen",
    ),
    "L": (
        ["<W>", "<W>", "list(s)", "[<I>, <I>]", "[]", "grid[<Z>]"],
        """[<I> for i in <T>]|[i for i in <T> if <B>]|list(<T>)|sorted(<T>)|<L> + <L>|[<I>] * 3
        |<L>[<C>:]|<L>[<I>:<I>]|<L>[::-1]|<L>.copy()|(<L> if <B> else <L>)
        |[j for i in rows for j in i]|sorted(<S>, key=lambda i: <I>, reverse=True)
        |copy.deepcopy(grid)[<Z>]|sum(grid, [])|<O>.items""",
        "TABLE|shared(<Z>)|<L> * <I>|<L>[::<I>]|(<L> or <L>)|max(<L>, <L>)|grid[<I> % 2]",
    ),
    "S": (
        ["s", "rows[<R>]", "<L>", "s[<R>::n]"],
        "<L>|tuple(<T>)|rows[<I> % n]|s[<I>:]|(<I>, <I>)|list(zip(*rows))[<R>]|SHAPES[<I> % 3]",
        "",
    ),
    "T": (
        ["<S>", "<S>", "range(n)"],
        """<S>|range(<I> % 4)|range(<I> % 3, 4)|range(<I> % 4, -1, -1)|(<I> for i in <T>)
        |reversed(<S>)|(i for i in <T> if <B>)|map(sum, rows)|map(lambda i: <I>, <T>)
        |filter(None, <T>)|d|sorted(seen)|chain(<T>, <T>)|map(max, <T>, <T>)
        |filter(lambda i: <B>, <T>)|(i * j for i, j in d.items())""",
        """seen|it|range(<I>)|(grow(<W>) for i in <T>)|d.keys()
        |(len(j) * grow(j) for i in <T> for j in [[i]] for k in (1, 2))""",
    ),
    "LINE": (
        ["<V> = <I>", "<V> += <I>", "a += <I>", "<W>.append(<I>)"],
        """if <B>:<BLOCK>|if <B>:<BLOCK>~else:<BLOCK>|if <B>:<BLOCK>~elif <B>:<BLOCK>
        |<V> -= <I>|for i in <T>:<LOOP>|for i in <T>:<LOOP>~else:<BLOCK>
        |for i, c in enumerate(<T>):<LOOP>|k = <I> % 4~while k > 0:~ k -= 1<LOOP>
        |if <B>:~ return <N>|<W> = <L>|<W> += <L>|seen.add(<I>)|d[<I>] = <I>
        |d[<I> % 2] = d.get(<I> % 2, 0) + 1|<V>, <V> = <I>, <I>|<W>.extend(<T>)|x = y
        |grid[<Z>][<Z>] = <I>|grid[<Z>][<I> % 2] += <I>|if x:~ x[<I> % len(x)] = <I>
        |seen.discard(<I>)|if y:~ <V> = y.pop()|<W>.sort()
        |<W>.sort(key=lambda i: (<I>, len(x)))
        |while sum(x) > 1 and max(x) > 0:~ x[x.index(max(x))] -= 2~ a += 1|<W>.reverse()
        |if <V> in x:~ x.remove(<V>)|grid[<Z>] = [<I>, <I>]|d = {i: <I> for i in <T>}
        |seen = {<I> for i in <T>}|grid = [[<I>, 0]] * 2|<W>.insert(0, <I>)
        |<O>.count += <I>|<O>.items = <L>|<O>.items += <L>|<O>.weight = <I>|other = node
        |<O> = Node(<L>)|<O>.count: int = <I>
        |for own in [Node([i]) for i in <T>]: a += own.total""",
        """for x in (j for i in <T> for j in [[i]] for k in (1, 2) if grow(j)):<LOOP>
        |for y in (j + j if k else j for i in <T> for j in [[i]] for k in (0, 1)):<LOOP>
        |<V> = <N>|<W>[<I>] = <I>|assert <B>|if <B>:~ raise ValueError
        |it = (<I> for i in <T>)|it = zip(<S>)~it = map(sum, it)|late = lambda: <I>
        |if <B>:~ maybe = <I>|<V>, <V> = <S>|return|late = [lambda: i for i in <T>][0]|<W> *= 2
        |del x[:1]|sum = max|<W>.remove(<I>)|s[0] = 1|try:~ <V> = <I>~except Exception:~ pass
        |try:~ <V> = <S>[<I>]~except IndexError as i:~ a += 1|<W>[:1] = <L>|seen.remove(<I>)
        |grid[<Z>] = <W>|<O>.extra = <I>|<O>.total = <I>|Node.weight = 3|<O>.add = abs
        |for node in (j for i in <T> for j in [Node([i])] for k in (1, 2) if j.add(k)):<LOOP>""",
    ),
}
WORDS = {
    "V": ["a", "b", "c"],
    "W": ["x", "y"],
    "O": ["node", "other"],
    "C": ["0", "1", "1", "2", "3", "(-1)", "True"],
    "D": ["2", "3", "5", "(-2)"],
    "Z": ["0", "1", "-1"],
}
PRELUDE = """
import copy, math
from functools import lru_cache
from itertools import chain, combinations
from types import SimpleNamespace
TABLE = [2, 0, 1, 3, 1]
PLACES = {0: 1, 1: 3, 2: 0, -1: 2}
PAIRS = {(i, j): i - j for i in range(2) for j in range(3)}
SHAPES = ((), (1, 2), (3,))
GOAL = ((0,) * SIDE,) * SIDE
CALLS = [0]
def helper(limit, items):
    total = 0
    for item in items:
        if item == limit:
            continue
        total += item
        if total > 2:
            return limit
    return total
def find(items, wanted):
    for at, item in enumerate(items):
        if item == wanted:
            return at
    return -1
def where(items, wanted):
    found = 0
    for at in range(len(items)):
        if items[at] == wanted:
            found = at
    return found // SIDE
@lru_cache(maxsize=None)
def cached(number):
    return number % 3
@lru_cache(maxsize=None)
def shared(key):
    return [key, 1]
def grow(items):
    items.append(len(items))
    return 1
def depth(number):
    return 0 if number % 4 == 0 else 1 + depth(number % 4 - 1)
def bump():
    CALLS[0] += 1
    return CALLS[0] % 2
class Node:
    weight = 2
    def __init__(self, items, count=0):
        self.items, self.count = items, count
    def add(self, item):
        self.items.append(item)
        self.count += 1
        return self.count
    @property
    def total(self):
        return sum(self.items) + self.weight * self.count
    @staticmethod
    def twice(number):
        return 2 * number
def h(board):
    return program(board) / STEEPEST
def program(board):
    n = SIDE
    s = FLAT
    rows = [tuple(s[at * n : at * n + n]) for at in range(n)]
    rows = tuple(rows)
    text = TEXT
    a, b, c, i, x, y, d, seen, grid = 0, 1, s[0], 2, [s[1]], [], {}, set(), [[0, 1], [s[2], 0]]
    it, late, node, other = reversed(s), lambda: b, Node(x), Node([], s[3])
"""
_FLAT = {"rows": "tuple(t for row in board for t in row)", "string": "[int(t) for t in board]"}


class Writer:
    def __init__(self, rng, side):
        self.rng, self.surprise = rng, rng.choice([0, 0, 0.03, 0.15])
        self.words = WORDS | {
            "K": [str(at) for at in range(-1, side * side)],
            "R": [str(at) for at in range(side)],
        }

    def expand(self, text, depth):
        return re.sub(r"<([A-Z]+)>", lambda found: self.symbol(found[1], depth), text)

    def symbol(self, name, depth):
        rng = self.rng
        if name in self.words:
            return rng.choice(self.words[name])
        if name == "X":
            return f"({self.symbol('I', depth)}) % 4 - 1"
        if name in ("BLOCK", "LOOP"):
            lines = [self.symbol("LINE", depth) for _ in range(rng.randint(1, 2))]
            if name == "LOOP" and rng.random() < 0.5:
                leave = f"if {self.symbol('B', depth)}:~ {rng.choice(['break', 'continue'])}"
                lines.insert(rng.randint(0, len(lines)), leave)
            return "".join("~ " + line.replace("~", "~ ") for line in lines)
        ends, usual, rare = RULES[name]
        rules = rare if rare and rng.random() < self.surprise else usual
        goes_on = depth > 0 and rng.random() < (0.8 if name == "LINE" else 0.6)
        rule = rng.choice(rules.split("|") if goes_on else ends).strip()
        text = self.expand(rule, depth - 1)
        return f"({text})" if name in "INBL" and goes_on else text

    def program(self):
        lines = [self.symbol("LINE", 3) for _ in range(self.rng.randint(0, 3))]
        tail = "a + b - c + sum(x) + len(y) + len(seen) + sum(d.values()) + grid[0][0] + grid[1][1]"
        ending = self.rng.choice(
            ["<N>", "<I> + a", tail + " + node.total", tail + " + (x + [0])[0]"]
        )
        lines.append("return " + self.expand(ending, 3))
        return "".join(f"    {part}\n" for line in lines for part in line.split("~"))


@cache
def all_moves(kind, side):
    """Each solvable state with its neighbours, from the rules alone."""

    def around(cell):
        row, column = divmod(cell, side)
        cells = range(side * side)
        return [at for at in cells if abs(at // side - row) + abs(at % side - column) == 1]

    def neighbours(state):
        if kind == "flip":
            touches = ([cell, *around(cell)] for cell in range(len(state)))
            return [tuple(t ^ (at in touch) for at, t in enumerate(state)) for touch in touches]
        tiles = (state[at] for at in around(state.index(0)))
        return [tuple({0: tile, tile: 0}.get(t, t) for t in state) for tile in tiles]

    states = [(0,) * side**2 if kind == "flip" else (*range(1, side**2), 0)]
    number, moves = {states[0]: 0}, []
    for state in states:
        for neighbour in (own := neighbours(state)):
            if neighbour not in number:
                number[neighbour] = len(states)
                states.append(neighbour)
        moves.append([number[neighbour] for neighbour in own])
    return states, moves


def load(source, **known):
    """The program as a module whose source can be found."""
    linecache.cache["<random>"] = len(source), None, source.splitlines(True), "<random>"
    exec(compile(source, "<random>", "exec"), known)
    return known


def puzzle_of(seed):
    return ([("flip", 3)] * 6 + [("flip", 4)] + [("tiles", 2)] * 3)[seed % 10]


def check(seed, seconds=None):
    """What became of this seed's program. A wrong verdict fails an assertion."""
    rng, (kind, side) = random.Random(seed), puzzle_of(seed)
    form = rng.choice(["rows", "flat", "string"] if kind == "flip" else ["rows", "flat"])
    text = "board" if form == "string" else '"".join(str(t) for t in s)'
    source = PRELUDE.replace("FLAT", _FLAT.get(form, "board")).replace("TEXT", text)
    source += Writer(rng, side).program()
    try:
        return list(_outcomes(source, kind, side, form, seconds))
    except AssertionError as error:
        program = source[source.index("    it, late") :]
        raise AssertionError(f"seed {seed}, {kind} {side} {form}: {error}\n{program}") from None


def small_puzzle(goal):
    """A solved sliding puzzle, which may be 2 x 2, so that a test can try all its states."""
    with patch("boardproof.puzzles.tiles.SIDES", range(2, 6)):
        return SlidingPuzzle(goal, goal)


def _outcomes(source, kind, side, form, seconds):
    states, moves = all_moves(kind, side)
    space = FlipBoards(side) if kind == "flip" else TileStates(small_puzzle(states[0]))

    def in_form(state):
        if form == "rows":
            return tuple(state[at : at + side] for at in range(0, len(state), side))
        return "".join(map(str, state)) if form == "string" else space.flat_kind(state)

    def value(function, state):
        try:
            h = function(in_form(state))
            return h if math.isfinite(h) else None
        except Exception:
            return None

    def translated(name, steepest):
        function = load(source, SIDE=side, STEEPEST=steepest)[name]
        return function, translate(Call(function, form), space, Deadline(), silent)

    try:
        program, model = translated("program", 1)
    except Untranslatable as refusal:
        assert "translator failed" not in str(refusal), refusal
        yield "refused"
        return
    h = [value(program, state) for state in states]
    for at in random.Random(0).sample(range(len(states)), 12):
        sums = Evaluation(states[at])
        if not any(sums.of(hazard.condition) for hazard in model.hazards):
            assert h[at] is not None, f"it fails on {states[at]}"
            found = model.value_at(sums.of(model.level))
            assert abs(h[at] - found) <= 1e-9, f"{h[at]} is not {found} on {states[at]}"
    fails = None in h
    drop = 0 if fails else max(own - min(h[to] for to in moves[at]) for at, own in enumerate(h))
    for divisor in (drop, drop - 1 if drop > 1 else drop / 2) if drop > 1e-6 else (1,):
        is_consistent = not fails and drop / divisor <= 1 + 1e-9
        try:
            function, model = translated("h", divisor)
            real = lambda state: value(function, state)  # noqa: B023, E731
            Prover(model, real, space, Deadline(seconds), silent).prove()
        except OutOfTime:
            yield "out of time"
        except SuspectState as suspect:
            assert suspect.state in states, "the counterexample is not solvable"
            if "may give" in str(suspect):
                yield "can fail" if fails else "refused"
                continue
            neighbours = [states[to] for to in moves[states.index(suspect.state)]]
            is_steep = any(abs(real(suspect.state) - real(to)) > 1 + 1e-11 for to in neighbours)
            assert is_steep, "a false counterexample"
            yield "refuted"
        except Untranslatable as refusal:
            assert "differ" not in str(refusal), refusal
            yield "refused"
        else:
            assert is_consistent, f"a false proof with the divisor {divisor}"
            yield "proved" if drop else "proved, constant"


if __name__ == "__main__":
    import traceback
    import warnings

    warnings.simplefilter("ignore", SyntaxWarning)
    first, last = map(int, sys.argv[1:])
    counts = defaultdict(Counter)
    for seed in range(first, last):
        try:
            outcomes = check(seed, seconds=3)
        except Exception:
            outcomes = ["WRONG"]
            print(seed, traceback.format_exc(limit=-3), flush=True)
        counts[puzzle_of(seed)].update(["programs", *outcomes])
        if (seed + 1) % 1000 == 0 or seed + 1 == last:
            for (kind, side), own in counts.items():
                print(f"{kind} {side} x {side}: {dict(own)}", flush=True)
