"""Keeping hidden former names out of texts that are no mention's name, such as ids and the staff list's columns."""

import re

from kg.store.graph import Graph
from kg.text import names

# Shorter words, such as `Li`, stand inside too many others to be looked for there.
_TELLING = 3


class HiddenNames:
    """Knows which authors have hidden names, and the words that only those names have."""

    def __init__(self, graph: Graph) -> None:
        self._words: dict[str, set[str]] = {}
        for row in graph.read("figures/hidden_names"):
            former = {word for name in row["published"] for word in _words(name) if len(word) > 1}
            self._words[row["id"]] = former.difference(_words(row["name"]))

    def __contains__(self, author: object) -> bool:
        return author in self._words

    def reveals(self, text: str, author: str | None) -> bool:
        """Whether the text has a word of this author's hidden names, as `roe2020ice` and `a.roe@uni.example` do."""
        if author not in self._words:
            return False
        words = _words(text)
        letters = "".join(words)
        return any(word in letters if len(word) >= _TELLING else word in words for word in self._words[author])

    def reveals_any(self, text: str) -> bool:
        return any(self.reveals(text, author) for author in self._words)


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", names.fold(re.sub(r"\d+", " ", text)))
