"""Rows as an Excel workbook, in which every text is a text and never a formula, a link or a date."""

import logging
import tempfile
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from pathlib import Path

import xlsxwriter
from xlsxwriter.exceptions import FileCreateError
from xlsxwriter.worksheet import Worksheet

from kg.exports.targets import replacing_bytes

log = logging.getLogger(__name__)

# Excel's limits: the rows of a sheet under its header, and the UTF-16 units of a cell.
SHEET_ROWS = 1_048_575
CELL = 32_767
_CUT = "; ..."
_SAMPLE = 200
_WIDEST = 60


def write(path: Path, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> int:
    """Returns the number of rows. Those that a sheet has no room for go on to the next, under the same header."""
    rest = iter(rows)
    top = list(islice(rest, _SAMPLE))
    widths = [max(len(name) + 4, *(len(str(row[at] or "")) + 1 for row in top), 0) for at, name in enumerate(columns)]
    count = cut = 0
    with replacing_bytes(path) as file, tempfile.TemporaryDirectory(prefix="byline-") as folder:
        book = xlsxwriter.Workbook(file, {"constant_memory": True, "tmpdir": folder, "use_zip64": True})
        bold = book.add_format({"bold": True})

        def new_sheet() -> Worksheet:
            sheet = book.add_worksheet()
            sheet.freeze_panes(1, 0)
            sheet.set_row(0, None, bold)
            for at, width in enumerate(widths):
                sheet.set_column(at, at, min(width, _WIDEST))
            _write_row(sheet, 0, columns)
            return sheet

        sheet = new_sheet()
        for row in chain(top, rest):
            if count and count % SHEET_ROWS == 0:
                sheet = new_sheet()
            cut += _write_row(sheet, count % SHEET_ROWS + 1, row)
            count += 1
        for number, sheet in enumerate(book.worksheets()):
            sheet.autofilter(0, 0, min(count - number * SHEET_ROWS, SHEET_ROWS), len(columns) - 1)
        try:
            book.close()
        except FileCreateError as error:
            raise error.args[0] from error
    if cut:
        log.warning(f"Cells of {path} that Excel cannot hold whole were cut short: {cut:,}. CSV has no such limit.")
    return count


def _write_row(sheet: Worksheet, number: int, row: Sequence[object]) -> int:
    """Returns the number of cells that were cut."""
    cut = 0
    for at, cell in enumerate(row):
        if type(cell) is not str:
            if cell is not None:
                sheet.write(number, at, cell)
            continue
        if len(cell) > CELL // 2 and len(units := cell.encode("utf-16-le")) > 2 * CELL:
            start = units[: 2 * (CELL - len(_CUT))].decode("utf-16-le", "ignore")
            cell = (start.rpartition("; ")[0] or start) + _CUT
            cut += 1
        if cell.startswith("<r>") and cell.endswith("</r>"):
            # XlsxWriter would take such a text for its own markup, and write it unescaped.
            sheet.write_rich_string(number, at, cell[0], cell[1], cell[2:])
        elif cell:
            sheet.write_string(number, at, cell)
    return cut
