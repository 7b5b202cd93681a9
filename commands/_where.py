"""The flags that put a puzzle's model in the user's hands."""

import click

from ..models.where import MOST_SOLUTIONS
from ._flags import flag_option, gathered, number_option


def _needs_all(context: click.Context, option: click.Parameter, most: int | None) -> int | None:
    """Refuse ``--most`` without ``--all``, which is eager and so has been read."""
    if most is not None and not context.params["all_solutions"]:
        raise click.UsageError("--most needs --all")
    return most


where_option = click.option(
    "--where",
    multiple=True,
    metavar="EXPR",
    help="A linear constraint in Python, or a list of them; may be repeated. A board has take[i], "
    "visit[i], value, weight, values, weights and cells, as in 'sum(take) <= 3'. A flip puzzle "
    "has presses and press, as in 'press[\"A1\"] == 0'.",
)
_FLAGS = {
    "where": where_option,
    "all_solutions": flag_option(
        "--all", "all_solutions", is_eager=True, help="List the optimal solutions."
    ),
    "most": number_option(
        "--most",
        callback=_needs_all,
        help=f"With --all, list at most N. Default: {MOST_SOLUTIONS}.",
    ),
    "explain": flag_option("--explain", help="Give the optimum without each constraint."),
}

# The command gets those that were given as ``questions``.
question_flags = gathered("questions", _FLAGS, _FLAGS)
