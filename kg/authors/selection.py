"""Choosing mentions of the corpus: those that wait for a resolve, and those of one name."""

from collections.abc import Mapping, Sequence

import numpy as np

from kg.authors.naming import Shown, may_pair
from kg.authors.stored import AuthorIndex
from kg.core.arrays import Bools
from kg.core.errors import BylineError
from kg.corpus.network import Corpus
from kg.text import names


def pending(corpus: Corpus, index: AuthorIndex) -> Bools:
    """The mentions of new and changed papers, and of authors that lost a mention."""
    authors = map(index.author_of.get, corpus.mention_ids)
    return corpus.pending[corpus.paper] | np.array(
        [author is None or author in index.stale for author in authors], bool
    )


def named(corpus: Corpus, name: str) -> Bools:
    """The mentions of a name and its close variants. Raises if there is none."""
    return _some(_are_close(name, corpus.names)[corpus.name], name)


def shown_as(corpus: Corpus, index: AuthorIndex, name: str, hidden: Mapping[str, str]) -> Bools:
    """As `named`, but an author with hidden names answers only to the present one. `hidden` has those by id."""
    found = _are_close(name, corpus.names)[corpus.name]
    for at, mention in enumerate(corpus.mention_ids if hidden else ()):
        if present := hidden.get(index.author_of.get(mention, "")):
            found[at] = may_pair(Shown(present, hidden=True), Shown(name))
    return _some(found, name)


def _are_close(name: str, others: Sequence[names.Name]) -> Bools:
    asked = names.parse(name)
    words = {*asked.family, *asked.given}
    relations = (None if words.isdisjoint(other.family) else names.relation(asked, other) for other in others)
    return np.array([bool(found and (found.is_close or not asked.given)) for found in relations], bool)


def _some(mentions: Bools, name: str) -> Bools:
    if not mentions.any():
        raise BylineError(f"No paper has an author named {name}.", "unknown_name")
    return mentions
