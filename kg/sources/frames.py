"""A pandas DataFrame as a file in memory, so that it is read by the same code as the file that it came from."""

import csv
import hashlib
import io
import json
from typing import TYPE_CHECKING, Any

from kg.sources import sheet, sheets
from kg.sources.files import Embedded

if TYPE_CHECKING:
    from pandas import DataFrame


def as_file(frame: "DataFrame") -> Embedded:
    """JSON Lines if cells hold lists or dicts under its fields' names, and otherwise a table.

    The name comes from the content, so that a frame which is added again is the same file and another frame is not.
    """
    names, rows = _cells(frame)
    nested = any(isinstance(cell, list | dict) for row in rows for cell in row)
    if nested and sheet.OWN_COLUMNS.isdisjoint(map(sheets.key, names)):
        papers = ({name: cell for name, cell in zip(names, row, strict=True) if cell is not None} for row in rows)
        text = "".join(json.dumps(paper) + "\n" for paper in papers)
    else:
        table = io.StringIO()
        csv.writer(table).writerows([names, *([_text(cell) for cell in row] for row in rows)])
        text = table.getvalue()
    content = text.encode(errors="replace")
    name = f"DataFrame-{hashlib.blake2b(content, digest_size=4).hexdigest()}"
    return Embedded(name, lambda: io.BytesIO(content))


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
    if isinstance(cell, list):
        return "; ".join(map(_text, cell))
    return "" if cell is None else str(cell)
