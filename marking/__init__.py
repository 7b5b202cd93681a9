"""Judging other people's answers, to flip puzzles and to boards, by the rules. It runs no solver.

``reading`` settles how a file is written, and ``rules`` judges what it says. A new rule is a pure
function in ``rules``, a line in run.py, its code last in findings.py, and any number in
thresholds.py.
"""
