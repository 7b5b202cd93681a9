"""The rules for flip files. Each is a function of what was read that yields faults.

Some faults leave nothing to judge others by, so a search file

    with a wrong start            is not judged on parents, depth, g and order
    with a line without a board   is not judged on g, order and the parents of later lines
    with a line of another form   is not judged on g and the order of its own numbers
    with many unreachable boards  is not judged on depth, g and order

Where h is the same on every line, we suppose that it is so on every board, and only warn of a
skipped node. With the author's own heuristic, the search is followed as far as its first wrong h,
wrong g or unreachable board. Never reopening a board is allowed.

Answers on a graph have their own rules, in answer_rules.py and the three files that it imports.
"""
