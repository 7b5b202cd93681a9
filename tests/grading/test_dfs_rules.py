"""Each DFS rule that check knows, written again here as a recursive program would be."""

import pytest
from reference import touched

from boardproof import FlipPuzzle, check_folders

START, GOAL = "111001011", "0" * 9  # Five moves apart.
MEMORIES = {
    "revisit": "revisits a board met at a smaller level",
    "closed": "closed list",
    "closed past": "closed list that also holds boards past the depth limit",
    "generated": "closed list of generated boards",
    "generated past": "closed list of generated boards, also past the depth limit",
}
ORDERS = {
    "smallest child first": sorted,
    "largest child first": lambda boards: sorted(boards, reverse=True),
    "children in touch order": list,
    "children in reverse touch order": lambda boards: boards[::-1],
}


def search(memory, limit, order=sorted, writes_skipped=False):
    lines, levels = [], {START: 1}

    def visit(path):
        lines.append(path[-1])
        level = len(path) + 1
        if path[-1] == GOAL or (level > limit and "past" not in memory):
            return
        children = order([touched(path[-1], token) for token in range(9)])
        if "generated" in memory:
            children = [child for child in children if child not in levels]
            levels.update(dict.fromkeys(children, level))
        for child in children:
            if lines[-1] == GOAL:
                return
            skips = {
                "revisit": levels.get(child, level + 1) <= level,
                "closed": child in levels,
            }
            if skips.get(memory.split()[0]):
                lines.extend([child] * writes_skipped)
                continue
            levels[child] = level
            if level <= limit:
                visit([*path, child])

    visit([START])
    return lines


def check(folder, lines, max_d):
    (folder / "0_dfs_search.txt").write_text("".join(f"0 0 0 {line}\n" for line in lines))
    (folder / "0_dfs_solution.txt").write_text("no solution\n")
    return check_folders([FlipPuzzle(3, max_d, 9, START)], [folder], algorithms=["dfs"])[0]


@pytest.mark.parametrize("memory", MEMORIES)
def test_each_memory_is_named(tmp_path, memory):
    report = check(tmp_path, search(memory, 5), 5)
    assert report.runs[0].dfs_rule == f"{MEMORIES[memory]}; smallest child first"
    assert not report.findings


@pytest.mark.parametrize("order", list(ORDERS)[1:])
def test_another_order_is_named_and_warned_of(tmp_path, order):
    report = check(tmp_path, search("revisit", 5, ORDERS[order]), 5)
    assert report.runs[0].dfs_rule == f"{MEMORIES['revisit']}; {order}"
    (finding,) = report.findings
    assert (finding.code, finding.severity) == ("tie-break", "warning")


@pytest.mark.parametrize(("limit", "words"), [(5, "max_d+1"), (3, "max_d-1")])
def test_a_limit_that_is_off_by_one_is_named(tmp_path, limit, words):
    rule = check(tmp_path, search("revisit", limit), 4).runs[0].dfs_rule
    assert rule.endswith(words)


def test_a_rule_is_known_though_it_writes_the_boards_that_it_skips(tmp_path):
    rule = check(tmp_path, search("closed", 5, writes_skipped=True), 5).runs[0].dfs_rule
    assert rule == "closed list; smallest child first"


@pytest.mark.parametrize("memory", ["closed", "closed past", "generated", "generated past"])
def test_each_closed_list_explains_a_lost_solution(tmp_path, memory):
    traces = ((search(memory, d, order), d) for d in range(6, 10) for order in ORDERS.values())
    lines, max_d = next(trace for trace in traces if GOAL not in trace[0])
    assert check(tmp_path, lines, max_d).runs[0].judgement == "closed-list"
