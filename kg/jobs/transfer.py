"""Carrying corrections to another workspace, as JSON Lines. Mention ids derive from the papers, so they hold there."""

import re
from dataclasses import dataclass, field
from pathlib import Path

import msgspec
from msgspec.structs import replace

from kg.authors.log import Contradiction, Correction
from kg.core.errors import BylineError
from kg.core.progress import Progress, silent
from kg.exports import targets
from kg.jobs import corrections
from kg.sources import files
from kg.store.authors import read_log
from kg.store.connection import Graph


@dataclass
class Applied:
    """The result of a file of corrections or of answers."""

    applied: int = 0
    already: int = 0  # were in the log before
    waiting: int = 0  # applied, and name no resolved mention: they take effect when their papers come
    refused: list[str] = field(default_factory=list)


def export(graph: Graph, path: Path) -> int:
    """Write the corrections that have not been undone, and return their number."""
    entries = [entry for entry in corrections.history(graph) if not entry.undone_by]
    entries = [entry for entry in entries if entry.name or entry.kind != "rename"]
    targets.check(path)
    if path.exists() and not _holds_corrections(path):
        raise BylineError(f"{path} exists, and is not an export of corrections. Choose another name.")
    with targets.replacing(path) as file:
        file.writelines(msgspec.json.encode(entry).decode() + "\n" for entry in entries)
    return len(entries)


def _holds_corrections(path: Path) -> bool:
    try:
        parse(path)
    except BylineError:
        return False
    return True


def parse(path: Path) -> list[tuple[int, Correction]]:
    """Each correction with its line. Raises unless the whole file is sound."""
    if files.existing(path).is_dir():
        raise BylineError(f"{path} is a folder.", "not_corrections")
    entries = []
    try:
        for number, line in enumerate(files.lines(path), 1):
            if line.strip():
                try:
                    entries.append((number, _sound(msgspec.json.decode(line, type=Correction))))
                except (msgspec.MsgspecError, UnicodeError) as error:
                    raise BylineError(
                        f"{path}, line {number} is not a correction ({error}).", "not_corrections"
                    ) from error
    except (files.Unreadable, *files.DAMAGE) as error:
        raise BylineError(f"{path} {files.damage(error)}.") from error
    return entries


def _sound(entry: Correction) -> Correction:
    if not all(re.fullmatch("[0-9a-f]{16}", mention) for mention in entry.named):
        raise msgspec.ValidationError("a mention's id must be 16 hexadecimal digits")
    if not (entry.same and entry.name if entry.kind == "rename" else entry.mentions):
        raise msgspec.ValidationError("it names no mentions, or a rename has no name")
    if len(set(entry.named)) < len(entry.named):
        raise msgspec.ValidationError("it names a mention twice")
    if len(entry.name) > corrections.LONGEST_TEXT:
        raise msgspec.ValidationError(f"a name may have {corrections.LONGEST_TEXT:,} characters")
    return entry


def apply(graph: Graph, entries: list[tuple[int, Correction]], progress: Progress = silent) -> Applied:
    """Make each correction here, under its own curator and time. Applying them again changes nothing."""
    result = Applied()
    with graph.lease("apply"):
        log = read_log(graph)
        known = {_identity(entry): entry.number for entry in log.entries.values()}
        numbers: dict[int, int] = {}
        for done, (line, entry) in enumerate(entries):
            progress("Applying corrections", done, len(entries))
            if entry.undone_by:
                continue
            if (identity := _identity(entry)) in known:
                result.already += 1
            else:
                # It overrules here what it overruled there, and nothing that this workspace's curators said.
                overruled = {numbers[number] for number in entry.overrules if number in numbers}
                try:
                    outcome = corrections.record(graph, log, entry, overruled)
                except Contradiction as error:
                    result.refused.append(f"line {line} ({entry.summary}) contradicts {error.others}")
                    continue
                known[identity] = outcome.correction.number
                result.applied += 1
                result.waiting += not outcome.authors
            numbers[entry.number] = known[identity]
    return result


def _identity(entry: Correction) -> Correction:
    return replace(entry, number=0, overrules=(), undone_by="", undone_when="")
