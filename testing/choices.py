"""The names and limits of a solver test's settings."""

KINDS = ("board", "flip", "search")
STYLES = ("aima", "simpleai", "cs188")
CLAIMS = ("optimal", "complete")
MOST_CASES = 100_000
MOST_SECONDS = 86_400
