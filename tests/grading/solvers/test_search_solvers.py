"""Right searches in many styles pass, and each wrong one gets its code and cause."""

import heapq
import math
import random
import time
from collections import deque
from functools import partial
from itertools import count, islice, pairwise, product
from types import SimpleNamespace

import networkx as nx
import pytest
from rows import rows

from boardproof import InputError
from boardproof.grading.solvers.search.graphs.cases import graphs
from boardproof.grading.solvers.search.graphs.simpler import simpler_graphs
from boardproof.grading.solvers.verify import verify_solver

QUICK = 40
TIES = {
    "first": lambda number, state: number,
    "last": lambda number, state: -number,
    "name": lambda number, state: state,
    "random": lambda number, state: random.random(),
}


def with_paths(
    problem, key=lambda g, h, **_: g + h, ties="first", flaws=(), add=float, push=heapq.heappush
):
    """A* whose heap holds whole paths, with stale entries skipped."""
    numbers, best, closed = count(), {problem.start: 0}, set()
    heap = [(0, 0, 0, [problem.start])]
    while heap:
        *_, g, path = heapq.heappop(heap)
        state = path[-1]
        if problem.is_goal(state):
            return path
        if g > best[state]:
            continue
        closed.add(state)
        for _, child, cost in problem.successors(state):
            if "early" in flaws and problem.is_goal(child):
                return [*path, child]
            if ("no-update" in flaws and child in best) or ("closed" in flaws and child in closed):
                continue
            if g + add(cost) < best.get(child, math.inf):
                best[child] = g + add(cost)
                f = key(g=best[child], h=problem.heuristic(child), step=cost)
                tie = TIES[ties](next(numbers), child)
                push(heap, (f, tie, best[child], [*path, child]))
    return None


def with_parents(problem, key=lambda g, h, **_: g + h, ties="first", flaws=()):
    """A* with a table for its open list, and a parent for each state."""
    numbers, g, parent = count(), {problem.start: 0}, {problem.start: None}
    fringe = {problem.start: (0, 0)}
    while fringe:
        state = min(fringe, key=fringe.get)
        del fringe[state]
        if problem.is_goal(state):
            return path_to(state, parent)
        for _, child, cost in problem.successors(state):
            is_new = child not in g
            if "overwrites" in flaws and child in fringe:
                parent[child] = state
            if is_new or (g[state] + cost < g[child] and "no-update" not in flaws):
                g[child] = g[state] + cost
                if is_new or "old-parent" not in flaws:
                    parent[child] = state
                if "early" in flaws and problem.is_goal(child):
                    return path_to(child, parent)
                if is_new or ("old-f" if child in fringe else "closed") not in flaws:
                    f = key(g=g[child], h=problem.heuristic(child))
                    fringe[child] = (f, TIES[ties](next(numbers), child))
    return None


def path_to(state, parent):
    return [] if state is None else [*path_to(parent[state], parent), state]


def by_networkx(problem):
    graph, waiting = nx.MultiDiGraph(), [problem.start]
    graph.add_node(problem.start)
    for state in waiting:
        for _, child, cost in problem.successors(state):
            waiting += [child] * (child not in graph)
            graph.add_edge(state, child, weight=cost)
    ways = [
        nx.astar_path(graph, problem.start, goal, lambda s, _: problem.heuristic(s))
        for goal in filter(problem.is_goal, graph)
    ]
    return min(ways, key=lambda way: nx.path_weight(graph, way, "weight"), default=None)


def ida_star(problem):
    def within(path, g, bound):
        if (f := g + problem.heuristic(path[-1])) > bound:
            return f, None
        if problem.is_goal(path[-1]):
            return f, path
        tries = [
            within([*path, child], g + cost, bound)
            for _, child, cost in problem.successors(path[-1])
            if child not in path
        ]
        return min(tries, key=lambda one: one[0], default=(math.inf, None))

    bound, path = 0, None
    while path is None and bound < math.inf:
        bound, path = within([problem.start], 0, bound)
    return path


