"""OpenAlex's CSV. A row is a work, with `|` between the items of each list, so it is nested again and read as one."""

import re
from collections.abc import Sequence

from kg.sources import files, name_lists, openalex, sheets
from kg.sources.entries import MAX_AUTHORS, Entries, within
from kg.sources.files import Notice, Unreadable
from kg.sources.records import Record
from kg.sources.sheets import Row
from kg.sources.values import Json

_PRINTED = ("authorships_raw_author_name",)
_PROFILED = ("authorships_author_display_name", "author_names", "author")
_PLACES = (
    *("authorships_raw_affiliation_strings", "authorships_raw_affiliation_string"),
    *("authorships_institutions_display_name", "author_institution_names"),
)
_VENUE = ("primary_location_source_display_name", "primary_location_display_name", "host_venue_display_name", "source")
_INSTITUTION = re.compile(r"'id': '([^']+)', 'display_name': (?:'([^']*)'|\"([^\"]*)\"), 'ror': '([^']*)'")
_UNPLACED = (
    "has addresses that OpenAlex's CSV does not tie to an author, so they go to nobody; its JSON says whose they are"
)


def accepts(keys: Sequence[str]) -> bool:
    marked = any(key.startswith("authorships_") for key in keys) or "work_id" in keys
    older = {"author_names", "author_ids", "display_name"} <= set(keys)
    return (marked or older) and not set(keys).isdisjoint((*_PRINTED, *_PROFILED))


def entries(path: files.File) -> Entries:
    for place, row in sheets.table(path, accepts, "id and authorships.author.display_name"):
        try:
            work, placed = (row, True) if isinstance(row, Unreadable) else _work(row)
        except Unreadable as error:
            work, placed = error, True
        yield from [] if placed else [(place, Notice(_UNPLACED, "addresses_unplaced"))]
        yield place, work


def record(work: Json) -> Record:
    return openalex.record(work)


def _listed(row: Row, *keys: str) -> list[str]:
    text = row.first(*keys)
    return ["" if item == "None" else item for item in map(str.strip, text.split("|"))] if text else []


def _work(row: Row) -> tuple[Json, bool]:
    """The work, and whether each of its addresses found its author."""
    count = len(_listed(row, *_PRINTED, *_PROFILED))
    within(count, MAX_AUTHORS, "authors")

    def each(*keys: str) -> list[str]:
        items = _listed(row, *keys)
        return items if len(items) == count else [""] * count

    places = _listed(row, *_PLACES)
    owned = _owned(places, count)
    known = {
        found[0]: {"display_name": found[1] or found[2], "ror": found[3]}
        for found in _INSTITUTION.findall(row["authorships_institutions"])
    }
    paired = _listed(row, "authorships_affiliations")
    rors = _listed(row, "authorships_institutions_ror")
    authorships = [
        {
            "raw_author_name": printed,
            "raw_orcid": orcid,
            "author": {"id": profile, "display_name": shown},
            "raw_affiliation_strings": [text for at in own for text in name_lists.literal(places[at]) or [places[at]]],
            "institutions": [
                *(
                    known[key]
                    for at in own
                    if len(paired) == len(places)
                    for key in paired[at].split("'")
                    if key in known
                ),
                *({"ror": rors[at]} for at in own_rors),
            ],
        }
        for printed, orcid, profile, shown, own, own_rors in zip(
            each(*_PRINTED),
            each("authorships_raw_orcid"),
            each("authorships_author_id", "author_ids"),
            each(*_PROFILED),
            owned,
            _owned(rors, count),
            strict=True,
        )
    ]
    work = {
        **{key: row[key] for key in ("doi", "abstract", "type", "publication_date")},
        "id": row.first("id", "work_id", "ids_openalex"),
        "title": row.first("title", "display_name"),
        "publication_year": row.first("publication_year", "year"),
        "cited_by_count": row.first("cited_by_count", "citation_count"),
        "is_authors_truncated": row["is_authors_truncated"].lower() == "true",
        "is_paratext": row["is_paratext"].lower() == "true",
        "primary_location": {"source": {"display_name": row.first(*_VENUE)}},
        "ids": {kind: row.first(f"ids_{kind}", kind) for kind in ("pmid", "pmcid", "mag")},
        "biblio": {part: row[f"biblio_{part}"] for part in ("volume", "issue", "first_page", "last_page")},
        "referenced_works": _listed(row, "referenced_works"),
        "mesh": _listed(row, "mesh_descriptor_name"),
        "authorships": authorships,
        "institutions": [
            *known.values(),
            *({"display_name": name} for name in _listed(row, *_PLACES[2:], "institution")),
        ],
    }
    for kind in ("keywords", "concepts"):
        terms, scores = _listed(row, f"{kind}_display_name"), _listed(row, f"{kind}_score")
        scores = scores if len(scores) == len(terms) else [""] * len(terms)
        work[kind] = [{"display_name": term, "score": score} for term, score in zip(terms, scores, strict=True)]
    return work, sum(map(len, owned)) == len(places)


def _owned(items: Sequence[str], count: int) -> list[range]:
    """Which items of a flattened list are surely each author's.

    Each author gave one item or more, none of them twice, or else one that is empty. An item is an author's if it lies
    between the latest place where that author's can start and the earliest where they can end.
    """
    latest, earliest = _latest_starts(items, count), _latest_starts(items[::-1], count)
    if len(items) < count or not count or latest[-1] < len(items):
        return [range(0)] * count
    return [range(latest[author], len(items) - earliest[count - author - 1]) for author in range(count)]


def _latest_starts(items: Sequence[str], count: int) -> list[int]:
    starts = [0]
    for author in range(count):
        seen: set[str] = set()
        at = starts[-1]
        while (
            at < len(items) - (count - author - 1) and items[at] not in seen and not (seen and "" in (*seen, items[at]))
        ):
            seen.add(items[at])
            at += 1
        starts.append(at)
    return starts
