"""The textbook searches, for any Problem, and the networkx graph that they grow.

Start with best_first.py and depth_first.py. Nothing here imports ``models``, because each of the
two is the other's check.
"""
