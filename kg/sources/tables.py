"""What the readers of tables share."""

from pathlib import Path

from kg.sources import sheets
from kg.sources.entries import Entries
from kg.sources.files import Unreadable


def rows(path: Path, accepts: sheets.Accepts, needs: str, align: sheets.Align | None = None) -> Entries:
    headers = sheets.headers(path, accepts)
    if not headers:
        raise Unreadable(f"has no header row with the columns {needs}")
    for header in headers:
        yield from sheets.body(path, header, align)
