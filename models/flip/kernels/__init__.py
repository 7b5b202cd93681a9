"""Algebra over GF(2), for Lights Out boards that are too large for the CP-SAT model.

First come one solution and the null space: by chase.py for rectangles and tori, and by gf2.py for
graphs and game IDs, where shapes.py treats each independent part alone. lightest.py then chooses
how to find the lightest of the 2^nullity solutions:

    nullity 21 to 64, on grids up to about 500 x 500  class_pairs.py
    otherwise, up to 36                               walsh.py
    beyond that                                       descent.py, or CP-SAT on few presses

Without a proof, the bound is the best of three: the black tokens over the most that one touch
flips, the presses that every solution has, and what the stopped method had shown.
"""
