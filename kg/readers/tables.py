"""What the readers of tables share."""

from pathlib import Path

from kg import sheets
from kg.files import Unreadable
from kg.readers.entries import Entries


def rows(path: Path, accepts: sheets.Accepts, needs: str, align: sheets.Align | None = None) -> Entries:
    headers = sheets.headers(path, accepts)
    if not headers:
        raise Unreadable(f"has no header row with the columns {needs}")
    for header in headers:
        yield from sheets.body(path, header, align)
