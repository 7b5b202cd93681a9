"""check --html shows an author's own files, each finding on its line, and nobody else's work."""

import shutil

import pytest

from boardproof import FlipPuzzle, solve_flip

PUZZLE = FlipPuzzle(3, 7, 999, "111001011")
HOSTILE = "</script><img src=x onerror=alert(1)>"


@pytest.fixture
def lines(tmp_path):
    """Ann's A* search file, which is right."""
    (tmp_path / "input.txt").write_text(f"{PUZZLE}\n")
    solve_flip(PUZZLE, algorithms=["astar"], heuristic="fifths", out=tmp_path / "ann")
    return (tmp_path / "ann" / "0_astar_search.txt").read_text().splitlines()


def check(cli, *folders, code):
    cli("check", "input.txt", *folders, "--algorithm", "astar", "--html", "fb.html", code=code)


def test_each_finding_stands_on_its_line(browser, cli, tmp_path, lines, monkeypatch):
    monkeypatch.setattr("boardproof.report.html.marked_runs.MOST_STEPS", 20)
    for at in (60, 62):
        lines[at] = "99 " + lines[at].partition(" ")[2]
    lines.insert(2, HOSTILE)
    (tmp_path / "ann" / "0_astar_search.txt").write_text("\n".join(lines))
    check(cli, "ann", code=1)
    browser.open(tmp_path / "fb.html")
    assert browser.text("[data-line='3'] code") == HOSTILE and not browser.texts("img")
    assert browser.text("[data-line='3'] .finding").startswith("unreadable: ")
    assert "The optimum is 5 moves" in browser.texts(".result")[1]

    browser.click("#findings a[href$='step=61']")
    browser.until("() => document.querySelector('.file .current').dataset.line === '62'")
    board = browser.each(".card .picture", "e.dataset.state")[0]
    assert " ".join([*(browser.text(f"dd.{key}") for key in "fgh"), board]) == lines[61]
    assert browser.text(".file .current .finding").startswith("bad-f: expected f = g + h")
    browser.click(".next-finding")
    assert browser.text(".file .current .finding") == browser.text("[data-line='64'] .finding")
    assert browser.text(".file .current .finding").startswith("bad-f: expected f = g + h, which")
    browser.click("#last")
    assert browser.each(".card .picture", "e.dataset.state") == ["0" * 9] * 2
    assert browser.texts(".open, .node.waiting") == []


@pytest.mark.parametrize("width", [1280, 768])
def test_links_lead_from_finding_to_finding_and_back(browser, cli, tmp_path, lines, width):
    f, g, *rest = lines[2].split()
    lines[2] = " ".join([f, str(int(g) + 3), *rest])
    lines[1] = "99 " + lines[1].partition(" ")[2]
    (tmp_path / "ann" / "0_astar_search.txt").write_text("\n".join(lines))
    (tmp_path / "ann" / "0_astar_solution.txt").write_text("0 111001011\nA1 000000000\n")
    check(cli, "ann", code=1)
    browser.resize(width, 720)
    browser.open(tmp_path / "fb.html")
    for line in (2, 3):
        link = f"""document.querySelector("#findings a[href$='step={line}']")"""
        browser.js(f"() => {link}.click()")
        browser.until("() => document.activeElement.matches('.why')")
        assert browser.text(".why").startswith(f"Line {line} of 0_astar_search.txt")
        browser.js("() => history.back()")
        browser.until(f"() => document.activeElement === {link}")
    browser.click(".next-finding")
    browser.until("() => location.hash.endsWith('step=2')")
    assert browser.text(".why").startswith("Line 2 of 0_astar_solution.txt")


@pytest.mark.parametrize("mistake", ["g", "board", "repeat"])
def test_one_mistake_is_one_error_that_says_what_belongs(cli, tmp_path, lines, mistake):
    f, g, h, board = lines[1].split()
    code, line, words = {
        "g": ("bad-g", f"{int(f) + 3} {int(g) + 3} {h} {board}", f"expected g = {g}"),
        "board": ("unreachable-node", f"{f} {g} {h} {board[:-1]}{1 - int(board[-1])}", "open"),
        "repeat": ("unreachable-node", f"{lines[1]}\n{lines[1]}", "not this often"),
    }[mistake]
    (tmp_path / "ann" / "0_astar_search.txt").write_text("\n".join([lines[0], line, *lines[2:]]))
    report = cli("check", "input.txt", "ann", "--algorithm", "astar", "--json", code=1).data
    (finding,) = report["folders"][0]["findings"]
    assert (finding["code"], finding["count"]) == (code, 1) and words in finding["message"]


