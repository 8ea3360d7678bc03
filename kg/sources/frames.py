"""A pandas DataFrame as a file in memory, so that it is read by the same code as the file that it came from."""

import csv
import hashlib
import io
import json
from typing import TYPE_CHECKING, Any

from kg.sources import sheets
from kg.sources.files import Embedded
from kg.sources.records import Record
from kg.sources.tables import SHEET

if TYPE_CHECKING:
    from pandas import DataFrame


def as_file(frame: "DataFrame") -> Embedded:
    """JSON Lines if cells hold lists or dicts under its fields' names, and otherwise a table.

    The name comes from the content, so that a frame which is added again is the same file and another frame is not.
    """
    names, rows = _cells(frame)
    nested = any(isinstance(cell, list | dict) for row in rows for cell in row)
    if nested and not _needs_table(names):
        papers = ({name: cell for name, cell in zip(names, row, strict=True) if cell is not None} for row in rows)
        text = "".join(json.dumps(paper) + "\n" for paper in papers)
    else:
        table = io.StringIO()
        csv.writer(table).writerows([names, *([_text(cell) for cell in row] for row in rows)])
        text = table.getvalue()
    content = text.encode(errors="replace")
    name = f"DataFrame-{hashlib.blake2b(content, digest_size=4).hexdigest()}"
    return Embedded(name, lambda: io.BytesIO(content))


def _needs_table(names: list[str]) -> bool:
    """Whether columns such as `Journal` would be lost in JSON Lines. A frame of OpenAlex's works has no `authors`."""
    keys = [key for key in map(sheets.key, names) if key not in Record.__struct_fields__]
    meanings = ("id", "title", "authors", "venue", "year", "addresses", "orcids", "emails", "cited_by")
    is_csl = "author" in names and not {"issued", "container-title"}.isdisjoint(names)
    return (
        not is_csl
        and "authors_parsed" not in names
        and SHEET.has("authors", map(sheets.key, names))
        and any(SHEET.has(meaning, keys) for meaning in meanings)
    )


def _cells(frame: "DataFrame") -> tuple[list[str], list[list[Any]]]:
    if any(name is not None and name not in frame.columns for name in frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)
    names = [str(name) for name in frame.columns]
    # Web of Science ends each row with a tab. pandas then takes the first cell for the index, and shifts the others.
    shifted = names[:1] == ["PT"] and frame.index.inferred_type == "string"
    rows = frame.astype(object).where(frame.notna(), None).itertuples(index=shifted, name=None)
    return names, [[_plain(cell) for cell in row[: len(names)]] for row in rows]


def _plain(cell: Any) -> Any:
    """A cell in JSON's types. pandas turns a column of whole numbers into floats if one of them is missing."""
    if cell is None or isinstance(cell, str | int):
        return cell
    if isinstance(cell, float):
        return None if cell != cell else int(cell) if cell.is_integer() else cell
    if isinstance(cell, dict):
        return {str(key): _plain(value) for key, value in cell.items()}
    if isinstance(cell, list | tuple | set | frozenset):
        return [_plain(item) for item in (sorted(cell, key=str) if isinstance(cell, set | frozenset) else cell)]
    if hasattr(cell, "tolist"):
        return _plain(cell.tolist())
    if isinstance(cell, bytes):
        return cell.decode(errors="replace")
    from pandas import isna

    return None if isna(cell) else str(cell)


def _text(cell: Any) -> str:
    """Semicolons part a list's items in every kind of table. A list that they would spoil is written as JSON."""
    if not isinstance(cell, list):
        return "" if cell is None else str(cell)
    if len(cell) > 1 and not any(isinstance(item, list | dict) or ";" in str(item) for item in cell):
        return "; ".join(map(_text, cell))
    plain = len(cell) == 1 and isinstance(cell[0], str | int) and not {",", ";"} & set(str(cell[0]))
    return str(cell[0]) if plain else json.dumps(cell, ensure_ascii=False) if cell else ""
