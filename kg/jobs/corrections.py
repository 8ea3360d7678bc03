"""What curators can do. Each call takes the lease, and writes its log entry and what follows in one transaction.

Authors, mentions and papers are named as `kg.curation.references` reads them. Where an author is meant, a mention
stands for its author.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from kg.authors.ids import Claims
from kg.authors.log import Correction
from kg.core.errors import BylineError
from kg.curation import entries
from kg.curation.entries import UNSIGNED, Signature, entry, listed, members, union
from kg.curation.references import find, find_paper
from kg.jobs import recording
from kg.jobs.recording import Outcome
from kg.lookup.history import history as history
from kg.store.authors import read_log
from kg.store.graph import Graph


def merge(graph: Graph, authors: Sequence[str], signature: Signature = UNSIGNED) -> Outcome:
    """All mentions of these authors are one person. The largest keeps its id, or the first of equals."""
    with graph.lease("merge"):
        found = members(graph, [find(graph, text) for text in authors])
        if len(found) < 2:
            raise BylineError("A merge needs two different authors.", "one_author")
        mentions = union(found.values())
        made = entry("merge", f"merge {listed(found)}", signature, mentions=mentions)
        return _make(graph, made, signature, {max(found, key=lambda author: len(found[author])): mentions})


def split(graph: Graph, mentions: Sequence[str], signature: Signature = UNSIGNED) -> Outcome:
    """These mentions are one person, and not that of their author's other mentions. The larger part keeps the id."""
    with graph.lease("split"):
        targets = entries.mentions(graph, mentions)
        found = members(graph, targets.values())
        if len(found) > 1:
            raise BylineError(f"These mentions belong to several authors ({listed(found)}). Split one at a time.")
        [(author, own)] = found.items()
        if not (rest := tuple(mention for mention in own if mention not in targets)):
            raise BylineError(f"{author} has no other mentions, so there is nothing to split from.")
        summary = f"split {listed(target.label for target in targets.values())} from {author}"
        made = entry("split", summary, signature, mentions=tuple(sorted(targets)), different=rest)
        return _make(graph, made, signature, {author: rest} if len(rest) >= len(targets) else {})


def move(graph: Graph, mentions: Sequence[str], author: str, signature: Signature = UNSIGNED) -> Outcome:
    """These mentions belong to that author, and not to those that they have now. Both sides keep their ids."""
    with graph.lease("move"):
        to = find(graph, author)
        targets = {id: target for id, target in entries.mentions(graph, mentions).items() if target.author != to.author}
        if not targets:
            raise BylineError(f"Nothing to move: {to.author} already has {listed(mentions)}.")
        found = members(graph, [to, *targets.values()])
        joined, moved = found.pop(to.author), tuple(sorted(targets))
        rests = {left: rest for left, own in found.items() if (rest := tuple(sorted(set(own) - set(moved))))}
        summary = f"move {listed(target.label for target in targets.values())} to {to.author}"
        made = entry("move", summary, signature, mentions=moved, same=joined, different=union(rests.values()))
        return _make(graph, made, signature, {**rests, to.author: joined + moved})


def different(graph: Graph, first: str, second: str, signature: Signature = UNSIGNED) -> Outcome:
    """Two authors or mentions are two people. An author that has both mentions is cut at its weakest link."""
    with graph.lease("different"):
        return _make(graph, entries.pair(graph, "different", [first, second], signature), signature)


def same(graph: Graph, first: str, second: str, signature: Signature = UNSIGNED) -> Outcome:
    """Two mentions are one person. Their authors become one, and unlike in a merge the rest is not vouched for."""
    with graph.lease("same"):
        return _make(graph, entries.pair(graph, "same", [first, second], signature), signature)


def confirm(graph: Graph, author: str, signature: Signature = UNSIGNED) -> Outcome:
    """The author's mentions are one person. From now on the resolver may only add new papers to it."""
    with graph.lease("confirm"):
        [(found, mentions)] = members(graph, [find(graph, author)]).items()
        return _make(graph, entry("confirm", f"confirm {found}", signature, mentions=mentions), signature)


def rename(
    graph: Graph, author: str, name: str, hide: bool = False, signature: Signature = UNSIGNED, *, show: bool = False
) -> Outcome:
    """Show the author under this name, and with `hide` in place of every name on the author's papers.

    Names that are hidden stay so, unless `show` asks for them.
    """
    if not (name := entries.checked(name, "name")):
        raise BylineError("The name is empty. To go back to the name on the papers, undo the rename.")
    if hide and show:
        raise BylineError("A rename can hide the former names or show them, but not both.")
    with graph.lease("rename"):
        [(found, mentions)] = members(graph, [find(graph, author)]).items()
        # The summary has no name in it, because a later rename may hide this one.
        made = entry(
            "rename", f"rename {found}", signature, same=mentions, author=found, name=name, hide=hide, show=show
        )
        return _make(graph, made, signature)


def join(graph: Graph, papers: Sequence[str], signature: Signature = UNSIGNED) -> Outcome:
    """All records of these papers are one paper. Mentions of one person become one, and the next resolve follows.

    Two records that are one paper already stay so for good, and are no longer listed as doubtful.
    """
    with graph.lease("join"):
        found = [find_paper(graph, text) for text in papers]
        if len({paper.id if len(paper.named) != 1 else paper.named for paper in found}) < 2:
            raise BylineError("A join needs two different papers or records.")
        summary = f"join {listed(dict.fromkeys((paper.named or paper.records)[0] for paper in found))}"
        return _make(graph, entry("join", summary, signature, mentions=union(p.records for p in found)), signature)


def part(graph: Graph, first: str, second: str | None = None, signature: Signature = UNSIGNED) -> Outcome:
    """A record is not the paper of a second record, or without one, of its paper's other records.

    Two papers that are apart already stay so for good, and are no longer listed as doubtful.
    """
    with graph.lease("part"):
        one, other = find_paper(graph, first), None if second is None else find_paper(graph, second)
        if other and other.id != one.id:
            ours, theirs = one.records, other.records
        elif len(one.records) == 1:
            raise BylineError(f"{one.id} has only one record, so there is nothing to part it from.")
        else:
            ours = one.named
            theirs = tuple(key for key in (other.named if other else one.records) if key not in ours)
            if not theirs:
                raise BylineError(f"Name the record to part, and perhaps a second: {', '.join(one.records[:10])}.")
        made = entry("part", f"part {listed(ours)} from {listed(theirs)}", signature, mentions=ours, different=theirs)
        return _make(graph, made, signature)


def undo(graph: Graph, number: int | None = None, signature: Signature = UNSIGNED) -> Outcome:
    """Take a correction back, by default the latest. It stays in the history, marked as undone."""
    with graph.lease("undo"):
        log = read_log(graph)
        if number is None:
            number = max((each.number for each in log.entries.values() if not each.undone_by), default=None)
            if number is None:
                raise BylineError("There is no correction to undo.")
        if number not in log.entries:
            raise BylineError(f"There is no correction {number}.", "unknown_correction")
        if (made := log.entries[number]).undone_by:
            raise BylineError(f"Correction {number} was already undone, by {made.undone_by}.")
        return recording.take_back(graph, log, replace(made, undone_by=signature.curator, undone_when=entries.now()))


def _make(graph: Graph, made: Correction, signature: Signature, claims: Claims | None = None) -> Outcome:
    log = read_log(graph)
    return recording.record(graph, log, made, set(log.entries) if signature.overrule else (), claims)
