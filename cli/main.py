"""The `byline` command."""

import gc
import pkgutil
import sys
from importlib import import_module
from typing import cast

import typer
from typer.core import TyperCommand, TyperGroup

from cli import commands
from cli.advice import advised
from cli.output import complain
from kg.core.errors import BylineError

# The commands, as `--help` lists them.
SECTIONS = {
    "Resolve": ("demo", "run", "import", "remove", "resolve", "export"),
    "Look up": ("authors", "show", "groups", "explain", "plot", "browse", "serve"),
    "Correct": (
        "review",
        "merge",
        "split",
        "move",
        "different",
        "confirm",
        "rename",
        "staff",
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


app = typer.Typer(
    cls=_Sections,
    help="Work out which author mentions on papers are the same person. Start with: byline demo",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for module in pkgutil.iter_modules(commands.__path__):
    app.add_typer(import_module(f"cli.commands.{module.name}").app)


def main() -> None:
    # Big jobs hold millions of small objects with no cycles, which the collector would scan again and again.
    gc.set_threshold(200_000, 50, 1000)
    try:
        app()
    except BylineError as error:
        complain(advised(error))
        sys.exit(1)
