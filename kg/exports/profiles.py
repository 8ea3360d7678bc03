"""Byline's disagreements with a source's author ids, as a table to send to that source."""

from kg.core.progress import Progress, silent
from kg.exports.tables import Table
from kg.lookup.profiles import disagreements
from kg.lookup.selection import Scope

COLUMNS = (
    "case", "source", "finding", "request", "source_id", "link", "author_id", "author_name", "variants", "orcids",
    "papers", "confidence", "paper_ids", "titles",
)  # fmt: skip


def table(scope: Scope, progress: Progress = silent) -> Table:
    """A row for each author and profile of each case."""
    rows = (
        (
            *(number, case.source, case.finding, case.request, share.source_id, share.link, share.author_id),
            *(share.author_name, share.variants, share.orcids, len(share.papers), share.confidence),
            [id for id, _ in share.papers],
            [title or "" for _, title in share.papers],
        )
        for number, case in enumerate(disagreements(scope, progress), 1)
        for share in case.shares
    )
    return Table(COLUMNS, rows)
