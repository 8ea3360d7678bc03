"""Reducing an affiliation to the institution in it, so that one university is one node."""

import re
from functools import lru_cache
from typing import NamedTuple

from kg.text.names.spelling import words

# The start of a word, and the one form that stands for it in abbreviations and in other languages.
_STEMS = {
    "univ": "univ", "uniw": "univ", "inst": "inst", "istitut": "inst", "tech": "tech", "tecn": "tech", "sci": "sci",
    "cienc": "sci", "acad": "acad", "akad": "acad", "hosp": "hosp", "hopita": "hosp", "osped": "hosp", "coll": "coll",
    "natl": "natl", "nation": "natl", "nacion": "natl", "nazion": "natl", "ctr": "ctr", "cent": "ctr", "zentr": "ctr",
    "dept": "dept", "depart": "dept", "dipart": "dept", "lab": "lab", "sch": "sch", "fac": "fac", "fak": "fac",
    "polyt": "polytech", "polit": "polytech", "calif": "calif", "medic": "med", "resea": "res", "engin": "eng",
    "engn": "eng", "telecom": "telecom", "agr": "agr", "elect": "elect", "comp": "comp", "inf": "inf",
    "aeronaut": "aeronaut", "astronaut": "astronaut", "clin": "clin", "klin": "clin", "divis": "div", "found": "fdn",
    "intern": "int", "feder": "fed", "hlth": "hlth", "health": "hlth", "minist": "minist", "corp": "corp",
}  # fmt: skip
_STEM = re.compile("|".join(sorted(_STEMS, key=len, reverse=True)))
_FILLER_LIST = (
    "a and at co d da de degli del della der des di do du et for fur gmbh in inc l la llc ltd of studi the und y zu"
)
_FILLERS = frozenset(_FILLER_LIST.split())
# The higher, the likelier that a part which holds the word names the whole institution.
_RANKS = {
    "univ": 6, "polytech": 5, "hochschule": 5, "acad": 4, "hosp": 4, "corp": 4, "inst": 3, "coll": 3, "ecole": 3,
    "clin": 2, "fdn": 2, "ctr": 2, "council": 2, "res": 1, "lab": 1,
}  # fmt: skip
_UNITS = frozenset({"dept", "div", "fac", "sch", "section", "unit", "group", "program", "chair"})
_VAGUE = frozenset({*_RANKS, *_UNITS, "tech", "sci", "natl", "state"})
_PARTS = re.compile(r"[,;()\[\]|/]| - ")
_UNIT_PREFIX = re.compile(r"^(?:dep|school|faculty|division).*?\s(?=(?:the )?univ\S* (?:of|de|di)\b)", re.IGNORECASE)


class Institution(NamedTuple):
    key: str
    name: str


@lru_cache(maxsize=1 << 16)
def _stem(word: str) -> str:
    return _STEMS[match[0]] if (match := _STEM.match(word)) else word


def affiliation_words(affiliation: str) -> list[str]:
    """The telling words of an affiliation, with abbreviations and their full forms alike."""
    return [_stem(word) for word in words(affiliation) if word not in _FILLERS]


@lru_cache(maxsize=1 << 16)
def institution_of(affiliation: str) -> Institution | None:
    """The university, hospital, firm or other body in an affiliation, without departments and addresses."""
    best, best_rank = None, -2
    for part in _PARTS.split(affiliation):
        part = _UNIT_PREFIX.sub("", part.strip(" ."))[:200]
        stems = [word for word in affiliation_words(part) if not word.isdigit()]
        # "University of Technology" could be any of hundreds.
        if _VAGUE.issuperset(stems) or "@" in part:
            continue
        rank = max(_RANKS.get(word, 0) for word in stems)
        if rank < _RANKS["univ"] and (stems[0] in _UNITS or stems[-1] in _UNITS - {"sch", "group"}):
            rank = -1
        elif stems[0] in ("coll", "inst", "ctr") and rank < 4:
            # "College of Engineering" is a part of something, where "Imperial College" is a whole.
            rank = 1
        if rank > best_rank:
            # Word order varies with the language: Universität Hamburg, Hamburg University.
            best, best_rank = Institution(" ".join(sorted(set(stems))), part), rank
    return best