def every_path(problem, longest=math.inf):
    def ways(path, g):
        if problem.is_goal(path[-1]):
            yield g, path
        elif len(path) < longest:
            for _, child, cost in problem.successors(path[-1]):
                if child not in path:
                    yield from ways([*path, child], g + cost)

    return min(ways([problem.start], 0), default=(None, None))[1]


def blind(problem, take):
    fringe, seen = deque([[problem.start]]), {problem.start}
    while fringe:
        path = take(fringe)
        if problem.is_goal(path[-1]):
            return path
        children = [child for _, child, _ in problem.successors(path[-1]) if child not in seen]
        seen.update(children)
        fringe.extend([*path, child] for child in children)
    return None


def tree_search(problem):
    heap = [(0, 0, [problem.start])]
    while heap:
        _, g, path = heapq.heappop(heap)
        if problem.is_goal(path[-1]):
            return path
        for _, child, cost in problem.successors(path[-1]):
            heapq.heappush(heap, (g + cost + problem.heuristic(child), g + cost, [*path, child]))
    return None


def beam(problem):
    def best_five(state):
        return sorted(problem.successors(state), key=lambda move: move[2])[:5]

    words = {name: getattr(problem, name) for name in ("start", "is_goal", "heuristic")}
    return with_paths(SimpleNamespace(successors=best_five, **words))


def then(change):
    return lambda problem: (path := with_paths(problem)) and change(path)


def miscounts(problem):
    """Its cost is wrong only where there is an h to add."""
    path = with_paths(problem)
    costs = [[c for _, to, c in problem.successors(a) if to == b] for a, b in pairwise(path or [])]
    return path, sum(map(min, costs)) + problem.heuristic(problem.start)


def greedy(h, **_):
    return h


RIGHT = {
    **{f"paths, {ties}": partial(with_paths, ties=ties) for ties in TIES},
    **{f"parents, {ties}": partial(with_parents, ties=ties) for ties in TIES},
    "uniform cost": partial(with_parents, key=lambda g, h: g, flaws=["closed"]),
    "networkx": by_networkx,
    "IDA*": ida_star,
    "every path": every_path,
    "a tuple": then(tuple),
    "an iterator": then(iter),
    "backwards": then(lambda path: path[::-1]),
    "without its start": lambda problem: (path := with_paths(problem)) and path[1:],
    "counts beside it": then(lambda path: (path, len(path) - 1, 7)),
    "as text": then(" -> ".join),
    "[] for no path": lambda problem: with_paths(problem) or [],
}

NAMED_MISTAKES = {
    "early-goal-test": [{"flaws": ["early"]}, {"flaws": ["early", "closed", "no-update"]}],
    "no-update": [{"flaws": ["no-update"]}, {"flaws": ["no-update", "closed"]}],
    "no-reopening": [{"flaws": ["closed"]}],
    "ignores-g": [{"key": greedy}, {"key": greedy, "flaws": ["early", "no-update"]}],
}

