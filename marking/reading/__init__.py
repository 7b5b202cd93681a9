"""Lenient readers of the files that other people's programs write.

They understand these dialects, besides comments, titles and the usual encodings:

    boards        tabs, spaced tokens, lists, NumPy's wrapped arrays, the board first, text after it
    labels        columns from 0, two numbers, token numbers, lower case, any first label, reversed
    search lines  a label beside the numbers, no numbers, other orders, fractions, a root with g = 1
                  or h = 0, a constant added to g, best-first with f = 0 or a depth, no goal line
    giving up     No Solution, NO SOLUTION!, No solution found
    names         any path with the number (from 0 or 1), the algorithm, and search or solution

A dialect is decided for a whole file and must explain most of it, so one wrong label stays an
error. A one-move solution follows the habit of the folder's other files.

Answers that were typed for a graph have their own readers, which start at hand_ins.py.
"""
