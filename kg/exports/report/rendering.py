"""A report as HTML. The templates escape every value, and nothing in them is marked as safe."""

from functools import cache
from pathlib import Path

from babel import Locale
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from kg.exports.kinds import MAX_AUTHORS
from kg.exports.report import coauthor_map, sections
from kg.exports.report.content import Report
from kg.text.plurals import counted

_SOURCES = {"wos": "Web of Science", "openalex": "OpenAlex", "pubmed": "PubMed", "dblp": "DBLP"} | {
    source: source.capitalize() for source in ("scopus", "crossref", "dimensions", "lens")
}


def html(report: Report) -> str:
    return _environment().get_template("report.html").render(vars(report))


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "number": _number,
        "counted": counted,
        "percent": _percent,
        "source": lambda source: _SOURCES.get(source, source),
        "country": lambda code: Locale("en").territories.get(code, code),
        "px": lambda length: f"{length:.1f}",
    }
    environment.globals |= {
        "MAX_AUTHORS": MAX_AUTHORS,
        "LINKS_EACH": coauthor_map.LINKS_EACH,
        "SURE": sections.SURE,
        "DOUBTFUL": sections.DOUBTFUL,
    }
    return environment


def _number(value: float | None, digits: int = 0) -> str:
    return "–" if value is None else f"{value:,.{digits}f}"


def _percent(count: int, among: int) -> str:
    """Never rounds a part to none or to all."""
    text = f"{count / among:.0%}"
    return "<1%" if text == "0%" and count else ">99%" if text == "100%" and count < among else text
