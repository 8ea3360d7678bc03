"""What a report says, worked out from one reading of the selected papers."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from heapq import nlargest

from kg.core.progress import Progress
from kg.exports import authors, papers
from kg.exports.papers import ListedPaper
from kg.exports.report import coauthor_map, sections
from kg.exports.report.charts import BarChart
from kg.exports.report.coauthor_map import CoauthorMap
from kg.exports.report.sections import Collaboration, Doubt, Methods
from kg.lookup import counting, figures
from kg.lookup.counting import CountedPaper, Figures
from kg.lookup.figures import Credits
from kg.lookup.selection import Scope, Selection

AUTHORS = 20
# A department's report lists everyone, up to this many.
STAFF = 150
INSTITUTIONS = 15
SHORT_LIST = 10


@dataclass(frozen=True)
class Ranked:
    """A row of a table of figures."""

    name: str
    detail: str
    figures: Figures


@dataclass(frozen=True)
class Report:
    """`person` is the row of the authors' export, in a report on one person."""

    title: str
    selection: Selection
    person: dict[str, object] | None
    selected: frozenset[str] | None
    total: Figures
    years: tuple[int, int] | None
    author_count: int
    staff_count: int
    untied: int
    papers_by_year: BarChart | None
    citations_by_year: BarChart | None
    undated: int
    types: list[Ranked]
    authors: list[Ranked]
    coauthors: list[tuple[str, int]]
    departments: list[Ranked]
    institutions: list[Ranked]
    countries: list[tuple[str, int]]
    venues: list[tuple[str, int]]
    collaboration: Collaboration
    map: CoauthorMap | None
    publications: list[ListedPaper]
    doubt: Doubt
    methods: Methods


def gather(scope: Scope, title: str | None, progress: Progress) -> Report:
    """The caller holds the lease."""
    graph, selection = scope.graph, scope.selection
    counted = figures.papers(scope, progress, places=True)
    progress("Drawing the report", 0, None)
    everyone, together = figures.of_authors(counted), figures.of_all(counted, scope.authors)
    selected = everyone if scope.authors is None else {id: everyone.get(id, []) for id in scope.authors}
    leaders = figures.leading(selected, STAFF)
    names = figures.author_names(graph, leaders)
    is_person = bool(selection.authors) and len(selected) == 1
    shared = coauthor_map.coauthors(leaders[0], selected[leaders[0]], float("inf")) if is_person else Counter[str]()
    partners = _most(shared, SHORT_LIST)
    names |= figures.author_names(graph, [id for id, _ in partners])

    at_institutions = figures.of_institutions(counted)
    institutions = figures.institutions(graph, list(at_institutions))
    countries = [{c for keys in p.institutions for key in keys if (c := institutions[key].country)} for p in counted]
    departments = {member.author: member.department for member in scope.staff}
    dated = [paper.year for paper in counted if paper.year is not None]

    def place_of(author: str) -> str:
        if selection.department is not None:
            return ""
        return departments.get(author) or _main_institution(author, selected, institutions)

    return Report(
        title=title or (names[leaders[0]] if is_person else _title(scope)),
        selection=selection,
        person=_person(scope) | {"department": departments.get(leaders[0]), "coauthors": len(shared)}
        if is_person
        else None,
        selected=scope.authors,
        total=counting.summed(together),
        years=(min(dated), max(dated)) if dated else None,
        author_count=sum(map(bool, selected.values())),
        staff_count=len(scope.members),
        untied=scope.untied,
        papers_by_year=sections.papers_by_year(counted),
        citations_by_year=sections.citations_by_year(counted),
        undated=len(counted) - len(dated),
        types=[Ranked(type.capitalize(), "", counting.summed(own)) for type, own in counting.by_type(together).items()],
        authors=[
            Ranked(names[id], place_of(id), counting.summed(selected[id]))
            for id in leaders[: AUTHORS if scope.authors is None else STAFF]
        ],
        coauthors=[(names[id], count) for id, count in partners],
        departments=[] if is_person or selection.department else _departments(scope, counted),
        institutions=[
            Ranked(institutions[key].name, institutions[key].country or "", counting.summed(at_institutions[key]))
            for key in figures.leading(at_institutions, INSTITUTIONS if scope.authors is None else SHORT_LIST)
        ],
        countries=_most(Counter(country for own in countries for country in own), SHORT_LIST),
        venues=_most(Counter(paper.venue for paper in counted if paper.venue), SHORT_LIST),
        collaboration=sections.collaboration(counted, countries, scope.authors),
        map=coauthor_map.draw(scope, everyone, [id for id in leaders[: coauthor_map.PEOPLE] if selected[id]]),
        publications=list(papers.read(graph, [paper.id for paper in (counted if is_person else _most_cited(counted))])),
        doubt=sections.doubt(counted, scope.authors, {id: names[id] for id in leaders}),
        methods=sections.methods(graph, uncounted=len(scope.papers) - len(counted)),
    )


def _title(scope: Scope) -> str:
    if scope.selection.department is not None:
        return next(iter(scope.departments), scope.selection.department)
    if scope.selection.authors:
        return f"Publications of {len(scope.authors or ()):,} authors"
    return "Publications of the staff" if scope.selection.staff else "Publications and their authors"


def _person(scope: Scope) -> dict[str, object]:
    columns, [row] = authors.table(scope)
    return dict(zip(columns, row, strict=True))


def _departments(scope: Scope, counted: Sequence[CountedPaper]) -> list[Ranked]:
    if not scope.departments:
        return []
    credits = figures.of_departments(counted, scope)
    return [
        Ranked(name, f"{len(scope.departments[name]):,} on the staff list", counting.summed(credits[name]))
        for name in figures.leading(credits)
    ]


def _main_institution(author: str, credits: Credits, institutions: dict[str, figures.Institution]) -> str:
    keys = Counter(key for paper, *_ in credits[author] for key in paper.institutions[paper.authors.index(author)])
    return next((institutions[key].name for key, _ in _most(keys, 1)), "")


def _most_cited(counted: Sequence[CountedPaper]) -> list[CountedPaper]:
    return nlargest(SHORT_LIST, (paper for paper in counted if paper.citations), lambda paper: paper.citations or 0)


def _most(counts: Counter[str], limit: int) -> list[tuple[str, int]]:
    """Equals stand in a fixed order, so that the same graph gives the same report."""
    return sorted(counts.items(), key=lambda item: (-item[1], item[0]))[:limit]
