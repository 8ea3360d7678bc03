"""Where a paper or a person can be found on other sites."""

import re
from collections.abc import Iterable
from typing import NamedTuple
from urllib.parse import quote

# By source: its name, the form of its ids, and its address for one.
_RECORDS = {
    "scopus": ("Scopus", r"2-s2\.0-\d+", "https://www.scopus.com/record/display.uri?origin=inward&eid="),
    "wos": ("Web of Science", r"WOS:\w+", "https://www.webofscience.com/wos/woscc/full-record/"),
    "pubmed": ("PubMed", r"\d+", "https://pubmed.ncbi.nlm.nih.gov/"),
    "openalex": ("OpenAlex", r"W\d+", "https://openalex.org/"),
    "arxiv": ("arXiv", r"[\w.-]+/?\d+", "https://arxiv.org/abs/"),
    "dblp": ("DBLP", r"\w+(/[\w-]+)+", "https://dblp.org/rec/"),
}
_PEOPLE = {
    "orcid": ("ORCID", r"[\dX-]+", "https://orcid.org/"),
    "scopus": ("Scopus", r"\d+", "https://www.scopus.com/authid/detail.uri?authorId="),
    "researcherid": ("ResearcherID", r"[\w-]+", "https://www.webofscience.com/wos/author/record/"),
    "openalex": ("OpenAlex", r"A\d+", "https://openalex.org/"),
    "dblp": ("DBLP", r"\w+/[\w-]+", "https://dblp.org/pid/"),
}


class Link(NamedTuple):
    site: str
    id: str
    url: str | None


def paper(doi: str | None, records: Iterable[str] = ()) -> Link | None:
    """By its DOI, or else by the first of its records' keys that has an address."""
    if doi:
        return Link("DOI", doi, f"https://doi.org/{quote(doi)}")
    return next((link for link in map(record, records) if link.url), None)


def record(key: str) -> Link:
    return _link(_RECORDS, key)


def person(source_id: str) -> Link:
    """From KIND:ID."""
    return _link(_PEOPLE, source_id)


def _link(sites: dict[str, tuple[str, str, str]], key: str) -> Link:
    kind, _, id = key.partition(":")
    site, form, start = sites.get(kind, (kind, "", ""))
    return Link(site, id, start + quote(id, safe="/:") if start and re.fullmatch(form, id) else None)
