"""Finding where names start and end in a run of terms with no commas.

A head is the word for a name's kind of body, such as `University`.
"""

import re
from collections.abc import Sequence
from itertools import pairwise

from kg.text.institutions.names import is_proper, is_telling
from kg.text.institutions.places import is_country, is_place
from kg.text.institutions.terms import AND, AT, HYPHEN, OF, SPACE, Token
from kg.text.institutions.vocabulary import BODY, HOSPITAL, KINDS, NATIONAL, STREET, UNIT, UNIVERSITY

Run = Sequence[Token]

_WHOLE = UNIVERSITY | HOSPITAL
# The other terms for a kind of body are also adjectives or subjects: clinical, social, administration.
_HEADS = KINDS - {"clin", "soc", "adm", "org", "serv", "network", "core", "area", "lib", "survey", "author"}
_ADJECTIVES = frozenset({"state", "open", "free", "new", "city", "affiliated", "teaching", "childrens", "womens"})
_ADJECTIVE_ENDINGS = ("al", "ic", "che", "ous", "Nat", "Natl", "Tech")
_MEDICAL = frozenset({"med", "canc", "hlth"})
# A name with its own word first is complete at one of these.
_LAST_WORDS = frozenset({"university", "inc", "ltd", "gmbh", "corporation", "大学", "大學", "대학교"})
_STREET = re.compile(r"(?:str|strasse|weg|ring|platz|gasse|allee|laan|straat|gatan|vagen|vej)$")
_JOINTS = (OF, AND, AT)


def divided(run: Run) -> list[Run]:
    """The names in a run such as `Department of Physics | Kyoto University | Graduate School`."""
    heads = [at for at, token in enumerate(run) if token.term in _HEADS]
    cuts = [0]
    # `INFN and University of Bologna`
    if heads and (at := heads[0]) and run[at].link == AND and run[at].term in _WHOLE and is_proper(run[at - 1].term):
        cuts.append(at)
    for one, other in pairwise(heads):
        if not _one_name(run, cuts[-1], one, other):
            cuts.append(_cut(run, cuts[-1], one, other))
    if len(cuts) == 1:
        return [run]
    return [run[start:stop] for start, stop in pairwise([*cuts, len(run)]) if start < stop]


def _has_proper(run: Run) -> bool:
    return any(is_proper(token.term) for token in run)


def _one_name(run: Run, start: int, one: int, other: int) -> bool:
    """Whether the heads at `one` and `other` are in one name, which begins at `start`."""
    first, second, between = run[one].term, run[other].term, run[one + 1 : other]
    if second in ("corp", "trust", "nhs") or (first == "nhs" and not between):
        return True
    telling = any(is_telling(token.term) for token in between)
    if first in UNIT:
        # Only a university, a hospital or a body with a name of its own is cut out of a department's name.
        return second not in _WHOLE and not telling
    named = _has_proper(run[start:other])
    compound = not named and not any(token.link in _JOINTS for token in run[one + 1 : other + 1])
    if first in UNIVERSITY:
        if second in HOSPITAL:
            return run[other].link == SPACE and len(between) < 4 and all(token.link != AND for token in between)
        if second == "ctr" and not _MEDICAL.isdisjoint(token.term for token in between[-2:]):
            return True
        if second == "acad" or (second == "coll" and other == len(run) - 1):
            # `University of Chinese Academy of Sciences`, `Kristiania University College`
            return all(token.term in NATIONAL for token in between) or compound
        # `University College London`
        return compound and len(between) < 2 and second not in UNIT
    if second in UNIVERSITY and first in HOSPITAL:
        if not between:
            return run[other].link not in _JOINTS or not named
        # The First Affiliated Hospital of a university has no other name.
        return one > start and not _has_proper(run[start:one]) and between[0].link == OF and run[other].link != OF
    if second in UNIVERSITY:
        # `Escuela Superior Politécnica`
        return compound and len(between) <= (second == "polytech") and first not in ("inst", "lab")
    return not telling and second not in UNIT if between else run[other].link != OF or not named


