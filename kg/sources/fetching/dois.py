"""Reading a list of DOIs: a table's DOI column, or any text that has them."""

import logging
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from kg.core.errors import BylineError
from kg.sources import files, sheets
from kg.text.identifiers import doi_in

log = logging.getLogger(__name__)

_COLUMNS = ("doi", "dois", "di", "doi_link", "doi_url")
# A DOI may hold a comma or a semicolon, but no space, and not the start of another DOI.
_BETWEEN = re.compile(r'[\s"|]+|[,;](?=10\.\d{4,}/|https?:|doi:)', re.IGNORECASE)
_SHOWN = 3


def read_dois(path: Path) -> list[str]:
    """Each DOI once, in the file's order. What holds none is told through the log. Raises `BylineError`."""
    if files.existing(path).is_dir():
        raise BylineError(f"{path} is a folder. Name a file of DOIs.")
    try:
        entries = [(entry, list(filter(None, map(doi_in, _BETWEEN.split(entry))))) for entry in _entries(path)]
    except (files.Unreadable, *files.DAMAGE) as error:
        raise BylineError(f"{path} {files.damage(error)}.") from error
    dois = list(dict.fromkeys(doi for _, found in entries for doi in found))
    if not dois:
        raise BylineError(f"{path} holds no DOI. Give one a line, or a table with a column named DOI.")
    if others := [entry.strip()[:60] for entry, found in entries if entry.strip() and not found]:
        log.info(f"{path}: no DOI in {len(others):,} of its entries, such as {', '.join(map(repr, others[:_SHOWN]))}.")
    return dois


def _entries(path: Path) -> Iterator[str]:
    if sheets.headers(path, lambda keys: not set(keys).isdisjoint(_COLUMNS)):
        yield from (row.first(*_COLUMNS) for row in sheets.rows(path, _COLUMNS))
    elif sheets.is_workbook(path):
        for sheet in sheets.headers(path, any):
            yield from ("\t".join(cells) for _, cells in sheets.ragged_rows(path, sheet) if isinstance(cells, list))
    else:
        lines = list(files.lines(path))
        separator = _separator([line for line in lines if doi_in(line)])
        yield from (re.sub(separator, "\t", line) for line in lines)


def _separator(lines: Sequence[str]) -> str:
    """As a pattern, the mark that every line has, as in a table with no header. Many older DOIs end in `;2-X`."""
    return next((mark for mark in (";(?!2-)", ",") if len(lines) > 1 and all(re.search(mark, x) for x in lines)), "\t")
