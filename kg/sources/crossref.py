"""Crossref works: lists and single works from its API, and its data files. They are CSL-JSON with more fields."""

import re
from typing import Any

from msgspec.structs import replace

from kg.sources import csl
from kg.sources.json_files import entries as entries
from kg.sources.records import Record
from kg.sources.values import Json, fields, objects, text, texts
from kg.text.identifiers import doi_in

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
    )


def _reference(cited: Json) -> str:
    described = ("author", "year", "article-title", "volume-title", "journal-title", "volume", "first-page")
    return text(cited.get("DOI") or cited.get("unstructured")) or ", ".join(
        filter(None, (text(cited.get(key)) for key in described))
    )
