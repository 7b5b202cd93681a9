"""Marking a class's code: the points, the reports, and ordinary mistakes in the sandbox."""

import csv
import json
import shutil
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path
from zipfile import ZipFile

import psutil
import pytest

from boardproof import InputError, Interrupted, check_functions
from boardproof.grading.code_files import marker, sandbox

needs_bubblewrap = pytest.mark.skipif(not shutil.which("bwrap"), reason="needs bubblewrap")
ASTAR = "search.py:astar=astar"
FEW = {"cases": 60, "jobs": 1, "sandbox": False}
TEMPLATE = """
import heapq, math, os, subprocess, sys, time
def astar(problem):
    {first}
    open_list, best_g = [(0, 0, [problem.start])], {{problem.start: 0}}
    while open_list:
        _, g, path = heapq.heappop(open_list)
        if problem.is_goal(path[-1]):
            return path
        for _, state, cost in problem.successors(path[-1]):
            if g + cost < best_g.get(state, math.inf):
                best_g[state], h = g + cost, problem.heuristic(state)
                heapq.heappush(open_list, ({f}, g + cost, [*path, state]))
"""


def astar(first="pass", f="g + cost + h"):
    return TEMPLATE.format(first=first, f=f)


def download(path, **authors):
    """A zip as Moodle makes it. Each author has the text of search.py, or several files."""
    with ZipFile(path, "w") as archive:
        for number, (author, work) in enumerate(authors.items(), 1):
            for name, text in ({"hw/search.py": work} if isinstance(work, str) else work).items():
                archive.writestr(f"{author}_{number}_assignsubmission_file/{name}", text)
    return path


def mark(tmp_path, work, function=ASTAR, **options):
    (report,) = check_functions(download(tmp_path / "all.zip", ada=work), function, **FEW | options)
    return report


def codes(report):
    return [finding.code for finding in report.findings]


@pytest.mark.slow
@needs_bubblewrap
def test_marks_fall_with_each_mistake_and_repeat(cli):
    download(
        "all.zip",
        right=astar(),
        blind=astar(f="g + cost"),
        greedy=astar(f="h"),
        stub=astar("return None"),
        hangs=astar("while True: pass"),
    )
    words = ["test", "search", "all.zip", "--function", ASTAR, "--cases", 100, "--json"]
    words += ["--timeout", 2]
    folders = cli(*words, "--jobs", 2, code=1).data["folders"]
    scores = {folder["author"]: round(7 * folder["score"]) for folder in folders}
    assert scores == {"right": 7, "blind": 6, "greedy": 5, "stub": 0, "hangs": 0}
    blind = folders[0]["functions"]["astar"]
    assert [name for name, holds in blind["properties"].items() if not holds] == ["order"]
    assert [failure["code"] for failure in blind["failures"]] == ["wrong-order"]
    assert cli(*words, "--jobs", 1, code=1).data["folders"] == folders


@needs_bubblewrap
def test_a_gradebook_and_a_page_for_each_author(cli):
    download("all.zip", ada=astar("raise NotImplementedError('<b>')"), bob={"notes.txt": ""})
    outputs = ["--csv", "marks.csv", "--html", "out/class.html", "--jobs", 1]
    cli("test", "search", "all.zip", "--function", ASTAR, *outputs, code=1)
    with Path("marks.csv").open(encoding="utf-8-sig") as file:
        rows = [(row["author"], row["points"], row["missing-file"]) for row in csv.DictReader(file)]
    assert rows == [("ada", "0", "0"), ("bob", "0", "1")]
    page = Path("out/class-ada.html").read_text()
    assert ('<pre class="drawing"' in page, "&lt;b&gt;" in page, "bob" in page) == (
        True,
        True,
        False,
    )


@pytest.mark.slow
def test_gradescope_has_a_test_for_each_property(cli):
    Path("work").mkdir()
    Path("work/search.py").write_text(astar(f="g + cost"))
    functions = ["--function", ASTAR, "--function", "search.py:absent=dfs", "--cases", 60]
    cli("test", "search", "work", *functions, "--no-sandbox", "--gradescope", "out.json", code=1)
    results = json.loads(Path("out.json").read_text())
    tests = {test["name"]: test for test in results["tests"]}
    assert (results["score"], len(tests)) == (6, 13)
    assert "wrong-order" in tests["search.py:astar order"]["output"]
    assert "[the start]" in tests["search.py:astar order"]["output"]


