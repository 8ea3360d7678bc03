"""The `byline` command."""

import gc
import pkgutil
import sys
from collections import Counter
from importlib import import_module
from typing import Annotated, Any, cast

import typer
from typer.core import TyperCommand, TyperGroup

from cli import commands
from cli.advice import advised, tell_problems
from cli.output import complain, plain
from kg.core.errors import BylineError
from kg.core.version import VERSION

# The commands, as `--help` lists them.
SECTIONS = {
    "Resolve": ("demo", "run", "import", "fetch", "remove", "resolve", "export", "report"),
    "Look up": (
        "authors",
        "show",
        "institutions",
        "figures",
        "groups",
        "recommend",
        "explain",
        "plot",
        "browse",
        "serve",
    ),
    "Correct": (
        "review",
        "merge",
        "split",
        "move",
        "different",
        "confirm",
        "rename",
        "duplicates",
        "join",
        "part",
        "staff",
        "tie",
        "untie",
        "history",
        "undo",
        "apply",
    ),
    "Measure and maintain": ("evaluate", "train", "db"),
}


class _Sections(TyperGroup):
    def list_commands(self, ctx: object) -> list[str]:
        for section, names in SECTIONS.items():
            for name in names:
                cast(TyperCommand, self.commands[name]).rich_help_panel = section
        return [name for names in SECTIONS.values() for name in names]

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        name, command, arguments = found = super().resolve_command(ctx, args)
        _refuse_repeated_options(command, arguments, ctx, name)
        return found


def _refuse_repeated_options(command: Any, arguments: list[str], parent: Any, name: str | None) -> None:
    """Left to itself, the parser takes the last of an option's values and drops the others without a word."""
    context = command.context_class(command, parent, name, resilient_parsing=True)
    _, rest, given = command.make_parser(context).parse_args(list(arguments))
    for option, count in Counter(given).items():
        if count > 1 and not option.multiple:
            context.fail(f"{' or '.join(option.opts + option.secondary_opts)} is given {count} times. Give it once.")
    if rest and rest[0] in getattr(command, "commands", ()):
        _refuse_repeated_options(command.commands[rest[0]], rest[1:], context, rest[0])


app = typer.Typer(
    cls=_Sections,
    help="Work out which author mentions on papers are the same person. Start with: byline demo",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for module in pkgutil.iter_modules(commands.__path__):
    app.add_typer(import_module(f"cli.commands.{module.name}").app)


def _show_version(asked: bool) -> None:
    if asked:
        plain(f"byline {VERSION}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    # Neo4j's driver loads pandas if it is installed, which is most of a quick command's time. No command passes it any.
    if "pandas" not in sys.modules:
        sys.modules["pandas"] = None  # type: ignore[assignment]
        try:
            import_module("neo4j")
        finally:
            del sys.modules["pandas"]


def main() -> None:
    # Big jobs hold millions of small objects with no cycles, which the collector would scan again and again.
    gc.set_threshold(200_000, 50, 1000)
    try:
        app()
    except BylineError as error:
        tell_problems(error.details.get("problems", ()))
        complain(advised(error))
        sys.exit(1)
