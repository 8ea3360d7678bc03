"""Reading a staff list as a personnel office writes it."""

import logging
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

from msgspec.structs import replace

from kg.core.errors import BylineError
from kg.curation.staff_list import ListedPerson
from kg.sources import sheets
from kg.sources.sheets import Row
from kg.sources.text import tidy
from kg.text.identifiers import orcid_in

log = logging.getLogger(__name__)

LONGEST = 1000
_WARNINGS = 10


def _headings(owners: str, kinds: str) -> tuple[str, ...]:
    return tuple(f"{owner}_{kind}" for owner in owners.split() for kind in kinds.split())


# The headings that each field goes by. Of several in one table, the earliest here counts.
_ID = ("local_id", "staff_id", "employee_id", "person_id", "staff_number", "employee_number", "id")
_OTHER_ID = _headings("employee emp staff personnel payroll faculty person hr", "id number no nr num code")
_NAME = ("name", "full_name", "staff_name", "employee_name")
_OTHER_NAME = (
    *_headings("emp faculty researcher person display", "name"),
    *_headings("name_of name_of_the", "employee faculty staff"),
)
_FAMILY = ("family", "family_name", "last_name", "surname")
_GIVEN = ("given", "given_name", "given_names", "first_name", "forename", "first_names", "forenames", "initials")
_MIDDLE = ("middle_name", "middle_names", "middle_initial")
_ALIAS = (*_headings("former other previous maiden", "name names"), "published_as", "name_variants", "aliases")
_ORCID = ("orcid", "orcid_id")
_EMAIL = ("email", "email_address", "mail", "email_id", "work_email", "official_email")
_AFFILIATION = ("affiliation", "affiliations", "institution", "organisation", "organization")
_DEPARTMENT = (
    *("department", "departments", "department_name", "dept", "dept_name", "departamento", "département"),
    *("dipartimento", "abteilung", "afdeling", "unit", "org_unit", "organisational_unit", "organizational_unit"),
    *("division", "section", "institute", "school", "faculty"),
)
# For each kind of source id: its name, its headings, and its form, alone or in a link.
_SOURCES = {
    "scopus": (
        "Scopus author id",
        ("scopus", *_headings("scopus scopus_author", "id ids identifier profile link url")),
        re.compile(r"(?<![\w.,])(\d{10,11})(?:\.0)?(?!\w)"),
    ),
    "researcherid": (
        "ResearcherID",
        _headings("researcher wos wos_researcher web_of_science web_of_science_researcher", "id ids"),
        re.compile(r"\b([A-Z]{1,3}-\d{4}-\d{4})\b", re.IGNORECASE),
    ),
    "openalex": (
        "OpenAlex author id",
        ("openalex", *_headings("openalex openalex_author", "id ids")),
        re.compile(r"\b(A\d{4,12})\b", re.IGNORECASE),
    ),
    "dblp": (
        "DBLP pid",
        ("dblp", "dblp_id", "dblp_pid"),
        re.compile(r"(?:^|/pid/)(\w{1,4}/[\w-]+)(?:\.html)?$"),
    ),
}
_NOTHING = re.compile(r"\W*(?:n\W?a|nil|none|null|nan|unknown|not available|0)?\W*", re.IGNORECASE)


def parse(path: Path, affiliation: str = "") -> list[ListedPerson]:
    """The people in a table, by local id. Rows with one id are one person. `affiliation` is added to everyone's.

    Raises at the first faulty row. A source's id that is malformed, or given to two people, is left out with a warning.
    """
    rows: dict[str, list[ListedPerson]] = defaultdict(list)
    owners: dict[str, str] = {}
    warnings: list[str] = []
    for row in sheets.rows(path, _unique(_ID, _OTHER_ID), (*_NAME, *_FAMILY, *_OTHER_NAME)):
        if not any(character.isalnum() for cell in row.cells for character in cell):  # a rule under or in the table
            continue
        person = _person(row, affiliation, warnings)
        if fault := _fault(row, person, owners):
            raise BylineError(f"{path}, {row.place}: {fault}.")
        rows[person.id].append(person)
    if not rows:
        raise BylineError(f"{path} lists nobody.", "empty_staff_list")
    columns = _unique(*(row.columns for own in rows.values() for row in own))
    people = [_joined(rows[local_id], columns) for local_id in sorted(rows)]
    shared = {id for id, count in Counter(id for each in people for id in each.source_ids).items() if count > 1}
    warnings += [f"{id} is given to several people, so it ties nobody" for id in sorted(shared)]
    for warning in warnings[:_WARNINGS]:
        log.warning(f"{path}, {warning}.")
    if len(warnings) > _WARNINGS:
        log.warning(f"{path} has {len(warnings) - _WARNINGS:,} more ids that were left out.")
    return [replace(each, source_ids=tuple(id for id in each.source_ids if id not in shared)) for each in people]


