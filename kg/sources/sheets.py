"""Reading a table as people save it: any separator or a workbook, any letter case, a title above, rows left empty."""

import csv
import logging
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import chain, islice
from pathlib import Path

from kg.core.errors import BylineError
from kg.sources import archives, files
from kg.sources.files import NOT_UTF8, Unreadable

log = logging.getLogger(__name__)

SEPARATORS = ",;\t|"
HEADER_WITHIN = 50
_NAMED = 4  # of the headings that a missing column may have

# Says whether a row, given as column keys, is the header.
Accepts = Callable[[Sequence[str]], bool]
Align = Callable[["Header", list[str]], list[str]]
_Cells = Iterator[tuple[int, list[str] | Unreadable]]


@dataclass(frozen=True)
class Header:
    """`separator` is empty in a workbook, and `sheet` is empty unless the workbook has several."""

    names: tuple[str, ...]
    keys: tuple[str, ...]
    line: int
    separator: str
    sheet: str


@dataclass(frozen=True)
class Row:
    """`row["author_id"]` is the trimmed cell under `Author ID`, or empty. `cells` are as written, one a column."""

    header: Header
    line: int
    cells: list[str]
    values: dict[str, str]

    def __getitem__(self, key: str) -> str:
        return self.values.get(_joined(key), "")

    def first(self, *keys: str) -> str:
        return next((value for key in keys if (value := self[key])), "")

    @property
    def place(self) -> str:
        return _place(self.header, self.line)


def key(name: str) -> str:
    """A column's name in lower case, with `_` between its words."""
    return "_".join(re.findall(r"[^\W_]+", name[:200].casefold()))


def _joined(key: str) -> str:
    """`PubMed ID`, `Pub Med ID` and `PubMedID` are one column."""
    return key.replace("_", "")


def _has(keys: Sequence[str], names: Iterable[str]) -> bool:
    return not set(map(_joined, keys)).isdisjoint(map(_joined, names))


def rows(path: Path, *required: str | tuple[str, ...]) -> Iterator[Row]:
    """The rows under the header that has the required columns; a tuple means any one of its keys.

    Raises `BylineError` at the first row that cannot be read.
    """
    wanted = [(column,) if isinstance(column, str) else column for column in required]
    if files.existing(path).is_dir():
        raise BylineError(f"{path} is a folder. Name a CSV or Excel file.")
    try:
        found = headers(path, lambda keys: all(_has(keys, column) for column in wanted))
        if not found:
            raise BylineError(_missing(path, wanted))
        if found[0].separator and (guess := files.code_page_notice(path)):
            log.info(f"{path} {guess}.")
        for header in found:
            if twice := [name for name in chain(*wanted) if header.keys.count(name) > 1]:
                raise BylineError(f"{path} has two columns named {twice[0]}. Remove or rename one.")
            for place, row in body(path, header):
                if isinstance(row, Unreadable):
                    raise BylineError(f"{path}, {place}: {row}.")
                yield row
    except (Unreadable, *files.DAMAGE) as error:
        raise BylineError(f"{path} {files.damage(error)}.") from error


def _missing(path: Path, wanted: list[tuple[str, ...]]) -> str:
    needs = ", ".join(" or ".join(column[:_NAMED]) for column in wanted)
    near = headers(path, lambda keys: _has(keys, chain(*wanted)))
    if not near:
        return f"{path} has no header row in its first {HEADER_WITHIN} lines. Add one with the columns {needs}."
    absent = next(column for column in wanted if not _has(near[0].keys, column))
    return f"{path} has no column named {' or '.join(absent[:_NAMED])}. Its header needs {needs}."


