"""What the Python API advises after an error or a problem in a file, by its code. Braces take an error's details."""

import warnings
from collections import defaultdict
from collections.abc import Iterable

from kg.core.errors import BylineError
from kg.sources.records import Problem

ADVICE = {
    "already_tied": "If that author is someone else, call graph.untie({staff!r}, {author!r}) first.",
    "bad_key": "Set it to your key from OpenAlex, or unset it.",
    "bad_register": "graph.fetch_ror() downloads the newest.",
    "budget_spent": "Make the same call then: it goes on where it stopped. A free OPENALEX_API_KEY allows more.",
    "cannot_listen": "Pass another port=, or port=0 for any free one.",
    "contradiction": "Take it back with graph.undo({number}), or pass overrule=True.",
    "demo_occupied": "Give the demo a new folder.",
    "empty_search": "graph.authors() gives everyone.",
    "empty_staff_list": "To drop the stored list, use graph.staff(None).",
    "graph_changing": "If that lasts, call graph.resolve().",
    "id_clash": "Pass a source= of its own with these papers, or remove that paper first.",
    "many_works": "Narrow it, as with from_year=, or pass max_works={count}.",
    "no_orcids": "Pass labels.",
    "no_papers": "Add some with graph.add().",
    "no_scheduler": "Pass the address that `dask scheduler` prints, such as scheduler='tcp://HOST:8786'.",
    "no_search": "Pass institutions=, authors=, orcids=, dois= or filter=.",
    "no_source_ids": "Pass labels.",
    "no_staff_list": "Load one with graph.staff(table).",
    "no_workspace": "byline.open() makes one, unless create=False.",
    "not_a_backup": "Use a file from graph.backup().",
    "not_a_mention": "graph.author({author!r}).papers lists its mentions.",
    "not_corrections": "Use a file from graph.export_corrections(); for answers, use graph.answer().",
    "not_imported": "Call graph.run() on it first.",
    "nothing_read": "A frame needs columns such as title and authors; docs/formats.md lists them.",
    "one_author": "To keep one author together, use graph.confirm().",
    "out_of_memory": "graph.stop() stops it, and the next call starts it again.",
    "plan_required": "Leave that part out of filter=.",
    "poorer_copy": "To replace such a record, graph.remove() it and add it again.",
    "register_damaged": "Load it again with graph.fetch_ror() or graph.load_ror().",
    "same_author": "To take mentions out of an author, use graph.split().",
    "several_sources": "Say which one is meant with source=.",
    "unknown_author": "Find ids with graph.authors(name).",
    "unknown_correction": "graph.history() lists them.",
    "unknown_format": "docs/formats.md lists the formats, and format= names one.",
    "unknown_institution": "Look the id up at https://ror.org.",
    "unknown_name": "Look for the name with graph.authors(name).",
    "unknown_staff": "graph.staff_members() lists the ids.",
    "unreachable": "Check the network and HTTPS_PROXY, and make the same call again.",
    "unresolved": "Call graph.resolve() first.",
    "unusable_device": "Pass device='cpu'.",
    "workspace_occupied": "Pass replace=True to replace it, or name a new folder.",
}
_PLACES = 5


class BylineWarning(UserWarning):
    """Something was skipped, or is worth knowing."""


def advise(error: BylineError) -> None:
    """Adds notes to the error, which a traceback shows under its message."""
    for line in worded(error.details.get("problems", ())):
        error.add_note(line)
    if advice := ADVICE.get(error.code):
        error.add_note(advice.format_map(error.details))


def warn(*messages: str) -> None:
    """Call it from the function that the user called, so that the warning shows the user's own line."""
    for message in messages:
        warnings.warn(message, BylineWarning, stacklevel=3)


def warn_untied(count: int, depth: int = 1) -> None:
    """`depth` is the number of Byline's own calls between the user's line and this one."""
    if count:
        message = f"Members of staff who are tied to no author, and whose papers are missing here: {count:,}."
        warnings.warn(message, BylineWarning, stacklevel=2 + depth)


def worded(problems: Iterable[Problem]) -> Iterable[str]:
    """One line for each kind of problem in a file."""
    kinds: defaultdict[tuple[str, str], list[Problem]] = defaultdict(list)
    for problem in problems:
        kinds[problem.file, problem.cause].append(problem)
    for (file, cause), alike in kinds.items():
        more = f" and {len(alike) - _PLACES:,} more" if len(alike) > _PLACES else ""
        places = ", ".join(problem.place for problem in alike[:_PLACES]) + more
        line = f"{'Skipped ' * alike[0].is_error}{file}, {places}: {cause}."
        yield f"{line} {ADVICE.get(alike[0].code, '')}".rstrip()
