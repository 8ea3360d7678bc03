"""One name for each person, which stays unique in programs that drop case, accents, punctuation or given names."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from kg.sources.people import inverted, with_initials
from kg.store.graph import Graph
from kg.store.paging import pages
from kg.text import names

# These separate names, or the parts of one, in the files that these go into.
_SEPARATORS = re.compile(r"[\s,;\[\]()/]+")


class UniqueName(NamedTuple):
    author: str
    # With a number where namesakes need one. It goes here because those programs may reduce the rest to initials.
    family: str
    given: str
    hidden: bool

    @property
    def full(self) -> str:
        return f"{self.family}, {self.given}" if self.given else self.family

    @property
    def initials(self) -> list[str]:
        parts = re.findall(r"[^\W\d_]+", self.given)
        return [letter for part in parts for letter in (part if part.isupper() and len(part) < 4 else part[0].upper())]

    @property
    def in_scopus(self) -> str:
        return f"{self.family} {''.join(f'{letter}.' for letter in self.initials)}".strip()

    @property
    def in_wos(self) -> str:
        return f"{self.family}, {''.join(self.initials)}".strip(", ")


def read(graph: Graph) -> dict[str, UniqueName]:
    """Names by author id, for the whole graph, so that all files agree. The most published namesake is number 1."""
    rows = [row for page in pages(graph, "exports/spellings", "authors") for row in page["authors"]]
    rows.sort(key=lambda row: (-row[0], row[1]))
    shown = [UniqueName(author, *_parts(name, written), hidden) for _, author, name, written, hidden in rows]
    keys = [(names.fold(each.family).replace(" ", ""), names.fold(each.given)[:1]) for each in shown]
    uses, numbers = Counter(keys), Counter[tuple[str, str]]()
    numbered = {}
    for each, key in zip(shown, keys, strict=True):
        numbers[key] += 1
        numbered[each.author] = each._replace(family=f"{each.family}-{numbers[key]}") if uses[key] > 1 else each
    return numbered


def _parts(name: str, written: list[str]) -> tuple[str, str]:
    family, given = family_and_given(name, written)
    return _SEPARATORS.sub(" ", family.replace(".", " ")).strip(), _SEPARATORS.sub(" ", given).strip()


def family_and_given(name: str, written: Iterable[str] = ()) -> tuple[str, str]:
    """The two parts of a name, as a record divides them if one does."""
    divided = [text for text in written if "," in text and names.shown(text) == name]
    author = inverted(min(divided)) if divided else with_initials(name)
    family, given = author.family, author.given
    if not family:
        words, surnames = name.split(), names.parse(name).family
        start = next((at for at, word in enumerate(words) if at and set(names.fold(word).split()) & {*surnames}), -1)
        while start > 1 and words[start - 1].islower():
            start -= 1
        family, given = " ".join(words[start:]), " ".join(words[:start])
    return family, given
