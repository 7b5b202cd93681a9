"""Fill in a template of page/. Whatever it is given is escaped, so user text stays text."""

from importlib.resources import files

import jinja2

from ..text.table import figure, side_of
from ..text.terminal import printable


def _source(*names: str) -> str:
    """These files of page/ as one text, wherever the package is installed."""
    return "\n".join(files(__package__).joinpath("page", name).read_text("utf-8") for name in names)


_environment = jinja2.Environment(
    loader=jinja2.FunctionLoader(_source),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_environment.globals.update(plots=(), row_links=(), interrupted=False, inline=_source)
_environment.filters.update(figure=figure, side=side_of, printable=printable)


def render(template: str, **values: object) -> str:
    """The page that a template of page/ makes of these values."""
    return _environment.get_template(template).render(values)
