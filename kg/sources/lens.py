"""The Lens's CSV of scholarly works."""

from collections.abc import Sequence
from pathlib import Path

from kg.sources import tables
from kg.sources.entries import Entries
from kg.sources.records import Record, RecordAuthor
from kg.sources.sheets import Row
from kg.sources.text import parts, without_markup, year_in


def accepts(keys: Sequence[str]) -> bool:
    return "lens_id" in keys and ("author_s" in keys or "authors" in keys)


def entries(path: Path) -> Entries:
    return tables.rows(path, accepts, "Lens ID and Author/s")


def record(row: Row) -> Record:
    # The Lens writes `null` for a missing given name.
    people = (name.removeprefix("null ") for name in parts(row.first("author_s", "authors")))
    return Record(
        source="lens",
        id=row["lens_id"],
        authors=tuple(RecordAuthor(name=name) for name in people),
        title=without_markup(row["title"]),
        abstract=without_markup(row["abstract"]),
        venue=row["source_title"],
        year=year_in(row.first("publication_year", "date_published")),
        doi=row["doi"],
        keywords=parts(";".join((row["keywords"], row["mesh_terms"], row["fields_of_study"]))),
        references=parts(row["references"]),
        ids={
            "lens": row["lens_id"],
            "pmid": row["pmid"].partition(";")[0],
            "pmcid": row["pmcid"].upper(),
            "mag": row["microsoft_academic_id"].partition(";")[0],
        },
    )
