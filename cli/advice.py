"""What the command advises after an error or a problem in a file, by its code. Braces take an error's details."""

from collections import defaultdict
from collections.abc import Iterable

from cli.output import note
from kg.core.errors import BylineError
from kg.sources.records import Problem

_ALIKE = 10

ADVICE = {
    "already_tied": "If that author is someone else, run `byline untie {staff} {author}` first.",
    "bad_key": "Set it to your key from OpenAlex, or unset it.",
    "bad_register": "`byline fetch ror` downloads the newest.",
    "budget_spent": "Run the same command then: it goes on where it stopped. A free OPENALEX_API_KEY allows more.",
    "cannot_listen": "Choose another --port, or any free one with --port 0.",
    "contradiction": "Take it back with `byline undo {number}`, or add --overrule.",
    "demo_occupied": "Give the demo a new folder with --home.",
    "empty_search": 'Example: byline authors "Wei Wang"',
    "empty_staff_list": "To drop the stored list, use `byline staff --clear`.",
    "graph_changing": "If that lasts, run `byline resolve`.",
    "id_clash": "Give this file a --source of its own, or remove that paper first.",
    "many_works": "Narrow it, as with --from-year, or add --max-works {count}.",
    "no_orcids": "Give a labels file.",
    "no_papers": "Add some with `byline run FILE`.",
    "no_scheduler": "Give --scheduler the address that `dask scheduler` prints, such as tcp://HOST:8786.",
    "no_search": "Give --institution, --author, --orcid, --doi, --dois or --filter.",
    "no_source_ids": "Give a labels file.",
    "no_staff_list": "Load one with `byline staff FILE`.",
    "no_workspace": "Make one with `byline run FILE` or `byline serve --open`, or set BYLINE_HOME to yours.",
    "not_a_backup": "Use a file from `byline db backup`.",
    "not_a_mention": "`byline show {author}` lists its mentions.",
    "not_corrections": "Use a file from `byline history --out`; for answers, use `byline review --apply`.",
    "not_imported": "Run `byline run` on it first.",
    "nothing_read": "docs/formats.md lists the formats.",
    "one_author": "To keep one author together, use `byline confirm`.",
    "out_of_memory": "`byline db stop` stops it, and the next command starts it again.",
    "plan_required": "Leave that part out of --filter.",
    "poorer_copy": "To replace such a record, `byline remove` it and import it again.",
    "register_damaged": "Load it again with `byline fetch ror` or `byline institutions --ror FILE`.",
    "same_author": "To take mentions out of an author, use `byline split`.",
    "several_sources": "Say which one is meant with --source.",
    "unknown_author": "Find ids with `byline authors NAME`.",
    "unknown_correction": "`byline history` lists them.",
    "unknown_format": "docs/formats.md lists the formats, and --format names one.",
    "unknown_institution": "Look the id up at https://ror.org.",
    "unknown_name": "Look for the name with `byline authors`.",
    "unknown_staff": "`byline staff` lists the ids.",
    "unreachable": "Check the network and HTTPS_PROXY, and run the same command again.",
    "unresolved": "Run `byline resolve` first.",
    "unusable_device": "Use --device auto or cpu.",
    "workspace_occupied": "Add --replace to replace it, or set BYLINE_HOME to a new folder.",
}


def advised(error: BylineError) -> str:
    """The error's message, and the advice for it."""
    return f"{error} {ADVICE.get(error.code, '').format_map(error.details)}".rstrip()


def tell_problems(problems: Iterable[Problem]) -> None:
    """A line for each problem, or one for many of a kind, so that they do not bury the others."""
    kinds: defaultdict[tuple[str, str], list[Problem]] = defaultdict(list)
    for problem in problems:
        kinds[problem.file, problem.cause].append(problem)
    for (file, cause), alike in kinds.items():
        if not alike[0].is_error:
            lines = [str(problem) for problem in alike]
        elif len(alike) > _ALIKE:
            lines = [f"Skipped {len(alike):,} records of {file} ({cause}): {', '.join(p.place for p in alike)}"]
        else:
            lines = [f"Skipped {problem}" for problem in alike]
        advice = ADVICE.get(alike[0].code)
        for line in lines:
            note(f"{line}. {advice}" if advice else line)
