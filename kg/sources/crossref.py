"""Crossref works: lists and single works from its API, and its data files. They are CSL-JSON with more fields."""

import re
from typing import Any

from msgspec.structs import replace

from kg.sources import csl
from kg.sources.document_types import type_of
from kg.sources.json_files import entries as entries
from kg.sources.records import Record
from kg.sources.text import count_in
from kg.sources.values import Json, fields, objects, text, texts
from kg.text.identifiers import doi_in

_NOTICES = ("erratum", "retraction")
_HEADING = re.compile(r"^\s*(?:Abstract|ABSTRACT|Summary)\s+(?=[A-Z])")


def record(entry: Any) -> Record:
    work = fields(entry)
    paper = csl.record(work)
    return replace(
        paper,
        source="crossref",
        id=doi_in(paper.doi),
        abstract=_HEADING.sub("", paper.abstract),
        keywords=texts(work.get("subject")),
        references=tuple(map(_reference, objects(work.get("reference")))),
        type=_type(work) or paper.type,
        cited_by=count_in(text(work.get("is-referenced-by-count"))),
    )


def _type(work: Json) -> str:
    """A notice is a `journal-article` that says what it does to another work."""
    own = doi_in(text(work.get("DOI")))
    updates = (update for update in objects(work.get("update-to")) if doi_in(text(update.get("DOI"))) != own)
    return next((kind for update in updates if (kind := type_of(text(update.get("type")))) in _NOTICES), "")


def _reference(cited: Json) -> str:
    described = ("author", "year", "article-title", "volume-title", "journal-title", "volume", "first-page")
    return text(cited.get("DOI") or cited.get("unstructured")) or ", ".join(
        filter(None, (text(cited.get(key)) for key in described))
    )
