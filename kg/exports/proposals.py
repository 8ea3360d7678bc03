"""The proposals for the staff list, as a sheet to fill in."""

from collections.abc import Iterable
from dataclasses import astuple, fields
from pathlib import Path

from kg.curation.staff_proposals import Proposal
from kg.exports.questions import write_sheet

COLUMNS = ("answer", "note", *(field.name for field in fields(Proposal)))


def write(path: Path, proposals: Iterable[Proposal]) -> int:
    """Returns the number of rows. A sheet that has answers is never replaced."""
    return write_sheet(path, COLUMNS, map(row_of, proposals), ("staff_id", "author"))


def row_of(proposal: Proposal) -> list[object]:
    return ["", "", *("; ".join(cell) if isinstance(cell, list) else cell for cell in astuple(proposal))]
