"""Splitting a written name into its parts."""

import re
import unicodedata
from typing import NamedTuple

from kg.text.names.affixes import stripped, suffix_of
from kg.text.names.spelling import korean_family, korean_syllables, latin, syllables, words

PARTICLES = frozenset(
    "af al av ben bin bint da dal das de dei del dell della dem den der des di do dos du e el ibn im la las le los "  # noqa: SIM905
    "op st te ten ter van vande vanden vander vom von y zu zum zur".split()
)
# Most names are as simple as this, and need none of the rules.
_TWO_WORDS = re.compile(r"([A-Z][a-z]+)(,?) ([A-Z][a-z]+)")
_BIRTH_NAME = re.compile(r"[\s,]*[(\[]?\b(?:née|nee|geb\.|formerly|(?<=[(\[])born)\s+([^(),\[\]]+)[)\]]?")
_BRACKETED = re.compile(r"[(\[（“]([^()\[\]（）“”]*)[)\]）”]")
_CJK = re.compile(r"[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\uf900-\ufaff]")
_CJK_RUN = re.compile(rf"{_CJK.pattern}+")
_HANGUL = re.compile(r"[\uac00-\ud7af]")
_INITIALS = re.compile(r"(?:[A-Z][.\-]*)+")
_LETTERS = re.compile(r"[A-Za-z0-9]+")
_PATRONYMIC = re.compile(r".{3,}(?:ovich|evich|ovna|evna|ichna)", re.IGNORECASE)
_DOUBLE_FAMILIES = ("欧阳", "歐陽", "司马", "司馬", "诸葛", "上官", "皇甫", "司徒", "남궁", "황보")
_COLLECTIVE = re.compile(
    r"\b(?:consorti(?:um|a)|consorcio|collaborations?|collaborative|collaborators|investigators|committee|"
    r"groupe|grupo|gruppe|arbeitsgruppe|network|society|association|organi[sz]ation|initiative|"
    r"task force|working party|council|institute|university|foundation|commission|ministry|agency|federation|"
    r"alliance|project|programme|trialists|contributors|centers? for|centres? for|department of)\b",
    re.IGNORECASE,
)
# Group and Team are family names too, and a person who is taken for a body is lost, so these need a second sign.
_GROUP = re.compile(r"\b(?:group|team)\b", re.IGNORECASE)
_GROUP_SIGN = re.compile(
    r"[A-Z]{2}|\d|(?:\S+ ){4}|(?i:\b(?:study|studies|working|research|writing|trials?|steering|advisory|expert|"
    r"interest|cooperative|oncology|core|development|science|review|response|for|of|on)\b)"
)


class Name(NamedTuple):
    """A name in folded words. Written forms with equal parts are one name."""

    given: tuple[str, ...]  # an initial is a word of one letter
    family: tuple[str, ...]  # with its particles
    suffix: str = ""
    native: str = ""  # in Chinese, Japanese or Korean script, which tells apart names that share a Latin form

    @property
    def surnames(self) -> tuple[str, ...]:
        """The family name without its particles."""
        if len(self.family) == 1:
            return self.family
        return tuple(word for word in self.family if word not in PARTICLES) or self.family[-1:]

    @property
    def suffix_word(self) -> str:
        """The suffix as databases write it when they take it for the family name."""
        return "junior" if self.suffix == "jr" else self.suffix

    @property
    def key(self) -> str:
        """Family name and first initial."""
        return "".join(self.surnames) + "_" + (self.given[0][0] if self.given else "")

    @property
    def is_spelled_out(self) -> bool:
        """Whether any given name is more than an initial."""
        return any(len(word) > 1 for word in self.given)


def is_collective(text: str) -> bool:
    """Whether an unsplit name is a consortium's or another body's."""
    marked = _COLLECTIVE.search(text) or (_GROUP.search(text) and _GROUP_SIGN.search(text))
    # "Council, Victoria" is a person.
    return bool(marked) and len(text.split()) > 1 and not re.fullmatch(r"\S+,( \S+){1,2}", text)


def parse(written: str) -> Name:
    """Read `Ana Soto`, `Soto, Ana`, `Soto AB`, `SOTO Ana` and the like."""
    if (plain := _TWO_WORDS.fullmatch(written)) and plain[1] != plain[3]:
        first, last = plain[1].lower(), plain[3].lower()
        return Name((last,), (first,)) if plain[2] else Name((first,), (last,))
    native = ""
    birth_name: list[str] = []
    if not written.isascii():
        written = unicodedata.normalize("NFKC", written)
        if native := "".join(_CJK.findall(written)):
            romanised = _CJK_RUN.sub(" ", written)
            if not words(romanised):
                return _native_name(written, native)
            written = romanised
    if match := _BIRTH_NAME.search(written, 3):
        written, birth_name = written[: match.start()] + written[match.end() :], words(match[1])
    unbracketed = _BRACKETED.sub(" ", written)
    text, suffix = stripped(latin(unbracketed if unbracketed.strip(" ,") else written))
    suffix = suffix_of(suffix)
    family, comma, given = text.partition(",")
    if not comma or not _LETTERS.search(given) or not _LETTERS.search(family):
        given, family = _split(text.replace(",", " "))
    given, family = _with_initials_as_given(given, family, text.isupper())
    given_words, family_words = _given_words(given, text.isupper()), words(family)
    # One name in both fields is how forms take a person who has only one.
    if given_words == family_words and len(given) > 6 and len(given_words) == 1 and not syllables(given_words[0]):
        given_words = []
    # "Witte, T. de".
    while len(given_words) > 1 and _is_particle(given_words[-1], given):
        family_words.insert(0, given_words.pop())
    if len(given_words) > 1 and all(len(word) > 1 and len(syllables(word)) == 1 for word in given_words[:2]):
        given_words[:2] = ["".join(given_words[:2])]
    # A former family name counts as one more part, so that the name relates to both of its forms.
    family_words[:0] = [word for word in birth_name if word not in family_words]
    return Name(tuple(given_words), tuple(family_words) or (written.strip(),), suffix, native)


