"""Choosing the mentions of one name."""

from collections.abc import Mapping, Sequence

import numpy as np

from kg.authors.naming import Shown, may_pair
from kg.core.arrays import Bools
from kg.core.errors import BylineError
from kg.corpus.network import Corpus
from kg.text import names


def are_close(name: str, others: Sequence[names.Name]) -> Bools:
    """Which names are the one asked for, or close variants of it. A family name alone asks for all who have it."""
    asked = names.parse(name)
    words = {*asked.family, *asked.given}
    relations = (None if words.isdisjoint(other.family) else names.relation(asked, other) for other in others)
    return np.array([bool(found and (found.is_close or not asked.given)) for found in relations], bool)


def shown_as(corpus: Corpus, authors: Sequence[str], name: str, hidden: Mapping[str, str]) -> Bools:
    """The mentions of a name, given each one's author. One with `hidden` names answers only to the present one."""
    found = are_close(name, corpus.names)[corpus.name]
    for at, author in enumerate(authors if hidden else ()):
        if present := hidden.get(author):
            found[at] = may_pair(Shown(present, hidden=True), Shown(name))
    if not found.any():
        raise unknown(name)
    return found


def unknown(name: str) -> BylineError:
    return BylineError(f"No paper has an author named {name}.", "unknown_name")
