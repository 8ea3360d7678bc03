"""The tables that are read by a declared layout, from anyone's own to each database's."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from msgspec import structs

from kg.sources import addresses, author_rows, files, layouts, sheets
from kg.sources.commas import Order
from kg.sources.entries import Entries
from kg.sources.files import Unreadable
from kg.sources.layouts import Fields, Layout, with_markup_dropped
from kg.sources.name_lists import Style
from kg.sources.people import Roster
from kg.sources.records import Record

SHEET = Layout(
    "sheet",
    {
        "id": "id paper_id record_id key",
        "title": "title article_title paper_title document_title item_title titles",
        "authors": "author_full_names authors author author_s author_names author_list creators author_name "
        "author_full_name contributors",
        "given": "author_first_name author_given_name",
        "family": "author_last_name author_family_name author_surname",
        "position": "author_position author_order author_number author_rank author_seq position order",
        "abstract": "abstract abstract_note",
        "venue": "venue journal source_title journal_book journal_title journal_name publication_title publication "
        "conference pubtitle",
        "year": "year publication_year pub_year year_published date publication_date published",
        "doi": "doi item_doi digital_object_identifier",
        "keywords": "keywords author_keywords manual_tags",
        "references": "references",
        "addresses": "affiliations author_affiliations affiliation author_affiliation author_addresses addresses "
        "institutions institution",
        "orcids": "orcids orcid author_orcid",
        "emails": "emails email author_email",
        "rors": "rors ror",
        "scopus_ids": "scopus_author_ids scopus_author_id",
        "openalex_ids": "openalex_author_ids openalex_author_id",
        "pmid": "pmid pubmed_id medline_pmid",
        "pmcid": "pmcid",
        "volume": "volume journal_volume",
        "issue": "issue journal_issue issue_number",
        "pages": "pages start_page first_page page_start",
        "last_page": "end_page last_page page_end",
        "type": "type document_type publication_type item_type content_type document_identifier doc_types",
        "cited_by": "cited_by citations citation_count times_cited cites cited_by_count article_citation_count",
    },
    in_order=True,
)


def _like_sheet(source: str = "sheet", **fields: str) -> Layout:
    return replace(SHEET, source=source, fields=SHEET.fields | fields)


def _place_dimensions(roster: Roster, fields: Fields, written: Sequence[str]) -> None:
    addresses.add_after_names(roster, fields["addresses"], written)


def _finish_dimensions(record: Record, fields: Fields) -> Record:
    cited = [piece.strip() for piece in fields["references"].replace(";", "|").split("|")]
    references = tuple(piece for piece in cited if piece.startswith("pub.") and piece[4:].isdecimal())
    return with_markup_dropped(structs.replace(record, references=references), fields)


EMBASE = replace(
    _like_sheet(
        citation="source",
        named="correspondence_address",
        keywords="author_keywords emtree_drug_index_terms_major_focus emtree_medical_index_terms_major_focus "
        "emtree_drug_index_terms emtree_medical_index_terms",
    ),
    in_order=False,
)
OVID = Layout(
    "ovid",
    {
        "id": "ui unique_identifier accession_number",
        "title": "ti title",
        "authors": "fa authors_full_name au authors author",
        "groups": "ca corporate_author",
        "abstract": "ab abstract",
        "citation": "so source",
        "venue": "jn journal_name",
        "year": "yr year_of_publication",
        "doi": "do di doi digital_object_identifier",
        "subjects": "kw kf id mh sh keyword keyword_heading key_concepts mesh_subject_headings subject_headings",
        "addresses": "in institution",
        "named": "ao ai author_nameid author_identifier ad correspondence_address",
        "pmid": "pm pmid",
        "database": "db database",
        "type": "pt publication_type",
    },
    finish=lambda record, fields: (
        structs.replace(record, ids=record.ids | {"pmid": record.id}) if "MEDLINE" in fields["database"] else record
    ),
)


@dataclass(frozen=True)
class Table:
    """A reader of tables. It takes a header that has titles, authors and all the columns of one of its `marks`."""

    layout: Layout
    marks: str = ""

    def accepts(self, keys: Sequence[str]) -> bool:
        joined = {key.replace("_", "") for key in keys}
        marked = any(joined.issuperset(mark.replace("_", "").split()) for mark in self.marks.split("|"))
        # Byline's own table of mentions has titles and names too.
        marked &= not joined.issuperset(("paper", "position", "confidence"))
        layout = self.layout_for(keys) if marked else self.layout
        return marked and layout.has("title", keys) and (layout.has("authors", keys) or layout.has("family", keys))

    def layout_for(self, keys: Sequence[str]) -> Layout:
        """`Publication Title` is the venue's, unless there is no other title."""
        return _UNTITLED if self.layout is SHEET and not SHEET.has("title", keys) else self.layout

    def entries(self, path: files.File) -> Entries:
        for header in sheets.needed_headers(path, self.accepts, "title and authors"):
            named = {key.replace("_", ""): name for key, name in zip(header.keys, header.names, strict=True)}
            rows = (
                (place, row if isinstance(row, Unreadable) else list(reversed(row.values.items())))
                for place, row in sheets.body(path, header)
            )
            found = layouts.read(self.layout_for(header.keys), rows, lambda key: f"column {named.get(key, key)}")  # noqa: B023
            yield from author_rows.joined(found) if self.layout is SHEET else found

    def record(self, entry: tuple[Record, Fields]) -> Record:
        return entry[0]


