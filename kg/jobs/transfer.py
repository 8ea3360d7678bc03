"""Carrying corrections from one workspace to another, and answers from a spreadsheet into the log."""

from pathlib import Path

from msgspec.structs import replace

from kg.authors.log import Contradiction, Correction
from kg.core.errors import BylineError
from kg.core.progress import Progress, silent
from kg.curation import entries, transfer
from kg.curation.answers import Answer
from kg.curation.roster import read_roster
from kg.exports import targets
from kg.jobs.recording import Applied, record, record_answers
from kg.lookup.history import history
from kg.store import absent
from kg.store import papers as stored_papers
from kg.store.authors import read_log
from kg.store.graph import Graph


def export(graph: Graph, path: Path) -> int:
    """Write the corrections that have not been undone, and return their number."""
    targets.check(path)
    if path.exists() and not _holds_corrections(path):
        raise BylineError(f"{path} exists, and is not an export of corrections. Choose another name.")
    standing = [entry for entry in history(graph) if not entry.undone_by and (entry.name or entry.kind != "rename")]
    described = absent.described(graph, read_log(graph))
    with targets.replacing(path) as file:
        for entry in standing:
            file.write(transfer.line_of(entry, [described[id] for id in entry.named if id in described]))
    return len(standing)


def apply(graph: Graph, carried: list[transfer.Carried], progress: Progress = silent) -> Applied:
    """Make each correction here, under its own curator and time. Applying them again changes nothing."""
    result = Applied()
    carried = [each for each in carried if not each.correction.undone_by]
    with graph.lease("apply"):
        described = {mention.id: mention for each in carried for mention in each.described}
        strangers = absent.strangers(graph, described)
        index = None
        if absent.expect(graph, described.values()) or any(each.correction.is_about_papers for each in carried):
            index = stored_papers.start_index(graph, read_log(graph))
            absent.place(graph, index)
        log, roster = read_log(graph), read_roster(graph)
        known = {_identity(entry): entry.number for entry in log.entries.values()}
        numbers: dict[int, int] = {}
        made = set()
        for done, (line, entry, _) in enumerate(carried):
            progress("Applying corrections", done, len(carried))
            if (identity := _identity(entry)) in known:
                result.already += 1
            elif not strangers.isdisjoint(entry.named):
                result.refused.append(f"line {line} ({entry.summary}) names a mention that is someone else's here")
                continue
            else:
                # It overrules here what it overruled there, and nothing that this workspace's curators said.
                overruled = {numbers[number] for number in entry.overrules if number in numbers}
                try:
                    outcome = record(graph, log, identity, overruled, index=index, roster=roster)
                    known[identity] = outcome.correction.number
                except Contradiction as error:
                    result.refused.append(f"line {line} ({entry.summary}) contradicts {error.others}")
                    continue
                made.add(known[identity])
                if entry.is_about_papers:  # mentions may have got other ids
                    log = read_log(graph)
            numbers[entry.number] = known[identity]
        result.applied = len(made)
        result.waiting = sum(entry.waiting for entry in history(graph) if entry.number in made)
    return result


def answer(graph: Graph, answers: list[Answer], who: str = "", progress: Progress = silent) -> Applied:
    """Record each answer that the log does not hold yet. One that cannot be recorded does not stop the others."""

    def entry_of(given: Answer) -> Correction:
        return entries.pair(graph, given.kind, [given.first, given.second], entries.Signature(who, given.note))

    def is_held(entry: Correction) -> bool:
        return any(f.kind == entry.kind and set(f.named) == set(entry.named) for f in log.about(entry.mentions))

    with graph.lease("review"):
        log = read_log(graph)
        return record_answers(graph, log, read_roster(graph), answers, entry_of, is_held, progress)


def _holds_corrections(path: Path) -> bool:
    try:
        transfer.parse(path)
    except BylineError:
        return False
    return True


def _identity(entry: Correction) -> Correction:
    return replace(entry, number=0, overrules=(), undone_by="", undone_when="", waiting=False)
