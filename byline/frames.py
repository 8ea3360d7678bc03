"""Between pandas and the library. pandas is imported at first use, so that `import byline` is quick."""

from __future__ import annotations

import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pandas import DataFrame

    from kg.exports.tables import Table

type File = str | PathLike[str]
# A DataFrame, or the path of a file or folder.
type Input = File | DataFrame

_WHOLE_NUMBERS = ("year", "citations", "h_index")


def frame(columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> DataFrame:
    from pandas import DataFrame

    made = DataFrame(list(rows), columns=list(columns))
    # Otherwise one missing value turns all the others into floats.
    return made.astype({column: "Int64" for column in columns if column.endswith(_WHOLE_NUMBERS)})


def of_table(table: Table) -> DataFrame:
    """An export's rows, with lists and counts as its CSV has them."""
    from kg.exports.tables import flat

    return frame(table.columns, (list(map(flat, row)) for row in table.rows))


def frame_of(columns: Sequence[str], rows: Iterable[dict[str, Any]]) -> DataFrame:
    return frame(columns, ([row[column] for column in columns] for row in rows))


def path_of(file: File) -> Path:
    return Path(file).expanduser()


def flattened(inputs: Iterable[Input | Iterable[Input]]) -> list[Input]:
    """Arguments that may each be a list of paths or frames, such as a glob gives."""
    found: list[Any] = []
    for each in inputs:
        found += each if isinstance(each, list | tuple | Iterator) else [each]
    return [path_of(each) if isinstance(each, str | PathLike) else each for each in found]


@contextmanager
def as_file(table: Input) -> Iterator[Path]:
    """A table's own file, or a frame as a temporary one, so that both are read by the same code."""
    if isinstance(table, str | PathLike):
        yield path_of(table)
        return
    named = table.reset_index(drop=not any(table.index.names), allow_duplicates=True).convert_dtypes()
    with tempfile.TemporaryDirectory(prefix="byline-") as folder:
        cells = named.astype(object).map(lambda cell: "; ".join(map(str, cell)) if isinstance(cell, list) else cell)
        cells.to_csv(path := Path(folder, "DataFrame.csv"), index=False, encoding="utf-8-sig")
        yield path
