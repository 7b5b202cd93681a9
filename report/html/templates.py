"""Fill in a template of page/. Whatever it is given is escaped, so user text stays text."""

from importlib.resources import files

import jinja2


def render(template: str, **values: object) -> str:
    """The page that a template of page/ makes of these values."""
    environment = jinja2.Environment(
        loader=jinja2.FunctionLoader(_source),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    defaults = {"plots": [], "row_links": [], "interrupted": False, "inline": _inline}
    return environment.get_template(template).render(defaults | values)


def _source(name: str) -> str:
    """A file of page/, wherever the package is installed."""
    return (files(__package__) / "page" / name).read_text(encoding="utf-8")


def _inline(*names: str) -> str:
    """Our own scripts or styles, joined."""
    return "\n".join(map(_source, names))