COPIES_FIRST = """
import networkx
def astar(graph, start, goal, h):
    copy = networkx.DiGraph([(a, b, {"weight": graph[a][b]}) for a in graph for b in graph[a]])
    copy.add_nodes_from(graph)
    return networkx.dijkstra_path(copy, start, goal)
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("work", "score", "code"),
    [
        ({"a/b/Search-1.py": astar()}, 1, None),
        ({"search.py": astar(), "copy/search.py": astar()}, 1, None),
        ({"search.py": astar(), "old/search.py": ""}, None, "unchecked"),
        ({"work.rar": ""}, None, "unchecked"),
        ({"work.zip": "no zip"}, 0, "unreadable"),
        ("def astar(:", 0, "not-loaded"),
        ("def other(): pass", 0, "not-loaded"),
        ("import os; os._exit(1)", 0, "not-loaded"),
        (astar("return [], 0"), 0, "finds-no-path"),
        (astar("return [problem.start] if problem.is_goal(problem.start) else None"), 0, ...),
        (astar(f="g + cost + h").replace("return path", "return None"), 0, ...),
        ("def astar(a, b, c, d, e): return a.next(b)", None, "unchecked"),
        ("import not_installed\ndef astar(problem): not_installed.go()", None, "unchecked"),
        (astar("if problem.is_goal(problem.start): return object()", "h"), None, ...),
        (COPIES_FIRST, None, "unchecked"),
    ],
)
def test_what_earns_nothing_and_what_has_no_score(tmp_path, work, score, code):
    report = mark(tmp_path, work, one_author=True)
    assert report.score == score
    assert score is None or len(report.expected) == 7
    assert code is ... or next(iter(codes(report)), None) == code


@pytest.mark.slow
def test_an_unseen_order_is_no_point_unless_the_algorithm_is_stated(tmp_path):
    report = mark(tmp_path, COPIES_FIRST, "search.py:astar")
    assert (report.score, report.points) == (1, 6)


@pytest.mark.slow
def test_a_property_that_no_case_tries_is_no_point(tmp_path, root):
    report = mark(tmp_path, astar(), on=f"{root}/inputs/maze.py:Maze")
    assert (report.score, report.points) == (1, 5)


@pytest.mark.slow
def test_each_failed_property_has_a_case_that_breaks_it(tmp_path):
    report = mark(tmp_path, astar("assert not problem.is_goal(problem.start), 1 / 0") + "    [][0]")
    faults = {run.part: run.fault for run in report.runs if not run.passed}
    assert faults.keys() == {"no-path", "start-is-goal"}
    assert "ZeroDivisionError" in faults["start-is-goal"].message
    assert "IndexError" in faults["no-path"].message
    assert "no path" in faults["no-path"].drawing


@pytest.mark.slow
def test_the_flags_to_try_keep_the_sandbox(tmp_path):
    (finding,) = mark(tmp_path, "def astar(a, b, c, d, e): return a.next(b)").findings
    assert ": --function search.py:astar --algorithm astar --call" in finding.message


def test_true_or_false_has_a_point_for_each_of_its_properties(tmp_path):
    properties = ["finds-a-path", "no-path", "start-is-goal", "order", "ends"]

    def says_true(**changes):
        return astar(**changes).replace("return path", "return True") + "    return False"

    work = download(
        tmp_path / "all.zip", ada=says_true(), bob=says_true(f="g + cost"), cy={"a": ""}
    )
    reports = check_functions(work, ASTAR, claims="reachable", **FEW)
    for report in reports:
        assert [run.part for run in report.expected] == properties
    lost = [[run.part for run in report.expected if not run.passed] for report in reports]
    assert lost == [[], ["order"], properties]


@pytest.mark.slow
def test_cases_without_a_path_give_no_score(tmp_path):
    (tmp_path / "apart.csv").write_text("a,b,1\nb,c,1\nd,e,1")
    report = mark(tmp_path, astar(), on=tmp_path / "apart.csv", start="a", goal="e")
    assert (report.score, report.found_fault) == (None, False)


@pytest.mark.slow
def test_a_function_that_is_slow_on_every_case_has_no_score(tmp_path, monkeypatch):
    monkeypatch.setattr(marker, "_LEAST_SECONDS", 2)
    report = mark(tmp_path, astar("time.sleep(0.1)"))
    assert (report.score, "in all" in report.findings[0].message) == (None, True)


@pytest.mark.slow
def test_random_choices_and_sets_repeat(tmp_path):
    work = astar("import random", f="random.random() + hash(state) % 3")
    assert mark(tmp_path, work).to_json() == mark(tmp_path, work).to_json()


@pytest.mark.parametrize(
    "wrong",
    [
        {"functions": []},
        {"functions": "search.py"},
        {"functions": "search.py:astar=bfs"},
        {"functions": [ASTAR, ASTAR]},
        {"jobs": 0},
        {"cases": 0},
        {"claims": "complete"},
        {"call": "f("},
    ],
)
def test_a_teachers_mistake_marks_nobody(tmp_path, wrong):
    with pytest.raises(InputError):
        check_functions(download(tmp_path / "a.zip", ada=""), **{"functions": ASTAR} | FEW | wrong)


def test_refusals_of_the_command(cli, monkeypatch):
    for name in "ada", "bob":
        Path("all", name).mkdir(parents=True)
        Path("all", name, "search.py").touch()
    words = ["test", "search", "all", "--function", ASTAR]
    assert "--one-author" in cli(*words, "--no-sandbox", code=2).stderr
    assert "--function" in cli(*words[:3], "--csv", "marks.csv", code=2).stderr
    monkeypatch.setattr(shutil, "which", lambda name: "/no/such/bwrap")
    assert "--no-sandbox" in cli(*words, code=2).stderr


def test_work_in_a_rar_is_not_called_wrong(tmp_path):
    report = mark(tmp_path, {"work.rar": ""})
    assert (codes(report), report.found_fault) == (["unchecked"], False)
    assert set(report.functions["astar"].properties.values()) == {None}


def test_a_judge_that_fails_leaves_its_author_without_a_score(tmp_path, monkeypatch):
    monkeypatch.setattr(marker.CodeMarker, "_verify", lambda *_: 1 / 0)
    assert codes(mark(tmp_path, astar())) == ["unchecked"]


def test_only_our_own_records_come_back_from_the_code(tmp_path):
    with pytest.raises(KeyError):
        sandbox.Limited(tmp_path, 60).unpack(b'{"Path": ["marks.csv"]}')


def test_ctrl_c_in_a_call_keeps_the_finished_authors(tmp_path):
    def interrupt(task, done, total):
        if done:
            raise KeyboardInterrupt

    work = download(tmp_path / "all.zip", ada={"a.txt": ""}, bob={"a.txt": ""})
    with pytest.raises(Interrupted) as stop:
        check_functions(work, ASTAR, progress=interrupt, **FEW)
    assert [report.author for report in stop.value.partial] == ["ada"]
    assert stop.value.partial.is_interrupted


def is_alive(process):
    return process.is_running() and process.status() != psutil.STATUS_ZOMBIE


@pytest.mark.slow
@needs_bubblewrap
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_writes_the_finished_authors_and_leaves_nothing(tmp_path, monkeypatch, jobs):
    (tmp_path / "temp").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "temp"))
    waits = astar("subprocess.run(['sleep', '59'])")
    download(tmp_path / "all.zip", ada={"a.txt": ""}, bob=waits)
    words = ["all.zip", "--function", ASTAR, "--timeout", "60", "--csv", "marks.csv"]
    command = [sys.executable, "-m", "boardproof", "test", "search", *words, "--jobs", jobs]
    with psutil.Popen(command, cwd=tmp_path, stdout=subprocess.DEVNULL) as process:
        started = []
        while process.poll() is None and not any(one.info == "sleep" for one in started):
            time.sleep(0.2)
            started = process.children(recursive=True)
            for one in started:
                one.info = one.is_running() and one.as_dict(["name"])["name"]
        process.send_signal(signal.SIGINT)
        assert process.wait() == 130
    assert [row[0] for row in csv.reader((tmp_path / "marks.csv").read_text().splitlines())][
        1:
    ] == ["ada"]
    assert not any(is_alive(one) for one in started if one.info in ("sleep", "bwrap"))
    assert [*(tmp_path / "temp").glob("boardproof-*")] == []


@pytest.mark.slow
@needs_bubblewrap
def test_ordinary_mistakes_change_nothing_and_stop_nobody(tmp_path, monkeypatch):
    monkeypatch.setattr(sandbox, "MEMORY_MB", 300)
    monkeypatch.setattr(sandbox, "DISK_MB", 2)
    (tmp_path / "temp").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "temp"))
    (tmp_path / "marks.txt").write_text("precious")
    sleeper = f"import time; time.sleep(60)  # {tmp_path}"
    mistakes = {
        "log_here": "open('log.txt', 'a').write('x'); open('../log.txt', 'a').write('x')",
        "log_there": f"open({str(tmp_path / 'marks.txt')!r}, 'w').write('x')",
        "neighbour": f"open({str(tmp_path / 'all' / 'right' / 'search.py')!r}).read()",
        "loop": "while True: pass",
        "memory": "[bytes(1) * (50 << 20) for _ in range(10)]",
        "one_file": "open('big', 'wb').write(bytes(4 << 20))",
        "many_files": "[open(f'{n}.log', 'wb', 0).write(bytes(1 << 20)) for n in range(8)]",
        "child": f"sys.__dict__.get('c') or vars(sys).update(c=subprocess.Popen("
        f"[sys.executable, '-c', {sleeper!r}], start_new_session=True))",
        "right": "pass",
    }
    for author, line in mistakes.items():
        (tmp_path / "all" / author).mkdir(parents=True)
        (tmp_path / "all" / author / "search.py").write_text(astar(line))

    def contents():
        return {path: path.is_file() and path.read_bytes() for path in tmp_path.rglob("*")}

    before = contents()
    reports = check_functions(sorted(tmp_path.glob("all/*")), ASTAR, cases=60, jobs=1, timeout=2)
    assert {report.name: report.score for report in reports} == {
        **dict.fromkeys(["log_here", "child", "right"], 1),
        **dict.fromkeys(["loop", "memory", "one_file", "many_files"], 0),
        **dict.fromkeys(["neighbour"], None),
        "log_there": 1,
    }
    assert contents() == before
    running = (one.info["cmdline"] or [] for one in psutil.process_iter(["cmdline"]))
    assert not any(sleeper in words for words in running)


@needs_bubblewrap
@pytest.mark.parametrize(("boxed", "words"), [(True, "ConnectionRefused"), (False, "connected")])
def test_the_sandbox_has_no_network(tmp_path, boxed, words):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        connects = f"import socket; socket.create_connection({listener.getsockname()}, 1)"
        report = mark(tmp_path, astar(f"{connects}; raise Exception('connected')"), sandbox=boxed)
    assert words in report.findings[0].message


@needs_bubblewrap
def test_an_authors_code_runs_under_the_limit_on_processes(tmp_path):
    tells = "import resource as r; raise Exception(r.getrlimit(r.RLIMIT_NPROC))"
    assert "(32, 32)" in mark(tmp_path, astar(tells), sandbox=True).findings[0].message


# Each child ends when its parent does, which closes the pipe.
FORKS_40_TIMES = """
import os, pathlib, resource
from boardproof.grading.code_files.sandbox import Sandbox
if os.geteuid() == 0:  # The limit does not bind root.
    os.setuid(65534)