WRONG = {
    "early": (partial(with_paths, flaws=["early"]), "not-optimal", "early-goal-test"),
    "no update": (partial(with_paths, flaws=["no-update"]), "not-optimal", "no-update"),
    "closed": (partial(with_paths, flaws=["closed"]), "not-optimal", "no-reopening"),
    "closed, new parent": (partial(with_parents, flaws=["closed"]), "not-optimal", "no-reopening"),
    "greedy": (partial(with_paths, key=greedy), "not-optimal", "ignores-g"),
    "old f": (partial(with_parents, flaws=["old-f"]), "not-optimal", "no-update"),
    "old parent": (partial(with_parents, flaws=["old-parent"]), "not-optimal", "no-update"),
    "overwrites": (partial(with_parents, flaws=["overwrites"]), "not-optimal", "worse-update"),
    "unit costs": (partial(with_paths, add=lambda cost: 1), "not-optimal", "ignores-costs"),
    "breadth": (partial(blind, take=deque.popleft), "not-optimal", "ignores-costs"),
    "weighted": (
        partial(with_paths, key=lambda g, h, **_: g + 1.1 * h),
        "not-optimal",
        "overweights-h",
    ),
    "last step": (
        partial(with_paths, key=lambda step, h, **_: step + h),
        "not-optimal",
        "last-step-only",
    ),
    "depth": (partial(blind, take=deque.pop), "not-optimal", None),
    "largest first": (partial(with_paths, key=lambda g, h, **_: -g - h), "not-optimal", None),
    "rounds costs": (partial(with_paths, add=math.ceil), "not-optimal", None),
    "beam": (beam, "false-no-solution", None),
    "depth limit": (partial(every_path, longest=10), "false-no-solution", None),
    "sometimes backwards": (then(lambda p: p[::-1] if len(p) == 2 else p), "illegal", None),
    "no goal": (then(lambda path: path[:-1] or path), "illegal", None),
    "appends": (partial(with_paths, push=list.append), "not-optimal", None),
    "barely weighted": (
        partial(with_paths, key=lambda g, h, **_: g + 1.001 * h),
        "not-optimal",
        None,
    ),
    "jumps": (then(lambda path: [path[0], path[-1]]), "illegal", None),
    "miscounts": (miscounts, "wrong-value", None),
    "needs a path": (lambda problem: list(with_paths(problem)), "crash", None),
}
NEEDS_A_LARGE_GRAPH = {"beam": 7, "depth limit": 10}


def failure_of(report, code):
    return next(failure for failure in report.failures if failure.code == code)


def cheapest(case):
    """By trying every path, which shares nothing with Dijkstra."""
    graph = nx.MultiDiGraph()
    graph.add_weighted_edges_from(case["edges"])
    paths = partial(nx.all_simple_paths, graph, target=case.get("goals", [case["goal"]]))
    return {
        vertex: min((nx.path_weight(graph, p, "weight") for p in paths(vertex)), default=math.inf)
        for vertex in graph
    }


def check_wrong(name, **options):
    solver, code, cause = WRONG[name]
    failure = failure_of(verify_solver("search", solver, **options), code)
    assert failure.cause == cause
    assert failure.shrunk
    assert len(failure.case["edges"]) <= NEEDS_A_LARGE_GRAPH.get(name, 5)
    true = cheapest(failure.case)
    assert true["S"] == (math.inf if failure.expected is None else failure.expected)
    assert all(h <= true[vertex] for vertex, h in failure.case["h"].items())


@rows(RIGHT, "paths, random", "IDA*")
def test_a_right_search_passes(name):
    report = verify_solver("search", RIGHT[name], cases=QUICK)
    assert (report.passed, report.cases_passed, report.worst_gap) == (True, QUICK, 0), str(report)


@rows(
    [name for name in WRONG if name not in NEEDS_A_LARGE_GRAPH],
    *("early", "no update", "jumps", "miscounts"),
)
def test_a_wrong_search_is_caught_and_named(name):
    check_wrong(name, cases=QUICK)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["paths, random", "parents, last", "networkx", "IDA*"])
def test_a_right_search_passes_a_default_run(name):
    report = verify_solver("search", RIGHT[name], seed=len(name))
    assert report.passed, str(report)


@pytest.mark.slow
@pytest.mark.parametrize("name", WRONG)
def test_a_wrong_search_is_caught_on_three_seeds(name):
    # A default run begins with these same cases.
    for seed in range(3):
        check_wrong(name, seed=seed, cases=200 if name in NEEDS_A_LARGE_GRAPH else 2 * QUICK)


@pytest.mark.slow
@pytest.mark.parametrize("cause", NAMED_MISTAKES)
def test_the_cause_does_not_depend_on_how_the_rest_is_written(cause):
    for search, ties, flaws in product((with_paths, with_parents), TIES, NAMED_MISTAKES[cause]):
        report = verify_solver("search", partial(search, ties=ties, **flaws), cases=QUICK)
        assert failure_of(report, "not-optimal").cause == cause, (search, ties, flaws)


