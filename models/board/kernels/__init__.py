"""Tuned exact methods for boards that are too large for the whole CP-SAT model.

A price on weight leaves a longest path and gives a bound (relaxation.py, paths.py). It fixes every
item whose change would cost more than the gap to that bound, and the items left open are the
*core*. presolve.py then runs these stages in rounds, until the best value meets the bound.

    offers.py: finds walks      searches                             suits
    cheapest changes            the items that cost least to change  most boards
    changes of every cost       items of all costs                   strongly correlated boards
    one path, or its halves     the items of a random path           subset-sums
    narrow sweep                only the most promising totals       large cores

The first three search a few items with neighbourhood.py, groups.py and group_search.py.

    proofs.py: lowers the bound  file                                suits
    count of items or bonuses    count_bound.py                      strongly correlated, mstr
    full sweep                   sweep.py, outlook.py                small cores, Jooken's, ties
    two halves                   halves.py                           cores of up to 110 items
    CP-SAT on the core           ../conflict_model.py                whatever is left

Effort is counted in items and totals, never in seconds, so every run takes the same course. Every
bound is an exact integer; where a price would overflow 64 bits, Python's slower integers take over.
The logger ``boardproof.board`` hears each stage.

With strides 2 and 3, 70 cells have few enough choices for the two halves to try them all. A stride
of 1 allows 2^70, so such a board stays unproved if its items tie and no choice meets the bound.

A new stage is a function in offers.py or proofs.py, a name and a place in presolve.py, and a test
that forces it and holds it against brute force.
"""
