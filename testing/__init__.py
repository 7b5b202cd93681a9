"""Run someone's solver on generated cases, and shrink and explain those that it gets wrong.

A kind of solver is a ``Trials``: its cases, simpler cases, a judge and a drawing. We shrink cases
ourselves, and not with Hypothesis, because each step must keep h admissible and may cost a process.
A shrunk case is confirmed in a new process.

A solver that waits for input finds its end, and what a function prints is dropped. A function runs
in a forked process, so it may be a closure, and changes nothing in the caller's.
"""
