"""ORCIDs and e-mail addresses: strong evidence that can be wrong."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from kg.core.arrays import Bools, Ints, grouped
from kg.corpus.blocks import Blocks, conflict, find
from kg.corpus.network import Corpus
from kg.corpus.reasons import Rule

# An identifier under more names than this is a department's mailbox or a placeholder.
MOST_NAMES = 12


@dataclass(frozen=True)
class Identified:
    orcid: Ints  # (mentions,) as in the corpus, but -1 where it is not trusted
    ties: Ints  # (ties, 3): two mentions that an identifier shows to be one person, and the `Rule`


def identify(corpus: Corpus, blocks: Blocks, among: Bools | bool = True) -> Identified:
    """What the identifiers of some whole blocks' mentions, or of all, say."""
    ties: list[tuple[int, int, int]] = []
    trusted = {}
    for rule, identifier in ((Rule.ORCID, corpus.orcid), (Rule.EMAIL, corpus.email)):
        trusted[rule] = identifier = np.where(among, _once_a_paper(corpus, identifier), -1)
        bearers = np.flatnonzero(identifier >= 0)
        rows = grouped(identifier[bearers])
        for row in np.flatnonzero(rows.lengths > 1).tolist():
            by_name: dict[int, list[int]] = {}
            for mention in bearers[rows.row(row)].tolist():
                by_name.setdefault(int(corpus.name[mention]), []).append(mention)
            if len(by_name) > MOST_NAMES:
                identifier[bearers[rows.row(row)]] = -1
                continue
            for mention in list(_misplaced(corpus, blocks, by_name)):
                identifier[mention] = -1
                by_name[int(corpus.name[mention])].remove(mention)
            sides = [mentions for mentions in by_name.values() if mentions]
            ties.extend((mentions[0], other, rule) for mentions in sides for other in mentions[1:])
            ties.extend(
                (a[0], b[0], rule) for a, b in combinations(sides, 2) if _one_person(corpus, blocks, a, b, rule)
            )
    return Identified(trusted[Rule.ORCID], np.array(ties, np.int32).reshape(-1, 3))


def _once_a_paper(corpus: Corpus, identifier: Ints) -> Ints:
    """Without the identifiers that stand on several authors of one paper."""
    bearers = np.flatnonzero(identifier >= 0)
    keys = identifier[bearers].astype(np.int64) * corpus.papers + corpus.paper[bearers]
    _, which, times = np.unique(keys, return_inverse=True, return_counts=True)
    kept = identifier.copy()
    kept[bearers[times[which] > 1]] = -1
    return kept


def _misplaced(corpus: Corpus, blocks: Blocks, by_name: dict[int, list[int]]) -> Iterator[int]:
    """Bearers on whose paper someone else has the name that the identifier has elsewhere."""
    for name, mentions in by_name.items():
        for other in by_name:
            if find(blocks.relations, name, other) < 0:
                relations = blocks.relations
                alike = relations.others[relations.starts[other] : relations.starts[other + 1]]
                misplaced = [
                    mention
                    for mention in mentions
                    if np.isin(corpus.name[corpus.paper_mentions.row(corpus.paper[mention])], alike).any()
                ]
                mentions = [mention for mention in mentions if mention not in misplaced]
                yield from misplaced


def _one_person(corpus: Corpus, blocks: Blocks, first: list[int], second: list[int], rule: Rule) -> bool:
    """Whether an identifier is believed across two names."""
    a, b = int(corpus.name[first[0]]), int(corpus.name[second[0]])
    if find(blocks.relations, a, b) >= 0:
        return True
    sides = np.array(first), np.array(second)
    teams = [corpus.name[corpus.paper_mentions.take(corpus.paper[side]).values] for side in sides]
    places = [corpus.mention_institutions.take(side).values for side in sides]
    in_common = sum(bool(np.isin(ours, theirs).any()) for ours, theirs in (teams, places))
    given, family = blocks.relations.given, blocks.relations.family
    same_given = given[a] == given[b] >= 0
    if rule is Rule.EMAIL:
        # A supervisor's address often stands on a student's name, with co-authors and institution in common.
        return bool(same_given and in_common and not conflict(blocks.relations, a, b))
    return in_common + bool(family[a] == family[b]) + 2 * bool(same_given and family[a] != family[b]) >= 2