def test_never_reopening_is_right_for_consistent_heuristics():
    closed = WRONG["closed"][0]
    assert "--consistent" in verify_solver("search", closed, cases=QUICK).failures[0].advice
    assert verify_solver("search", closed, consistent=True, cases=2 * QUICK).passed


@pytest.mark.parametrize(
    ("name", "promise"),
    [
        ("breadthFirstSearch", "fewest moves"),
        ("bfs_shortest_path", "fewest moves"),
        ("greedy_bfs", "any legal path"),
        pytest.param("depth_first_search", "any legal path", marks=pytest.mark.slow),
        pytest.param("dfs_shortest", "least cost", marks=pytest.mark.slow),
        pytest.param("ida_star_dfs", "least cost", marks=pytest.mark.slow),
        ("from_start", "least cost"),
    ],
)
def test_a_name_says_what_a_search_promises(name, promise):
    search = partial(blind, take=deque.popleft)
    search.__name__ = name
    report = verify_solver("search", search, cases=3)
    assert promise in str(report).splitlines()[0]
    assert report.passed == (promise != "least cost")


def test_the_least_cost_is_not_the_fewest_moves():
    (failure,) = verify_solver("search", with_paths, algorithm="breadth", cases=3).failures
    assert (failure.code, failure.expected, failure.found) == ("not-optimal", 1, 2)


def test_a_complete_search_passes_and_shows_its_gaps():
    report = verify_solver("search", WRONG["greedy"][0], claims="complete", cases=QUICK)
    assert report.passed
    assert 0 < report.mean_gap < report.worst_gap
    assert sum(report.spread.values()) == len(report.gaps) > report.spread["optimal"]
    assert "over 50%" in str(report)
    assert not verify_solver("search", WRONG["jumps"][0], claims="complete", cases=5)


@pytest.mark.slow
def test_a_tree_search_is_complete_but_follows_a_cycle_for_ever():
    assert verify_solver("search", tree_search, claims="complete", cases=17).passed

    def sleeps_in_a_cycle(problem):
        """Hangs as a tree search does, without spending the processor."""
        calls = count()

        def successors(state):
            if next(calls) == 1000:
                time.sleep(60)
            return problem.successors(state)

        words = {name: getattr(problem, name) for name in ("start", "is_goal", "heuristic")}
        return tree_search(SimpleNamespace(successors=successors, **words))

    (failure,) = verify_solver("search", sleeps_in_a_cycle, cases=12, timeout=2).failures
    assert (failure.code, failure.expected) == ("timeout", None)
    assert "cycle" in failure.advice


@pytest.mark.slow
def test_waiting_on_an_empty_queue_is_not_blamed_on_a_cycle():
    def waits(problem):
        return with_paths(problem) or time.sleep(60)

    (failure,) = verify_solver("search", waits, cases=5, timeout=2).failures
    assert "PriorityQueue" in failure.advice


def test_a_search_from_both_ends_may_not_stop_at_the_first_contact():
    def bfs(graph, start, goal):
        back = {v: [u for u in graph if v in graph[u]] for v in graph}
        ahead, behind = {start: [start]}, {goal: [goal]}
        sides = [(graph, deque([start]), ahead), (back, deque([goal]), behind)]
        while not (met := sorted(ahead.keys() & behind.keys())):
            moves, queue, seen = sides[0]
            if not queue:
                return None
            v = queue.popleft()
            new = {w: [*seen[v], w] for w in moves[v] if w not in seen}
            seen |= new
            queue += new
            sides.reverse()
        return ahead[met[0]] + behind[met[0]][-2::-1]

    assert failure_of(verify_solver("search", bfs, cases=QUICK), "not-optimal")


