"""Dimensions' CSV and Excel exports."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from kg.sources import tables
from kg.sources.entries import Entries
from kg.sources.people import Roster, inverted
from kg.sources.records import Record
from kg.sources.sheets import Row
from kg.sources.text import parts, unescaped, without_markup, year_in


def accepts(keys: Sequence[str]) -> bool:
    marked = "authors_raw_affiliation" in keys or ("publication_id" in keys and {"pubyear", "pub_year"} & set(keys))
    return "authors" in keys and bool(marked)


def entries(path: Path) -> Entries:
    return tables.rows(path, accepts, "Publication ID, PubYear and Authors")


def record(row: Row) -> Record:
    people = parts(row["authors"])
    roster = Roster(map(inverted, people))
    placed = list(_placed(unescaped(row.first("authors_raw_affiliation", "authors_affiliations")), people))
    in_step = [name for name, _ in placed] == list(people)
    for position, (name, places) in enumerate(placed):
        roster.place(position if in_step else roster.find(name), *parts(places))
    return Record(
        source="dimensions",
        id=row["publication_id"],
        authors=roster.authors(),
        title=without_markup(row["title"]),
        abstract=without_markup(row["abstract"]),
        venue=row.first("source_title", "source_title_anthology_title", "anthology_title"),
        year=year_in(row.first("pubyear", "pub_year", "publication_date")),
        doi=row["doi"],
        keywords=parts(row["mesh_terms"]),
        references=tuple(re.findall(r"\bpub\.\d+", row["cited_references"])),
        ids={"dimensions": row["publication_id"], "pmid": row["pmid"], "pmcid": row["pmcid"]},
    )


def _placed(text: str, people: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Splits `Roe, Ann (Place; Other (OP)); Poe, Carl ()`. Brackets in places are not always balanced."""
    known = set(people)
    name = ""
    places: list[str] = []
    for piece in text.split("; "):
        opening = next(
            (found for found in re.finditer(r" ?\(|$", piece[:1000]) if piece[: found.start()] in known), None
        )
        closed = not places or (places[-1].endswith(")") and sum(p.count("(") - p.count(")") for p in places[-20:]) < 0)
        if opening or closed:
            if name:
                yield name, "; ".join(places).removesuffix(")")
            cut = opening.start() if opening else len(piece.partition(" (")[0])
            name, rest = piece[:cut], piece[cut:].lstrip().removeprefix("(")
            places = [rest] if rest else []
        else:
            places.append(piece)
    if name:
        yield name, "; ".join(places).removesuffix(")")
