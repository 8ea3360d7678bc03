"""Everything that commands print. Results go to stdout, the rest to stderr, and users' text is only ever text."""

import io
import logging
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated

import msgspec
import typer

from kg.core.progress import Progress

Json = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]

# What a terminal would obey instead of showing: control codes but tab and newline, and overrides of text direction.
_OBEYED = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def harmless(text: str) -> str:
    return _OBEYED.sub("\ufffd", text)


def plain(text: str = "") -> None:
    """Print a result."""
    print(harmless(text), flush=True)


def note(text: str) -> None:
    """Print a remark or a warning."""
    print(harmless(text), file=sys.stderr, flush=True)


def complain(text: str) -> None:
    note(f"Error: {_one_line(text)}")


def show_json(value: object) -> None:
    """Print dicts, lists, dataclasses, paths and numpy values as JSON."""
    encoded = msgspec.json.format(msgspec.json.encode(value, enc_hook=_builtin)).decode()
    print(_OBEYED.sub(lambda found: f"\\u{ord(found[0]):04x}", encoded), flush=True)


def table(columns: Sequence[str], rows: Iterable[Sequence[object]], title: str | None = None) -> None:
    """Print rows under their headings. None is blank, numbers align right, and nothing is cut off."""
    from rich.cells import cell_len
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    values = list(rows)
    cells = [[_cell(value) for value in row] for row in values]
    grid = Table(box=None, pad_edge=False, header_style="bold")
    needed = 0
    for at, heading in enumerate(columns):
        numbers = all(isinstance(row[at], int | float | None) for row in values)
        # Ids are there to be copied, so columns without spaces never wrap.
        whole = not any(" " in row[at] for row in cells)
        grid.add_column(Text(heading), justify="right" if numbers else "left", no_wrap=whole, overflow="fold")
        widest = max(map(cell_len, [heading, *(row[at] for row in cells)]))
        needed += 2 + (widest if whole else min(widest, 12))
    for row in cells:
        grid.add_row(*map(Text, row))
    if title:
        plain(title)
    # Rich would squeeze columns to nothing, so a table that cannot fit a terminal runs over its edge.
    Console(width=max(needed, Console().width) if sys.stdout.isatty() else 100_000).print(grid)


@contextmanager
def progress() -> Iterator[Progress]:
    """Show a bar for the current stage on a terminal, and one line for each stage in a log."""
    if not sys.stderr.isatty():
        seen: set[str] = set()

        def announce(stage: str, done: int, total: int | None) -> None:
            if stage not in seen:
                seen.add(stage)
                note(f"{stage}...")

        yield announce
        return

    from rich.console import Console
    from rich.progress import BarColumn, TextColumn, TimeElapsedColumn
    from rich.progress import Progress as Bars

    columns = TextColumn("{task.description}", markup=False), BarColumn(), "{task.fields[count]}", TimeElapsedColumn()
    with Bars(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bars:

        def report(stage: str, done: int, total: int | None) -> None:
            if bars.tasks and bars.tasks[0].description != harmless(stage):
                bars.remove_task(bars.task_ids[0])
            if not bars.tasks:
                bars.add_task(harmless(stage), total=total, count="")
            count = f"{done:,} of {total:,}" if total else f"{done:,}" if done else ""
            bars.update(bars.task_ids[0], completed=done, total=total, count=count)

        yield report


def _one_line(text: str) -> str:
    return re.sub(r"\s*[\r\n\t]\s*", " ", text)


def _cell(value: object) -> str:
    if value is None:
        return ""
    return f"{value:.2f}" if isinstance(value, float) else harmless(_one_line(str(value)))


def _builtin(value: object) -> object:
    return value.tolist() if hasattr(value, "tolist") else str(value)


class _Notes(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        note(record.getMessage())


# Names come in every script, and a pipe on Windows would otherwise get a code page that lacks most.
for _stream in (sys.stdout, sys.stderr):
    if isinstance(_stream, io.TextIOWrapper):
        _stream.reconfigure(encoding="utf-8", errors="backslashreplace")

# The library says through its log why it keeps a user waiting: a download, a server that starts, another writer.
logging.getLogger("kg").addHandler(_Notes())
logging.getLogger("kg").setLevel(logging.INFO)
