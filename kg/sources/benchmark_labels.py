"""The label files of AMiner, WhoIsWho and S2AND."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from kg.sources import aminer, files, json_files, s2and
from kg.sources.files import Unreadable
from kg.sources.formats import recognise
from kg.sources.people import Roster
from kg.sources.records import RecordAuthor
from kg.sources.values import fields, items, text, texts
from kg.text import names

# Paper, position from 1, person and group; or None for a label that fits no single mention.
Rows = Iterator[tuple[str, int, str, str] | None]

_POSITIONED = re.compile(r"(.+)-(\d{1,5})")


def read(path: Path) -> Rows:
    members = dict(json_files.members(path))
    if any(isinstance(value, dict) and "signature_ids" in value for value in members.values()):
        return _s2and(path, members)
    return _aminer(path, members)


def _s2and(path: Path, clusters: dict[str, Any]) -> Rows:
    signatures = {
        key: (paper, position + 1, text(author.get("block") or author.get("given_block")))
        for key, paper, position, author in s2and.signatures(
            path.with_name(s2and.signatures_name(path.name, "clusters"))
        )
    }
    for person, cluster in clusters.items():
        for key in texts(fields(cluster).get("signature_ids")):
            found = signatures.get(key)
            yield (found[0], found[1], person, found[2]) if found else None


def _aminer(path: Path, members: dict[str, Any]) -> Rows:
    """A label is a paper's id, or in the older set `id-position` with positions from 0."""
    labelled = [(name, person, paper) for name, person, papers in _people(members) for paper in papers]
    authors = _authors_beside(path, {paper for _, _, paper in labelled})
    for name, person, paper in labelled:
        if paper in authors:
            position = _position(name, authors[paper])
            yield None if position is None else (paper, position + 1, person, name)
        else:
            found = _POSITIONED.fullmatch(paper)
            yield (found[1], int(found[2]) + 1, person, name) if found else None


def _people(members: dict[str, Any]) -> Iterator[tuple[str, str, tuple[str, ...]]]:
    """Each name holds its people by id or as a list. WhoIsWho's other tasks list people, each with a name."""
    for key, value in members.items():
        if isinstance(value, dict) and isinstance(value.get("name"), str):
            yield value["name"], key, texts(value.get("pubs") or value.get("normal_data"))
            continue
        for person, papers in value.items() if isinstance(value, dict) else enumerate(items(value)):
            if not isinstance(papers, list):
                raise Unreadable("does not group each name's papers by person, so it holds no labels")
            yield key, f"{key}/{person}", texts(papers)


def _authors_beside(path: Path, wanted: set[str]) -> dict[str, list[str]]:
    authors: dict[str, list[str]] = {}
    if all(map(_POSITIONED.fullmatch, wanted)):
        return authors
    for other in sorted(path.parent.glob("*.json*")):
        if len(authors) < len(wanted) and _holds_papers(other):
            for _, paper in aminer.entries(other):
                if isinstance(paper, dict) and text(paper.get("id")) in wanted:
                    authors[text(paper["id"])] = [author.name for author in aminer.record(paper).authors]
    return authors


def _holds_papers(path: Path) -> bool:
    try:
        return recognise(path) == "aminer"
    except (Unreadable, *files.DAMAGE):
        return False


def _position(name: str, authors: list[str]) -> int | None:
    """The author whom a key such as `xiao_ming_li` names. Keys put the words in either order."""
    words = names.fold(name).split()
    spellings = {"".join(words[cut:] + words[:cut]) for cut in range(len(words))}
    same = [at for at, author in enumerate(authors) if names.fold(author).replace(" ", "") in spellings]
    if same:
        return same[0] if len(same) == 1 else None
    roster = Roster(RecordAuthor(name=author) for author in authors)
    for ordered in (words, words[1:] + words[:1]):
        if (position := roster.find(" ".join(ordered).title())) is not None:
            return position
    return None
