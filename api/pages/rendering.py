"""The templates. They escape every value, and put a mark in place of every e-mail address."""

import hashlib
from functools import cache
from pathlib import Path
from urllib.parse import quote, urlencode

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from api import addresses
from api.pages import lines
from kg.core.version import VERSION
from kg.text import links

STATIC = Path(__file__).with_name("static")


def address(page: str, /, **query: object) -> str:
    """A page's relative address. Values that are None or empty are left out."""
    given = {name: value for name, value in query.items() if value not in (None, "")}
    return f"{page}?{urlencode(given, doseq=True)}" if given else page


@cache
def _static(name: str) -> str:
    """The address changes with the file, so a browser may keep it for good."""
    return f"static/{name}?{hashlib.sha256((STATIC / name).read_bytes()).hexdigest()[:8]}"


def _shown(value: object) -> object:
    if type(value) is str:  # neither markup nor `Verbatim`
        return lines.shown(value)
    return "" if value is None else value


templates = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    finalize=_shown,
    auto_reload=False,
    lstrip_blocks=True,
)
templates.globals |= {"address": address, "static": _static, "links": links, "version": VERSION}
templates.filters |= {each.__name__: each for each in lines.FILTERS} | {
    "number": "{:,}".format,
    "quoted": lambda text: quote(text, safe=""),
    "verbatim": addresses.Verbatim,
}
