"""Exact methods: each puzzle's CP-SAT model, with its tuned kernels in a subfolder.

Nothing here imports ``graph``, because each of the two is the other's check. cpsat.py gives the
reason for each of our CP-SAT settings.
"""
