"""What a long job does, in its own process. It reports on standard output, as lines of JSON: [kind, value]."""

import gc
import json
import logging
import os
import shutil
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

import msgspec

from kg.core.errors import BylineError
from kg.core.progress import Progress
from kg.curation import answers, staff_table
from kg.curation.transfer import parse as parse_corrections
from kg.jobs import importing, removal, resolving, staff, transfer
from kg.jobs.recording import Applied
from kg.lookup import catalogue
from kg.lookup.reading import consistently
from kg.papers.merging import stored_name
from kg.store.connection import Graph, connect

Results = Iterator[tuple[str, object]]


def add_papers(graph: Graph, progress: Progress, folder: str) -> Results:
    try:
        yield "imported", importing.add(graph, importing.opened([Path(folder)]), progress)
    finally:
        _drop_unused(graph, Path(folder))
    yield from resolve(graph, progress)


def add_staff(graph: Graph, progress: Progress, file: str, affiliation: str) -> Results:
    people = _read_once(file, lambda path: staff_table.parse(path, affiliation))
    progress("Tying the staff to their papers", 0, None)
    yield "staff", staff.set_staff(graph, people)


def add_answers(graph: Graph, progress: Progress, file: str, who: str) -> Results:
    def apply(path: Path) -> Applied:
        if path.suffix.lower() == ".jsonl":
            return transfer.apply(graph, parse_corrections(path), progress)
        if answers.are_proposals(path):
            return staff.answer(graph, answers.parse_proposals(path), who, progress)
        return transfer.answer(graph, answers.parse(path), who, progress)

    yield "applied", _read_once(file, apply)


def remove(graph: Graph, progress: Progress, file: str, uploads: str) -> Results:
    yield "removed", removal.remove(graph, [file], progress=progress)
    if Path(file).parent.parent == Path(uploads):
        _drop_unused(graph, Path(file).parent)
    yield from resolve(graph, progress)


def resolve(graph: Graph, progress: Progress, extent: str = "") -> Results:
    progress("Preparing to resolve", 0, None)
    yield "resolved", resolving.run(graph, full=extent == "full", progress=progress)


def _drop_unused(graph: Graph, folder: Path) -> None:
    """Deletes the uploads in a folder that no record came from."""
    used = {file["path"] for file in consistently(graph, catalogue.files)}
    with suppress(OSError):  # such as that the folder is not empty afterwards
        for path in folder.iterdir():
            if stored_name(path) not in used:
                path.unlink()
        folder.rmdir()


def _read_once[T](file: str, read: Callable[[Path], T]) -> T:
    """The file may hold personal data, and is not needed again."""
    try:
        return read(Path(file))
    finally:
        shutil.rmtree(Path(file).parent, ignore_errors=True)


TASKS: dict[str, Callable[..., Results]] = {
    task.__name__: task for task in (add_papers, add_staff, add_answers, remove, resolve)
}


def main() -> None:
    home, task, arguments = json.loads(sys.argv[2])
    # Standard input closes when the service ends, however that happens.
    threading.Thread(target=lambda: (os.read(0, 1), os._exit(1)), daemon=True).start()
    # Whatever a library prints goes to the log, and not between the reports.
    reports = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    gc.set_threshold(200_000, 50, 1000)

    def report(kind: str, value: object) -> None:
        reports.write(json.dumps([kind, msgspec.to_builtins(value, enc_hook=str)]).encode() + b"\n")
        reports.flush()

    class Remarks(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            report("remark", record.getMessage())

    logging.getLogger("kg").addHandler(Remarks())
    logging.getLogger("kg").setLevel(logging.INFO)

    def progress(stage: str, done: int, total: int | None) -> None:
        report("progress", [stage, int(done), total and int(total)])

    try:
        with connect(home=home and Path(home)) as graph:
            for kind, value in TASKS[task](graph, progress, *arguments):
                report(kind, value)
    except BylineError as error:
        report("error", {"message": str(error), "code": error.code, "problems": error.details.get("problems", [])})
