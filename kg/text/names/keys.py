"""Blocking keys: what two names must have in common to be worth aligning."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from kg.core.arrays import Bools, Ints, Ragged, coded, coded_rows, distinct
from kg.core.digests import digests, places
from kg.text.names.nicknames import formal_names, other_initials
from kg.text.names.parsing import Name
from kg.text.names.spelling import Origin, is_one_syllable, origin_of, skeleton, sound, syllables

Words = tuple[str, ...]
_WORDS_AT_ONCE = 20_000


class Keys(NamedTuple):
    """A row of keys for each name. All fields share one numbering, and equal keys mean alike words."""

    family: Ragged  # how the whole family name sounds
    family_parts: Ragged  # likewise its words, and each two in a row
    family_slips: Ragged  # its words with one letter left out, where another name has that too
    given: Ragged  # how each given name sounds, and each two in a row
    given_forms: Ragged  # their formal names, starts and ends
    first_initial: Ragged
    initials: Ragged  # of every word
    abbreviated: Bools  # (names,) the first given name is an initial, such as A. or Yu., or there is none


def keys_of(names: Sequence[Name]) -> Keys:
    """Each distinct family name and each distinct list of given names is looked at once."""
    family_of, families = coded((name.family, name.suffix and name.suffix_word) for name in names)
    origins = [origin_of(family[-1]) for family, _ in families]
    given_of, givens = coded(
        zip((name.given for name in names), map(origins.__getitem__, family_of.tolist()), strict=True)
    )
    slips = _slips({word for family, _ in families for word in family})
    tables: list[tuple[list[list[str]], Ints]] = [
        ([_whole_sounds(family) for family, _ in families], family_of),
        ([_part_sounds(*family) for family in families], family_of),
        ([[slip for word in family for slip in slips.get(word, ())] for family, _ in families], family_of),
        ([_given_sounds(*given) for given in givens], given_of),
        ([_given_forms(*given) for given in givens], given_of),
        ([[given[0][0], *other_initials(given[0])] if given else [] for given, _ in givens], given_of),
        ([[word[0] for word in given] for given, _ in givens], given_of),
        ([[word[0] for word in family] for family, _ in families], family_of),
    ]
    every, _ = coded_rows([row for rows, _ in tables for row in rows])
    offsets = np.cumsum([0, *(len(rows) for rows, _ in tables)])
    a, b, c, d, e, f, g, h = (every.take(at + offset) for (_, at), offset in zip(tables, offsets, strict=False))
    short = [not given or len(given[0]) < (2 if any(origin) else 3) for given, origin in givens]
    return Keys(a, b, c, d, e, f, g.beside(h), np.array(short, bool)[given_of])


def _whole_sounds(family: Words) -> list[str]:
    if len(family) == 1:
        return [sound(family[0]), sound(family[0], True)] if origin_of(family[0]).korean else [sound(family[0])]
    return [sound("".join(Name((), family).surnames)), sound("".join(family))]


def _part_sounds(family: Words, suffix: str) -> list[str]:
    words = [*Name((), family).surnames, *map("".join, pairwise(family))] if len(family) > 1 else []
    return [sound(word) for word in (*words, suffix) if len(word) > 1]


def _given_sounds(given: Words, origin: Origin) -> list[str]:
    words = [word for word in given if len(word) > 1]
    words += map("".join, pairwise(list(words)))
    return [*map(sound, words), *(sound(word, True) for word in words if origin.korean)]


def _given_forms(given: Words, origin: Origin) -> list[str]:
    keys: list[str] = []
    for word in given:
        if len(word) > 1:
            keys += map(sound, formal_names(word))
            if not (any(origin) and syllables(word)):
                plain = skeleton(word)
                keys += plain[:3] + "~", plain[0] + "~" + plain[-3:]
    return keys


def _slips(words: set[str]) -> dict[str, list[str]]:
    """For each word, the forms with a letter left out that it shares with another."""
    spelled = [word for word in words if 4 <= len(word) <= 30 and not is_one_syllable(word)]
    # As digests, since the forms of all words would take gigabytes as text.
    parts = (spelled[at : at + _WORDS_AT_ONCE] for at in range(0, len(spelled) + 1, _WORDS_AT_ONCE))
    keys = np.concatenate([digests([form for word in part for form in _shortened(word)]) for part in parts])
    word = np.repeat(np.arange(len(spelled)), [1 + len(word) * (len(word) > 4) for word in spelled])
    # A double letter gives a word one form twice, and those stand side by side.
    own = np.flatnonzero(np.diff(keys, prepend=0) | np.diff(word, prepend=-1))
    ordered = np.sort(keys[own])
    shared = own[places(distinct(ordered[1:][ordered[1:] == ordered[:-1]]), keys[own]) >= 0]
    found = defaultdict(list)
    for at, key in zip(word[shared].tolist(), keys[shared].tolist(), strict=True):
        found[spelled[at]].append(f"~{key}")
    return found


def _shortened(word: str) -> list[str]:
    return [word, *[word[:at] + word[at + 1 :] for at in range(len(word) if len(word) > 4 else 0)]]