def is_workbook(path: files.File) -> bool:
    return files.first_bytes(path, 4) in (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def headers(path: files.File, accepts: Accepts) -> list[Header]:
    """The header of a text file, or those of each sheet of a workbook that has one."""
    if is_workbook(path):
        return [header for sheet, cells in _sheets(path) if (header := _header(cells, accepts, "", sheet))]
    top = [line[:100_000] for line in islice(files.lines(path), HEADER_WITHIN)]
    found = [header for mark in SEPARATORS if (header := _header(_top_rows(top, mark), accepts, mark, ""))]
    return [max(found, key=lambda header: (sum(map(bool, header.keys)), -header.line))] if found else []


def needed_headers(path: files.File, accepts: Accepts, needs: str) -> list[Header]:
    if not (found := headers(path, accepts)):
        raise Unreadable(f"has no header row with the columns {needs}", "no_column")
    return found


def table(
    path: files.File, accepts: Accepts, needs: str, align: Align | None = None
) -> Iterator[tuple[str, Row | Unreadable]]:
    """The rows under each header that is accepted, with their places. Raises `Unreadable`."""
    for header in needed_headers(path, accepts, needs):
        yield from body(path, header, align)


def _top_rows(top: list[str], separator: str) -> _Cells:
    for number, line in enumerate(top, 1):
        yield number, next(_reader([line], separator, strict=False), [])


def _header(table: _Cells, accepts: Accepts, separator: str, sheet: str) -> Header | None:
    for line, cells in islice(table, HEADER_WITHIN):
        if isinstance(cells, list) and any(keys := tuple(map(key, cells))) and accepts(keys):
            return Header(tuple(cells), keys, line, separator, sheet)
    return None


def body(path: files.File, header: Header, align: Align | None = None) -> Iterator[tuple[str, Row | Unreadable]]:
    """Each row under a header with its place, without empty rows. `align` may put a row's cells back in step.

    Where tables were joined into one file, each further header holds for the rows under it.
    """
    for line, cells in _rows_under(path, header):
        if isinstance(cells, Unreadable):
            yield _place(header, line), cells
        elif _is_another_header(cells, header):
            header = replace(header, names=tuple(cells), keys=tuple(map(key, cells)))
        elif any(map(str.strip, cells)):
            yield _place(header, line), _row(header, line, align(header, cells) if align else cells)


def ragged_rows(path: files.File, like: Header) -> Iterator[tuple[str, list[str] | Unreadable]]:
    """Every row of a table that has no header, with its place. `like` gives the separator or the sheet."""
    for line, cells in _rows_under(path, replace(like, line=0)):
        damaged = isinstance(cells, list) and any(map(files.undecoded, cells))
        yield _place(like, line), Unreadable(NOT_UTF8) if damaged else cells


def _rows_under(path: files.File, header: Header) -> _Cells:
    if header.separator:
        return _text_rows(path, header)
    return islice(next(cells for sheet, cells in _sheets(path) if sheet == header.sheet), header.line, None)


def _is_another_header(cells: list[str], header: Header) -> bool:
    if not any(key(cell) in header.keys for cell in cells[:3] if 0 < len(cell) < 40):
        return False
    keys = set(map(key, cells)) - {""}
    known = len(keys.intersection(header.keys))
    return known == len(keys) == len(set(header.keys) - {""}) or known > max(len(keys) * 0.6, 2)


def _row(header: Header, line: int, cells: list[str]) -> Row | Unreadable:
    width = len(header.keys)
    if any(map(str.strip, cells[width:])):
        return Unreadable(
            f"has {len(cells)} cells under {width} columns; quote the cells that hold {header.separator!r}"
        )
    if any(map(files.undecoded, cells)):
        return Unreadable(NOT_UTF8)
    cells = cells[:width] + [""] * (width - len(cells))
    pairs = zip(header.keys[::-1], map(str.strip, cells[::-1]), strict=True)
    return Row(header, line, cells, {_joined(name): _value(cell) for name, cell in pairs if name and cell})


def _value(cell: str) -> str:
    """Without the apostrophe that keeps a spreadsheet from running a cell as a formula, and with plain spaces."""
    return (cell[1:] if cell.startswith(("'=", "'+", "'-", "'@")) else cell).replace("\xa0", " ")


def _place(header: Header, line: int) -> str:
    if header.separator:
        return f"line {line}"
    return f"sheet {header.sheet}, row {line}" if header.sheet else f"row {line}"


def _reader(lines: Iterable[str], separator: str, strict: bool) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _text_rows(path: files.File, header: Header) -> _Cells:
    """A stray quotation mark costs its own row, and does not swallow those after it."""
    csv.field_size_limit(files.MAX_ENTRY)
    source = islice(enumerate(files.lines(path), 1), header.line, None)
    unread: list[tuple[int, str]] = []
    taken: list[tuple[int, str]] = []

    def take() -> Iterator[str]:
        while numbered := (unread.pop() if unread else next(source, None)):
            taken.append(numbered)
            yield numbered[1]

    for line in take():
        number = taken.pop()[0]
        cells = _strictly(chain([line], take()), header)
        # If the next line is a whole row too, the quotation mark opened no cell of several lines.
        if cells is None or (taken and _unquoted(line, header) and _unquoted(taken[0][1], header)):
            unread += reversed(taken)
            cells = _unquoted(line, header) or _loosely(line, header)
        taken.clear()
        yield number, Unreadable("has a quotation mark that is not closed or not doubled") if cells is None else cells


def _strictly(lines: Iterable[str], header: Header) -> list[str] | None:
    try:
        return next(_reader(lines, header.separator, strict=True))
    except csv.Error:
        return None


def _unquoted(line: str, header: Header) -> list[str] | None:
    """Tab-delimited exports quote nothing, so a quotation mark in them is text."""
    cells = line.rstrip("\r\n").split("\t")
    return cells if header.separator == "\t" and len(cells) >= max(len(header.keys), 3) else None


def _loosely(line: str, header: Header) -> list[str] | None:
    cells = next(_reader([line], header.separator, strict=False))
    return cells if len(cells) == len(header.keys) and line.count('"') % 2 == 0 else None


def _sheets(path: files.File) -> Iterator[tuple[str, _Cells]]:
    import python_calamine as calamine

    def cells(name: str) -> _Cells:
        try:
            table = book.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False)
        except calamine.CalamineError as error:
            raise Unreadable("is a damaged workbook; save it again") from error
        for number, row in enumerate(table, 1):
            yield number, [_shown(value) for value in row]

    if archives.is_archive(path):
        raise Unreadable("is an archive, not a table; unpack it")
    try:
        with files.open_bytes(path) as file:
            book = calamine.CalamineWorkbook.from_filelike(file)
    except calamine.CalamineError as error:
        raise Unreadable("is no workbook, or a damaged or locked one; save it again") from error
    names = [sheet.name for sheet in book.sheets_metadata if sheet.visible == calamine.SheetVisibleEnum.Visible]
    for name in names:
        yield name if len(names) > 1 else "", cells(name)


def _shown(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return value.isoformat() if isinstance(value, date) else str(value)