def _person(row: Row, affiliation: str, warnings: list[str]) -> ListedPerson:
    """What one row says. An ORCID that is not valid is empty."""
    keys = [key.replace("_", "") for key in row.header.keys]
    understood = set()

    def cell(*headings: str) -> str:
        understood.add(next((key for key in (each.replace("_", "") for each in headings) if key in keys), None))
        return row.first(*headings)

    local_id, whole, family = tidy(cell(*_ID, *_OTHER_ID)), cell(*_NAME, *_OTHER_NAME), cell(*_FAMILY)
    given, middle = cell(*_GIVEN), cell(*_MIDDLE)
    if not given and family.casefold() not in whole.casefold():  # `Name` beside `Surname`
        given = whole
    name = f"{family}, {given} {' '.join(_several(middle))}" if family and given else whole or family
    # A former name of one word is a family name.
    aliases = [f"{each}, {given}" if given and " " not in each else each for each in _several(cell(*_ALIAS))]
    orcids = _unique(map(orcid_in, _several(cell(*_ORCID))))
    emails = [each for each in _several(cell(*_EMAIL).lower()) if "@" in each]
    places = _unique(_several(cell(*_AFFILIATION)), _several(affiliation))
    source_ids = []
    for kind, (what, headings, form) in _SOURCES.items():
        for written in _several(cell(*headings)):
            ids = [id for part in re.split(r",\s*(?=\S{9})", written) for id in form.findall(part)]
            source_ids += [f"{kind}:{id if kind == 'dblp' else id.upper()}" for id in ids]
            if not ids:
                warnings.append(f"{row.place}: {written[:40]} is no {what}, and is left out")
    others = [at for at, key in enumerate(keys) if key not in understood and tidy(row.header.names[at])]
    department = next((heading for heading in _DEPARTMENT if heading.replace("_", "") in keys), "")
    return ListedPerson(
        local_id,
        _unique([tidy(name)], map(tidy, aliases)),
        orcids,
        tuple(emails),
        places,
        tuple(source_ids),
        tuple(filter(None, map(tidy, row[department].split(";")))),
        tuple(tidy(row.header.names[at]) for at in others),
        tuple(tidy(row.cells[at]) for at in others),
    )


def _fault(row: Row, person: ListedPerson, owners: dict[str, str]) -> str | None:
    """What is wrong with a row. `owners` gains its ORCIDs and e-mail addresses."""
    if not person.id or not person.names[0]:
        return f"has no {'name' if person.id else 'local id'}. Fill it in, or delete the row"
    if max(map(len, [person.id, *person.names, *person.emails])) > LONGEST:
        return f"has an id, name or e-mail address of more than {LONGEST:,} characters. Shorten it"
    if "" in person.orcids:
        written = next(text for text in _several(row.first(*_ORCID)) if not orcid_in(text))
        return f"has an ORCID that is not valid, {written[:40]}. Correct or clear it"
    for key in person.orcids + person.emails:
        if owners.setdefault(key, person.id) != person.id:
            return f"gives {key} to {person.id}, and an earlier row to {owners[key]}. Clear it in one or both"
    return None


def _joined(rows: list[ListedPerson], columns: tuple[str, ...]) -> ListedPerson:
    """One person's rows as one, with a cell under each of the list's columns."""
    cells: dict[str, list[str]] = defaultdict(list)
    for row in rows:
        for column, cell in zip(row.columns, row.cells, strict=True):
            cells[column] += [cell] if cell else []
    fields = ("names", "orcids", "emails", "affiliations", "source_ids", "departments")
    values = {field: _unique(*(getattr(row, field) for row in rows)) for field in fields}
    joined = tuple("; ".join(_unique(cells[column])) for column in columns)
    return ListedPerson(rows[0].id, **values, columns=columns, cells=joined)


def _several(cell: str) -> list[str]:
    """The values in a cell, without those such as `N/A` that stand for none."""
    return [value for value in map(tidy, re.split(r"[;|\n]", cell)) if not _NOTHING.fullmatch(value[:LONGEST])]


def _unique(*lists: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(value for each in lists for value in each))
