"""Web of Science's tab-delimited files, headed by tags, and its Excel sheets, headed by words."""

from collections.abc import Sequence

from kg.sources import files, sheets, wos
from kg.sources.entries import Entries
from kg.sources.records import Record
from kg.sources.sheets import Row

COLUMNS = {
    "AU": "authors",
    "AF": "author_full_names",
    "BA": "book_authors",
    "BF": "book_author_full_names",
    "CA": "group_authors",
    "TI": "article_title",
    "SO": "source_title",
    "CT": "conference_title",
    "DE": "author_keywords",
    "ID": "keywords_plus",
    "AB": "abstract",
    "C1": "addresses",
    "RP": "reprint_addresses",
    "EM": "email_addresses",
    "OI": "orcids",
    "CR": "cited_references",
    "PY": "publication_year",
    "EA": "early_access_date",
    "DI": "doi",
    "PM": "pubmed_id",
    "C3": "affiliations",
    "RI": "researcher_ids",
    "DT": "document_type",
    "TC": "times_cited_wos_core",
    "VL": "volume",
    "IS": "issue",
    "BP": "start_page",
    "EP": "end_page",
    "AR": "article_number",
    "UT": "ut_unique_wos_id",
}


def accepts(keys: Sequence[str]) -> bool:
    if "ti" in keys:
        return "au" in keys or "af" in keys
    marks = {"ut_unique_wos_id", "ut_unique_id", "author_full_names", "keywords_plus", "reprint_addresses"}
    return "article_title" in keys and not marks.isdisjoint(keys)


def entries(path: files.File) -> Entries:
    return sheets.table(path, accepts, "AU and TI, or Author Full Names and Article Title")


def record(row: Row) -> Record:
    def field(tag: str) -> str:
        text = row[tag.lower()] or row[COLUMNS[tag]] or (row["ut_unique_id"] if tag == "UT" else "")
        return text.replace("\n", "; ") if tag in ("AU", "AF") else text

    return wos.from_tags(field)
