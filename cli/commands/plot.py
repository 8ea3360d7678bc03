"""`byline plot`."""

from pathlib import Path
from typing import Annotated

import typer

from cli.output import Json, plain, progress, show_json

app = typer.Typer()


@app.command()
def plot(
    name: Annotated[str, typer.Argument(help="A name, written in any usual way.")],
    out: Annotated[Path | None, typer.Option(help="A .png, .svg or .pdf file. By default, plot-NAME.png.")] = None,
    seed: Annotated[int, typer.Option(min=0, max=2**31 - 1, help="One seed gives one picture.")] = 0,
    device: Annotated[str, typer.Option(help="Where to train: auto, cpu, cuda or cuda:NUMBER.")] = "auto",
    json: Json = False,
) -> None:
    """Draw one name's papers, coloured by author.

    Example: byline plot "Wei Wang" --out wang.png
    """
    from kg.store.connection import connect

    with connect(create=False) as graph, progress() as report:
        from kg.jobs import plotting

        result = plotting.run(graph, name, out or plotting.default_file(name), seed, device, report)
    if json:
        show_json(result)
    else:
        plain(f"Drew {result.drawn:,} papers in {result.file}.")