def _with_initials_as_given(given: str, family: str, shouting: bool) -> tuple[str, str]:
    """Moves initials out of the family field: `M. Roth, Ryan`, `Kumar R, Anil` and `R, Kavya`."""
    if family.istitle() and family.isalpha() and len(family) > 1:
        return given, family
    parts = re.sub(r"\.(?=[A-Za-z]{2})", ". ", family).split()
    letters = [part for part in parts if _is_initials(part, True) and (len(part) == 1 or "." in part or not shouting)]
    # Without a dot, a leading letter may be a part of the name, as in "D Souza" and "O Brien".
    letters = [part for part in letters if part.endswith(".") or part != parts[0] or len(letters) == len(parts)]
    if not letters or (len(letters) == len(parts) and not re.search("[A-Za-z][a-z]|[A-Z]{4}", given)):
        return given, family
    if len(letters) < len(parts):
        return " ".join([given, *letters]), " ".join(part for part in parts if part not in letters)
    # "O, Minsu" is Korean, and "E, Weinan" Chinese.
    return (given, family) if family in ("O", "E") and korean_syllables(given.strip().lower()) else (family, given)


def _is_particle(word: str, given: str) -> bool:
    """At the end of given names, only lower case tells the particle in `T. de` from the syllable in `Xiao De`."""
    return len(word) > 1 and word in PARTICLES and word in given.split()


def _native_name(written: str, native: str) -> Name:
    parts = _CJK_RUN.findall(written)
    cut = len(parts[0]) if len(parts) == 2 else 2 if native.startswith(_DOUBLE_FAMILIES) or len(native) > 3 else 1
    family, given = "".join(words(native[:cut])), "".join(words(native[cut:]))
    if _HANGUL.match(native):
        family = korean_family(family)
    return Name((given,) if given else (), (family or native,), "", native)


def _split(text: str) -> tuple[str, str]:
    """The given and the family part of a name with no comma."""
    parts = [part for part in re.sub(r"\.(?=[A-Za-z]{2})", ". ", text).split() if _LETTERS.search(part)]
    if len(parts) < 2:
        return "", text
    shouting = text.isupper()
    initial = [_is_initials(part, shouting) for part in parts]
    for end in (0, -1):
        initial[end] &= not _is_shouted_family(parts[end], parts[-1 - end])
    if initial[-1] and not initial[0]:
        cut = max(i for i, is_initial in enumerate(initial) if not is_initial) + 1
        return " ".join(parts[cut:]), " ".join(parts[:cut])
    if not shouting and parts[0].isupper() and not initial[0] and not parts[-1].isupper():
        cut = next(i for i, part in enumerate(parts) if not part.isupper())
        return " ".join(parts[cut:]), " ".join(parts[:cut])
    if len(parts) == 3 and _PATRONYMIC.fullmatch(parts[2]) and len(parts[1]) > 2 and not _PATRONYMIC.match(parts[1]):
        return " ".join(parts[1:]), parts[0]
    # A capitalised particle counts too, but not before a Chinese family name, as in "Xiao De Wang".
    # Before an initial, as in "J. del R. Soto", a particle belongs to the given names.
    after = max((i for i in range(len(parts) - 1) if initial[i]), default=0) + 1
    cut = next((i for i in range(after, len(parts) - 1) if parts[i] in PARTICLES and len(parts[i]) > 1), len(parts) - 1)
    while (
        cut > 1 and len(parts[cut - 1]) > 1 and parts[cut - 1].lower() in PARTICLES and not syllables(parts[-1].lower())
    ):
        cut -= 1
    return " ".join(parts[:cut]), " ".join(parts[cut:])


def _is_shouted_family(part: str, other: str) -> bool:
    """`Xiaolan HOU` ends in a family name, and `Hartley DW` in initials."""
    word = part.lower()
    if len(word) < 2 or not word.isalpha():
        return False
    return word in ("kim", "lee", "lim", "cho", "ito", "roy", "rao", "das", "ali") or (
        len(syllables(word)) == 1 and (len(word) > 2 or len(syllables(other.lower().replace("-", ""))) == 2)
    )


def _is_initials(part: str, shouting: bool) -> bool:
    if not _INITIALS.fullmatch(part):
        return False
    runs = _LETTERS.findall(part)
    if all(len(run) == 1 for run in runs):
        return True
    letters = "".join(runs)
    vowels = bool(set(letters) & set("AEIOUY"))
    if shouting:
        return len(letters) <= 3 and letters != "NG" and (not vowels or (len(letters) == 2 and not _is_word(letters)))
    return len(letters) <= 3 or (len(letters) == 4 and not vowels)


def _is_word(letters: str) -> bool:
    return bool(syllables(letters.lower())) or letters in ("ED", "AL", "JO", "OH", "HO", "KO")


def _given_words(given: str, shouting: bool) -> list[str]:
    result: list[str] = []
    for part in _LETTERS.findall(given):
        if len(part) > 1 and part.isupper() and _is_initials(part, shouting) and not (len(part) > 2 and _is_word(part)):
            result.extend(part.lower())
        elif not part.isdigit():
            result.append(part.lower())
    return result
