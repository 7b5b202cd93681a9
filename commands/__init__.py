"""One file for each command: its flags, its text and its JSON.

A command is named after its file and listed in cli.py. Files that begin with _ are what the
commands share. Each command imports its solvers when it runs, so that ``--help`` waits for none.
"""