_UNTITLED = _like_sheet(title="publication_title")

# In the order in which a header is tried.
TABLES = {
    "ovid_table": Table(OVID, "au orn|au vn|au ui|au fturl"),
    "lens": Table(
        replace(
            _like_sheet(
                "lens",
                id="lens_id",
                authors="author_s authors",
                year="publication_year date_published",
                keywords="",
                subjects="keywords mesh_terms fields_of_study",
                mag="microsoft_academic_id",
                cited_by="citing_works_count",
            ),
            style=Style(Order.INVERTED),
            id_kind="lens",
            finish=with_markup_dropped,
        ),
        "lens_id",
    ),
    "dimensions": Table(
        replace(
            _like_sheet(
                "dimensions",
                id="publication_id",
                venue="source_title source_title_anthology_title anthology_title",
                addresses="authors_raw_affiliation authors_affiliations",
                subjects="mesh_terms",
                references="cited_references",
                pages="pagination",
                organisations="research_organizations_standardized",
            ),
            style=Style(Order.INVERTED),
            id_kind="dimensions",
            place=_place_dimensions,
            finish=_finish_dimensions,
        ),
        "authors_raw_affiliation|publication_id pub_year authors",
    ),
    "embase": Table(
        EMBASE, "author_names author_addresses|author_names embase_link|author_names pui|author_names source"
    ),
    "cochrane_table": Table(
        replace(
            _like_sheet(
                "cochrane", id="central_id cochrane_review_id", venue="source", keywords="", subjects="keywords"
            ),
            style=Style(Order.INVERTED),
            one_name=True,
        ),
        "central_id|cochrane_review_id",
    ),
    "publish_or_perish": Table(
        replace(_like_sheet("publish_or_perish", venue="source"), style=Style(Order.NEVER_INVERTED)),
        "cites gs_rank|cites cites_per_year",
    ),
    "springer": Table(replace(_like_sheet(), style=Style(run_together=True)), "item_title item_doi"),
    "refworks_table": Table(
        replace(
            _like_sheet(
                "refworks",
                title="title_primary",
                authors="authors_primary",
                venue="periodical_full title_secondary periodical_abbrev",
                addresses="author_address",
                last_page="other_pages",
                type="reference_type",
                links="links url",
            ),
            style=Style(Order.INVERTED),
            in_order=False,
        ),
        "authors_primary",
    ),
    "sheet": Table(SHEET),
}


class EmbaseRows:
    """Embase's CSV with a row for each field, which holds the field's name and then its values."""

    def entries(self, path: files.File) -> Entries:
        return layouts.read(EMBASE, self._pairs(path), lambda key: "row AUTHOR NAMES")

    def record(self, entry: tuple[Record, Fields]) -> Record:
        return entry[0]

    def _pairs(self, path: files.File) -> Entries:
        pairs: list[tuple[str, str]] = []
        opening = place = ""
        if not has_field_rows(path):
            raise Unreadable("has no rows that open with TITLE and AUTHOR NAMES", "no_column")
        for place_of_row, cells in sheets.ragged_rows(path, _field_rows(path, "author_names")[0]):
            if isinstance(cells, Unreadable):
                yield place_of_row, cells
            elif cells and (key := sheets.key(cells[0]).replace("_", "")) in EMBASE.meanings:
                if key == (opening := opening or key):
                    yield from [(place, pairs)] if pairs else []
                    pairs, place = [], place_of_row
                pairs.append((key, "\n".join(filter(None, map(str.strip, cells[1:])))))
        yield from [(place, pairs)] if pairs else []


def _field_rows(path: files.File, name: str) -> list[sheets.Header]:
    return sheets.headers(path, lambda keys: len(keys) > 1 and keys[0] == name)


def has_field_rows(path: files.File) -> bool:
    """Whether the first column names fields, as in Embase's CSV by rows."""
    return bool(_field_rows(path, "author_names") and _field_rows(path, "title"))