def test_state_kept_between_calls_is_named():
    def remembers(problem, seen=set()):  # noqa: B006
        seen.add(len(seen))
        return with_paths(problem) if len(seen) == 1 else None

    (failure,) = verify_solver("search", remembers, cases=10).failures
    assert (failure.cause, failure.shrunk) == ("keeps-state", False)


@pytest.mark.parametrize("consistent", [False, True])
def test_every_heuristic_keeps_its_promise_also_while_shrinking(consistent):
    cases = list(islice(graphs(random.Random(1), consistent), 60))
    cases += [simpler for case in cases[3:20:8] for simpler in simpler_graphs(case, consistent)]
    for case in cases:
        if all(case.network.degree(end) for end in (case.start, *case.goals)):
            true = cheapest({"edges": case.edges, "goal": None, "goals": case.goals})
            assert all(0 <= h <= true[vertex] for vertex, h in case.estimates)
        assert all(cost >= 0 for _, _, cost in case.edges)
    drops = [case.h[s] - case.h[t] - cost for case in cases for s, t, cost in case.edges]
    assert (max(drops) <= 0) == consistent


@pytest.mark.slow
@pytest.mark.parametrize(
    ("module", "name", "style"),
    [("aima3.search", "astar_search", "aima"), ("simpleai.search", "astar", "simpleai")],
)
def test_the_libraries_own_astar_never_reopens(module, name, style):
    pytest.importorskip(module)
    run = partial(verify_solver, "search", f"{module}:{name}", style=style, cases=QUICK)
    (failure,) = run().failures
    assert (failure.code, failure.cause) == ("not-optimal", "no-reopening")
    assert run(consistent=True).passed


@pytest.mark.slow
def test_a_choice_of_graph_search_is_respected():
    astar = pytest.importorskip("simpleai.search").astar
    report = verify_solver("search", partial(astar, graph_search=False), style="simpleai", cases=9)
    assert (report.passed, report.call) == (True, "solver(problem)")


def for_cs188(problem, heuristic=lambda state, problem: 0, flaws=(), order=1):
    ours = SimpleNamespace(
        start=problem.getStartState(),
        is_goal=problem.isGoalState,
        successors=lambda state: [(a, s, c) for s, a, c in problem.getSuccessors(state)],
        heuristic=lambda state: heuristic(state, problem),
    )
    steps = pairwise(with_paths(ours, flaws=flaws) or [])
    actions = [min((c, a) for s, a, c in problem.getSuccessors(u) if s == v)[1] for u, v in steps]
    assert problem.getCostOfActions(actions) >= 0
    return actions[::order]


@pytest.mark.slow
def test_cs188_gets_its_heuristic_apart_and_returns_actions():
    run = partial(verify_solver, "search", style="cs188", cases=QUICK)
    assert run(for_cs188).passed, str(run(for_cs188))
    assert run(partial(for_cs188, flaws=["closed"])).failures[0].cause == "no-reopening"
    assert run(partial(for_cs188, order=-1)).failures[0].code == "illegal"


@pytest.mark.slow
def test_the_fourth_edition_of_aima_gives_up_with_a_node():
    def search(problem):
        def successors(state):
            moves = [(a, problem.result(state, a)) for a in problem.actions(state)]
            return [(a, child, problem.action_cost(state, a, child)) for a, child in moves]

        words = {"start": problem.initial, "is_goal": problem.is_goal, "successors": successors}
        node = None
        for state in every_path(SimpleNamespace(**words)) or ["failure"]:
            node = SimpleNamespace(state=state, parent=node)
        return node

    assert verify_solver("search", search, style="aima", cases=QUICK).passed


@pytest.mark.slow
def test_a_style_is_found_and_a_wrong_one_is_no_verdict():
    report = verify_solver("search", for_cs188, cases=3)
    assert (report.passed, report.call) == (True, "for_cs188(problem, estimate)")
    assert "cs188" in report.notes[0]
    with pytest.raises(InputError, match="getStartState"):
        verify_solver("search", for_cs188, style="aima")
