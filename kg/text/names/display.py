"""Choosing and writing the name under which an author is shown."""

from collections import Counter
from collections.abc import Mapping

from kg.text.names.affixes import stripped
from kg.text.names.counts import world
from kg.text.names.parsing import Name, parse

# A spelled-out form on this share of a person's papers is how colleagues know them.
USUAL = 0.2


def shown(written: str) -> str:
    """`Soto, Ana` as `Ana Soto`, without titles, degrees and footnote marks. Other forms keep their order."""
    text, suffix = stripped(written)
    family, comma, given = text.partition(",")
    if comma and not text.isascii() and parse(text).native and not any(x.isascii() and x.isalpha() for x in text):
        return family.strip() + given.strip()
    return " ".join(f"{given.replace(',', ' ')} {family} {suffix}".split()) or written


def best_name(counts: Mapping[str, int]) -> str:
    """Of a person's written names and how often each is used, the form that colleagues know.

    That is the most used name. Initials give way to a spelled-out form, unless that is a rare variant.
    """
    if len(counts) == 1:
        return next(iter(counts))
    parsed = {written: parse(written) for written in counts}
    uses: Counter[Name] = Counter()
    for written, name in parsed.items():
        uses[name] += counts[written]
    usual = max(uses, key=lambda name: (uses[name], name.is_spelled_out, name))
    spelled_out = sum(count for name, count in uses.items() if name.is_spelled_out) >= USUAL * uses.total()

    def merit(written: str) -> tuple[bool, int, bool, int, bool, int, str]:
        name, words = parsed[written], written.replace(",", " ").split()
        full = name.is_spelled_out and (spelled_out or _spells_out(name, usual))
        cased = not any(len(word) > 2 and word.isalpha() and word.isupper() for word in words)
        return full, uses[name], cased, counts[written], not written.isascii(), len(written), written

    return max(counts, key=merit)


def _spells_out(name: Name, usual: Name) -> bool:
    """`Roe, Ann` spells out `Roe, A.`. In South India the initial is a father's name, which colleagues do not use."""
    given, family = world().given, world().family
    is_given = [given.get(word, 0) > family.get(word, 0) for word in (name.given[0], name.family[-1])]
    return name.family == usual.family and is_given == [True, False]
