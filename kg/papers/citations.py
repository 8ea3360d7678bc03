"""Which paper a reference means. The import stores the answer as CITES, and training asks it of records."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

from kg.text.identifiers import doi_in


def references_of(texts: Iterable[str]) -> list[str]:
    """A paper's distinct references. A citation's text gives way to the DOI in it."""
    return list(dict.fromkeys((" " in text and doi_in(text)) or text for text in texts if text))


class Citable:
    """The papers that may be cited, by their records' ids and DOIs."""

    def __init__(self, records: Iterable[tuple[str, str, str, str | None]]) -> None:
        """Each record is its paper's id, and its own source, id and DOI."""
        # A DOI belongs to no source.
        self._papers: dict[str, set[tuple[str, str | None]]] = defaultdict(set)
        for paper, source, id, doi in records:
            self._papers[id].add((paper, source))
            if doi:
                self._papers[doi].add((paper, None))

    def cited(self, paper: str, sources: Collection[str], references: Sequence[str]) -> dict[str, list[int]]:
        """The other papers that a paper cites, each with the indexes of the references that mean it.

        A reference is a record's id, first of all in one of the citing paper's `sources`, or a DOI. One that fits
        several papers means none.
        """
        found: dict[str, list[int]] = {}
        for index, reference in enumerate(references):
            if fitting := self._papers.get(reference):
                papers = {other for other, source in fitting if source in sources} or {other for other, _ in fitting}
                if len(papers) == 1 and paper not in papers:
                    found.setdefault(papers.pop(), []).append(index)
        return found

    def divide(self, paper: str, sources: Collection[str], references: Sequence[str]) -> tuple[list[str], list[str]]:
        """The papers that a paper cites, and its references that mean none of them."""
        cited = self.cited(paper, sources, references)
        linked = {index for indexes in cited.values() for index in indexes}
        return list(cited), [text for index, text in enumerate(references) if index not in linked]
