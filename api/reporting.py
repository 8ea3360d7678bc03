"""The queries that count or export many papers at once. All of them take the same limits."""

import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import strawberry
from strawberry import ID, Private, argument

from api import limits as request_limits
from api.access import require_token
from api.addresses import Verbatim
from api.describing import about, field, node
from api.execution import Info
from api.figures import TYPES, YEARS, Figures
from api.loading import BatchLoader
from api.paging import ABSENT, After, Connection, First, Paging
from api.people import Author, Institution
from kg.core.errors import BylineError
from kg.lookup import authors, figures
from kg.lookup.figures import Credits
from kg.lookup.reading import Changed, Page, Reader
from kg.lookup.selection import Scope, Selection

_FORMATS = ("csv", "tsv", "jsonl", "bib", "ris", "gexf", "json")


@strawberry.input(description="Which people and papers to take. Every limit that is given must hold.")
class Limits:
    staff: bool = strawberry.field(default=False, description="Only the staff list's people. It needs the token.")
    department: str | None = strawberry.field(default=None, description="Only this one. It needs the token.")
    authors: list[ID] | None = strawberry.field(default=None, description="Only these authors.")
    years: str | None = strawberry.field(default=None, description=YEARS)
    types: list[str] | None = strawberry.field(default=None, description=TYPES)


Limited = Annotated[Limits | None, argument(description="By default everyone, and all papers.")]


@node
class AuthorFigures:
    """An author's figures within some limits."""

    author: Author = about("The author.")
    figures: Figures = about("The figures.")


@node
class InstitutionFigures:
    """An institution's figures within some limits."""

    institution: Institution = about("The institution.")
    figures: Figures = about("The figures.")


@node
class DepartmentFigures:
    """A department's figures within some limits."""

    department: str = about("Its name in the staff list.")
    staff: int = about("The number of its listed people, also those who are tied to no author.")
    figures: Figures = about("The figures.")


@node
class Reporting:
    """The part of `Query` that gives figures, exports and reports."""

    reader: Private[Reader]

    @field
    def total_figures(self, info: Info, limits: Limited = ABSENT) -> Figures | None:
        """The figures of all who are selected, as one body."""
        scope = self._scope(info, limits)
        return Figures(credits=figures.of_all(figures.papers(scope, self.reader.in_time), scope.authors))

    @field
    def leading_authors(
        self, info: Info, limits: Limited = ABSENT, first: First = 20, after: After = ABSENT
    ) -> Connection[AuthorFigures] | None:
        """Those with most papers first, and among equals those with most citations."""
        paging, loader = Paging("leading authors", first, after), BatchLoader(self.reader)
        credits = figures.of_selected_authors(self._scope(info, limits), self.reader.in_time)
        rows = authors.by_id(self.reader, (page := _page(credits, paging)).items)
        return paging.connection(
            page, lambda id: AuthorFigures(author=loader.add(Author, rows[id]), figures=Figures(credits=credits[id]))
        )

    @field
    def leading_institutions(
        self, info: Info, limits: Limited = ABSENT, first: First = 20, after: After = ABSENT
    ) -> Connection[InstitutionFigures] | None:
        """The institutions of everyone on the selected papers, those with most papers first."""
        paging, loader = Paging("leading institutions", first, after), BatchLoader(self.reader)
        credits = figures.of_institutions(figures.papers(self._scope(info, limits), self.reader.in_time, places=True))
        found = figures.institutions(self.reader.graph, (page := _page(credits, paging)).items)
        if len(found) < len(page.items):
            raise Changed

        def build(key: str) -> InstitutionFigures:
            institution = loader.add(Institution, {"id": key, "name": found[key].name})
            return InstitutionFigures(institution=institution, figures=Figures(credits=credits[key]))

        return paging.connection(page, build)

    @field
    def leading_departments(
        self, info: Info, limits: Limited = ABSENT, first: First = 20, after: After = ABSENT
    ) -> Connection[DepartmentFigures] | None:
        """The staff list's departments, those with most papers first. It needs the token."""
        require_token(info.context.has_token, "The staff list's departments")
        paging, scope = Paging("leading departments", first, after), self._scope(info, limits)
        credits = figures.of_selected_departments(scope, self.reader.in_time)

        def build(name: str) -> DepartmentFigures:
            own = Figures(credits=credits[name])
            return DepartmentFigures(department=name, staff=len(scope.departments[name]), figures=own)

        return paging.connection(_page(credits, paging), build)

    @field
    def export(
        self,
        info: Info,
        what: Annotated[str, argument(description="Such as `authors`, `papers`, `profiles` or `network`.")],
        format: Annotated[str, argument(description=f"One of {', '.join(_FORMATS)}.")] = "csv",
        limits: Limited = ABSENT,
        by: Annotated[list[str] | None, argument(description="`year`, `type` or both, for figures.")] = ABSENT,
        min_papers: Annotated[int, argument(description="A network leaves out authors with fewer papers.")] = 0,
    ) -> str | None:
        """The text of an export's file. It needs the token."""
        from kg.jobs import exporting

        if format not in _FORMATS:
            raise BylineError(f"There is no format {format[:20]!r}. Choose one of: {', '.join(_FORMATS)}.")

        def write(path: Path) -> None:
            prepared = exporting.prepare(path, what, selection=_selection(info, limits), by=by or ())
            exporting.run(self.reader.graph, prepared, min_papers=min_papers, wait=request_limits.WAIT_SECONDS)

        return _text(info, f"export.{format}", write)

    @field
    def report(
        self,
        info: Info,
        limits: Limited = ABSENT,
        title: Annotated[str | None, argument(description="The report's heading.")] = ABSENT,
    ) -> str | None:
        """A report on the corpus, a department or a person, as a whole HTML page. It needs the token."""
        from kg.jobs import reporting

        def write(path: Path) -> None:
            graph, selection = self.reader.graph, _selection(info, limits)
            reporting.run(graph, path, selection, title=title or None, wait=request_limits.WAIT_SECONDS)

        return _text(info, "report.html", write)

    def _scope(self, info: Info, limits: Limits | None) -> Scope:
        return Scope(self.reader.graph, _selection(info, limits))


def _selection(info: Info, limits: Limits | None) -> Selection:
    limits = limits or Limits()
    if limits.staff or limits.department is not None:
        require_token(info.context.has_token, "Limits to the staff or a department")
    return Selection.of(limits.staff, limits.department, limits.authors, limits.years, limits.types)


def _page(credits: Credits, paging: Paging) -> Page[str]:
    """A cursor is a rank."""
    return paging.window.of([((rank,), holder) for rank, holder in enumerate(figures.leading(credits))])


def _text(info: Info, name: str, write: Callable[[Path], None]) -> str:
    require_token(info.context.has_token, "Exports and reports")
    with tempfile.TemporaryDirectory(prefix="byline-") as folder:
        write(path := Path(folder, name))
        return Verbatim(path.read_bytes().decode("utf-8-sig"))
