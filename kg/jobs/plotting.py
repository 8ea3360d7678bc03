"""A picture of one name's papers, coloured by their stored authors."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from kg.adversarial import device as devices
from kg.adversarial import parts, picture
from kg.authors import selection
from kg.core.errors import BylineError
from kg.core.progress import Progress, silent
from kg.corpus import blocking
from kg.corpus.building import build
from kg.exports import people, targets
from kg.store import neighbourhoods
from kg.store.authors import authors_of
from kg.store.graph import Graph
from kg.text import names
from kg.text.plurals import counted

FORMATS = ("png", "svg", "pdf")


@dataclass(frozen=True)
class Plot:
    file: Path
    papers: int  # under the name
    drawn: int  # all of them, or a sample
    authors: int


def default_file(name: str) -> Path:
    """A file in the current folder, named after the name, that is not there yet."""
    stem = "-".join(["plot", *names.fold(name).split()])[:80]
    file, number = Path(f"{stem}.png"), 1
    while file.exists():
        number += 1
        file = Path(f"{stem}-{number}.png")
    return file


def run(graph: Graph, name: str, file: Path, seed: int = 0, device: str = "auto", progress: Progress = silent) -> Plot:
    if (format := file.suffix[1:].lower()) not in FORMATS:
        raise BylineError(f"Cannot draw into {file}. Give it a name that ends in .png, .svg or .pdf.")
    targets.check(file)
    devices.check(device)
    with graph.lease("plot"):
        corpus = build(neighbourhoods.whole(graph, progress=progress))
        author_of = authors_of(graph, corpus.mention_keys)
    mentions = np.flatnonzero(
        selection.shown_as(corpus, author_of, name, dict(graph.read("authors/hidden")[0]["names"]))
    )
    if len(mentions) < 2:
        raise BylineError(f"{name} is on only one paper, so there is nothing to compare.", "unknown_name")
    authors = [author_of[mention] for mention in mentions.tolist()]
    if "" in authors:
        raise BylineError(f"Some papers of {name} have no authors yet.", "unresolved")

    sizes, known = Counter(authors).most_common(), people.read(graph)
    number = {author: rank for rank, (author, _) in enumerate(sizes)}
    labels = [f"{author}  {_short(known[author].name)} ({count:,})" for author, count in sizes]
    shown = np.sort(np.random.default_rng(seed).permutation(len(mentions))[: parts.LARGEST])
    spaces = picture.layouts(corpus, blocking.build(corpus), mentions[shown], seed, device, progress)
    sample = f"{len(shown):,} of " if len(shown) < len(mentions) else ""
    title = f"{_short(name)}: {sample}{len(mentions):,} papers by {counted(len(sizes), 'author')}"
    content = picture.drawn(title, spaces, np.array([number[author] for author in authors])[shown], labels, format)
    with targets.replacing(file) as out:
        out.buffer.write(content)
    return Plot(file, len(mentions), len(shown), len(sizes))


def _short(name: str) -> str:
    name = "".join(filter(str.isprintable, name))
    return name if len(name) <= 24 else name[:23] + "…"
