"""Writing a correction, or its undoing, in one transaction with the authors or papers that follow from it.

The caller holds the lease, and has read the log under it.
"""

from collections import Counter
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass, field

import msgspec
from msgspec.structs import asdict

from kg.authors import naming
from kg.authors.ids import Claims
from kg.authors.log import Contradiction, Correction, Log
from kg.authors.plan import Changes, Plan
from kg.authors.stored import StoredAuthors
from kg.core.errors import BylineError
from kg.core.progress import Progress, silent
from kg.curation import staff
from kg.curation.answers import Answer
from kg.curation.entries import listed, union
from kg.curation.roster import Roster, read_roster
from kg.papers import regrouping
from kg.papers.index import PaperIndex
from kg.papers.merging import Paper
from kg.store import citations, institutions, writing
from kg.store import papers as stored_papers
from kg.store.authors import around, taken
from kg.store.graph import Graph, Transaction
from kg.store.writeback import write_batch

Step = Callable[[Transaction], object]


@dataclass(frozen=True)
class Person:
    id: str
    name: str
    paper_count: int


@dataclass(frozen=True)
class PaperRecords:
    id: str
    title: str
    records: list[str]  # their keys


@dataclass(frozen=True)
class Outcome:
    """`authors` or `papers` are those that the correction speaks of as they now stand, its subject's first."""

    correction: Correction
    authors: list[Person]
    changes: Changes
    warnings: list[str]
    papers: list[PaperRecords] = field(default_factory=list)


@dataclass
class Applied:
    """The result of a file of corrections or of answers."""

    applied: int = 0
    already: int = 0  # were in the log before
    waiting: int = 0  # applied, and take effect when their papers come
    refused: list[str] = field(default_factory=list)


def record(
    graph: Graph,
    log: Log,
    entry: Correction,
    may_overrule: Container[int] = (),
    claims: Claims | None = None,
    index: PaperIndex | None = None,
    roster: Roster | None = None,
) -> Outcome:
    """Add a correction to `log` and to the graph. `index` and `roster` save reading them again for each of many."""
    entry = log.admit(entry, may_overrule)
    values = {key: value for key, value in asdict(entry).items() if key not in ("undone_by", "undone_when", "waiting")}

    def logging(before: dict[str, list[str]]) -> Step:
        return lambda tx: tx.run("corrections/add", values=values | {"before": msgspec.json.encode(before).decode()})

    warnings = [f"This overrules part of {log.entries[number]}." for number in entry.overrules]
    if entry.is_about_papers:
        return Outcome(entry, [], Changes(), warnings, _regroup(graph, log, entry, logging({}), index))
    stored = _retied(graph, log, entry, log.facts[entry.number].named, roster)
    plan = plan_of(graph, stored, log, claims or {})
    now = {author: [decision.mention for decision in person] for author, person in plan.people.items()}
    save(graph, plan, logging({author: had for author, had in stored.members.items() if had != now.get(author)}))
    papers = Counter(stored.decisions[mention].paper for mention in entry.together if mention in stored.decisions)
    if entry.kind in ("merge", "move") and (twice := [paper for paper, count in papers.items() if count > 1]):
        warnings.append(f"This person now stands twice on {listed(twice)}. If that is wrong, undo it.")
    return _outcome(entry, plan, log, warnings)


def take_back(graph: Graph, log: Log, entry: Correction) -> Outcome:
    """Store that a correction is undone, as `entry` says, with what there would be without it."""
    after = log.without(entry)

    def logging(tx: Transaction) -> None:
        tx.run("corrections/undo", number=entry.number, who=entry.undone_by, when=entry.undone_when)

    held = after.chain(entry.mentions[:1], entry.together[1:]) if entry.kind in ("merge", "same", "join") else []
    warnings = [f"They stay together under {fact}." for fact in held[:1]]
    if entry.is_about_papers:
        return Outcome(entry, [], Changes(), warnings, _regroup(graph, after, entry, logging, None))
    [row] = graph.read("corrections/before", number=entry.number)
    before = msgspec.json.decode(row["before"], type=dict[str, list[str]])
    mentions = [log.former_ids.get(mention, mention) for mention in (*entry.named, *union(before.values()))]
    plan = plan_of(graph, _retied(graph, after, entry, mentions), after, before)
    save(graph, plan, logging)
    return _outcome(entry, plan, log, warnings)


