"""The authors that a listed person may be, for a curator to confirm or reject.

An author's weight is the sum, over their mentions, of how much likelier the name makes it that they are the person than
that they are anybody. So a full or a rare name counts for more than initials, and many papers for more than one.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from math import log10
from typing import NamedTuple

from kg.authors.log import Log
from kg.authors.naming import Shown, may_pair
from kg.curation.roster import Fit, Roster, read_roster
from kg.curation.staff import applies, disagree
from kg.store.authors import read_log
from kg.store.graph import Graph, Row
from kg.text.names import Name, parse
from kg.text.names.alignment import Edit, align
from kg.text.names.counts import world
from kg.text.names.relations import Given
from kg.text.names.spelling import origin_of

MOST = 3  # proposals for one person
# All in powers of ten: what an initial in common is worth, and what each difference between two names costs.
_INITIAL = 1.1
_COSTS = {
    **{Edit.SPELLING: 0.7, Edit.SOUND: 1.5, Edit.SHORT: 2.0, Edit.GIVEN_TYPO: 2.0, Edit.FAMILY_TYPO: 2.0},
    **{Edit.JOINED: 0.3, Edit.INITIAL: 0.3, Edit.OTHER_INITIAL: 2.0, Edit.MOVED: 0.15, Edit.REORDERED: 0.3},
    **{Edit.LACKS_INITIAL: 1.0, Edit.LACKS_MIDDLE: 1.0, Edit.LACKS_FIRST: 1.5, Edit.LACKS_FAMILY: 1.5},
    Edit.BOTH_LACK: 1.0,
}
# How much more a mention weighs at the person's institution, and how much less at another.
_AT_HOME, _ELSEWHERE = 30, 0.1
# A proposal has at least this share of the weight of the person's best, or of their tied author. Or it has the weight
# of a rare family name with the right initial.
_LEAST_SHARE, _ENOUGH = 0.003, 10_000

# By author: one of its mentions, and one of a namesake's.
Namesakes = dict[str, list[tuple[str, str]]]


@dataclass(frozen=True)
class Proposal:
    """An author that may be a listed person, with what a curator needs to decide."""

    staff_id: str
    name: str  # as listed
    department: str
    rank: int  # 1 for the person's likeliest
    author: str
    author_name: str
    papers: int
    tied: str | None  # the author that the person has already, with whom this one would merge
    reason: str
    variants: list[str]
    first_year: int | None
    last_year: int | None
    institutions: list[str]
    coauthors: list[str]
    titles: list[str]  # of the latest papers


class _Bearer(NamedTuple):
    written: str
    author: str
    name: str
    papers: int
    local_id: str | None
    hidden: bool
    institutions: list[str]  # those that are in the list
    placed: bool  # at any institution
    mentions: int
    mention: str


def proposals(graph: Graph, only: Collection[str] | None = None) -> list[Proposal]:
    """The proposals for everyone or for some local ids: for those without an author first, then by id and rank."""
    roster = read_roster(graph)
    wanted = roster.people.keys() if only is None else roster.people.keys() & only
    if not wanted:
        return []
    log, places = read_log(graph), roster.institutions(graph)
    bearers = _bearers(graph, roster, wanted, places)
    weights, tied = _weights(roster, places, bearers), {row["staff_id"]: row for row in graph.read("staff/tied")}
    authors = {bearer.author: bearer for bearer in bearers}
    at_home = {(id, b.author) for b in bearers for id in _ids(roster.fits(b.written)) if _is_home(b, places.get(id))}
    refused = _refused(graph, roster, log)

    ranked = {}
    for local_id in sorted(wanted, key=lambda id: (id in tied, id)):
        own = weights[local_id]
        free = {id: w for id, w in own.items() if not authors[id].local_id and (local_id, id) not in refused}
        best = max([*free.values(), own[tied[local_id]["id"]] if local_id in tied else 0])
        least = min(_LEAST_SHARE * best, _ENOUGH)
        # Some will prove to be other people, so more are looked at than are shown.
        ranked[local_id] = sorted((id for id in free if free[id] >= least), key=lambda id: (-free[id], id))[: 2 * MOST]
    described = {id for ids in ranked.values() for id in ids} | {tied[id]["id"] for id in tied if ranked.get(id)}
    details = {row["id"]: row for row in graph.read("staff/authors", ids=list(described))}

    found = []
    for local_id, ids in ranked.items():
        person, present = roster.people[local_id], tied.get(local_id)
        ids = [id for id in ids if id in details and not disagree(details[id]["orcids"], person.orcids)]
        if present and present["id"] in details:
            shown = Shown(present["name"], present["hidden"])
            ids = [id for id in ids if may_pair(shown, Shown(authors[id].name, authors[id].hidden))]
            ids = [id for id in ids if not are_two(details[id], details[present["id"]], log)]
        name = present["name"] if present and present["hidden"] else person.names[0]
        for rank, id in enumerate(ids[:MOST], 1):
            reason = "The name fits" + (", at the person's institution" if (local_id, id) in at_home else "")
            head = local_id, name, "; ".join(person.departments), rank, id, authors[id].name, authors[id].papers
            fields = ("variants", "first_year", "last_year", "institutions", "coauthors", "titles")
            found.append(Proposal(*head, present and present["id"], reason, *(details[id][key] for key in fields)))  # type: ignore[arg-type]
    return found


def namesakes(graph: Graph, mentions: Collection[str] | None = None) -> Namesakes:
    """The authors who bear a listed person's full name at their institution, beside another who does too.

    The largest is paired with each of the others, by a mention of either, for the review queue. With `mentions`,
    only the people whose names those bear are looked at.
    """
    roster = read_roster(graph)
    if not (places := roster.institutions(graph)):
        return {}
    wanted = set(places)
    if mentions is not None:
        keys = list(set[str]().union(*places.values()))
        [found] = graph.read("staff/touched", ids=list(mentions), owners={}, institutions=keys)
        wanted &= {id for name in found["names"] for id in _ids(roster.fits(name))}
    bearing: dict[str, dict[str, _Bearer]] = defaultdict(dict)
    for bearer in sorted(_bearers(graph, roster, wanted, places), key=lambda each: (-each.papers, each.mention)):
        for person, _, relation, likeliest in roster.fits(bearer.written):
            in_full = likeliest and relation.is_close and relation.given >= Given.SPELLING
            if in_full and _is_home(bearer, places.get(person.id)) and bearer.local_id in (None, person.id):
                bearing[person.id].setdefault(bearer.author, bearer)
    pairs = defaultdict(list)
    for largest, *others in (bearing[id].values() for id in sorted(wanted & bearing.keys())):
        for other in others:
            pairs[other.author].append((other.mention, largest.mention))
            pairs[largest.author].append((largest.mention, other.mention))
    return pairs


def are_two(one: Row, other: Row, log: Log) -> bool:
    """Whether two rows of the query `staff/authors` share a paper, or a correction parts them."""
    shared = not set(one["paper_ids"]).isdisjoint(other["paper_ids"])
    return shared or bool(log.parting(one["mentions"], other["mentions"]))


def _bearers(graph: Graph, roster: Roster, wanted: Iterable[str], places: Mapping[str, set[str]]) -> list[_Bearer]:
    institutions = list(set[str]().union(*places.values()))
    rows = graph.stream("staff/bearers", names=roster.names_in(graph, wanted), institutions=institutions)
    # A hidden former name must not lead to its author.
    return [each._replace(written=each.name) if each.hidden else each for each in map(_Bearer._make, rows)]


def _weights(roster: Roster, places: Mapping[str, set[str]], bearers: list[_Bearer]) -> dict[str, dict[str, float]]:
    """By local id and author. An author whom several people fit is shared among them by how well."""
    weights: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    odds = {written: _odds(parse(written), roster.fits(written)) for written in {each.written for each in bearers}}
    totals = Counter[str]()
    for bearer in bearers:
        for local_id, weight in odds[bearer.written].items():
            if bearer.placed and local_id in places:
                weight *= _AT_HOME if _is_home(bearer, places[local_id]) else _ELSEWHERE
            weights[local_id][bearer.author] += weight * bearer.mentions
            totals[bearer.author] += weight * bearer.mentions  # type: ignore[assignment]
    for own in weights.values():
        own.update({author: weight * weight / totals[author] for author, weight in own.items()})
    return weights


def _odds(name: Name, fits: list[Fit]) -> dict[str, float]:
    """For each listed person, how much likelier the name is to be theirs than to be anybody's."""
    found: dict[str, float] = {}
    for person, listed, relation, _ in fits:
        alignment = align(name, listed, origin_of(name.family[-1]))
        shared = sum(
            _rarity("".join(alignment.second[at].text for at in pair.second)) if pair.match else _INITIAL
            for pair in alignment.pairs[:6]
        )
        odds = 10 ** (shared - sum(cost * relation.edits[edit] for edit, cost in _COSTS.items()))
        found[person.id] = max(found.get(person.id, 0), odds)
    return found


def _rarity(word: str) -> float:
    counts = world()
    return min(-log10((counts.family.get(word, 0) + counts.given.get(word, 0) + 1) / counts.total), 3.5)


def _refused(graph: Graph, roster: Roster, log: Log) -> set[tuple[str, str]]:
    """The pairs of a local id and an author that curators have rejected."""
    facts = [fact for fact in log.facts.values() if fact.kind == "untie" and applies(fact, roster)]
    rows = graph.read("review/sides", ids=[mention for fact in facts for mention in fact.mentions])
    author = {mention: row["id"] for row in rows for mention in row["asked"]}
    return {(fact.staff, author[mention]) for fact in facts for mention in fact.mentions if mention in author}


def _ids(fits: list[Fit]) -> set[str]:
    return {fit.person.id for fit in fits}


def _is_home(bearer: _Bearer, institutions: set[str] | None) -> bool:
    return bool(institutions and institutions.intersection(bearer.institutions))