Sandbox(pathlib.Path("work"), 0).settle(0)
waiting, held = os.pipe()
for started in range(40):
    try:
        if os.fork() == 0:
            os.close(held)
            os.read(waiting, 1)
            os._exit(0)
    except BlockingIOError:
        break
print(started)
"""


@needs_bubblewrap
def test_the_limit_on_processes_stops_a_program_that_starts_40():
    started = subprocess.check_output([sys.executable, "-c", FORKS_40_TIMES], timeout=60)
    assert int(started) < 32


NEVER_POPS = {
    "problem": "def astar(problem):\n    waiting = [problem.start]\n    while waiting: pass",
    "graph": """
def astar(graph, start, goal, h):
    waiting = [start]
    while waiting:
        for vertex, cost in graph[waiting[0]]:
            pass
""",
}


@pytest.mark.slow
@pytest.mark.parametrize("form", NEVER_POPS)
def test_a_loop_scores_nothing_though_other_calls_of_it_only_crash(tmp_path, form):
    report = mark(tmp_path, NEVER_POPS[form], timeout=0.5)
    assert (report.score, codes(report)) == (0, ["finds-no-path"])
    assert "still running" in report.findings[0].message


@pytest.mark.slow
def test_a_hang_under_one_call_does_not_blame_an_answer_that_we_cannot_read(tmp_path):
    code = """
def astar(graph, start, goal, h):
    while not isinstance(graph[start], dict):
        pass
    return object()
"""
    assert mark(tmp_path, code, timeout=0.5).score is None


DEEPENS_FOR_EVER = """
from itertools import count
def limited(graph, path, goal, depth):
    if path[-1] == goal:
        return path
    for child in graph.get(path[-1], []) if depth else []:
        if child not in path and (found := limited(graph, [*path, child], goal, depth - 1)):
            return found
def iddfs(graph, start, goal):
    for depth in count():
        if found := limited(graph, [start], goal, depth):
            return found
"""


@pytest.mark.slow
def test_a_search_that_hangs_under_wrong_calls_is_marked_under_the_right_one(tmp_path):
    report = mark(tmp_path, DEEPENS_FOR_EVER, "search.py:iddfs", timeout=0.5)
    properties = report.functions["iddfs"].properties
    assert properties["finds-a-path"] and properties["legal"] and not properties["no-path"]
