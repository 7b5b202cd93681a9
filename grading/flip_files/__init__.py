"""Mark the search and solution files that someone's flip program wrote. No search is run.

marker.py finds an author's runs, by names.py, and run.py marks each. lines.py, solution.py and
trace.py read its two files, with columns.py and parents.py. The other modules hold the rules.
A new rule is a function that yields a ``Finding``, a line in run.py and a code in findings.py.

These dialects are understood, as real hand-ins have them:

    boards        tabs, spaced tokens, lists, text after the board, text above or below the boards
    labels        columns counted from 0, lower case, any label on the first line
    search lines  a label before or after the numbers, no numbers, the order f h g, no goal line,
                  a root with g = 1 or h = 0, a constant added to g, best-first with f = 0 or
                  with a depth as g
    giving up     No Solution, NO SOLUTION!, No solution found
    names         any path with the number (from 0 or 1), the algorithm, and search or solution

A dialect is decided for a whole file, so one wrong label or number stays an error.
"""
