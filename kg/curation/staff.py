"""The mentions that are surely those of the people in the staff list.

A curator's `tie` counts first, then an identifier, then a full name at the person's institution, and last initials
there. Names are weighed by the resolver's clusters, which do not depend on earlier ties.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Mapping
from typing import NamedTuple

from kg.authors.enforcement import DisjointSets
from kg.authors.log import Correction, Log
from kg.authors.stored import Decision
from kg.curation.roster import Roster, resembles
from kg.curation.staff_list import ListedPerson
from kg.store.graph import Graph
from kg.text.names.relations import Given

# A name joins no two clusters of several papers each. It still ties one of so many papers, beside others of two.
_DOMINANT = 10


class _Candidate(NamedTuple):
    mention: str
    paper: str
    name: str
    orcid: str | None
    email: str | None
    source_ids: list[str]
    institutions: list[str]
    cluster: Hashable  # None while it is not resolved
    author: str | None
    local_id: str | None  # of its author
    tied: str | None  # as stored


def ties(
    graph: Graph, roster: Roster, log: Log, decided: Mapping[str, Decision] | None = None
) -> tuple[dict[str, str], set[str]]:
    """The local id of each mention that is surely a listed person's, and those for which the graph says otherwise.

    `decided` are whole clusters that are about to replace the stored ones. Only the people whom they concern are
    looked at, and without them everyone. Mentions that are neither decided nor stored are left out.
    """
    if decided is not None and not (decided and roster.people):
        return {}, set()
    places = roster.institutions(graph)
    concerned, identified = _concerned(graph, roster, log, places, decided)
    if not concerned:
        return {}, set()
    facts = [fact for _, fact in sorted(log.facts.items()) if fact.staff in concerned and applies(fact, roster)]
    rows = graph.stream(
        "staff/candidates",
        mentions=[*identified, *(mention for fact in facts for mention in fact.named)],
        staff=list(concerned),
        names=roster.names_in(graph, placed) if (placed := concerned & places.keys()) else [],
        institutions=list(set[str]().union(*places.values())),
    )
    decided = decided or {}
    candidates = [_Candidate(*row) for row in rows]
    candidates = [c._replace(cluster=decided[c.mention].cluster) if c.mention in decided else c for c in candidates]
    resolved = [c for c in candidates if c.cluster is not None]

    refused = _refused(resolved, facts)
    found = _by_identifier(roster, resolved, refused)
    present = {c.mention for c in resolved}
    found |= {mention: fact.staff for fact in facts if fact.kind == "tie" for mention in present & {*fact.named}}
    if placed:
        others = {c.mention: c.local_id for c in resolved if c.local_id and c.local_id not in concerned}
        sizes = _sizes(graph, resolved, decided)
        found |= _by_name(roster, places, resolved, others | found, refused, sizes, log)

    # One person does not stand twice on a paper, so there neither mention is sure.
    paper = {c.mention: c.paper for c in resolved}
    uses = Counter((paper[mention], local_id) for mention, local_id in found.items())
    found = {m: local_id for m, local_id in found.items() if local_id in concerned and uses[paper[m], local_id] == 1}
    stored = {c.mention: c.tied for c in candidates if c.tied in concerned}
    return found, {mention for mention, _ in found.items() ^ stored.items()}


def tie(decisions: Mapping[str, Decision], found: Mapping[str, str], changed: Iterable[str]) -> None:
    for mention in decisions.keys() & {*found, *changed}:
        decisions[mention].staff = found.get(mention)


def applies(fact: Correction, roster: Roster) -> bool:
    """Whether the person of a `tie` or an `untie` is listed. A later list may give their id to someone else."""
    person = roster.people.get(fact.staff)
    return person is not None and (fact.name in ("", *person.names) or resembles(person.names[0], [fact.name]))


def _concerned(
    graph: Graph, roster: Roster, log: Log, places: Mapping[str, set[str]], decided: Collection[str] | None
) -> tuple[set[str], list[str]]:
    """The local ids whose ties may change, and those mentions with an identifier that may not be tied yet."""
    if decided is None:
        [found] = graph.read("staff/identified", owners=roster.owners, any=bool(roster.owners))
        return {*roster.people, *found["staff"]}, found["mentions"]
    institutions = list(set[str]().union(*places.values()))
    [found] = graph.read("staff/touched", ids=list(decided), owners=roster.owners, institutions=institutions)
    named = {fit.person.id for name in found["names"] for fit in roster.fits(name)}
    return {*found["staff"], *named, *(fact.staff for fact in log.about(decided) if fact.staff)}, found["mentions"]


def _refused(candidates: list[_Candidate], facts: list[Correction]) -> dict[str, set[str]]:
    """For each mention, the people that curators have ruled out for its author, or before it has one, its cluster."""
    by_mention = {c.mention: c for c in candidates}
    ruled_out: dict[tuple[str, Hashable], set[str]] = defaultdict(set)
    for fact in facts:
        for c in filter(None, map(by_mention.get, fact.mentions if fact.kind == "untie" else ())):
            ruled_out["author", c.author].add(fact.staff)
            ruled_out["cluster", c.cluster].add(fact.staff)
    return {c.mention: ruled_out[("author", c.author) if c.author else ("cluster", c.cluster)] for c in candidates}


def _by_identifier(roster: Roster, candidates: list[_Candidate], refused: Mapping[str, set[str]]) -> dict[str, str]:
    """Records attach identifiers to the wrong author, so the name must be like the listed one."""
    found = {}
    for c in candidates:
        for key in (c.orcid, c.email, *c.source_ids):
            person = roster.people.get(roster.owners.get(key or "", ""))
            if not person or person.id in refused[c.mention] or disagree([c.orcid] if c.orcid else [], person.orcids):
                continue
            if resembles(c.name, person.names, loosely=key in c.source_ids):
                found[c.mention] = person.id
                break
    return found


def _sizes(graph: Graph, candidates: list[_Candidate], decided: Mapping[str, Decision]) -> dict[Hashable, int]:
    sizes = Counter(decision.cluster for decision in decided.values())
    stored = list({c.cluster for c in candidates} - sizes.keys())
    return {**sizes, **dict(graph.read("staff/cluster_sizes", clusters=stored)[0]["sizes"])}


def _by_name(
    roster: Roster,
    places: Mapping[str, set[str]],
    candidates: list[_Candidate],
    known: Mapping[str, str],
    refused: Mapping[str, set[str]],
    sizes: Mapping[Hashable, int],
    log: Log,
) -> dict[str, str]:
    """The further ties by a name at the institution, beside the `known` ones."""
    unit = _units(candidates, log)
    size, owners, members = Counter[str](), defaultdict(set), defaultdict(list)
    for cluster, key in unit.items():
        size[key] += sizes.get(cluster, 1)
    for c in candidates:
        members[unit[c.cluster]].append(c)
        owners[unit[c.cluster]].update([known[c.mention]] if c.mention in known else [])

    # For full names and for initials: each person's fitting mentions, by unit.
    fitting: dict[bool, dict[str, dict[str, list[str]]]] = {True: defaultdict(dict), False: defaultdict(dict)}
    for c in candidates:
        fits: dict[str, bool] = {}
        for person, _, relation, likeliest in roster.fits(c.name) if c.mention not in known else ():
            if likeliest and relation.is_close and not places.get(person.id, set()).isdisjoint(c.institutions):
                fits[person.id] = fits.get(person.id, False) or relation.given >= Given.SPELLING
        for local_id, in_full in fits.items() if len(fits) == 1 else ():
            if owners[unit[c.cluster]] <= {local_id} and local_id not in refused[c.mention]:
                fitting[in_full][local_id].setdefault(unit[c.cluster], []).append(c.mention)

    def possible(local_id: str, units: Iterable[str]) -> list[str]:
        return [key for key in units if not _contradict(members[key], roster.people[local_id])]

    found, tied = {}, set(known.values())
    for local_id, units in fitting[True].items():
        free = {key: size[key] for key in possible(local_id, units) if not owners[key]}
        for key in [*(key for key in units if owners[key]), *_joinable(free, local_id in tied)]:
            found.update(dict.fromkeys(units[key], local_id))
    tied.update(found.values(), (id for id, units in fitting[True].items() if possible(id, units)))
    claimed = {unit[c.cluster] for c in candidates if c.mention in found}
    for local_id, units in fitting[False].items():
        if local_id not in tied and len(keys := possible(local_id, units)) == 1 and keys[0] not in claimed:
            found.update(dict.fromkeys(units[keys[0]], local_id))
    return found


def _units(candidates: list[_Candidate], log: Log) -> dict[Hashable, str]:
    """For each cluster, a key that it shares with those that curators have made one person with it."""
    cluster, joined = {c.mention: repr(c.cluster) for c in candidates}, DisjointSets()
    for fact in log.about(cluster):
        clusters = [cluster[mention] for mention in fact.together if mention in cluster]
        for other in clusters if fact.kind in ("merge", "same", "confirm") else ():
            joined.join(clusters[0], other)
    return {c.cluster: joined.root(repr(c.cluster)) for c in candidates}


def _joinable(sizes: Mapping[str, int], is_tied: bool) -> list[str]:
    """Which of the units that bear a person's name at their institution the name alone may give to them."""
    several = sorted((key for key in sizes if sizes[key] > 1), key=lambda key: -sizes[key])
    if len(several) + is_tied < 2:
        return list(sizes)
    return several[:1] if not is_tied and sizes[several[0]] >= _DOMINANT and sizes[several[1]] == 2 else []


def _contradict(mentions: list[_Candidate], person: ListedPerson) -> bool:
    """Whether the mentions have another ORCID than the person, or another id of the same source."""
    ids = {id for c in mentions for id in c.source_ids}
    kinds = {id.partition(":")[0] + ":" for id in person.source_ids}
    return disagree({c.orcid for c in mentions if c.orcid}, person.orcids) or any(
        disagree({id for id in ids if id.startswith(kind)}, person.source_ids) for kind in kinds
    )


def disagree(written: Collection[str], listed: Collection[str]) -> bool:
    return bool(written and listed) and set(written).isdisjoint(listed)
