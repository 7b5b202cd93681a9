"""Mark the two files of one search: read them, then run the rules of its algorithm."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath

from ..formats.flip.output import file_name
from ..graph.flip.heuristics import TunedHeuristic
from ..puzzles.flip import FlipPuzzle
from .findings import Fault, Finding, Habit, fold
from .reading.names import RunFiles, partner_name
from .reading.solution import Solution
from .reading.trace import Trace
from .reports import CheckedRun
from .rules import form, heuristic_rules, number_rules, order_rules, solution_rules, trace_rules
from .rules.dfs_rules import Recognition, child_order, recognise
from .rules.giving_up import judge_no_solution


@dataclass(frozen=True)
class MarkingTask:
    """What a run is held against. ``heuristic`` is the author's own, where it was given."""

    index: int
    puzzle: FlipPuzzle
    optimum: int | None
    heuristic: TunedHeuristic | None


@dataclass(frozen=True)
class MarkedFile:
    """One file's faults, as the rules gave them and as findings."""

    name: str
    faults: tuple[Fault, ...]
    findings: tuple[Finding, ...]

    def remarks(self, lines: Collection[int]) -> dict[int, list[tuple[str, str, str]]]:
        """For these lines, each code with its severity and its message on that very line."""
        found = {finding.code: finding for finding in self.findings}
        shown = {*lines, *filter(None, (one.line for one in self.findings))}
        remarks: dict[int, dict[str, tuple[str, str]]] = {line: {} for line in shown}
        for fault in self.faults:
            for at, line in enumerate(fault.lines):
                if line in remarks and fault.code not in remarks[line]:
                    later = f"the same as on line {fault.lines[0]}"
                    message = fault.explain(at) if fault.explain else later if at else fault.message
                    remarks[line][fault.code] = found[fault.code].severity, message
            for line, cause in (fault.followers or {}).items():
                if line in remarks:
                    remarks[line]["follows"] = "note", f"it is right once line {cause} is"
        for one in self.findings:
            if one.line:
                remarks[one.line].setdefault(one.code, (one.severity, one.message))
        return {line: [(code, *own[code]) for code in own] for line, own in remarks.items()}


@dataclass(frozen=True)
class MarkedRun:
    """A run with all that was read. It can be large, so a report keeps only a part."""

    run: CheckedRun
    task: MarkingTask
    trace: Trace | None
    solution: Solution | None
    search_file: MarkedFile
    solution_file: MarkedFile


def mark_run(
    task: MarkingTask, files: RunFiles, searched: Trace | Fault, answer: Solution | Fault
) -> MarkedRun:
    """Run the rules on both files of a search, and judge its solution.

    A file that is missing or cannot be read at all comes as its fault.
    """
    trace = searched if isinstance(searched, Trace) else None
    solution = answer if isinstance(answer, Solution) else None
    on_search: list[Fault | Habit] = (
        [searched]
        if isinstance(searched, Fault)
        else [*searched.habits, *form.search_form(searched)]
    )
    on_solution: list[Fault | Habit] = (
        [answer] if isinstance(answer, Fault) else [*answer.habits, *form.solution_form(answer)]
    )
    if trace and not trace.boards:
        trace = None
    known = recognise(trace) if trace and files.algorithm == "dfs" else None
    if trace:
        on_search += _search_faults(trace, known, task.heuristic)

    if solution and solution.boards:
        judgement = _judgement(solution, task.optimum)
        on_solution += _solution_faults(solution, files.algorithm, trace, task)
        on_search += solution_rules.goal_not_searched(solution, trace) if trace else ()
    elif solution and solution.gave_up_at:
        judgement, message = judge_no_solution(
            task.puzzle,
            files.algorithm,
            task.optimum,
            None if trace and trace.lost else trace,
            known.rule if known and known.finished else None,
        )
        if message:
            fault = Fault("false-no-solution", [solution.gave_up_at], message)
            on_solution.append(
                fault._replace(severity="warning") if judgement == "closed-list" else fault
            )
    else:
        judgement = "unreadable" if files.solution else "missing"

    search_file = _marked("search", task.index, files, on_search)
    solution_file = _marked("solution", task.index, files, on_solution)
    run = CheckedRun(
        index=task.index,
        algorithm=files.algorithm,
        search_file=search_file.name,
        solution_file=solution_file.name,
        judgement=judgement,
        moves=len(solution.moves) if solution and solution.boards else None,
        optimum=task.optimum,
        searched=len(trace.boards) if trace else None if search_file.faults else 0,
        dfs_rule=known.name if known else None,
        passed=all(f.severity != "error" for f in search_file.findings + solution_file.findings),
    )
    return MarkedRun(run, task, trace, solution, search_file, solution_file)


def _search_faults(
    trace: Trace, known: Recognition | None, heuristic: TunedHeuristic | None
) -> Iterator[Fault]:
    """Run the rules that hold for this algorithm's search file.

    Of two faults with one code and line, the first gives the message.
    """
    if trace.algorithm == "dfs":
        yield from trace_rules.too_deep(trace)
        yield from child_order(trace, known.rule) if known else ()
    else:
        if heuristic:
            yield from heuristic_rules.departures(trace, heuristic)
            yield from number_rules.bad_h(trace, heuristic)
        else:
            yield from heuristic_rules.skipped_under_constant_h(trace)
        yield from trace_rules.too_long(trace)
        yield from trace_rules.repeats(trace)
        yield from number_rules.bad_f(trace)
        yield from number_rules.bad_g(trace)
        yield from order_rules.order(trace)
    if trace.algorithm == "astar":
        yield from number_rules.overestimate(trace)
    yield from trace_rules.unreachable(trace)
    yield from trace_rules.past_goal(trace)


def _solution_faults(
    solution: Solution, algorithm: str, trace: Trace | None, task: MarkingTask
) -> Iterator[Fault]:
    """Run the rules that hold for this algorithm's solution file."""
    yield from solution_rules.illegal_moves(solution)
    yield from solution_rules.wrong_labels(solution)
    yield from solution_rules.not_goal(solution)
    if algorithm == "dfs":
        yield from solution_rules.too_many_moves(solution)
    if algorithm == "astar":
        yield from solution_rules.not_optimal(solution, task.optimum, trace, task.heuristic)


def _judgement(solution: Solution, optimum: int | None) -> str:
    """One word for a solution that has steps."""
    if not solution.is_valid:
        return "invalid"
    return "optimal" if len(solution.moves) == optimum else "longer"


def _marked(kind: str, index: int, files: RunFiles, remarks: list[Fault | Habit]) -> MarkedFile:
    """Fold a file's faults and habits into findings, under the name that it has or should have."""
    standard = file_name(index, files.algorithm, kind)
    name = files.search if kind == "search" else files.solution
    habits = [remark for remark in remarks if isinstance(remark, Habit)]
    if name is None:
        partner = files.search or files.solution
        name = partner_name(partner, kind) if partner else standard
    elif PurePosixPath(name).name != standard:
        habits.insert(0, Habit(f"is not named <puzzle from 0>_<dfs|bfs|astar>_{kind}.txt"))
    faults = tuple(remark for remark in remarks if isinstance(remark, Fault))
    return MarkedFile(name, faults, tuple(fold(name, faults, habits)))
