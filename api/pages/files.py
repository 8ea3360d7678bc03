"""Adding and removing files, and following the work that comes of it."""

from collections import defaultdict
from functools import partial
from pathlib import Path

from starlette.datastructures import UploadFile
from starlette.responses import Response

from api.pages import uploads
from api.pages.advice import ADVICE
from api.pages.visit import Visit
from api.pages.work import Job
from kg.core.errors import BylineError
from kg.lookup import catalogue
from kg.store.graph import Row
from kg.text.plurals import counted


def page(visit: Visit) -> Response:
    totals, files = visit.read(lambda reader: (catalogue.totals(reader), catalogue.files(reader)))
    files = sorted((file | {"name": Path(file["path"]).name} for file in files), key=lambda file: file["name"])
    return visit.page("files", totals=totals, files=files, jobs=visit.site.work.jobs[::-1], **_wording(visit))


def progress(visit: Visit) -> Response:
    """The job that a page follows. When it has ended, the whole page is out of date."""
    job = visit.site.work.current
    if not job or job.number != visit.number("job"):
        return Response(headers={"HX-Refresh": "true"})
    return visit.fragment("parts/job", job=job, **_wording(visit))


def add_papers(visit: Visit) -> Response:
    files = _chosen(visit)
    title = uploads.name_of(files[0]) + (f" and {counted(len(files) - 1, 'more file')}" if files[1:] else "")
    return _start(visit, f"Importing {title}", "add_papers", str(uploads.keep(visit.graph, files)))


def add_staff(visit: Visit) -> Response:
    path = _kept_alone(visit, "staff")
    return _start(visit, f"Reading the staff list {path.name}", "add_staff", str(path), visit.text("affiliation"))


def add_answers(visit: Visit) -> Response:
    path = _kept_alone(visit, "answers")
    return _start(visit, f"Applying {path.name}", "add_answers", str(path), visit.curator or "")


def remove(visit: Visit) -> Response:
    if (path := visit.text("file")) not in (file["path"] for file in visit.read(catalogue.files)):
        raise BylineError("That file is not among the imported ones any more.")
    return _start(visit, f"Removing {Path(path).name}", "remove", path, str(uploads.folder(visit.graph)))


def resolve(visit: Visit) -> Response:
    extent = visit.text("extent")
    return _start(visit, "Resolving everything" if extent == "full" else "Resolving what is new", "resolve", extent)


def stop(visit: Visit) -> Response:
    visit.site.work.stop(visit.number("job"))
    return visit.redirect("files")


def _start(visit: Visit, title: str, task: str, *arguments: str) -> Response:
    visit.site.work.start(title, task, *arguments)
    return visit.redirect("files")


def _chosen(visit: Visit) -> list[UploadFile]:
    if not (files := [each for each in visit.given.getlist("file") if isinstance(each, UploadFile) and each.filename]):
        raise BylineError("Choose a file.")
    return files


def _kept_alone(visit: Visit, purpose: str) -> Path:
    file, *others = _chosen(visit)
    if others:
        raise BylineError("Give one file at a time here.")
    return uploads.keep(visit.graph, [file], purpose) / uploads.name_of(file)


def _wording(visit: Visit) -> dict[str, object]:
    return {
        "plain": partial(uploads.without_folders, root=uploads.folder(visit.graph)),
        "problems": _problems,
        "advice": ADVICE,
    }


def _problems(job: Job) -> list[list[Row]]:
    """Those of one file and cause together, so that many of a kind do not bury the others. Errors come first."""
    imported, error = job.results.get("imported", {}), job.results.get("error", {})
    alike = defaultdict(list)
    for problem in (*error.get("problems", ()), *imported.get("problems", ()), *imported.get("notices", ())):
        alike[problem["file"], problem["cause"]].append(problem)
    return list(alike.values())
