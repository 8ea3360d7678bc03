"""Which person gets which id.

Every id, living or retired, follows the largest share of its mentions. Where several arrive at one person, the living
one that brought most stays, and the others lead to it. A person at whom none arrives gets an id never used before.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from hashlib import blake2b
from itertools import count

from kg.authors.stored import Decision, RetiredAuthor, StoredAuthors

# Ids with the mentions that they should follow, in place of those that they have.
Claims = Mapping[str, Sequence[str]]


def assign(
    people: Sequence[Sequence[Decision]],
    stored: StoredAuthors,
    taken: Callable[[str], bool],
    claims: Claims,
    former_ids: Mapping[str, str],
) -> tuple[list[str], dict[str, RetiredAuthor]]:
    """The id of each person, whose mentions are in order, and what becomes of every other id in `stored`."""
    held: dict[str, Sequence[str]] = {former: stored.retired[former].mentions for former in sorted(stored.retired)}
    held |= {author: stored.members[author] or stored.lost.get(author, []) for author in sorted(stored.members)}
    person_of = {decision.mention: at for at, person in enumerate(people) for decision in person} if held else {}

    def may_claim(author: str) -> bool:
        """Not if the author is left as it is, or has come to mean other mentions."""
        if not (members := stored.members.get(author)):
            return author in held
        unchanged = members == [decision.mention for decision in people[person_of[members[0]]]]
        return not unchanged and not set(members).isdisjoint(claims[author])

    claims = {author: mentions for author, mentions in claims.items() if may_claim(author)}
    held |= claims

    arrival: dict[str, int] = {}
    best: dict[int, tuple[bool, int, bool, str]] = {}
    for author, mentions in held.items():
        shares = Counter(person_of.get(former_ids.get(mention, mention), -1) for mention in mentions)
        del shares[-1]
        if shares:
            # Of equal shares, an id takes one that no other is bound for, so that a retired one can have its own back.
            *_, at = min((-n, at in best, len(people[at]), people[at][0].mention, at) for at, n in shares.items())
            arrival[author] = at
            rank = (not (author in claims or stored.members.get(author)), -shares[at], author not in claims, author)
            best[at] = min(rank, best.get(at, rank))

    ids, fresh = [], set[str]()
    for at, person in enumerate(people):
        ids.append(best[at][-1] if at in best else _new(person[0].mention, taken, fresh))

    living = set(ids)
    retired = {}
    for author, mentions in held.items():
        if author not in living:
            former = stored.retired.get(author)
            to = arrival.get(author, arrival.get(former.successor or "") if former else None)
            retired[author] = RetiredAuthor(
                former.mentions if former else list(mentions), None if to is None else ids[to]
            )
    return ids, retired


def id_from(mention: str, attempt: int = 0) -> str:
    """An id from a person's first mention. The letter keeps a spreadsheet from reading it as a number."""
    return "A" + blake2b(f"{mention} {attempt}".encode(), digest_size=6).hexdigest()


def _new(mention: str, taken: Callable[[str], bool], fresh: set[str]) -> str:
    for attempt in count():
        candidate = id_from(mention, attempt)
        if candidate not in fresh and not taken(candidate):
            break
    fresh.add(candidate)
    return candidate
