"""Names as exports write them, and finding the author whom another field of the record names."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, cached_property

from msgspec.structs import replace

from kg.sources import emails
from kg.sources.entries import MAX_AUTHORS, MAX_KEY, within
from kg.sources.records import RecordAuthor
from kg.sources.text import unescaped
from kg.text import names
from kg.text.identifiers import orcid_in
from kg.text.names.relations import Given
from kg.text.names.spelling import skeleton

SUFFIX = re.compile(r"(?:Jr|Sr|Jnr|JR|SR|II|III|IV|2nd|3rd|4th)\.?")
_COMPANY = re.compile(r"(?:inc|ltd|llc|gmbh|corp|co|plc)\.?", re.IGNORECASE)
_DOTTED = re.compile(r"(?<![\w.])[^\W\d_]\.")


def inverted(text: str) -> RecordAuthor:
    """`Roe, Ann`, with a suffix in any place. Other text stays whole."""
    if "," not in text or len(text) > MAX_KEY or names.is_collective(text):
        return RecordAuthor(name=text)
    family, *rest = (part.strip() for part in text.split(","))
    rest = list(filter(None, rest))
    suffixes = [part for part in rest[::-1] if SUFFIX.fullmatch(part)][:1]
    given = [part for part in rest if part not in suffixes]
    if not given:
        # In `Petrov, IV` the capitals are initials.
        return RecordAuthor(name=text.strip(" ,"))
    return RecordAuthor(given=" ".join(given), family=" ".join([family, *suffixes]))


def with_initials(text: str) -> RecordAuthor:
    """A name that is known to end in initials: `Roe AB`, `Roe A.B.`, `ROE, AB` or `Roe AB Jr`."""
    rest, comma, last = text.rpartition(",")
    if comma and "," not in rest and rest.endswith(".") and SUFFIX.fullmatch(last.strip()):
        text = rest + last
    if "," in text or len(text) > MAX_KEY:
        author = inverted(text)
    else:
        words = text.split()
        suffix = [words.pop()] if len(words) > 2 and SUFFIX.fullmatch(words[-1]) else []
        cut = len(words)
        while cut > 1 and (words[cut - 1].endswith(".") or (cut == len(words) and _bare_initials(words[-1]))):
            cut -= 1
        if cut == len(words) or names.is_collective(text):
            return RecordAuthor(name=text)
        if cut < len(words) - 1 and SUFFIX.fullmatch(words[cut]):
            cut += 1
        author = RecordAuthor(given=" ".join(words[cut:]), family=" ".join(words[:cut] + suffix))
    if author.family.isupper() and _bare_initials(author.given) and len(author.given) <= 3:
        return replace(author, given="".join(f"{letter}." for letter in author.given if letter.isalpha()))
    return author


def _bare_initials(word: str) -> bool:
    return word.isupper() and len(word) <= 5 and word.replace("-", "").isalpha()


def unsplit(text: str) -> RecordAuthor:
    """A name that its format marks as a body's. Reference managers also put people there whom they failed to split."""
    return inverted(text) if _is_personal(text) else RecordAuthor(name=text, collective=True)


def _is_personal(text: str) -> bool:
    words = text.split()
    if not 1 < len(words) <= 4 or names.is_collective(text) or _COMPANY.fullmatch(words[-1]):
        return False
    if words[0].endswith(",") or len(_DOTTED.findall(text[:-1])) == 1:
        return True
    return len(words) == 2 and words[1].istitle() and words[0].lower() in _given_names()


@cache
def _given_names() -> frozenset[str]:
    from nicknames import NickNamer

    return frozenset(NickNamer().nickname_lookup)


