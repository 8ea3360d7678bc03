"""The `byline` command."""

import gc
import pkgutil
import sys
from importlib import import_module

import typer

from cli import commands
from cli.output import complain
from kg.errors import BylineError

app = typer.Typer(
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
        complain(str(error))
        sys.exit(1)
