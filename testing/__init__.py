"""Run someone's solver on generated cases, and shrink and explain those that it gets wrong."""