def _cut(run: Run, start: int, one: int, other: int) -> int:
    """Where the name with the head at `other` starts, after the name with the head at `one`."""
    if run[other].link in _JOINTS:
        return other
    first, second = run[one].term, run[other].term
    telling = [at for at in range(one + 1, other) if is_telling(run[at].term)]
    # The first name still lacks its own word if it opened with its head: `University of Iowa | College of Pharmacy`.
    lacking = (first in _WHOLE or first in BODY) and not _has_proper(run[start:one])
    earliest = telling[0] + 1 if lacking and telling else one + 1
    later = [at for at in telling if at >= earliest]
    joints = [at for at in range(earliest, (later or [other])[0] + 1) if run[at].link in _JOINTS]
    joints = [at for at in joints if at in later or first in _WHOLE]
    if joints == [one + 1] and second not in _WHOLE and first not in HOSPITAL:
        # What follows `Institute for` is its subject.
        later, joints = later[1:], []
    if joints and (later or lacking):
        return joints[-1]
    if lacking and telling and second not in _WHOLE:
        return next(at for at in range(earliest, other + 1) if run[at].link != HYPHEN or at == other)
    if first in _WHOLE and run[one + 1].link == SPACE:
        return earliest
    at = later[0] if later else other
    earliest += run[one + 1].link == OF and at > one + 1
    while at > earliest and run[at].link not in _JOINTS and _is_adjective(run[at - 1]):
        at -= 1
    return at


def _is_adjective(token: Token) -> bool:
    return token.term in _ADJECTIVES or token.term.isdigit() or token.word.endswith(_ADJECTIVE_ENDINGS)


def without_address(run: Run, is_unit: bool) -> tuple[Run, Run]:
    """A name, and the address that follows it: `Tarim University | Alar Xinjiang China`.

    A unit, of a university just before it, needs no place in its own name.
    """
    head = len(run) - 1
    while head and run[head].term not in KINDS:
        head -= 1
    if head == len(run) - 1:
        return run, ()
    kind = run[head].term
    named = kind in UNIT or (is_unit and kind not in _WHOLE) or _has_proper(run[: head + 1])
    if named and head and run[head + 1].link == SPACE and run[head].word.lower() in _LAST_WORDS:
        return run[: head + 1], run[head + 1 :]
    for at in range(head + 1, len(run)):
        if run[at].link == SPACE and (_starts_address(run, at) if named else at > head + 1 and is_number(run[at])):
            return run[:at], run[at:]
        named = named or is_proper(run[at].term)
    return run, ()


def is_number(token: Token) -> bool:
    """A postcode or a house's number, but not the small number in a name."""
    return len(token.word) > 2 and not token.term.isalpha() and not token.word.isalpha()


def _starts_address(run: Run, at: int) -> bool:
    token = run[at]
    if is_place(token.term) or is_number(token) or (token.word.isupper() and is_place(token.word)):
        return True
    if token.word.isdigit():
        return not STREET.isdisjoint(later.term for later in run[at:])
    return at + 1 < len(run) and run[at + 1].word.isdigit() and bool(_STREET.search(token.term))


def without_subjects(run: Run) -> Run:
    """A university's name without the end of a department's before it: `Family Studies | Purdue University`."""
    if len(run) < 4:
        return run
    head = next(at for at, token in enumerate(run) if token.term in KINDS)
    own = next((at for at in range(head) if is_telling(run[at].term)), head)
    if own == head and not (head + 1 < len(run) and run[head + 1].link == OF and is_proper(run[head + 1].term)):
        return run
    while own and _is_adjective(run[own - 1]):
        own -= 1
    subjects = sum(token.term not in _ADJECTIVES and len(token.term) > 2 for token in run[:own])
    return run[own:] if subjects > 1 and run[own].link in (SPACE, AT) else run


def without_acronym(run: Run) -> tuple[Run, str]:
    """A name of several terms without an acronym at either end, and that acronym."""
    first, last = run[0], run[-1]
    if first.word.isupper() and not run[1].word.isupper() and _spells(first.term, run[1:]):
        return run[1:], first.term
    if last.word[-1].isupper() and not run[-2].word.isupper() and last.link not in _JOINTS and _may_be_acronym(last):
        terms = [token.term for token in run[:-1]]
        # A translated name keeps the acronym of its original.
        related = len(terms) > 2 or terms[0][0] in last.term
        if _spells(last.term, run[:-1]) or (related and any(map(is_telling, terms)) and not KINDS.isdisjoint(terms)):
            return run[:-1], last.term
    return run, ""


def _may_be_acronym(token: Token) -> bool:
    return (
        is_proper(token.term)
        and token.word[0].isupper()
        and bool(token.word.strip("IVX"))
        and not is_country(token.term)
    )


def _spells(acronym: str, run: Run) -> bool:
    return acronym == "".join(token.word[0] for token in run).lower()
