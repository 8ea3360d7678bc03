"""How papers are counted. A holder is whoever gets credit for a mention: an author, a department or an institution."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, fields
from typing import NamedTuple


class CountedPaper(NamedTuple):
    """The last three have an item for each person in the author list, in order. Collectives are left out."""

    id: str
    year: int | None
    type: str
    citations: int | None
    citation_source: str | None
    venue: str | None
    authors: Sequence[str]  # empty for a mention that is not resolved yet
    confidences: Sequence[float]
    institutions: Sequence[Sequence[str]]


# One holder's part in one paper: its share of the paper, and whether it has the first and the last author.
Credit = tuple[CountedPaper, float, bool, bool]
# For each person on a paper, the holders that share that person's credit.
Holders = Callable[[CountedPaper], Iterable[Sequence[str]]]


@dataclass(frozen=True)
class Figures:
    """Citations and the h-index are None where there are papers, and none of them has a known count."""

    papers: int
    fractional_papers: float
    first_authorships: int
    last_authorships: int
    citations: int | None
    h_index: int | None
    # For each source, the number of papers whose count it gave. The other papers' counts are unknown.
    citation_sources: dict[str, int]


COLUMNS = tuple(field.name for field in fields(Figures))


def credits(papers: Iterable[CountedPaper], holders: Holders) -> dict[str, list[Credit]]:
    """Each holder's credits, one for each of its papers.

    Each of a paper's n people has 1/n of it, which their holders divide equally. A sole author is first and not last.
    """
    found: dict[str, list[Credit]] = defaultdict(list)
    for paper in papers:
        size = len(paper.authors)
        for at, sharing in enumerate(holders(paper)):
            for holder in sharing:
                own, share, first = found[holder], 1 / (size * len(sharing)), at == 0
                if own and own[-1][0] is paper:
                    _, earlier, first, _ = own.pop()
                    share += earlier
                own.append((paper, share, first, 0 < at == size - 1))
    return dict(found)


def summed(own: Sequence[Credit]) -> Figures:
    """The figures of one holder's credits."""
    counts: list[int] = []
    sources: dict[str, int] = {}
    firsts = lasts = 0
    for paper, _, first, last in own:
        firsts += first
        lasts += last
        if paper.citations is not None and (source := paper.citation_source):
            counts.append(paper.citations)
            sources[source] = sources.get(source, 0) + 1
    known = bool(counts) or not own
    return Figures(
        papers=len(own),
        fractional_papers=round(math.fsum([credit[1] for credit in own]), 4),
        first_authorships=firsts,
        last_authorships=lasts,
        citations=sum(counts) if known else None,
        h_index=h_index(counts) if known else None,
        citation_sources=sources if len(sources) < 2 else dict(Counter(dict(sorted(sources.items()))).most_common()),
    )


def h_index(counts: Iterable[int]) -> int:
    """The largest h for which h papers have at least h citations each."""
    return sum(count >= rank for rank, count in enumerate(sorted(counts, reverse=True), 1))


def by_year(own: Sequence[Credit]) -> dict[int | None, list[Credit]]:
    """The earliest first, and papers without a year last."""
    return dict(sorted(_grouped(own, lambda paper: paper.year).items(), key=lambda item: (item[0] is None, item[0])))


def by_type(own: Sequence[Credit]) -> dict[str, list[Credit]]:
    """The most frequent first."""
    return dict(sorted(_grouped(own, lambda paper: paper.type).items(), key=lambda item: (-len(item[1]), item[0])))


def _grouped[K](own: Sequence[Credit], key: Callable[[CountedPaper], K]) -> dict[K, list[Credit]]:
    groups = defaultdict(list)
    for credit in own:
        groups[key(credit[0])].append(credit)
    return groups
