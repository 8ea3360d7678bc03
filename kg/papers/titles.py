"""What a title says about whether two records describe one paper."""

import re
from dataclasses import dataclass

from anyascii import anyascii
from rapidfuzz import fuzz
from rapidfuzz.distance import Levenshtein

_WORD = re.compile(r"[a-z0-9+#]+")
# Scopus adds the title in its original language, in brackets.
_TRANSLATION = re.compile(r"(?<=\S)\s*\[[^\[\]]{20,}\]\.?$")
_NUMBER = re.compile(r"\d+|[ivx]{1,4}")
_NOTICES = frozenset(
    re.findall(
        r"\w+",
        """addendum authors comment commentary comments correction corrections corrigendum discussion errata erratum
        re rejoinder reply response retraction""",
    )
)
_STOCK = _NOTICES | frozenset(
    re.findall(
        r"\w+",
        """a abstract abstracts acknowledgement acknowledgements acknowledgment acknowledgments address afterword an and
        announcement announcements annual author available back board book books brief by case chair chairs chapter
        chief closing co column committee concluding conclusion conclusions conference contents corner correspondence
        desk editor editorial editors epilogue for foreword from front general guest highlights in index introduction
        introductory invited issue keynote letter letters matter meeting memoriam message news no note notes obituary of
        on opening organizers overview page panel preface president presidential proceedings program question quiz
        received remarks replies report reports research respond review reviewers reviews s section session special
        summary table talk the this title to untitled views volume welcome workshop""",
    )
)
# A title with fewer letters than this, besides stock words, could head many papers by the same people.
DISTINCTIVE = 12


@dataclass(frozen=True, slots=True)
class Title:
    words: list[str]
    # The same for titles that differ in case, accents, spacing or punctuation.
    key: str
    distinctive: bool


def title_of(text: str) -> Title:
    if "[" in text:
        text = _TRANSLATION.sub("", text)
    words = _WORD.findall((text if text.isascii() else anyascii(text)).lower().replace("&", " and "))
    return Title(words, "".join(words), len("".join([word for word in words if word not in _STOCK])) >= DISTINCTIVE)


def similar(a: Title, b: Title) -> bool:
    """Equal but for slips, or one is the start of the other, as when a subtitle is left off."""
    return a.key.startswith(b.key) or b.key.startswith(a.key) or fuzz.ratio(a.key, b.key) >= 85


def nearly_equal(a: Title, b: Title) -> bool:
    """Equal but for a misspelt word or a symbol that is spelled out. A word added at the end is more than that."""
    extended = a.key.startswith(b.key) or b.key.startswith(a.key)
    return not extended and Levenshtein.distance(a.key, b.key, score_cutoff=4) <= 4 and not companions(a, b)


def companions(a: Title, b: Title) -> bool:
    """Whether these read as two parts of a series, or as a paper and its erratum or a reply to it."""
    if a.key == b.key or not (a.key and b.key):
        return False
    if _NOTICES.isdisjoint(a.words[:2]) != _NOTICES.isdisjoint(b.words[:2]):
        return True
    one, other = ({word for word in title.words if _NUMBER.fullmatch(word)} for title in (a, b))
    return bool(one - other and other - one)
