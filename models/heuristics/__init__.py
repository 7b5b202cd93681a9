"""Proving that a heuristic is consistent, where there are too many states to try.

Consistency is a question about one move: is there a state on which this move lowers h by more
than 1? A constraint model answers it for all states at once. The stages, in the order of use:

1. ``spaces``     gives a state its variables, and says what each move does to them.
2. ``source``     finds the function's syntax tree, and checks that it is the code that runs.
3. ``translate``  runs the function once on those variables. ``statements``, ``expressions`` and
                  ``calls`` walk the tree, ``paths`` takes both ways at each ``if``, and
                  ``arithmetic``, ``containers``, ``changes``, ``objects``, ``library`` and
                  ``methods`` give Python's operations their meaning on ``values``. What they do
                  not list is refused.
4. ``terms``      is what comes out: h as a sum of small terms, which ``logic`` and
                  ``viewpoints`` build.
5. ``rewriting``  makes the move in that sum. Most of h(before) - h(after) then cancels.
6. ``encoding``   turns what is left into a CP-SAT model.
7. ``proof``      asks the questions, and replays the answers through the real function.

Some words that all of these files use:

- An *atom* is a small whole number: a variable of the state, or one defined from others.
- A *sum* is a constant plus a term for each of some atoms. A *condition* is a sum that is 0 or 1.
- A *plain* value is an ordinary Python object that is the same on every state.
- A *table* has a plain value, or *case*, for each value of one atom.
- A *box* is a container that may change or depend on the state. Each of its *entries* is an item,
  with the condition under which it is present.
- A *stream* is an iterator whose entries were worked out at once.
- A *path* is one way through the code's branches, and a *hazard* a condition under which it raises.
"""