@pytest.mark.slow
@pytest.mark.parametrize("broken", ["search", "solution"])
def test_a_failed_row_names_the_faulty_file_and_links_to_its_finding(
    browser, cli, tmp_path, lines, broken
):
    file = tmp_path / "ann" / f"0_astar_{broken}.txt"
    first, *rest = file.read_text().splitlines()
    file.write_text("\n".join([first, "oops", *rest]))
    check(cli, "ann", code=1)
    page = browser.open(tmp_path / "fb.html")
    name, mark, result, *_ = page.texts(".summary tbody tr > *")
    assert (name, mark) == (file.name, "FAIL") and result != "optimal"
    page.click(".summary a")
    assert page.text(":target").startswith(f"{file.name}:2 error unreadable")


def test_a_solution_file_shows_a_move_that_is_no_touch(browser, cli, tmp_path, lines):
    file = tmp_path / "ann" / "0_astar_solution.txt"
    first, _, *rest = file.read_text().splitlines()
    file.write_text("\n".join([first, *rest]))
    check(cli, "ann", code=1)
    browser.open(tmp_path / "fb.html").click("#step")
    assert browser.text(".why") == "Line 2 of 0_astar_solution.txt is not one touch from line 1."
    assert browser.text(".file .current .finding").startswith("illegal-move")


def test_next_finding_reaches_a_line_without_a_board(browser, cli, tmp_path, lines):
    lines.insert(30, "oops")
    (tmp_path / "ann" / "0_astar_search.txt").write_text("\n".join(lines))
    check(cli, "ann", code=1)
    browser.open(tmp_path / "fb.html").click(".next-finding")
    assert browser.text("[data-line='31'] .finding").startswith("unreadable: ")


def test_a_board_without_a_parent_says_so(browser, cli, tmp_path, lines):
    (tmp_path / "ann" / "0_astar_search.txt").write_text(f"{lines[0]}\n{lines[-1]}")
    check(cli, "ann", code=1)
    why = browser.open(tmp_path / "fb.html", "#run=0&step=2").text(".why")
    assert why == "Line 2 of 0_astar_search.txt is not one touch from any earlier board."


def test_each_author_of_a_class_gets_a_page_of_their_own(cli, tmp_path, lines):
    shutil.copytree(tmp_path / "ann", tmp_path / "late" / "Ann")
    (tmp_path / "ann" / "0_astar_search.txt").write_text(
        "\n".join([lines[0], "secret", *lines[1:]])
    )
    check(cli, "ann", "late/Ann", "nobody", code=1)
    pages = {file.name: file.read_text(encoding="utf-8") for file in tmp_path.glob("fb*.html")}
    assert set(pages) == {"fb.html", "fb-ann.html", "fb-Ann-2.html", "fb-nobody.html"}
    assert [name for name, page in pages.items() if "secret" in page] == ["fb-ann.html"]
    assert all(f'href="{name}"' in pages["fb.html"] for name in set(pages) - {"fb.html"})
    check(cli, "late/Ann", code=0)
    assert (tmp_path / "fb.html").read_text(encoding="utf-8") == pages["fb-Ann-2.html"]


def test_a_board_program_gets_its_findings(cli, tmp_path, root):
    (tmp_path / "answer.txt").write_text("The maximum value that could be taken is 18\n")
    cli("check", root / "inputs" / "board.txt", "answer.txt", "--html", "fb.html", code=1)
    assert "error not-optimal" in (tmp_path / "fb.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("command", [["check", "input.txt", "ann"], ["search", "input.txt"]])
def test_the_page_never_replaces_the_input(cli, tmp_path, lines, command):
    cli(*command, "--html", "input.txt", code=2)
    assert (tmp_path / "input.txt").read_text() == f"{PUZZLE}\n"
