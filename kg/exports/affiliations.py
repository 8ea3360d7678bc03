"""A row for each institution of each mention."""

from collections.abc import Iterator

from kg.core.progress import Progress, silent
from kg.exports.tables import Table
from kg.lookup.hidden import HiddenNames
from kg.lookup.selection import Scope, papers_in_batches

COLUMNS = ("paper", "position", "affiliation", "institution_id", "institution", "country", "ror")


def table(scope: Scope, progress: Progress = silent) -> Table:
    """The newest papers first. `paper` and `position` are those of one of the mention's rows in the assignment."""
    return Table(COLUMNS, _rows(scope, progress))


def _rows(scope: Scope, progress: Progress) -> Iterator[tuple]:
    hidden = HiddenNames(scope.graph)
    papers = papers_in_batches(scope.graph, "exports/affiliations", scope.papers, "Reading affiliations", progress)
    for records, mentions in papers:
        entries = {
            mention: (record, position)
            for *_, record, listed in sorted(records, reverse=True)
            for position, mention in enumerate(listed, 1)
        }
        renamed = [author for _, _, author, _ in mentions if author in hidden]
        for _, mention, author, links in sorted(mentions):
            for text, *institution in links if scope.has_author(author) else ():
                # An affiliation may hold the name of any of the paper's authors, as that of their laboratory.
                reveals = text and any(hidden.reveals(text, each) for each in renamed)
                yield *entries[mention], None if reveals else text, *institution
