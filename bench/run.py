"""Measure the targets and print Markdown tables. Name some parts to run only those."""

import importlib
import os
import platform
import sys
from importlib.metadata import version

PARTS = (
    "reader",
    "search",
    "problem",
    "graph",
    "tiles",
    "grid",
    "verify",
    "proof",
    "testing",
    "class",
    "exercise",
    "board",
    "where",
    "certificate",
    "exact",
    "compare",
)


def main() -> None:
    chosen = sys.argv[1:] or PARTS
    if unknown := set(chosen) - set(PARTS):
        sys.exit(f"unknown part {unknown.pop()}; choose from {', '.join(PARTS)}")
    libraries = ", ".join(f"{name} {version(name)}" for name in ("ortools", "numpy", "networkx"))
    print(f"{os.cpu_count()} cores, Python {platform.python_version()}, {libraries}")
    for part in chosen:
        importlib.import_module(f"{part}_targets").main()


if __name__ == "__main__":
    main()
