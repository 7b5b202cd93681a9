"""Run someone's solver on generated cases, and shrink and explain those that it gets wrong.

Each kind of case is a ``Trials``: its cases, simpler cases, a judge and a drawing. We shrink cases
ourselves, and not with Hypothesis, because each step must keep h admissible and may cost a process.

A solver runs in another process and a scratch folder. So a function may be a closure, and changes
neither the caller's process nor the files beside it. One that waits for input finds its end.
"""