def plan_of(graph: Graph, stored: StoredAuthors, log: Log, claims: Claims) -> Plan:
    return Plan(stored, stored.decisions.values(), log, lambda id: bool(taken(graph, [id])), claims)


def save(graph: Graph, plan: Plan, also: Step) -> None:
    batches = list(plan.batches())

    def work(tx: Transaction) -> None:
        also(tx)
        for batch in batches:
            write_batch(batch, tx)

    graph.atomically(work)


def _retied(
    graph: Graph, log: Log, entry: Correction, mentions: Sequence[str], roster: Roster | None = None
) -> StoredAuthors:
    """The authors around some mentions, with the ties to the staff list that follow from making or undoing `entry`."""
    stored = around(graph, log, mentions)
    if entry.staff or entry.kind in ("merge", "same"):
        ties, changed = staff.ties(graph, roster or read_roster(graph), log, stored.decisions)
        if changed:
            stored = around(graph, log, [*mentions, *changed], {ties[mention] for mention in changed & ties.keys()})
            staff.tie(stored.decisions, ties, changed)
    return stored


def _regroup(graph: Graph, log: Log, entry: Correction, also: Step, index: PaperIndex | None) -> list[PaperRecords]:
    """Groups the records afresh under the log's joins and parts, and returns the papers of those that `entry` names."""
    index = index or stored_papers.start_index(graph, log)
    index.rulings, index.corrected = log.rulings(), log.named_mentions()
    named = [*entry.named, *(key for number in entry.overrules for key in log.entries[number].named)]
    touched = {each.key: each for paper in _papers(graph, index, named) for each in paper.records}
    linked = [paper for papers, _ in stored_papers.linked(graph, index, touched) for paper in papers]
    writing.rewrite(
        graph, regrouping.regroup(index, list({paper.id: paper for paper in linked}.values()), {}, set()), also
    )
    citations.link(graph, silent)
    institutions.link(graph)
    papers = _papers(graph, index, entry.named)
    return [PaperRecords(paper.id, paper.merged.title, [each.key for each in paper.records]) for paper in papers]


def _papers(graph: Graph, index: PaperIndex, keys: Sequence[str]) -> list[Paper]:
    stored_papers.cover(graph, index, keys)
    ids = list(dict.fromkeys(index.records[key].paper for key in keys if key in index.records))
    return sorted(stored_papers.load(graph, ids), key=lambda paper: ids.index(paper.id))


def _outcome(entry: Correction, plan: Plan, log: Log, warnings: list[str]) -> Outcome:
    authors = dict.fromkeys(filter(None, (plan.author_of(log.former_ids.get(m, m)) for m in entry.named)))
    nodes = {author: plan.node(author) for author in authors}
    people: list[Person] = []
    for author, node in nodes.items():
        if all(naming.may_pair(node.shown, nodes[person.id].shown) for person in people):
            people.append(Person(author, node.name, node.paper_count))
    return Outcome(entry, people, plan.changes(), warnings)


def record_answers(
    graph: Graph,
    log: Log,
    roster: Roster,
    answers: Sequence[Answer],
    entry_of: Callable[[Answer], Correction],
    is_held: Callable[[Correction], bool],
    progress: Progress,
) -> Applied:
    """Records each answer that the log does not hold yet. One that is refused stops no other."""
    result = Applied()
    for done, answer in enumerate(answers):
        progress("Applying answers", done, len(answers))
        try:
            entry = entry_of(answer)
        except BylineError as error:
            result.refused.append(f"{answer.place}: {str(error).rstrip('.')}")
            continue
        if is_held(entry):
            result.already += 1
            continue
        try:
            record(graph, log, entry, roster=roster)
            result.applied += 1
        except Contradiction as error:
            result.refused.append(f"{answer.place} ({entry.summary}) contradicts {error.others}")
    return result
