"""The kinds of problem that can be searched, each with its heuristics and its proof.

A new kind is a subclass of ``Instance`` (instance.py), and a case in choose.py.
"""
