"""Testing a search, in its author's own signature or language.

First ``settling`` finds out, on easy cases, how to call the search (a ``Posing``), how to read it
(a ``Convention``) and which rules it plays by (a ``Family`` of graphs or grids). Only then does
``trials`` judge it. Whatever cannot be settled is an InputError, and never a verdict.
"""
