"""Judging other people's answers, to flip puzzles, boards and graphs, by rule. It runs no solver.

``reading`` settles how a file is written, and ``rules`` judges what it says. A new rule is a pure
function in ``rules``, a line in run.py, its code last in findings.py, and any number in
thresholds.py. Answers that were worked by hand on a graph start at answers.py.
"""
