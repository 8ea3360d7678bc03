"""Fetching works from OpenAlex into a JSON Lines file."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote

import requests
from filelock import FileLock, Timeout

from kg.core.errors import BylineError
from kg.core.progress import Progress, silent
from kg.sources.fetching.download import Download
from kg.sources.fetching.searches import Plan, Search, plan
from kg.sources.fetching.service import Clock, Service, body
from kg.text.identifiers import doi_in

FIELDS = (
    "id,doi,ids,title,publication_year,primary_location,authorships,abstract_inverted_index,keywords,mesh,"
    "referenced_works,cited_by_count,type,biblio,is_retracted,is_paratext,is_authors_truncated"
)
PAGE = 100
# A list gives no more of a work's authors.
MOST_LISTED_AUTHORS = 100
_STAGE = "Fetching works"

Work = dict[str, Any]


@dataclass(frozen=True)
class Fetched:
    path: Path
    works: int
    resumed: int  # of these, how many an earlier run had fetched
    missing: int  # counted by OpenAlex and never listed, because its order changed meanwhile
    cut: int  # works whose whole author list could not be had
    unknown_dois: tuple[str, ...]  # asked for, and not among the works


def count_works(search: Search, clock: Clock | None = None) -> int:
    """How many works a search has, for a credit each filter. A work that two filters give counts twice."""
    with _service(clock) as service:
        steps = plan(search, lambda ror: _institution_id(service, ror))
        listed = sum(_page(service, one, {"per_page": 1, "select": "id"})[0]["count"] for one in steps.filters)
        return listed + len(_singles(service, search, steps))


def fetch_works(
    search: Search, path: Path, progress: Progress = silent, total: int | None = None, clock: Clock | None = None
) -> Fetched:
    """Writes a search's works to `path`, one a line, each once and with all its authors.

    `path` appears, or is replaced, only when the search is complete. After an error or a kill, a call with the same
    search and path goes on from the last whole page. `total` is what `count_works` gave, for `progress`.

    Raises `BylineError` with the code `budget_spent` (and the details `fetched`, `has_key` and `seconds` until it
    returns), `plan_required`, `bad_key`, `bad_search`, `no_search`, `unknown_institution`, `unreachable`,
    `bad_answer`, `bad_address`, `unwritable` or `already_fetching`.
    """
    with _service(clock) as service:
        steps = plan(search, lambda ror: _institution_id(service, ror))
        if path.is_dir():
            raise BylineError(f"{path} is a folder, and the works need a file.", "unwritable")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(path.with_name(f".{path.name}.lock"), timeout=0):
                download = Download(path, repr((service.base, FIELDS, steps, search.from_year, search.to_year)))
                try:
                    return _fetch(service, search, steps, download, progress, total)
                except BylineError as error:
                    error.details["fetched"] = len(download.ids)
                    download.drop_if_empty()
                    raise
        except Timeout:
            raise BylineError(f"Another download is writing {path}.", "already_fetching") from None
        except OSError as error:
            raise BylineError(
                f"{path} cannot be written: {(error.strerror or 'it failed').lower()}.", "unwritable"
            ) from error


def _fetch(
    service: Service, search: Search, steps: Plan, download: Download, progress: Progress, total: int | None
) -> Fetched:
    at, resumed = download.position, len(download.ids)
    may_be_stale = at.cursor != "*"
    while at.filter < len(steps.filters):
        try:
            meta, works = _page(
                service, steps.filters[at.filter], {"per_page": PAGE, "select": FIELDS, "cursor": at.cursor}
            )
        except BylineError as error:
            if error.code != "bad_search" or not may_be_stale:
                raise
            # The saved cursor is no longer good. What was fetched stays, and is not written twice.
            at.cursor, at.listed, may_be_stale = "*", len(download.ids) - at.before, False
            continue
        may_be_stale = False
        fresh = {work["id"]: work for work in works if work["id"] not in download.ids}
        whole = [_with_all_authors(service, work) for work in fresh.values()]
        at.listed += len(fresh) + sum(download.ids.get(work["id"], at.before) < at.before for work in works)
        if works and meta.get("next_cursor") not in (None, at.cursor):
            at.cursor = meta["next_cursor"]
        else:
            at.missing += max(meta["count"] - at.listed, 0)
            at.filter, at.cursor, at.before, at.listed = at.filter + 1, "*", len(download.ids) + len(whole), 0
        download.add(whole)
        progress(_STAGE, len(download.ids), meta["count"] if len(steps.filters) == 1 else total)
    download.add(
        {work["id"]: work for work in _singles(service, search, steps) if work["id"] not in download.ids}.values()
    )
    download.finish()
    progress(_STAGE, len(download.ids), len(download.ids))
    found = set(map(doi_in, download.dois))
    unknown = tuple(doi for doi in steps.dois if doi not in found)
    return Fetched(download.target, len(download.ids), resumed, at.missing, download.cut, unknown)


def _service(clock: Clock | None) -> Service:
    key = _key()
    if not (key.isascii() and key.isprintable()):
        raise BylineError("OPENALEX_API_KEY has characters that no key has.", "bad_key")
    # OpenAlex allows 10 requests a second, or 30 with a key.
    return Service(
        "OpenAlex", "BYLINE_OPENALEX_URL", "https://api.openalex.org", clock,
        per_second=25 if key else 8, key=key, is_final=lambda response: bool(_final_refusal(response)),
    )  # fmt: skip


def _key() -> str:
    return os.environ.get("OPENALEX_API_KEY", "").strip()


def _final_refusal(response: requests.Response) -> str:
    """The code of a 429 that waiting some seconds will not mend."""
    answer = body(response)
    if answer.get("error") == "Plan upgrade required":
        return "plan_required"
    spent = "creditsRemaining" in answer or str(answer.get("message")).startswith("Insufficient budget")
    return "budget_spent" if spent else ""


def _get(service: Service, path: str, params: dict[str, Any] | None = None) -> Work | None:
    """An answer, or None for what OpenAlex does not know."""
    response = service.get(f"{service.base}/{path}", params)
    status = response.status_code
    if status == 404:
        return None
    if status == 429 and _final_refusal(response) == "budget_spent":
        seconds = response.headers.get("Retry-After", "")
        raise BylineError(
            "Today's OpenAlex budget is spent. It returns at midnight UTC.",
            "budget_spent",
            has_key=bool(_key()),
            seconds=int(seconds) if seconds.isdecimal() else None,
        )
    if status == 429:
        raise BylineError(
            f"OpenAlex allows this search only on a paid plan: {service.said(response)}.", "plan_required"
        )
    if status == 401:
        cause = "does not accept the key in" if _key() else "asks for a key in"
        raise BylineError(f"OpenAlex {cause} OPENALEX_API_KEY.", "bad_key")
    if status in (400, 403) and body(response):
        raise BylineError(f"OpenAlex refuses the search: {service.said(response)}.", "bad_search")
    if status != 200 or not (answer := body(response)):
        raise service.unexpected(f"status {status}" if status != 200 else "the answer is not JSON")
    return answer


def _page(service: Service, filter: str, params: dict[str, Any]) -> tuple[dict[str, Any], list[Work]]:
    match _get(service, "works", {"filter": filter, **params}):
        case {"meta": {"count": int()} as meta, "results": list(works)} if all(map(_is_work, works)):
            return meta, works
    raise service.unexpected("the answer is no list of works")


def _is_work(work: object) -> bool:
    return isinstance(work, dict) and isinstance(work.get("id"), str)


def _with_all_authors(service: Service, work: Work) -> Work:
    if not work.get("is_authors_truncated") and len(work.get("authorships") or ()) != MOST_LISTED_AUTHORS:
        return work
    whole = _get(service, f"works/{quote(work['id'].rpartition('/')[2])}", {"select": "id,authorships"})
    if not whole or not whole.get("authorships"):
        return work
    return work | {"authorships": whole["authorships"], "is_authors_truncated": False}


def _singles(service: Service, search: Search, steps: Plan) -> list[Work]:
    works = (_get(service, f"works/doi:{quote(doi)}", {"select": FIELDS}) for doi in steps.single_dois)
    return [work for work in works if work and _is_work(work) and search.has_year(work.get("publication_year"))]


def _institution_id(service: Service, ror: str) -> str:
    institution = _get(service, f"institutions/{ror}")
    if not institution:
        raise BylineError(f"OpenAlex knows no institution with the ROR id {ror}.", "unknown_institution")
    return str(institution.get("id")).rpartition("/")[2]
