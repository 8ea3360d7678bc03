"""Tables with a row for each author, whose rows are joined into papers."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence

from msgspec.structs import asdict, replace

from kg.sources.entries import Entries, peeked
from kg.sources.layouts import Fields
from kg.sources.records import Record, RecordAuthor
from kg.sources.text import count_in

_SAMPLE = 1000
# Fewer rows than this share may meet by chance, as two editorials of one journal and year do.
_LEAST_SHARE = 0.25

_Row = tuple[str, Record, Fields]


def joined(entries: Entries) -> Entries:
    """Entries of `(Record, Fields)`, as they are unless the table has a row for each author.

    Such a table may be sorted by author, so it is held in memory whole.
    """
    top, entries = peeked(entries, _SAMPLE)
    if any(len(record.authors) > 1 for record, _ in top):
        yield from entries
        return
    rows: list[_Row] = []
    for place, entry in entries:
        if isinstance(entry, tuple):
            rows.append((place, entry[0], entry[1]))
        else:
            yield place, entry
    for paper in _papers(rows):
        yield paper[0][0], (_paper(paper), paper[0][2])


def _papers(rows: list[_Row]) -> list[list[_Row]]:
    by_id = _grouped(rows, lambda record: record.id or _described(record))
    described = _grouped(rows, _described)
    if not all(len(record.authors) <= 1 for _, record, _ in rows):
        return [[row] for row in rows]
    # Rows with one id and one title are one paper's, however few there are.
    if any(
        paper[0][1].id and _has_several(paper) and len({row[1].title for row in paper} - {""}) < 2 for paper in by_id
    ):
        return [part for paper in by_id for part in _by_title(paper)]
    shared = [paper for paper in described if _has_several(paper)]
    numbered = any(fields["position"] for _, _, fields in rows[:_SAMPLE])
    # Where every row has an id of its own, only a DOI or a telling title shows that the ids are the rows'.
    telling = [paper for paper in shared if paper[0][1].doi or not paper[0][1].id or paper[0][1].title.count(" ") > 1]
    if shared and (numbered or sum(map(len, telling)) >= _LEAST_SHARE * len(rows)):
        return [[(place, replace(record, id=""), fields) for place, record, fields in paper] for paper in described]
    return [[row] for row in rows]


def _described(record: Record) -> Hashable:
    return record.doi or (record.title.casefold(), record.year, record.venue.casefold())


def _grouped(rows: Sequence[_Row], key: Callable[[Record], Hashable]) -> list[list[_Row]]:
    """A row that has nothing but an author belongs to the row above, as under merged cells."""
    groups: dict[Hashable, list[_Row]] = defaultdict(list)
    current: Hashable = None
    for row in rows:
        if row[1].id or row[1].title or row[1].doi:
            current = key(row[1])
        groups[current].append(row)
    return list(groups.values())


def _by_title(rows: list[_Row]) -> list[list[_Row]]:
    """One id on two titles is a clash, which the import reports."""
    return _grouped(rows, lambda record: record.title) if len({row[1].title for row in rows} - {""}) > 1 else [rows]


def _has_several(rows: list[_Row]) -> bool:
    return len({author.shown for _, record, _ in rows for author in record.authors}) > 1


def _paper(rows: list[_Row]) -> Record:
    """An author with several affiliations may have a row for each."""
    if len(rows) == 1:
        return rows[0][1]
    positions = [count_in(fields["position"]) for _, _, fields in rows]
    ordered = sorted(zip(positions, rows, strict=True), key=lambda pair: pair[0] or 0 if None not in positions else 0)
    people: dict[Hashable, RecordAuthor] = {}
    for position, (_, record, _) in ordered:
        for author in record.authors:
            key = (position, author.shown, author.orcid, *sorted(author.ids.items()))
            first = people.setdefault(key, author)
            if first is not author:
                places, rors = first.affiliations + author.affiliations, first.rors + author.rors
                people[key] = replace(first, affiliations=places, rors=rors, email=first.email or author.email)
    filled = {name: value for _, record, _ in reversed(rows) for name, value in asdict(record).items() if value}
    return replace(rows[0][1], **filled | {"authors": tuple(people.values()), "ids": rows[0][1].ids})
