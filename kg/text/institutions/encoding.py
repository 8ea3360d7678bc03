"""Parsed affiliations as the numbers that the linking kernels read."""

from bisect import bisect_left
from collections.abc import Sequence

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from kg.core.arrays import starts_of
from kg.text.institutions.index import COMPANY, EDUCATION, HEALTHCARE, Index, literal, number_of
from kg.text.institutions.measures import IN_ADDRESS, LEGAL_FORM, UNKNOWN_NAME, UNKNOWN_WORD, Batch
from kg.text.institutions.names import Rank, is_proper, needs_city
from kg.text.institutions.parsing import Address
from kg.text.institutions.parts import Name, Part
from kg.text.institutions.places import position
from kg.text.institutions.vocabulary import FIRM_ENDINGS, HOSPITAL

_NOWHERE = (np.nan, np.nan)
_MOST_REMEMBERED = 200_000

# Where it starts in its part, its length, its first four columns, and its tokens' three numbers each.
_Segment = tuple[int, int, tuple[int, int, bool, int], list[int]]


class Encoder:
    """Remembers each part's numbers, because most parts recur."""

    def __init__(self, index: Index) -> None:
        self._index = index
        self._known: dict[tuple[str, int], list[_Segment]] = {}

    def batch(self, parsed: Sequence[list[Address]]) -> Batch:
        if len(self._known) > _MOST_REMEMBERED:
            self._known = {}
        known, terms = self._known, self._index.terms
        tokens: list[int] = []
        segments: list[int] = []
        places: list[tuple[int, int, int]] = []
        sizes, lengths, positions, parts = [], [], [], 0
        for found in parsed:
            before = len(tokens)
            for address in found:
                chosen = [(at, name.start) for at, name in address.chosen]
                for at, part in enumerate(address.parts):
                    encoded = known.get((part.text, part.address))
                    if encoded is None:
                        encoded = known[part.text, part.address] = self._segments(part)
                    parts += 1
                    for start, size, facts, numbers in encoded:
                        tokens += numbers
                        sizes.append(size)
                        segments += (*facts, (at, start) in chosen, parts, len(places))
                country, region, city = place = address.place
                places.append(
                    (number_of(country), number_of(region), terms.get(city, UNKNOWN_WORD) if city else UNKNOWN_NAME)
                )
                positions.append(position(place) or _NOWHERE)
            lengths.append((len(tokens) - before) // 3)
        table = np.array(tokens, np.int32).reshape(-1, 3)
        return Batch(
            starts_of(lengths),
            np.insert(table, 1, np.repeat(np.arange(len(sizes)), sizes), axis=1),
            np.array(segments, np.int32).reshape(-1, 7),
            np.array(places, np.int32).reshape(-1, 3),
            np.array(positions, np.float32).reshape(-1, 2),
        )

    def _segments(self, part: Part) -> list[_Segment]:
        runs: list[tuple[int, int, tuple[int, int, bool, int]]] = []
        at = 0
        for name in part.names:
            runs.append((at, name.start, (Rank.NONE, 0, False, -1)))
            runs.append(
                (name.start, name.stop, (name.rank, literal(name.written), needs_city(name.terms), _type(part, name)))
            )
            at = name.stop
        runs.append((at, len(part.tokens), (IN_ADDRESS, 0, False, -1)))
        return [
            (start, stop - start, facts, self._numbers(part, start, stop, facts[0]))
            for start, stop, facts in runs
            if start < stop
        ]

    def _numbers(self, part: Part, start: int, stop: int, rank: int) -> list[int]:
        numbers: list[int] = []
        known, is_name = self._index.terms.get, rank > Rank.NONE
        for token in part.tokens[start:stop]:
            term, word, is_last = token.term, token.word, stop - start > 1 and token is part.tokens[stop - 1]
            capitals = len(word) if not word.istitle() and sum(map(str.isupper, word)) > 1 else 0
            number = LEGAL_FORM if term == "corp" or (is_name and is_last and word in FIRM_ENDINGS) else known(term)
            if is_name and not capitals and is_proper(term):
                if len(term) > 2 and part.text.startswith(".", token.end):
                    number = self._completed(term)
                elif number is None and rank >= Rank.BODY and len(term) > 5:
                    number = self._corrected(term)
            if number is None:
                number = UNKNOWN_NAME if is_proper(term) else UNKNOWN_WORD
            numbers += (number, capitals, token.link)
        return numbers

    def _starting(self, prefix: str) -> range:
        vocabulary = self._index.vocabulary
        return range(bisect_left(vocabulary, prefix), bisect_left(vocabulary, prefix + "~"))

    def _completed(self, abbreviation: str) -> int | None:
        """The register's commonest term that starts so."""
        numbers = self._starting(abbreviation)
        return (
            numbers.start + int(self._index.arrays.weight[numbers.start : numbers.stop].argmin()) if numbers else None
        )

    def _corrected(self, term: str) -> int | None:
        """The register's term that is one slip of the keyboard away."""
        numbers = self._starting(term[:2])
        alike = self._index.vocabulary[numbers.start : numbers.stop]
        found = process.extractOne(term, alike, scorer=OSA.distance, score_cutoff=1)
        return numbers.start + found[2] if found else None


def _type(part: Part, name: Name) -> int:
    last = part.tokens[name.stop - 1]
    if name.rank == Rank.BODY and (last.term == "corp" or last.word in FIRM_ENDINGS):
        return COMPANY
    return EDUCATION if name.rank == Rank.UNIVERSITY else -1 if HOSPITAL.isdisjoint(name.terms) else HEALTHCARE
