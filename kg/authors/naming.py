"""The name under which an author is shown, and what may stand beside a person whose former names are hidden."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from kg.authors.log import Correction
from kg.text import names


class Shown(NamedTuple):
    name: str
    # The names on the author's papers are not to be shown.
    hidden: bool = False


def shown(written: Sequence[str], renames: Iterable[Correction] = ()) -> Shown:
    """The latest rename's name, or else the best of the names on the author's mentions.

    Once names are hidden, only a rename of that same person counts, and only one that asks for it shows them again.
    A rename that came along with a merged author may be to the very name that is hidden.
    """
    name, hiding = "", None
    for rename in renames:
        if not hiding or rename.hide or rename.author == hiding.author or set(rename.same) & set(hiding.same):
            name = rename.name
            hiding = rename if rename.hide else None if rename.show else hiding
    if name:
        return Shown(name, hiding is not None)
    return Shown(names.shown(written[0] if len(written) == 1 else names.best_name(Counter(written))))


def may_pair(first: Shown, second: Shown) -> bool:
    """Whether two authors may be shown as perhaps one person. For a hidden one, that could give the former name away.

    The answer depends only on the shown names, so a refusal gives nothing away either.
    """
    return all(_says_no_more(other.name, one.name) for one, other in ((first, second), (second, first)) if one.hidden)


def _says_no_more(name: str, known: str) -> bool:
    """Whether the name is the known one, perhaps with initials or without some given names."""
    ours, theirs = names.parse(name), names.parse(known)
    given = {*theirs.given, *(word[0] for word in theirs.given)}
    return ours.family == theirs.family and given.issuperset(ours.given)
