"""Papers and their mentions. A paper's row has `id`, `title`, `year` and `doi`."""

import re
from collections.abc import Iterator, Sequence

from kg.core.errors import BylineError
from kg.lookup.reading import Changed, Page, Reader, Window
from kg.store.graph import Row
from kg.text.identifiers import doi_in

# No stored id is longer, even with its source in front.
_LONGEST = 1300


def find(reader: Reader, id: str | None, doi: str | None) -> Row | None:
    """By the paper's id, a record's id or SOURCE:ID, or by a DOI in any spelling. Given both, both must fit."""
    if id is None and doi is None:
        raise BylineError("Give the paper's id or its doi.")
    if max(len(id or ""), len(doi or "")) > _LONGEST:
        return None
    tails = [id, *(id[colon.end() :] for colon in re.finditer(":", id))] if id else []
    rows = reader.read("paper", id=id, tails=tails, doi=doi and (doi_in(doi) or doi.strip().lower()))
    return rows[0]["paper"] if rows else None


def every(reader: Reader, window: Window) -> Page[Row]:
    return window.page(reader.read("all_papers", **window.params)[0])


def details(reader: Reader, ids: Sequence[str]) -> dict[str, Row]:
    """`abstract`, `venue`, `keywords`, `type`, `citations` and `citation_source`."""
    return reader.values("paper_details", ids)


def facts(reader: Reader, ids: Sequence[str]) -> dict[str, Row]:
    """`type`, `volume`, `issue`, `pages`, `cited_by`, `cited_by_source`, `records` and `hides_names`."""
    return reader.values("paper_facts", ids)


def mentions(reader: Reader, ids: Sequence[str]) -> dict[str, list[Row]]:
    """Each paper's author list. A mention has `id`, `position`, `name`, `collective`, `confidence` and `author`."""
    lists: dict[str, list[Row]] = {id: [] for id in ids}
    for paper, mention in _mentions(reader, ids, []):
        lists[paper].append(mention)
    if not all(lists.values()):
        raise Changed
    return {id: sorted(found, key=lambda mention: mention["position"]) for id, found in lists.items()}


def mentions_by_id(reader: Reader, ids: Sequence[str]) -> dict[str, Row]:
    found = {mention["id"]: mention for _, mention in _mentions(reader, [], ids)}
    if found.keys() != set(ids):
        raise Changed
    return found


def mention_details(reader: Reader, ids: Sequence[str]) -> dict[str, Row]:
    """`reference` as PAPER#POSITION, `orcid`, `affiliations`, `institutions` and `paper`."""
    return reader.values("mention_details", ids)


def _mentions(reader: Reader, papers: Sequence[str], ids: Sequence[str]) -> Iterator[tuple[str, Row]]:
    rows = reader.read("mentions", papers=papers, ids=ids)[0]["rows"]
    for paper, id, position, name, collective, confidence, resolved, author in rows:
        if paper is None or name is None or (resolved and not collective and not author):
            raise Changed
        reader.see_mention(id, author and author["id"])
        if author:
            reader.see_author(author)
        shown = {"id": id, "position": position, "name": name, "collective": collective}
        yield paper, shown | {"confidence": confidence, "author": author}
