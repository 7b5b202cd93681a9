"""Prove a problem's optimum without the searches, and give each run its verdict against it."""
