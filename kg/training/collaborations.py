"""An invented large collaboration. Its members are on nearly every paper, so co-authors do not tell namesakes apart."""

import random
from typing import NamedTuple

from msgspec.structs import replace

from kg.sources.labels import Label
from kg.sources.records import Record, RecordAuthor
from kg.training.rewriting import renamed

# Of the members, the share who bear another member's name, and the share who change their institution once.
NAMESAKES, MOVERS = 0.25, 0.1


class _Member(NamedTuple):
    author: RecordAuthor
    papers: range  # those that appear while they are a member
    places: tuple[tuple[str, ...], tuple[str, ...]]  # their affiliations before and after the move
    move: int


def collaboration(records: list[Record], chance: random.Random) -> tuple[list[Record], list[Label]]:
    """Papers and their labels, made from the names, affiliations and texts of other records."""
    count, size = chance.randint(20, 70), chance.randint(60, 300)
    people = [a for record in records for a in record.authors if a.affiliations and not a.collective]
    places = [author.affiliations[:1] for author in chance.choices(people, k=size // 4)]
    members: list[_Member] = []
    for author in chance.choices(people, k=size):
        if members and chance.random() < NAMESAKES:
            author = chance.choice(members[:20]).author
        start, length = chance.randint(-count, count - 2), chance.randint(count // 2, 3 * count)
        move = chance.randrange(count) if chance.random() < MOVERS else count
        own = chance.choice(places), chance.choice(places)
        members.append(_Member(author, range(start, max(start, 0) + length), own, move))

    texts, initials, presence = chance.choices(records, k=3), chance.random() < 0.7, chance.uniform(0.8, 1)
    papers, labels = [], []
    for number in range(count):
        present = [at for at, member in enumerate(members) if number in member.papers and chance.random() < presence]
        present.sort(key=lambda at: members[at].author.written)
        authors = [
            replace(member.author, affiliations=member.places[number >= member.move], orcid="", email="")
            for member in map(members.__getitem__, present)
        ]
        text = chance.choice(texts)
        words = f"{text.title} {text.abstract}".split() or [""]
        title, year = " ".join(chance.choices(words, k=9)), 2010 + number // 8
        paper = Record("invented", str(number), tuple(authors), title, venue=text.venue, year=year)
        papers.append(renamed(paper, chance, initials, 0))
        labels += [
            Label(paper.id, position, str(at), members[at].author.written) for position, at in enumerate(present, 1)
        ]
    return papers, labels
