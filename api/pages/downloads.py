"""Every export and report, as a download."""

import shutil
import tempfile
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from starlette.background import BackgroundTask
from starlette.responses import FileResponse, Response

from api.limits import WAIT_SECONDS
from api.pages import uploads
from api.pages.visit import Notice, Visit
from kg.core.errors import BylineError
from kg.curation import references, review
from kg.exports.kinds import MAX_AUTHORS, Kind
from kg.lookup import authors, catalogue, staff
from kg.lookup.selection import ALL_TYPES, Selection
from kg.store.graph import Graph
from kg.text.plurals import counted

_TABLE = ("xlsx", "csv", "tsv", "jsonl")
_QUESTIONS = 500
FORMATS = {
    **{"html": "HTML", "xlsx": "Excel", "csv": "CSV", "tsv": "TSV", "jsonl": "JSON Lines", "bib": "BibTeX"},
    **{"ris": "RIS", "gexf": "Gephi", "json": "VOSviewer", "txt": "Plain text"},
}


class Offer(NamedTuple):
    title: str
    about: str
    suffixes: tuple[str, ...] = _TABLE


OFFERS = {
    "report": Offer("Report", "Output, leading authors, collaboration and methods, ready to print.", ("html",)),
    Kind.AUTHORS: Offer("People", "Each person with names, ids, papers, citations and h-index."),
    Kind.PAPERS: Offer("Papers", "Each paper once, with its authors' ids.", (*_TABLE, "bib", "ris")),
    Kind.ASSIGNMENT: Offer("Who is who", "Each name on each paper, with its person and the confidence."),
    Kind.DEPARTMENTS: Offer("Departments", "The figures of each department of the staff list."),
    Kind.INSTITUTIONS: Offer("Institutions", "The figures of each institution."),
    Kind.AFFILIATIONS: Offer("Affiliations", "Each institution of each name on each paper."),
    Kind.PROFILES: Offer("Sources' profiles", "Where Scopus's or another source's author ids are split or mixed."),
    Kind.NETWORK: Offer("Co-author network", "People, linked by their papers together.", ("gexf", "json")),
    "relabelled": Offer("Your files, relabelled", "One label for each person, for bibliometrix and VOSviewer.", ()),
    "questions": Offer("Review questions", f"The first {_QUESTIONS} of all, to answer in a spreadsheet.", ("csv",)),
    "matches": Offer("Staff matches", "The proposed authors, to confirm in a spreadsheet.", ("csv",)),
    "corrections": Offer("Corrections", "All that stand, to apply in another workspace.", ("jsonl",)),
}


def page(visit: Visit) -> Response:
    graph, person, departments = visit.graph, None, None
    if asked := visit.text("person"):
        id = references.find(graph, asked).author
        person = visit.read(lambda reader: authors.by_id(reader, [id])[id])
    offers = OFFERS | {
        "relabelled": OFFERS["relabelled"]._replace(suffixes=tuple(sorted({*_originals(visit).values()})))
    }
    if staff.has_list(graph):
        departments = staff.departments(graph)
    else:
        del offers["matches"]
    if not departments:
        del offers[Kind.DEPARTMENTS]
    return visit.page(
        "downloads",
        offers={name: offer for name, offer in offers.items() if offer.suffixes},
        formats=FORMATS,
        person=person,
        departments=departments,
        types=ALL_TYPES,
        max_authors=MAX_AUTHORS,
        totals=visit.read(catalogue.totals),
    )


def download(visit: Visit) -> Response:
    name, _, suffix = visit.text("file").partition(".")
    if name not in OFFERS or suffix not in FORMATS:
        raise BylineError("There is no such download.")
    folder = tempfile.mkdtemp(prefix="byline-")
    path = Path(folder, f"{name}.{suffix}")
    try:
        # The service's own connection limits the time of each query.
        with closing(Graph(visit.graph.address, visit.graph.workspace)) as graph:
            warnings = _write(visit, graph, name, path)
    except BaseException:
        shutil.rmtree(folder)
        raise
    removal = BackgroundTask(shutil.rmtree, folder, ignore_errors=True)
    response = FileResponse(path, filename=path.name, media_type="application/octet-stream", background=removal)
    response.set_cookie("byline-ready", "1", 600, path=None)
    return visit.noting(response, Notice(f"Downloaded {path.name}.", warnings=warnings))


def downloaded(visit: Visit) -> Response:
    return visit.fragment("parts/downloaded", notice=visit.take_notice())


def _write(visit: Visit, graph: Graph, name: str, path: Path) -> list[str]:
    """Returns what the curator should know of the file."""
    from kg.exports import proposals, questions
    from kg.jobs import exporting, reporting, transfer

    if name == "corrections":
        transfer.export(graph, path)
        return []
    if name == "questions":
        questions.write(path, review.questions(graph, _QUESTIONS))
        return []
    selection = _selection(visit)
    if name == "matches":
        proposals.write(path, staff.proposals(graph, selection.department))
        return []
    if name == "report":
        reporting.check(path)
        return _warnings(
            reporting.run(graph, path, selection, title=visit.text("title") or None, wait=WAIT_SECONDS).untied
        )
    if name == "relabelled":
        export = exporting.prepare_relabelling(path, list(_originals(visit)), selection)
    else:
        by = visit.texts("by") if name in (Kind.AUTHORS, Kind.DEPARTMENTS, Kind.INSTITUTIONS) else ()
        export = exporting.prepare(path, name, selection=selection, by=by)
    least, most = visit.number("min_papers") or 0, visit.number("max_authors") or MAX_AUTHORS
    done = exporting.run(graph, export, max_authors=most, min_papers=least * (name == Kind.NETWORK), wait=WAIT_SECONDS)
    left_out = [uploads.without_folders(f"Left out {each}.", uploads.folder(graph)) for each in done.problems[:20]]
    return _warnings(done.untied, done.unresolved, done.large_papers, len(done.problems)) + left_out


def _selection(visit: Visit) -> Selection:
    kind, _, who = visit.text("who").partition(":")
    years = "-".join(visit.text(end) for end in ("from", "until"))
    return Selection.of(
        staff=kind == "staff",
        department=who if kind == "department" else None,
        author=who if kind == "person" else None,
        years=None if years == "-" else years,
        types=visit.texts("type") or None,
    )


def _originals(visit: Visit) -> dict[Path, str]:
    """The imported files that can be relabelled and are still there, each with the suffix of its copy."""
    from kg.exports.relabelling import suffix_for

    found = {}
    for file in visit.read(catalogue.files):
        with suppress(BylineError):
            found[Path(file["path"])] = suffix_for(Path(file["path"])).lstrip(".")
    return found


def _warnings(untied: int, unresolved: int = 0, large_papers: int = 0, left_out: int = 0) -> list[str]:
    sentences = {
        f"It lacks the papers of {counted(untied, 'member')} of staff with no match yet.": untied,
        f"It has {counted(unresolved, 'name')} with no person yet. Resolve, and download it again.": unresolved,
        f"{counted(large_papers, 'paper')} with too many authors gave no links.": large_papers,
        f"{counted(left_out, 'record')} could not be relabelled.": left_out,
    }
    return [sentence for sentence, count in sentences.items() if count]
