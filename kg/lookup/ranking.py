"""Which names answer what a user typed, and how well.

Lucene only fetches candidates. All that reaches it are folded words of letters and digits, so no text is ever syntax.
"""

import re
from dataclasses import dataclass
from enum import IntEnum
from itertools import pairwise

from rapidfuzz.distance import OSA

from kg.text import names
from kg.text.names.spelling import skeleton, syllables

Words = tuple[str, ...]

# Lucene limits the clauses of a query and the length of a term. Ranking sees the whole text.
_MOST_WORDS = 8
_LONGEST_WORD = 40
_UMLAUT = re.compile(r"(?<=[aou])e")
_VOWEL = re.compile(r"[aou](?!e)")


class Rank(IntEnum):
    EXACT = 0
    REORDERED = 1
    RESPELLED = 2  # Mueller for Müller, or Xiao-Lan for Xiaolan
    CONTAINED = 3  # every word is there, and every initial starts a word
    STARTED = 4
    RELATED = 5  # it could be the same person's: initials, a short form, a part, a slip of the finger


@dataclass(frozen=True)
class Sought:
    name: names.Name
    readings: tuple[Words, ...]  # the words as typed, and as parsed where that differs: `Wang WJ` has two initials

    @classmethod
    def typed(cls, text: str) -> "Sought":
        name = names.parse(text)
        typed = tuple(names.fold(text).split())
        parsed = tuple(names.fold(" ".join(name.given + name.family)).split())
        readings = (typed,) if sorted(typed) == sorted(parsed) else (typed, parsed)
        return cls(name, tuple(filter(None, readings)))

    @property
    def exact_query(self) -> str:
        """Finds every name that ranks as `REORDERED` or better."""
        return " ".join(f"({' '.join(f'+{word}' for word in words[:_MOST_WORDS])})" for words in self.readings)

    @property
    def query(self) -> str:
        return " ".join(f"({_clauses(words[:_MOST_WORDS])})" for words in self.readings)

    @property
    def loose_query(self) -> str:
        """Finds the names with any word that is within one edit of a typed one, or that is spaced otherwise."""
        words = [word[:_LONGEST_WORD] for words in self.readings for word in words[:_MOST_WORDS] if len(word) > 1]
        joined = "".join(self.readings[0])[:_LONGEST_WORD] if words else ""
        ends = [joined[cut:] for cut in range(len(joined) - 2)]
        return " ".join([*(f"{word}~1" for word in words if len(word) > 3), *words, *ends])

    def rank(self, text: str, folded: str) -> Rank | None:
        words = folded.split()
        ranks = [rank for typed in self.readings if (rank := _cover(typed, words)) is not None]
        if not ranks:
            return self._related(text) if min(map(len, words), default=0) == 1 or self._differs(words) else None
        if Rank.REORDERED in ranks and names.parse(text)[:2] == self.name[:2]:
            return Rank.EXACT
        return min(ranks)

    def loose_rank(self, text: str, folded: str) -> Rank | None:
        words, joined = folded.split(), "".join(self.readings[0])
        if any("".join(words[at:]) == joined or "".join(words[: at + 1]) == joined for at in range(len(words))):
            return Rank.CONTAINED
        if all(any(OSA.distance(typed, word) <= (len(typed) > 3) for word in words) for typed in self.readings[0]):
            return Rank.STARTED
        return self._related(text)

    def _differs(self, words: list[str]) -> bool:
        return any(len(typed) != len(words) for typed in self.readings)

    def _related(self, text: str) -> Rank | None:
        if not (relation := names.relation(self.name, other := names.parse(text))) or not other.given:
            return None
        return (
            Rank.RESPELLED if "".join(other.given) == "".join(self.name.given) and relation.is_close else Rank.RELATED
        )


def _clauses(typed: Words) -> str:
    words = [word[:_LONGEST_WORD] for word in typed]
    whole = [word for word in words if len(word) > 1]
    if not whole:
        return " ".join(f"+{word}" for word in words)
    joined = [(a, b) for pair in pairwise(whole) for a, b in (pair, pair[::-1])]
    forms = {word: " ".join([*_spellings(word), *(a + b for a, b in joined if word in (a, b))]) for word in whole}
    if len(whole) == 1:
        return " ".join([f"+({forms[whole[0]]})", *[f"+{word}*" for word in words if len(word) == 1][:1]])
    # A word may stand as its initial, but not every word.
    return " ".join([*(f"+({forms[word]} {word[0]})" for word in forms), f"+({' '.join(forms.values())})"])


def _spellings(word: str) -> list[str]:
    longer = [f"{word[: vowel.end()]}e{word[vowel.end() :]}" for vowel in _VOWEL.finditer(word)][:4]
    parts = syllables(word)
    return [f"{word}*", _UMLAUT.sub("", word), *longer, *([f'"{" ".join(parts)}"'] if len(parts) == 2 else [])]


def _cover(typed: Words, words: list[str]) -> Rank | None:
    """How well each typed word finds a word of its own in the name."""
    if sorted(typed) == sorted(words):
        return Rank.REORDERED
    left, worst = list(words), Rank.RESPELLED if len(typed) == len(words) else Rank.CONTAINED
    for word in sorted(typed, key=lambda word: (word not in words, -len(word))):
        if word in left:
            found, rank = word, Rank.RESPELLED
        elif found := next((other for other in left if other.startswith(word)), ""):
            rank = Rank.CONTAINED if len(word) == 1 else Rank.STARTED
        elif found := next((other for other in left if skeleton(other) == skeleton(word)), ""):
            rank = Rank.RESPELLED
        else:
            return None
        left.remove(found)
        worst = max(worst, rank)
    return worst
