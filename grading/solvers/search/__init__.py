"""Testing a search, in whatever form its author wrote it.

First ``discovery`` finds out, on easy cases, how to call the search (a ``Call``) and where its
answer is (an ``AnswerFormat``). Only then do the ``SearchTrials`` of graphs or of grids judge it.
Whatever cannot be found out is an InputError, and never a verdict.
"""
