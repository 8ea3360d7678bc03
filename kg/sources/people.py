"""Names as exports write them, and finding the author whom another field of the record names."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache

from msgspec.structs import replace

from kg.sources import emails
from kg.sources.entries import MAX_AUTHORS, MAX_KEY, within
from kg.sources.name_pieces import Piece, is_given_name, is_usual_degree, kind_of, without_degrees
from kg.sources.records import RecordAuthor
from kg.sources.text import unescaped
from kg.text import names
from kg.text.identifiers import orcid_in
from kg.text.names.affixes import is_suffix
from kg.text.names.parsing import PARTICLES
from kg.text.names.relations import Given
from kg.text.names.spelling import skeleton

_COMPANY = re.compile(r"(?:inc|ltd|llc|gmbh|corp|co|plc)\.?", re.IGNORECASE)
# Most names. `kg.text.names.is_collective` takes none of this shape for a body's.
_PLAIN_INVERTED = re.compile(r"([^\s,]{1,99}), ([^\s,]{1,99}(?: [^\s,]{1,99})?)")
_DOTTED = re.compile(r"(?<![\w.])[^\W\d_]\.")


@lru_cache(maxsize=1 << 16)
def inverted(text: str) -> RecordAuthor:
    """`Roe, Ann`, with a suffix in any place. Other text stays whole."""
    if "," in text:
        text = without_degrees(text)
    if (plain := _PLAIN_INVERTED.fullmatch(text)) and not is_suffix(plain[2]):
        return RecordAuthor(given=plain[2], family=plain[1])
    if "," not in text or len(text) > MAX_KEY or names.is_collective(text):
        return RecordAuthor(name=text)
    family, *rest = (part.strip() for part in text.split(","))
    rest = list(filter(None, rest))
    suffixes = [part for part in rest[::-1] if is_suffix(part)][:1]
    given = [part for part in rest if part not in suffixes]
    if not given:
        # In `Petrov, IV` the capitals are initials.
        return RecordAuthor(name=text.strip(" ,"))
    return RecordAuthor(given=" ".join(given), family=" ".join([family, *suffixes]))


def marked_body(text: str, always_inverted: bool) -> RecordAuthor | None:
    """Reference managers mark a body by a comma at its end, or by a doubled one."""
    closed = (
        text.endswith(",")
        and text.count(",") == 1
        and (" " in text or (always_inverted and not is_usual_degree(text[:-1])))
    )
    return RecordAuthor(name=text.rstrip(",").replace(",,", ","), collective=True) if closed or ",," in text else None


def with_family_first(text: str) -> RecordAuthor:
    """A name that opens with the family name even where it has no comma, as `Van Poe Carl J` does."""
    words = text.split()
    if "," in text or len(words) < 2 or names.is_collective(text):
        return inverted(text)
    if kind_of(words[-1]) is Piece.INITIALS and (len(words) == 2 or len(words[-1]) > 1):
        return with_initials(text)
    cut = next(at for at, word in enumerate(words, 1) if word.lower() not in PARTICLES or at == len(words) - 1)
    # `Roqué i Figuls Marta`
    cut += 2 * (words[cut] in ("i", "y") and cut + 2 < len(words))
    return RecordAuthor(given=" ".join(words[cut:]), family=" ".join(words[:cut]))


@lru_cache(maxsize=1 << 16)
def with_initials(text: str) -> RecordAuthor:
    """A name that is known to end in initials: `Roe AB`, `Roe A.B.`, `ROE, AB` or `Roe AB Jr`."""
    rest, comma, last = text.rpartition(",")
    if comma and "," not in rest and rest.endswith(".") and is_suffix(last.strip()):
        text = rest + last
    if "," in text or len(text) > MAX_KEY:
        author = inverted(text)
    else:
        words = text.split()
        suffix = [words.pop()] if len(words) > 2 and is_suffix(words[-1]) else []
        cut = len(words)
        while cut > 1 and (words[cut - 1].endswith(".") or (cut == len(words) and _bare_initials(words[-1]))):
            cut -= 1
        if cut == len(words) or names.is_collective(text):
            return RecordAuthor(name=text)
        if cut < len(words) - 1 and is_suffix(words[cut]):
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
    return len(words) == 2 and words[1].istitle() and is_given_name(words[0])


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
        self._rors: dict[int, list[str]] = defaultdict(list)
        self._ids: dict[tuple[int, str], set[str]] = defaultdict(set)
        self._found: dict[str, int | None] = {}
        self._emails: list[str] = []
        self._likely: dict[str, int] = {}

    def __len__(self) -> int:
        return len(self._authors)

    @cached_property
    def _as_written(self) -> dict[str, set[int]]:
        positions = defaultdict(set)
        for position, written in (*enumerate(author.written for author in self._authors), *enumerate(self._short)):
            positions[written].add(position)
        return positions

    @cached_property
    def _by_spelling(self) -> dict[str, set[int]]:
        positions: dict[str, set[int]] = defaultdict(set)
        for written, same in self._as_written.items():
            positions[_letters(written)] |= same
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

    def find_in_order(self, people: Sequence[str]) -> list[int | None] | None:
        """Positions for names or family names that are listed in the authors' order, which tells namesakes apart.

        None if they name no author at all.
        """
        options = [self._options(person) for person in people]
        if not any(options):
            return None
        earliest, latest = _first_fits(options), _first_fits([[-at for at in own[::-1]] for own in options[::-1]])
        return [
            own[0] if len(own) == 1 else first if first is not None and last == -first else None
            for own, first, last in zip(options, earliest, latest[::-1], strict=True)
        ]

    def _options(self, written: str) -> list[int]:
        if same := self._by_spelling.get(_letters(written)) or self._by_family.get(_letters(written)):
            return sorted(same)
        if (position := self.find(written)) is not None:
            return [position]
        named = self._by_word.get(skeleton(names.fold(written).rpartition(" ")[2]), [])
        return [position for position, _ in named]

    @cached_property
    def _by_family(self) -> dict[str, set[int]]:
        positions = defaultdict(set)
        for position, author in enumerate(self._authors):
            positions[_letters(author.family or with_initials(author.name).family)].add(position)
        return {family: found for family, found in positions.items() if family}

    def _search(self, written: str) -> int | None:
        if same := self._as_written.get(written) or self._by_spelling.get(_letters(written)):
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

    def place_rors(self, position: int | None, rors: Sequence[str]) -> None:
        if position is not None and rors:
            self._rors[position] += rors

    def identify(self, position: int | None, kind: str, text: str) -> None:
        """Gives an author an ORCID or a source's id. One who is given two of a kind keeps neither."""
        if position is not None and (value := orcid_in(text) if kind == "orcid" else text):
            self._ids[position, kind].add(value)

    def mail(self, text: str, likely: int | None = None) -> None:
        for email in emails.emails_in(text):
            self._emails.append(email)
            if likely is not None:
                self._likely[email] = likely

    def authors(self) -> tuple[RecordAuthor, ...]:
        authors = list(self._authors)
        for position, places in self._places.items():
            authors[position] = replace(authors[position], affiliations=(*authors[position].affiliations, *places))
        for position, rors in self._rors.items():
            authors[position] = replace(authors[position], rors=(*authors[position].rors, *rors))
        for (position, kind), values in self._ids.items():
            if len(values) == 1 and kind == "orcid":
                authors[position] = replace(authors[position], orcid=min(values))
            elif len(values) == 1:
                authors[position] = replace(authors[position], ids=authors[position].ids | {kind: min(values)})
        return tuple(emails.give(authors, self._emails, self._likely))


def _first_fits(options: Sequence[Sequence[int]]) -> list[int | None]:
    """The least rising choice from lists that are each sorted."""
    chosen: list[int | None] = []
    floor = -MAX_AUTHORS - 1
    for own in options:
        at = bisect_right(own, floor)
        chosen.append(own[at] if at < len(own) else None)
        floor = own[at] if at < len(own) else floor
    return chosen


def _fit(name: names.Name, other: names.Name) -> tuple[int, ...]:
    """The name is known to be an author's, so a given name with letters missing will do if nobody fits better."""
    if (relation := names.relation(name, other)) and relation.given >= Given.TYPO:
        return relation.given, relation.family, relation.middle
    given, fuller = "".join(name.given), "".join(other.given)
    return (0,) if name.surnames == other.surnames and given and fuller and emails.abbreviates(given, fuller) else ()


@lru_cache(maxsize=1 << 16)
def _letters(written: str) -> str:
    """Keeps the comma, so that `Li, N` is not `Lin`."""
    return ",".join(names.fold(part).replace(" ", "") for part in unescaped(written).split(","))
