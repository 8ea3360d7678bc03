"""The staff list: known people, and the mentions that are surely theirs."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import Struct

from kg.authors.stored import Decision
from kg.core.errors import BylineError
from kg.sources.text import tidy
from kg.store.graph import Graph
from kg.store.spellings import institutions_named
from kg.text import names
from kg.text.names.relations import Given

_ID = ("local_id", "staff_id", "employee_id", "person_id", "staff_number", "employee_number", "id")
_NAME = ("name", "full_name", "staff_name", "employee_name")
_FAMILY = ("family", "family_name", "last_name", "surname")
_LONGEST = 1000


class Member(Struct, frozen=True):
    id: str
    names: tuple[str, ...]
    orcids: tuple[str, ...] = ()
    emails: tuple[str, ...] = ()
    affiliations: tuple[str, ...] = ()


class _Candidate(NamedTuple):
    mention: str
    paper: str
    name: str
    orcid: str | None
    email: str | None
    institutions: list[str]
    cluster: Hashable  # None while it is not resolved


def parse(path: Path, affiliation: str = "") -> list[Member]:
    """The people in a table. Rows with one local id are one person. `affiliation` is added to everyone's."""
    from kg.sources import sheets
    from kg.text.identifiers import orcid_in

    people: dict[str, tuple[list[str], ...]] = {}
    owners: dict[str, str] = {}
    for row in sheets.rows(path, _ID, _NAME + _FAMILY):
        given = row.first("given", "given_name", "given_names", "first_name", "forename")
        family = row.first(*_FAMILY)
        local_id, name = row.first(*_ID), f"{family}, {given}" if family and given else row.first(*_NAME) or family
        local_id, name = tidy(local_id), tidy(name)
        written_orcids = _several(row.first("orcid", "orcid_id"))
        orcids = [orcid_in(text) or "" for text in written_orcids]
        emails = _several(row.first("email", "e_mail", "email_address", "e_mail_address", "mail").lower())
        places = _several(row.first("affiliation", "affiliations", "institution", "organisation", "organization"))
        taken = next((key for key in orcids + emails if owners.setdefault(key, local_id) != local_id), None)
        if not local_id or not name:
            fault = f"has no {'name' if local_id else 'local id'}. Fill it in, or delete the row"
        elif max(map(len, [local_id, name, *emails])) > _LONGEST:
            fault = f"has an id, name or e-mail address of more than {_LONGEST:,} characters. Shorten it"
        elif "" in orcids:
            fault = f"has an ORCID that is not valid, {written_orcids[orcids.index('')][:40]}. Correct or clear it"
        elif taken:
            fault = f"gives {taken} to {local_id}, and an earlier row to {owners[taken]}. Clear it in one or both"
        else:
            columns = people.setdefault(local_id, ([], [], [], []))
            for column, values in zip(columns, ([name], orcids, emails, [*places, affiliation]), strict=True):
                column += [value for value in dict.fromkeys(values) if value and value not in column]
            continue
        raise BylineError(f"{path}, {row.place}: {fault}.")
    if not people:
        raise BylineError(f"{path} lists nobody.", "empty_staff_list")
    return [Member(local_id, *map(tuple, columns)) for local_id, columns in sorted(people.items())]


def _several(cell: str) -> list[str]:
    return list(filter(None, map(tidy, re.split(r"[;|\n]", cell))))


def read(graph: Graph) -> list[Member]:
    return msgspec.convert([row["member"] for row in graph.read("staff/read")], list[Member])


def ties(graph: Graph, members: Sequence[Member], decided: Mapping[str, Decision]) -> tuple[dict[str, str], set[str]]:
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


def _match(members: Sequence[Member], candidates: list[_Candidate], named: Mapping[str, set[str]]) -> dict[str, str]:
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
        fits: dict[Member, bool] = {}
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


def _other_orcid(orcids: set[str | None] | set[str], member: Member) -> bool:
    return bool(orcids and member.orcids and orcids.isdisjoint(member.orcids))


def _resembles(written: str, member: Member) -> bool:
    """Records attach identifiers to the wrong author. A changed name still shares a word with the former one."""
    name = names.parse(written)
    return any(
        names.relation(name, listed) or any(len(word) > 1 for word in set(name.given) & set(listed.given))
        for listed in map(names.parse, member.names)
    )
