"""Reading which mentions are one person, for scoring and training."""

from dataclasses import dataclass
from pathlib import Path

from kg import sheets
from kg.errors import BylineError


@dataclass(frozen=True)
class Label:
    """`position` counts from 1 in the author list of the record `paper`. `group` is empty where none is given."""

    paper: str
    position: int
    person: str
    group: str


def read_labels(path: Path) -> list[Label]:
    """The labels of a table with the columns paper, position, person and perhaps group. Raises `BylineError`."""
    labels: dict[tuple[str, int], Label] = {}
    for row in sheets.rows(path, "paper", "position", "person"):
        if not row["person"]:
            continue
        position = row["position"].removesuffix(".0")
        if not row["paper"] or not position.isdecimal() or len(position) > 9 or int(position) < 1:
            raise BylineError(f"{path}, {row.place}: needs a paper and a position from 1 up, not {position[:20]!r}.")
        label = Label(row["paper"], int(position), row["person"], row["group"])
        if labels.setdefault((label.paper, label.position), label).person != label.person:
            raise BylineError(
                f"{path}, {row.place}: {label.paper}#{label.position} is someone else above."
            )
    if not labels:
        raise BylineError(f"{path} has no labels under its header.")
    return list(labels.values())
