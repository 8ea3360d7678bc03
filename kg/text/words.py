"""Texts as rows of word numbers, without stop words, and stemmed."""

from collections.abc import Sequence

import numpy as np
import snowballstemmer

from kg.core.arrays import Ints, Ragged, kernel, starts_of
from kg.text.names.spelling import fold

_STOP_LIST = """
    a about above across after again against al all almost also although always am among an and another any are around
    as at be because been before being below between both but by can cannot could did do does doing done down due
    during each eg either et etc even ever few for from further had has have having he hence her here herein him his
    how however i ie if in into is it its itself just less many may me might more moreover most much must my neither
    no nor not now of off often on once one only onto or other others our out over own per rather same several she
    should since so some such than that the their them themselves then there thereby therefore these they this those
    though through thus to too toward towards two under until up upon us use used uses using very via was we well were
    what when where whereas whether which while who whom whose why will with within without would yet you your das
    dans de del der des die du el en für fur la las le les los par para por pour que sur un una und une von
"""
STOP_WORDS = frozenset(_STOP_LIST.split())


class Tokeniser:
    """Numbers the stems of any number of batches of texts, and keeps no text."""

    def __init__(self) -> None:
        self.stems: dict[str, int] = {}
        self._spellings: dict[bytes, int] = {}
        self._stem_of = np.empty(0, np.int32)  # (spellings,) -1 for a stop word
        self._uses = np.empty(0, np.int64)
        self._stemmer = snowballstemmer.stemmer("english")
        self._stemmer.maxCacheSize = 0  # each spelling comes once

    def rows(self, texts: Sequence[str]) -> Ragged:
        """Each text's stems in order."""
        encoded = [text.lower().encode() for text in texts]
        data, spellings, stems = b"".join(encoded), self._spellings, self.stems
        counts, codes, spans = _split(np.frombuffer(data, np.uint8), starts_of([len(text) for text in encoded]))
        found = [data[start:stop] for start, stop in spans.tolist()]
        new = [word.decode() for word in found if word not in spellings]
        numbers = np.array([spellings.setdefault(word, len(spellings)) for word in found], np.int32)

        folded = [word if word.isascii() else fold(word).replace(" ", "") for word in new]
        kept = [word if len(word) > 1 and word not in STOP_WORDS and not word.isdigit() else "" for word in folded]
        of_new = [stems.setdefault(stem, len(stems)) if stem else -1 for stem in self._stemmer.stemWords(kept)]
        self._stem_of = np.append(self._stem_of, np.array(of_new, np.int32))
        self._uses = np.append(self._uses, np.zeros(len(new), np.int64))
        self._uses[numbers] += np.bincount(codes, minlength=len(numbers))
        return Ragged(*_renumber(starts_of(counts), codes, self._stem_of[numbers]))

    def shown(self) -> list[str]:
        """The commonest spelling of each stem."""
        shown = [(0, b"")] * len(self.stems)
        for stem, uses, spelling in zip(self._stem_of.tolist(), self._uses.tolist(), self._spellings, strict=True):
            if stem >= 0 and (uses, spelling) > shown[stem]:
                shown[stem] = uses, spelling
        return [spelling.decode() for _, spelling in shown]


def tokenised(texts: Sequence[str]) -> tuple[Ragged, list[str], list[str]]:
    """Each text's words in order; each word's stem; and its commonest spelling, for showing."""
    tokeniser = Tokeniser()
    return tokeniser.rows(texts), list(tokeniser.stems), tokeniser.shown()


@kernel
def _renumber(starts: Ints, tokens: Ints, numbers: Ints) -> tuple[Ints, Ints]:
    """Replace each token by its number, in place, and drop those that have none."""
    new_starts, size = np.zeros_like(starts), 0
    for row in range(len(starts) - 1):
        for at in range(starts[row], starts[row + 1]):
            if numbers[tokens[at]] >= 0:
                tokens[size] = numbers[tokens[at]]
                size += 1
        new_starts[row + 1] = size
    return new_starts, tokens[:size].copy()


@kernel
def _split(data: Ints, starts: Ints) -> tuple[Ints, Ints, Ints]:
    """Words in UTF-8: how many each text has, their numbers, and where each distinct one first stands."""
    counts = np.zeros(len(starts) - 1, np.int64)
    codes = np.empty(len(data) // 2 + len(starts), np.int32)
    spans = np.empty((len(codes), 2), np.int32)
    numbers = {0: -1}
    size = 0
    for text in range(len(counts)):
        at, end = starts[text], starts[text + 1]
        while at < end:
            start, digest, gap = at, 1469598103, 0
            while at < end and not gap:
                byte = data[at]
                width = 1 if byte < 0x80 else 2 if byte < 0xE0 else 3 if byte < 0xF0 else 4
                ideograph = 0xE4 <= byte <= 0xE9
                # C2, E2, E3 and EF lead the blocks of punctuation and symbols.
                if not (97 <= byte <= 122 or 48 <= byte <= 57 or 0xC3 <= byte <= 0xE1 or 0xE4 <= byte <= 0xED):
                    gap = width
                elif ideograph and at - start >= 6:
                    # Chinese has no spaces, and most of its words have two characters.
                    break
                else:
                    for offset in range(width):
                        digest = (digest ^ data[at + offset]) * 1099511628211
                    at += width
            if at - start > 1:
                if digest not in numbers:
                    spans[len(numbers) - 1, 0], spans[len(numbers) - 1, 1] = start, at
                    numbers[digest] = len(numbers) - 1
                codes[size] = numbers[digest]
                size += 1
                counts[text] += 1
            at += gap
    return counts, codes[:size], spans[: len(numbers) - 1]
