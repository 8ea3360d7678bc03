"""Linking affiliations to the register."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from kg.core.parallel import mapped
from kg.core.progress import Progress, silent
from kg.text.institutions import ranking
from kg.text.institutions.encoding import Encoder
from kg.text.institutions.index import Index
from kg.text.institutions.names import Rank
from kg.text.institutions.parsing import Address, Named, addresses, key_of, named
from kg.text.institutions.ranking import Ranker

# A candidate is linked from this probability.
THRESHOLD = 0.57
_BATCH = 1000


class Candidate(NamedTuple):
    """An organisation that an affiliation may name, at its tokens from `first` to `last`."""

    ror: str
    probability: float
    first: int
    last: int


def link(
    affiliations: Sequence[str], index: Index, progress: Progress = silent, ranker: Ranker | None = None
) -> list[tuple[Named, ...]]:
    """As `institutions_in` for each affiliation, with `ror` set where the register has the institution.

    An affiliation's result does not depend on the others. Those that are linked come first, the surest at the head.
    """
    found: list[tuple[Named, ...]] = []
    for parsed, ranked in _ranked(affiliations, index, ranker, THRESHOLD):
        found += map(_institutions, parsed, ranked)
        progress("Linking affiliations", len(found), len(affiliations))
    return found


def rank(affiliations: Sequence[str], index: Index, ranker: Ranker | None = None) -> list[list[Candidate]]:
    """Each affiliation's candidates, the likeliest first, however unlikely."""
    return [one for _, ranked in _ranked(affiliations, index, ranker, 0) for one in ranked]


def _ranked(
    affiliations: Sequence[str], index: Index, ranker: Ranker | None, least: float
) -> Iterator[tuple[list[list[Address]], list[list[Candidate]]]]:
    encoder, networks = Encoder(index), ranker or ranking.shipped()

    def work(start: int) -> tuple[list[list[Address]], list[list[Candidate]]]:
        parsed = [addresses(text) for text in affiliations[start : start + _BATCH]]
        found, chances = ranking.probabilities(index.arrays, encoder.batch(parsed), networks)
        order = np.argsort(-chances, kind="stable")[: np.count_nonzero(chances >= least)]
        ranked: list[list[Candidate]] = [[] for _ in parsed]
        for (text, number, first, last), chance in zip(found[order].tolist(), chances[order].tolist(), strict=True):
            ranked[text].append(Candidate(index.ids[number], chance, first, last))
        return parsed, ranked

    # One thread parses while the other is in the kernels.
    return mapped(work, range(0, len(affiliations), _BATCH), 2)


def _institutions(parsed: list[Address], ranked: list[Candidate]) -> tuple[Named, ...]:
    """The likeliest candidates that do not overlap, and then the names of the text that none of them stands for."""
    linked: list[Candidate] = []
    for one in ranked:
        # A likely name that holds another says more: `Renmin Hospital of Wuhan University`.
        one = next((other for other in ranked if _holds(other, one)), one)
        if not any(one.first <= other.last and other.first <= one.last for other in linked):
            linked.append(one)
    found: dict[Candidate, Named] = {}
    unlinked: dict[str, Named] = {}
    end = 0
    for address in parsed:
        starts = list(accumulate((len(part.tokens) for part in address.parts), initial=end))
        end = starts[-1]
        here = [one for one in linked if starts[0] <= one.first < end]
        for at, name in address.chosen:
            over = [one for one in here if one.first < starts[at] + name.stop and starts[at] + name.start <= one.last]
            if not over:
                # Beside a linked institution, a lesser name is one of its units.
                if not here or name.rank >= Rank.INSTITUTE:
                    written = named(address, at, name)
                    unlinked.setdefault(written.key, written)
            elif abs(over[0].last - over[0].first + 1 - len(name.terms)) <= 1:
                found[over[0]] = named(address, at, name, over[0].ror)
        for one in here:
            if one not in found:
                found[one] = _spanned(address, one, starts[0])
    return (*(found[one] for one in linked), *unlinked.values())


def _holds(outer: Candidate, inner: Candidate) -> bool:
    return (
        outer.first <= inner.first and inner.last <= outer.last and outer.last - outer.first > inner.last - inner.first
    )


def _spanned(address: Address, one: Candidate, offset: int) -> Named:
    """A linked institution that is none of the address's own choice of names."""
    tokens = [token for part in address.parts for token in part.tokens][one.first - offset : one.last - offset + 1]
    key = key_of(tuple(token.term for token in tokens), address.place, one.ror)
    return Named(key, " ".join(dict.fromkeys(token.word for token in tokens)), address.place.country, "", one.ror)
