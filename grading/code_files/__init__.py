"""Mark a class's search functions, with a point for each property that ``solvers/`` confirms.

check.py      the way in: finds the authors, and shares them out
functions.py  the functions that were set, and the verdict on one author's version
marker.py     one author's files, findings and points
sandbox.py    where their code runs
"""
