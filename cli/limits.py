"""The options that limit an export, a report or a figure."""

from typing import Annotated

import typer

from cli.output import note

_PANEL = "Limits"

Staff = Annotated[bool, typer.Option("--staff", help="Only the people of the staff list.", rich_help_panel=_PANEL)]
Department = Annotated[
    str | None, typer.Option(metavar="NAME", help="Only this department of the staff list.", rich_help_panel=_PANEL)
]
Authors = Annotated[
    list[str] | None,
    typer.Option("--author", metavar="ID", help="Only this author. Repeat for more.", rich_help_panel=_PANEL),
]
Years = Annotated[
    str | None,
    typer.Option(metavar="FROM-TO", help="Only these years: 2021, 2019-2023 or 2019-.", rich_help_panel=_PANEL),
]
Types = Annotated[
    list[str] | None,
    typer.Option(
        "--type",
        metavar="TYPE",
        help="Only these document types, such as article,review. With `all`, errata and front matter count too.",
        rich_help_panel=_PANEL,
    ),
]
By = Annotated[
    list[str] | None, typer.Option(metavar="year|type", help="Give figures for each year or type. Repeat for both.")
]


def tell_untied(count: int) -> None:
    if count:
        who = "1 member of staff is" if count == 1 else f"{count:,} members of staff are"
        note(f"{who} tied to no author, so their papers are missing here. `byline staff` lists them.")
