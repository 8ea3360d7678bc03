"""OpenAlex works: API pages, single works and snapshot lines."""

from typing import Any

from kg.sources.files import Unreadable
from kg.sources.json_files import entries as entries
from kg.sources.records import Record, RecordAuthor
from kg.sources.text import without_markup, year_in
from kg.sources.values import Json, fields, items, named, objects, text, texts

# Below this OpenAlex lists a concept only as the ancestor of another, or by a slip.
_LEAST_SCORE = 0.3


def record(entry: Any) -> Record:
    work = fields(entry)
    location = fields(work.get("primary_location"))
    venue = fields(location.get("source") or work.get("host_venue"))
    ids = fields(work.get("ids")) | {"openalex": work.get("id")}
    return Record(
        source="openalex",
        id=text(work.get("id")),
        authors=tuple(map(_author, objects(work.get("authorships")))),
        title=without_markup(text(work.get("title") or work.get("display_name"))),
        abstract=without_markup(_abstract(work.get("abstract_inverted_index")) or text(work.get("abstract"))),
        venue=text(venue.get("display_name") or location.get("raw_source_name")),
        year=year_in(text(work.get("publication_year") or work.get("publication_date"))),
        doi=text(work.get("doi") or ids.get("doi")),
        keywords=_keywords(work),
        references=texts(work.get("referenced_works")),
        ids={kind: _last(ids.get(kind)) for kind in ("openalex", "pmid", "mag")} | _pmcid(ids.get("pmcid")),
    )


def _author(authorship: Json) -> RecordAuthor:
    """The raw name and address are the paper's own. The others are those of the profile that OpenAlex chose."""
    profile = fields(authorship.get("author"))
    places = (
        texts(authorship.get("raw_affiliation_strings") or authorship.get("raw_affiliation_string"))
        or [named(place, "raw_affiliation_string") for place in items(authorship.get("affiliations"))]
        or [named(place, "display_name") for place in items(authorship.get("institutions"))]
    )
    return RecordAuthor(
        name=text(authorship.get("raw_author_name")).strip() or text(profile.get("display_name")),
        affiliations=tuple(places),
        orcid=text(authorship.get("raw_orcid") or profile.get("orcid")),
        ids={"openalex": _last(profile.get("id"))},
    )


def _abstract(index: Any) -> str:
    """An abstract comes as the places at which each word stands."""
    if not isinstance(index, dict):
        return ""
    index = fields(index.get("InvertedIndex", index))
    try:
        words = {int(place): word for word, places in index.items() for place in items(places)}
    except (TypeError, ValueError, OverflowError) as error:
        raise Unreadable("has an abstract_inverted_index with something other than positions in it") from error
    return " ".join(words[place] for place in sorted(words))


def _keywords(work: Json) -> tuple[str, ...]:
    terms = objects(work.get("keywords")) or objects(work.get("concepts"))
    likely = (
        term for term in terms if not isinstance(score := term.get("score"), int | float) or score >= _LEAST_SCORE
    )
    return (
        *(text(term.get("display_name") or term.get("keyword")) for term in likely),
        *(named(term, "descriptor_name") for term in items(work.get("mesh"))),
    )


def _last(link: Any) -> str:
    return text(link).rstrip("/").rpartition("/")[2]


def _pmcid(link: Any) -> dict[str, str]:
    return {"pmcid": "PMC" + _last(link).removeprefix("PMC")} if link else {}
