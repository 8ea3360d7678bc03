"""The types of the staff list. It is a personnel office's data, so all of it needs the token."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

from strawberry import ID, Private

from api.access import require_token
from api.addresses import Verbatim
from api.describing import about, field, node
from api.execution import Info
from api.loading import BatchLoader
from api.paging import Connection, Paging
from api.people import Author
from kg.core.errors import BylineError
from kg.curation import staff_proposals, staff_table
from kg.curation.staff_list import ListedPerson
from kg.lookup import authors, staff
from kg.lookup.reading import Reader

_PRIVATE = "The staff list's people and departments"


@node
class StaffCell:
    """A person's value in one of the staff list's own columns."""

    column: str = about("The column's heading.")
    value: str = about("Empty where the list has none.")


@node
class StaffProposal:
    """An author that may be a listed person. The mutations `tie` and `untie` answer it."""

    author: Author = about("The author.")
    reason: str = about("Why they are proposed, in plain words.")


@node
class StaffMember:
    """A person of the staff list."""

    id: ID = about("The id in the list.")
    name: str = about("As the list writes it, or the author's where former names are hidden.")
    department: str | None = about("Several are separated by semicolons.")
    columns: list[StaffCell] = about("The list's other columns, in order.")
    author: Author | None = about("The author that is tied to them.")
    loader: Private[BatchLoader]

    @field
    def proposals(self) -> list[StaffProposal]:
        """Authors who may be this person, the likeliest first. Any would merge with `author`."""

        def build(loader: BatchLoader, rows: list[tuple[dict, str]]) -> list[StaffProposal]:
            return [StaffProposal(author=loader.add(Author, row), reason=reason) for row, reason in rows]

        return self.loader.load(self, _proposed, build)


@node
class StaffOutcome:
    """What a new staff list did."""

    people: int = about("How many it lists.")
    tied: int = about("How many of them have an author.")
    proposed: int = about("How many of the others have a proposal.")
    notices: list[str] = about("Why names tie nobody, where that is so.")


def members(reader: Reader, info: Info, department: str | None, paging: Paging) -> Connection[StaffMember]:
    require_token(info.context.has_token, _PRIVATE)
    page = paging.window.of([((at,), member) for at, member in enumerate(staff.members(reader.graph, department))])
    loader = BatchLoader(reader)
    rows = authors.by_id(reader, [member.author for member in page.items if member.author])

    def build(member: staff.Member) -> StaffMember:
        values = {
            "id": Verbatim(member.staff_id),
            "name": member.name,
            "department": member.department or None,
            "columns": [StaffCell(column=column, value=value) for column, value in member.columns.items()],
            "author": loader.add(Author, rows[member.author]) if member.author else None,
        }
        return loader.add(StaffMember, values)

    return paging.connection(page, build)


def departments(reader: Reader, info: Info) -> list[str]:
    require_token(info.context.has_token, _PRIVATE)
    return staff.departments(reader.graph)


def parse_staff(table: str, affiliation: str) -> list[ListedPerson]:
    """The people in a table's text. Errors call it `table`, and give away no path."""
    with tempfile.TemporaryDirectory(prefix="byline-") as folder:
        (path := Path(folder, "table")).write_text(table, encoding="utf-8-sig", errors="replace", newline="")
        try:
            return staff_table.parse(path, affiliation)
        except BylineError as error:
            raise BylineError(str(error).replace(str(path), "`table`"), error.code) from None


def _proposed(reader: Reader, ids: Sequence[str]) -> dict[str, list[tuple[dict, str]]]:
    proposals = staff_proposals.proposals(reader.graph, list(map(str, ids)))
    rows = authors.by_id(reader, sorted({each.author for each in proposals}))
    return {id: [(rows[each.author], each.reason) for each in proposals if each.staff_id == id] for id in ids}