class Roster:
    """A record's authors, while what its other fields say about them is added.

    What could be about two of the authors is given to neither.
    """

    def __init__(self, authors: Iterable[RecordAuthor], short: Sequence[str] = ()) -> None:
        """`short` is the same list in the abbreviated form that other fields may use."""
        self._authors = list(authors)
        within(len(self._authors), MAX_AUTHORS, "authors")
        within(max((len(author.shown) for author in self._authors), default=0), MAX_KEY, "characters in one name")
        self._short = short if len(short) == len(self._authors) else ()
        self._places: dict[int, list[str]] = defaultdict(list)
        self._orcids: dict[int, set[str]] = defaultdict(set)
        self._found: dict[str, int | None] = {}
        self._emails: list[str] = []
        self._likely: dict[str, int] = {}

    def __len__(self) -> int:
        return len(self._authors)

    @cached_property
    def _by_spelling(self) -> dict[str, set[int]]:
        positions = defaultdict(set)
        for position, written in (*enumerate(author.written for author in self._authors), *enumerate(self._short)):
            positions[_letters(written)].add(position)
        return positions

    @cached_property
    def _by_word(self) -> dict[str, list[tuple[int, names.Name]]]:
        named = defaultdict(list)
        for position, author in enumerate(self._authors):
            name = names.parse(author.written)
            for word in () if author.collective else set(map(skeleton, name.surnames)):
                named[word].append((position, name))
        return named

    def find(self, written: str) -> int | None:
        if written not in self._found:
            self._found[written] = self._search(written) if 0 < len(written) <= MAX_KEY else None
        return self._found[written]

    def lists(self, written: str) -> bool:
        return _letters(written) in self._by_spelling

    def find_family(self, family: str) -> int | None:
        named = self._by_word.get(skeleton(names.fold(family).rpartition(" ")[2]), [])
        return named[0][0] if len(named) == 1 else None

    def _search(self, written: str) -> int | None:
        if same := self._by_spelling.get(_letters(written)):
            return min(same) if len(same) == 1 else None
        name = names.parse(unescaped(written))
        fits = {
            position: fit
            for word in {*name.surnames, *name.given}
            for position, other in self._by_word.get(skeleton(word), ())
            if (fit := _fit(name, other))
        }
        best = max(fits.values(), default=None)
        owners = [position for position, fit in fits.items() if fit == best]
        return owners[0] if len(owners) == 1 else None

    def place(self, position: int | None, *affiliations: str, fallback: bool = False) -> None:
        """Adds affiliations to an author; a `fallback` only to one who has none."""
        if position is not None and not (fallback and (self._places[position] or self._authors[position].affiliations)):
            self._places[position] += affiliations

    def place_all(self, affiliations: Sequence[str]) -> None:
        """Addresses listed for the whole paper say who is where only if there is one address, or one author."""
        distinct = list(dict.fromkeys(filter(None, affiliations)))
        if len(distinct) == 1 or len(self) == 1:
            for position in range(len(self)):
                self.place(position, *distinct, fallback=len(self) > 1)
        for affiliation in distinct:
            self.mail(affiliation)

    def orcid(self, position: int | None, text: str) -> None:
        if position is not None and (orcid := orcid_in(text)):
            self._orcids[position].add(orcid)

    def mail(self, text: str, likely: int | None = None) -> None:
        for email in emails.emails_in(text):
            self._emails.append(email)
            if likely is not None:
                self._likely[email] = likely

    def authors(self) -> tuple[RecordAuthor, ...]:
        authors = list(self._authors)
        for position, places in self._places.items():
            authors[position] = replace(authors[position], affiliations=(*authors[position].affiliations, *places))
        for position, orcids in self._orcids.items():
            if len(orcids) == 1:
                authors[position] = replace(authors[position], orcid=min(orcids))
        return tuple(emails.give(authors, self._emails, self._likely))


def _fit(name: names.Name, other: names.Name) -> tuple[int, ...]:
    """The name is known to be an author's, so a given name with letters missing will do if nobody fits better."""
    if (relation := names.relation(name, other)) and relation.given >= Given.TYPO:
        return relation.given, relation.family, relation.middle
    given, fuller = "".join(name.given), "".join(other.given)
    return (0,) if name.surnames == other.surnames and given and fuller and emails.abbreviates(given, fuller) else ()


def _letters(written: str) -> str:
    """Keeps the comma, so that `Li, N` is not `Lin`."""
    return ",".join(names.fold(part).replace(" ", "") for part in unescaped(written).split(","))
