"""The mentions that are surely those of the people in the staff list."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import NamedTuple

from kg.authors.stored import Decision
from kg.curation.staff_list import ListedPerson
from kg.store.graph import Graph
from kg.store.spellings import institutions_named
from kg.text import names
from kg.text.names.relations import Given


class _Candidate(NamedTuple):
    mention: str
    paper: str
    name: str
    orcid: str | None
    email: str | None
    institutions: list[str]
    cluster: Hashable  # None while it is not resolved


def ties(
    graph: Graph, members: Sequence[ListedPerson], decided: Mapping[str, Decision]
) -> tuple[dict[str, str], set[str]]:
    """The local id of each mention that is surely a member's, and the mentions for which the graph says otherwise.

    `decided` are decisions about to replace the stored ones. Mentions with neither are left out.
    """
    found: dict[str, str] = {}
    if members:
        named = institutions_named(graph, {text for member in members for text in member.affiliations})
        rows = graph.stream(
            "staff/candidates",
            orcids=[orcid for member in members for orcid in member.orcids],
            emails=[email for member in members for email in member.emails],
            institutions=sorted({key for keys in named.values() for key in keys}),
        )
        candidates = (_Candidate(*row) for row in rows)
        candidates = (c._replace(cluster=decided[c.mention].cluster) if c.mention in decided else c for c in candidates)
        found = _match(members, [candidate for candidate in candidates if candidate.cluster is not None], named)
    stored = dict(graph.read("staff/ties")[0]["ties"])
    return found, {mention for mention, _ in found.items() ^ stored.items()}


def tie(decisions: Mapping[str, Decision], found: Mapping[str, str], changed: Iterable[str]) -> None:
    for mention in decisions.keys() & {*found, *changed}:
        decisions[mention].staff = found.get(mention)


def _match(
    members: Sequence[ListedPerson], candidates: list[_Candidate], named: Mapping[str, set[str]]
) -> dict[str, str]:
    """An identifier ties a mention, then a full name at the institution, and last an initial that fits one cluster."""
    by_identifier = {key: member for member in members for key in member.orcids + member.emails}
    by_place = defaultdict(list)
    for member in members:
        for name in map(names.parse, member.names):
            for key in {key for text in member.affiliations for key in named[text]}:
                by_place[key, name.family[-1:]].append((member, name))

    found: dict[str, str] = {}
    owners, orcids = defaultdict(set), defaultdict(set)
    for c in candidates:
        identified = by_identifier.get(c.orcid or "") or by_identifier.get(c.email or "")
        if identified and _resembles(c.name, identified) and not _other_orcid({c.orcid} - {None}, identified):
            found[c.mention] = identified.id
            owners[c.cluster].add(identified.id)
        if c.orcid:
            orcids[c.cluster].add(c.orcid)

    loose = defaultdict(list)
    for c in candidates:
        if c.mention in found:
            continue
        name = names.parse(c.name)
        fits: dict[ListedPerson, bool] = {}
        for member, listed in (entry for key in c.institutions for entry in by_place.get((key, name.family[-1:]), ())):
            if (relation := names.relation(name, listed)) and relation.is_close:
                fits[member] = fits.get(member, False) or relation.given >= Given.SPELLING
        if len(fits) == 1:
            [(member, in_full)] = fits.items()
            if owners[c.cluster] <= {member.id} and not _other_orcid(orcids[c.cluster], member):
                if in_full:
                    found[c.mention] = member.id
                else:
                    loose[member.id].append(c)
    seeded = set(found.values())
    claimed = {c.cluster for c in candidates if c.mention in found}
    for local_id, fitting in loose.items():
        if local_id not in seeded and len({c.cluster for c in fitting}) == 1 and fitting[0].cluster not in claimed:
            found.update(dict.fromkeys((c.mention for c in fitting), local_id))

    # One person does not stand twice on a paper, so there neither mention is sure.
    places = {c.mention: (c.paper, found[c.mention]) for c in candidates if c.mention in found}
    uses = Counter(places.values())
    return {mention: local_id for mention, local_id in found.items() if uses[places[mention]] == 1}


def _other_orcid(orcids: set[str | None] | set[str], member: ListedPerson) -> bool:
    return bool(orcids and member.orcids and orcids.isdisjoint(member.orcids))


def _resembles(written: str, member: ListedPerson) -> bool:
    """Records attach identifiers to the wrong author. A changed name still shares a word with the former one."""
    name = names.parse(written)
    return any(
        names.relation(name, listed) or any(len(word) > 1 for word in set(name.given) & set(listed.given))
        for listed in map(names.parse, member.names)
    )
