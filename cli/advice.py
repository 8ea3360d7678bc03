"""What the command advises after an error, by the error's code. Braces take the error's details."""

from kg.core.errors import BylineError

ADVICE = {
    "contradiction": "Take it back with `byline undo {number}`, or add --overrule.",
    "demo_occupied": "Give the demo a new folder with --home.",
    "empty_search": 'Example: byline authors "Wei Wang"',
    "empty_staff_list": "To drop the stored list, use `byline staff --clear`.",
    "graph_changing": "If that lasts, run `byline resolve`.",
    "id_clash": "Give this file a --source of its own, or remove that paper first.",
    "no_orcids": "Give a labels file.",
    "no_papers": "Add some with `byline run FILE`.",
    "no_scheduler": "Give --scheduler the address that `dask scheduler` prints, such as tcp://HOST:8786.",
    "not_a_backup": "Use a file from `byline db backup`.",
    "not_a_mention": "`byline show {author}` lists its mentions.",
    "not_corrections": "Use a file from `byline history --out`; for answers, use `byline review --apply`.",
    "not_imported": "Run `byline run` on it first.",
    "one_author": "To keep one author together, use `byline confirm`.",
    "same_author": "To take mentions out of an author, use `byline split`.",
    "several_sources": "Say which one is meant with --source.",
    "unknown_author": "Find ids with `byline authors NAME`.",
    "unknown_correction": "`byline history` lists them.",
    "unknown_name": "Look for the name with `byline authors`.",
    "unresolved": "Run `byline resolve` first.",
    "workspace_occupied": "Add --replace to replace it, or set BYLINE_HOME to a new folder.",
}


def advised(error: BylineError) -> str:
    """The error's message, and the advice for it."""
    return f"{error} {ADVICE.get(error.code, '').format_map(error.details)}".rstrip()
