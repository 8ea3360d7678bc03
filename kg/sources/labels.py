"""Reading which mentions are one person, for scoring and training."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from kg.core.errors import BylineError
from kg.sources import benchmark_labels, files, sheets
from kg.sources.files import Unreadable


@dataclass(frozen=True)
class Label:
    """`position` counts from 1 in the author list of the record `paper`. `group` is empty where none is given."""

    paper: str
    position: int
    person: str
    group: str


def read_labels(path: Path, warn: Callable[[str], None] | None = None) -> list[Label]:
    """The labels of a table, or of an AMiner, WhoIsWho or S2AND file. Raises `BylineError`.

    A benchmark's labels need its papers or signatures in the same folder. `warn` hears of those that fit no mention.
    """
    try:
        if files.existing(path).is_dir() or not _is_json(path):
            return _tabled(path)
        found = list(benchmark_labels.read(path))
    except (Unreadable, *files.DAMAGE) as error:
        raise BylineError(f"{path} {files.damage(error)}.") from error
    claims: dict[tuple[str, int], set[Label]] = defaultdict(set)
    for row in filter(None, found):
        claims[row[0], row[1]].add(Label(*row))
    labels = [label for claim in claims.values() if len(claim) == 1 for label in claim]
    if not labels:
        raise BylineError(f"{path} has no label that fits a mention. Put it in one folder with its own set's papers.")
    left_out = found.count(None) + sum(len(claim) for claim in claims.values() if len(claim) > 1)
    if warn and left_out:
        warn(f"{path}: left out {left_out:,} labels that fit no single mention, or that give one to two people.")
    return labels


def _is_json(path: Path) -> bool:
    with files.open_text(path) as file:
        return file.read(1000).lstrip().startswith("{")


def _tabled(path: Path) -> list[Label]:
    labels: dict[tuple[str, int], Label] = {}
    for row in sheets.rows(path, "paper", "position", "person"):
        if not row["person"]:
            continue
        position = row["position"].removesuffix(".0")
        if not row["paper"] or not position.isdecimal() or len(position) > 9 or int(position) < 1:
            raise BylineError(f"{path}, {row.place}: needs a paper and a position from 1 up, not {position[:20]!r}.")
        label = Label(row["paper"], int(position), row["person"], row["group"])
        if labels.setdefault((label.paper, label.position), label).person != label.person:
            raise BylineError(f"{path}, {row.place}: {label.paper}#{label.position} is someone else above.")
    if not labels:
        raise BylineError(f"{path} has no labels under its header.")
    return list(labels.values())
