"""A recording of a tuned flip search equals that of the plain one, and a page keeps to its size."""

import base64
import json
import zlib

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import solvable_tokens

from boardproof import FlipPuzzle, compare_problems, search_problem
from boardproof.graph.algorithms import ALGORITHMS, search
from boardproof.report.html.replays import searched_problem
from boardproof.solve.compare.recording import record


def erratic(rows):
    return zlib.crc32(b"".join(map(bytes, map(list, rows)))) % 7 / 2 * any(map(any, rows))


def recorded(puzzle, algorithm, heuristic, first, **rules):
    settings = {"algorithms": algorithm, "heuristics": [heuristic], **rules}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("boardproof.solve.compare.searches.affordable_steps", lambda *_: first)
        return compare_problems([puzzle], replays=True, **settings).runs[0]


def way_to(recording, place):
    while place is not None:
        node = recording.nodes[place]
        yield node.state, node.move, node.f, node.g, node.h, node.searched_at
        place = node.parent


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@settings(max_examples=5)
@given(
    solvable_tokens(sizes=(3,), most_moves=4), st.sampled_from(["fifths", erratic]), st.booleans()
)
def test_a_cut_recording_has_the_solution_of_the_plain_search(algorithm, tokens, heuristic, closed):
    puzzle, closed = FlipPuzzle(3, 6, 400, tokens), closed and algorithm == "dfs"
    result = search_problem(puzzle, algorithms=algorithm, heuristics=heuristic, reopen=not closed)
    whole = record(result.runs[0].found, result.setup, 400)
    cut = recorded(
        puzzle, algorithm, heuristic, 3, dfs_rule="closed" if closed else "revisit"
    ).replay
    assert [[node[:5] for node in way_to(cut, at)] for at in cut.solution] == [
        [node[:5] for node in way_to(whole, at)] for at in whole.solution
    ]
    children = [(node.parent, node.state) for node in cut.nodes if node.parent is not None]
    assert len(children) == len(set(children))
    on_solution = {whole.nodes[at].searched_at for at in whole.solution}
    kept = [step for step in whole.steps if step.number <= 3 or step.number in on_solution]
    assert [step.number for step in cut.steps] == [step.number for step in kept]
    assert [step.lists and step.lists["open_count"] for step in cut.steps] == [
        step.lists["open_count"] if step.number <= 3 else None for step in kept
    ]


def test_no_lists_are_kept_if_the_plain_search_takes_other_nodes(monkeypatch):
    def blind(problem, algorithm, h, rules):
        return search(problem, algorithm, lambda state: 0, rules)

    monkeypatch.setattr("boardproof.solve.compare.flip_recording.search", blind)
    row = recorded(FlipPuzzle(3, 7, 99, "111001011"), "astar", "pattern", 50)
    assert [step.lists for step in row.replay.steps] == [None] * 6


def test_many_runs_keep_fewer_steps_and_their_whole_solutions(monkeypatch):
    monkeypatch.setattr("boardproof.solve.compare.recording._WORK_OF_A_PAGE", 1000)
    result = search_problem(nx.path_graph(100), start=0, goal=99, algorithms=["dfs", "ids"])
    _, ids = json.loads(zlib.decompress(base64.b64decode(searched_problem(result).text)))["runs"]
    numbers, last = [number for number, _, _ in ids["steps"]], ids["searched"]
    assert numbers == [*range(1, 21), *range(last - 99, last + 1)]
    assert len(ids["solution"]) == 100
