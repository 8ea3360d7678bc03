"""What to fetch from OpenAlex, and the filters that ask for it."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from urllib.parse import quote_plus

from kg.core.errors import BylineError
from kg.text.identifiers import doi_in, orcid_in
from kg.text.institutions.register import ror_id

MOST_VALUES = 100
# OpenAlex takes addresses of 4,094 bytes. The rest is for the host, the fields and the cursor.
MOST_FILTER_BYTES = 3200
# A filter reads these as AND and OR.
_SYNTAX = re.compile(r"[,|+]")


@dataclass(frozen=True)
class Search:
    """Works that meet every part that is given. Within a part, any one value will do."""

    institutions: Sequence[str] = ()  # ROR ids or OpenAlex ids, bare or as links
    units: bool = True  # whether an institution's hospitals, institutes and other units count too
    authors: Sequence[str] = ()  # OpenAlex ids of author profiles
    orcids: Sequence[str] = ()  # of author profiles
    dois: Sequence[str] = ()
    filter: str = ""  # in OpenAlex's own syntax
    from_year: int | None = None
    to_year: int | None = None

    def has_year(self, year: object) -> bool:
        if self.from_year is None and self.to_year is None:
            return True
        return isinstance(year, int) and (self.from_year or 0) <= year <= (self.to_year or 9999)


@dataclass(frozen=True)
class Plan:
    """The filters that together give a search's works, and the DOIs that no filter can hold."""

    filters: list[str]
    single_dois: list[str]
    dois: list[str]


def plan(search: Search, institution_id: Callable[[str], str]) -> Plan:
    """`institution_id` gives OpenAlex's id for a ROR id. It is called only after every value has been checked."""
    institutions = _checked(
        search.institutions, lambda text: ror_id(text) or _id("I", text), "a ROR id or an OpenAlex id"
    )
    authors = _checked(search.authors, lambda text: _id("A", text), "an OpenAlex author id such as A5022959619")
    orcids = _checked(search.orcids, orcid_in, "an ORCID")
    dois = _checked(search.dois, doi_in, "a DOI")
    own_filter = search.filter.strip().removeprefix("filter=").strip(",")
    others = bool(institutions or authors or orcids or own_filter)
    if not others and not dois:
        raise BylineError(
            "Nothing says which works to fetch: no institution, author, ORCID, DOI or filter.", "no_search"
        )
    singles = [doi for doi in dois if _SYNTAX.search(doi)]
    if singles and others:
        raise BylineError(
            f"The DOI {singles[0]} can be fetched only in a search of DOIs and years alone.", "bad_search"
        )
    fixed = [*filter(None, [own_filter]), *_years(search)]

    if search.units or not all(map(ror_id, institutions)):
        institutions = sorted({institution_id(id) if ror_id(id) else id for id in institutions})
        field = "lineage" if search.units else "id"
    else:
        institutions, field = [id[-9:] for id in institutions], "ror"
    lists = {
        f"authorships.institutions.{field}": institutions,
        "authorships.author.id": authors,
        "authorships.author.orcid": orcids,
    }
    lists = {name: values for name, values in lists.items() if values}
    if dois:
        lists["doi"] = [doi for doi in dois if not _SYNTAX.search(doi)]
    room = (MOST_FILTER_BYTES - len(quote_plus(",".join(fixed)))) // max(len(lists), 1)
    filters = [",".join((*parts, *fixed)) for parts in product(*(_batches(*item, room) for item in lists.items()))]
    if any(len(quote_plus(one)) > MOST_FILTER_BYTES + 10 for one in filters):
        raise BylineError(
            f"The filter is longer than OpenAlex takes, which is {MOST_FILTER_BYTES:,} bytes.", "bad_search"
        )
    return Plan(filters, singles, dois)


def _checked(values: Sequence[str], read: Callable[[str], str], kind: str) -> list[str]:
    given = [value.strip() for value in ([values] if isinstance(values, str) else values) if value.strip()]
    for value in given:
        if not read(value):
            raise BylineError(f"{value[:100]!r} is not {kind}.", "bad_search")
    return sorted(set(map(read, given)))


def _id(letter: str, text: str) -> str:
    found = re.fullmatch(rf"(?:(?:https?://)?(?:api\.)?openalex\.org/(?:\w+/)?)?({letter}\d+)/?", text, re.IGNORECASE)
    return found[1].upper() if found else ""


def _years(search: Search) -> list[str]:
    first, last = search.from_year, search.to_year
    for year in (first, last):
        if year is not None and not 1000 <= year <= 9999:
            raise BylineError(f"{year} is not a year of four digits.", "bad_search")
    if first and last and first > last:
        raise BylineError(f"The first year, {first}, is after the last, {last}.", "bad_search")
    return [
        *([f"from_publication_date:{first}-01-01"] if first else []),
        *([f"to_publication_date:{last}-12-31"] if last else []),
    ]


def _batches(field: str, values: list[str], room: int) -> Iterator[str]:
    """`field:a|b|c`, within the limits on values and on bytes."""
    batch: list[str] = []
    size = empty = len(field) + 3
    for value in values:
        length = len(quote_plus(value)) + 3
        if batch and (len(batch) == MOST_VALUES or size + length > room):
            yield f"{field}:{'|'.join(batch)}"
            batch, size = [], empty
        batch.append(value)
        size += length
    if batch:
        yield f"{field}:{'|'.join(batch)}"
