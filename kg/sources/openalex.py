"""OpenAlex works: API pages, single works and snapshot lines."""

from typing import Any

from kg.sources.files import Unreadable
from kg.sources.json_files import entries as entries
from kg.sources.records import Record, RecordAuthor
from kg.sources.text import count_in, page_range, without_markup, year_in
from kg.sources.values import Json, fields, items, named, objects, text, texts

# Below this OpenAlex lists a concept only as the ancestor of another, or by a slip.
_LEAST_SCORE = 0.3
# A list of works holds no more of each one's authors, and does not always say so.
_LISTED_AUTHORS = 100


def record(entry: Any) -> Record:
    work = fields(entry)
    location = fields(work.get("primary_location"))
    venue = fields(location.get("source") or work.get("host_venue"))
    ids = fields(work.get("ids")) | {"openalex": work.get("id")}
    authorships, biblio = objects(work.get("authorships")), fields(work.get("biblio"))
    institutions = (place for holder in (work, *authorships) for place in items(holder.get("institutions")))
    cut = work.get("is_authors_truncated")
    return Record(
        source="openalex",
        id=text(work.get("id")),
        authors=tuple(map(_author, authorships)),
        title=without_markup(text(work.get("title") or work.get("display_name"))),
        abstract=without_markup(_abstract(work.get("abstract_inverted_index")) or text(work.get("abstract"))),
        venue=text(venue.get("display_name") or location.get("raw_source_name")),
        year=year_in(text(work.get("publication_year") or work.get("publication_date"))),
        doi=text(work.get("doi") or ids.get("doi")),
        keywords=_keywords(work),
        references=texts(work.get("referenced_works")),
        ids={kind: _last(ids.get(kind)) for kind in ("openalex", "pmid", "mag")} | _pmcid(ids.get("pmcid")),
        volume=text(biblio.get("volume")),
        issue=text(biblio.get("issue")),
        pages=page_range(text(biblio.get("first_page")), text(biblio.get("last_page"))),
        type=_type(work, text(venue.get("type"))),
        cited_by=count_in(text(work.get("cited_by_count"))),
        organisations=tuple(named(place, "display_name") for place in institutions),
        truncated=cut is True or (cut is None and len(authorships) == _LISTED_AUTHORS),
    )


def _type(work: Json, venue_type: str) -> str:
    kind = "paratext" if work.get("is_paratext") is True else text(work.get("type"))
    at_conference = venue_type == "conference" or work.get("type_crossref") == "proceedings-article"
    return "conference paper" if kind == "article" and at_conference else kind


def _author(authorship: Json) -> RecordAuthor:
    """The raw name, address and ORCID are the paper's own. The profile is OpenAlex's guess, and so is its ORCID."""
    profile = fields(authorship.get("author"))
    places = (
        texts(authorship.get("raw_affiliation_strings") or authorship.get("raw_affiliation_string"))
        or [named(place, "raw_affiliation_string") for place in items(authorship.get("affiliations"))]
        or [named(place, "display_name") for place in items(authorship.get("institutions"))]
    )
    return RecordAuthor(
        name=text(authorship.get("raw_author_name")).strip() or text(profile.get("display_name")),
        affiliations=tuple(places),
        orcid=text(authorship.get("raw_orcid")),
        rors=tuple(
            text(place.get("ror")) for place in items(authorship.get("institutions")) if isinstance(place, dict)
        ),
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
    likely = (term for term in terms if _score(term.get("score")) >= _LEAST_SCORE)
    return (
        *(text(term.get("display_name") or term.get("keyword")) for term in likely),
        *(named(term, "descriptor_name") for term in items(work.get("mesh"))),
    )


def _score(score: Any) -> float:
    """Older snapshots give scores as text. A term without one counts."""
    try:
        return float(score)
    except (TypeError, ValueError, OverflowError):
        return 1


def _last(link: Any) -> str:
    return text(link).rstrip("/").rpartition("/")[2]


def _pmcid(link: Any) -> dict[str, str]:
    return {"pmcid": "PMC" + _last(link).removeprefix("PMC")} if link else {}
