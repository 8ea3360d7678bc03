"""Where Byline disagrees with a source's own author ids."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from kg.core.progress import Progress, silent
from kg.lookup.selection import Scope, in_batches
from kg.store.paging import pages
from kg.text import links

Finding = Literal["one person", "several people"]


@dataclass(frozen=True)
class Share:
    """The papers that one author has under one profile."""

    source_id: str
    link: str | None
    author_id: str
    author_name: str
    variants: list[str]
    orcids: list[str]
    # The mean over these mentions.
    confidence: float | None
    # For each paper its DOI or else its id, and its title.
    papers: list[tuple[str, str | None]]


@dataclass(frozen=True)
class Disagreement:
    """Several profiles that are one person, or one profile that holds several. The largest share is first."""

    source: str
    finding: Finding
    shares: list[Share]

    @property
    def request(self) -> str:
        """What to ask of the source."""
        if self.finding == "one person":
            kept, *others = (share.source_id for share in self.shares)
            return f"Merge {', '.join(others)} into {kept}: they are one person, {self.shares[0].author_name}."
        people = "; ".join(f"{share.author_name} ({len(share.papers)})" for share in self.shares)
        return f"Split {self.shares[0].source_id}: it holds the papers of {len(self.shares)} people, {people}."


def disagreements(scope: Scope, progress: Progress = silent) -> list[Disagreement]:
    """Those that touch a selected author and paper, with most papers first.

    People with hidden names are left out, since their profiles would pair the former name with the present one.
    """
    by_author: dict[tuple[str, str], list[tuple[str, str]]] = defaultdict(list)
    by_profile: dict[tuple[str, str], list[tuple[str, str]]] = defaultdict(list)
    for page in pages(scope.graph, "figures/profiles", "authors", "Reading profiles", progress):
        for author, profile in page["pairs"]:
            source = profile.partition(":")[0]
            by_author[source, author].append((author, profile))
            by_profile[source, profile].append((author, profile))
    kinds: dict[Finding, dict] = {"one person": by_author, "several people": by_profile}
    cases = [
        (source, finding, pairs)
        for finding, groups in kinds.items()
        for (source, _), pairs in groups.items()
        if len(pairs) > 1 and any(scope.has_author(author) for author, _ in pairs)
    ]
    authors = sorted({author for *_, pairs in cases for author, _ in pairs})
    shares, selected = {}, set()
    for pair, share, papers in _shares(scope, authors):
        shares[pair] = share
        if any(map(scope.has_paper, papers)):
            selected.add(pair)
    found = [
        Disagreement(source, finding, sorted((shares[pair] for pair in pairs), key=_largest_first))
        for source, finding, pairs in cases
        if not selected.isdisjoint(pairs) and all(pair in shares for pair in pairs)
    ]
    return sorted(found, key=lambda case: (-sum(len(s.papers) for s in case.shares), case.source, case.request))


def _shares(scope: Scope, authors: list[str]) -> Iterator[tuple[tuple[str, str], Share, list[str]]]:
    rows = in_batches(scope.graph, "figures/profile_papers", authors)
    for author, name, profile, written, orcids, confidence, papers in rows:
        _, id, link = links.person(profile)
        variants = [variant for variant, _ in Counter(sorted(written)).most_common()]
        listed = [(doi or paper, title) for paper, doi, title in sorted(papers, key=lambda each: each[0])]
        share = Share(id, link, author, name, variants, sorted(orcids), confidence and round(confidence, 3), listed)
        yield (author, profile), share, [paper for paper, *_ in papers]


def _largest_first(share: Share) -> tuple[int, str, str]:
    return -len(share.papers), share.source_id, share.author_id
