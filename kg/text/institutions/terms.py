"""Text as terms: one spelling for a word's abbreviations and translations, and one term for a place's words."""

import gzip
import re
from functools import cache
from pathlib import Path

import msgspec
from rapidfuzz.distance import OSA

from kg.text.institutions.vocabulary import FILLERS, FORMS, KINDS, NATIONAL, PHRASES, PLAIN, SYSTEMS
from kg.text.names.spelling import words

SHIPPED = Path(__file__).with_name("lexicon.json.gz")

# What stands between a term and the one before it.
SPACE, OF, AND, AT, HYPHEN = range(5)
_LINKS = {"and": AND, "und": AND, "et": AND, "y": AND, "e": AND, "&": AND, "at": AT, "in": AT, "the": SPACE}
# With a full stop these are initials.
_LONE_LETTERS = {"N": "north", "S": "south", "E": "east", "W": "west", "I": "1", "V": "5"}
_ARTICLES = frozenset({"La", "Las", "Le", "Les", "Los", "El", "Al"})

# Chinese, Japanese and Korean put no space before the word for the kind of body.
_UNSPACED = {
    "大学": "univ", "大學": "univ", "대학교": "univ", "科学院": "acad sci", "学院": "coll", "學院": "coll",
    "研究所": "inst", "研究院": "inst", "연구소": "inst", "연구원": "inst", "医院": "hosp", "醫院": "hosp",
    "病院": "hosp", "병원": "hosp", "株式会社": "corp", "有限公司": "corp", "学部": "fac", "研究科": "fac",
}  # fmt: skip
_KIND = "|".join(_UNSPACED)
_WIDE = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
# U.S.A., M. D. and AT&T are one word each.
_LETTERS = r"[A-Z](?:(?:\.[A-Z]|\. [A-Z](?=\.))+|[A-Z]+&[A-Z])\b"
_WORD = re.compile(
    rf"{_LETTERS}|&|{_KIND}|(?:(?!{_KIND})[{_WIDE}])+"
    rf"|(?:[^\W_{_WIDE}]|[\u0300-\u036f\u0900-\u0dff\u0e00-\u0e7f]|['’`´ʼ](?=\w))+"
)
_ASCII_WORD = re.compile(rf"{_LETTERS}|&|[A-Za-z0-9]+(?:['`][A-Za-z]+)*")
_ELIDED = re.compile(r"^(?:[dlDL]|[dD]ell|[dD]all)['’`´ʼ](?=\w{2})|^[dl](?=[A-Z][a-z])")
_UMLAUT = re.compile(r"(?<=[aou])(?<!qu)(?<!gu)e(?=[^aeiou])")
_STEMS = {form[:-1]: term for form, term in FORMS.items() if form.endswith("*")}
_STEM = re.compile("|".join(sorted(_STEMS, key=len, reverse=True)))
# `Universitätsstraße` is no university.
_STREET_ENDINGS = ("strasse", "platz", "allee", "gatan", "straat")
_OFTEN_MISTYPED = {
    word[0]: word
    for word in ("university", "institute", "department", "technology", "laboratory", "engineering", "hospital")
}
_MOST_REMEMBERED = 500_000


class Tables(msgspec.Struct):
    """What `python -m kg.training.institutions.lexicon` learns."""

    # A word, and the term that stands for it: its abbreviation, or a city's usual name.
    synonyms: dict[str, str] = {}
    # Terms with spaces between them, and the one term that they make.
    phrases: dict[str, str] = {}
    # Terms for what departments study.
    subjects: list[str] = []
    # A term, and the places of that name, which are decoded only when they are needed.
    places: dict[str, msgspec.Raw] = {}
    # Names that several institutions share, each in its own city, such as `univ calif`.
    systems: list[str] = []


class Token(msgspec.Struct, frozen=True, gc=False):
    term: str
    word: str  # as written
    start: int
    end: int
    link: int


class Lexicon:
    """Turns text into terms. `common` has the terms that are in many names, and so identify none."""

    def __init__(self, tables: Tables) -> None:
        self.synonyms, self.places, self.systems = tables.synonyms, tables.places, SYSTEMS.union(tables.systems)
        self.common = frozenset(tables.subjects) | KINDS | PLAIN | NATIONAL
        self._phrases = tables.phrases | PHRASES
        self._openings = {phrase[:at] for phrase in self._phrases for at in _spaces(phrase)}
        self._known: dict[str, tuple[str, ...]] = {}

    def word_terms(self, word: str) -> tuple[str, ...]:
        """A word's terms. Most have one, and a filler has none."""
        terms = self._known.get(word)
        if terms is None:
            if len(self._known) > _MOST_REMEMBERED:
                self._known.clear()
            terms = self._known[word] = tuple(self._term(word).split())
        return terms

    def _term(self, word: str) -> str:
        if word in _UNSPACED:
            return _UNSPACED[word]
        is_plain = word.isascii() and (word.isdigit() or (word.istitle() and word.isalpha()))
        plain = word.lower() if is_plain else "".join(words(_ELIDED.sub("", word)))
        if word in ("US", "U.S"):
            return "unitedstates"
        if plain in FILLERS or word == "&":
            return ""
        if plain in FORMS:
            return FORMS[plain]
        if stem := _STEM.match(plain):
            return "strasse" if plain.endswith(_STREET_ENDINGS) else _STEMS[stem[0]]
        plain = _UMLAUT.sub("", plain) if len(plain) > (6 if word.isupper() else 4) else plain
        if (meant := _OFTEN_MISTYPED.get(plain[:1])) and OSA.distance(plain, meant, score_cutoff=1) <= 1:
            return self._term(meant)
        return self.synonyms.get(plain, plain.lstrip("0") or plain)

    def tokens(self, text: str) -> list[Token]:
        """The terms of a text, in order, with where each stands."""
        found: list[Token] = []
        link, article, opens, known = SPACE, -1, False, self._known.get
        for match in (_ASCII_WORD if text.isascii() else _WORD).finditer(text):
            word = match[0]
            start, end = match.span()
            terms = known(word) or self.word_terms(word)
            if word in _LONE_LETTERS and text[end : end + 1] in " ":
                terms = (_LONE_LETTERS[word],)
            if not terms:
                if word in _ARTICLES:
                    article = start
                else:
                    link = link or _LINKS.get(word.lower(), OF)
                continue
            if article >= 0:
                start, article = article, -1
            if not link and start and text[start - 1] in "-‐–":
                link = HYPHEN
            for term in terms:
                found.append(Token(term, word, start, end, link))
                opens = opens or term in self._openings
                link = SPACE
        return self._with_phrases(found) if opens and len(found) > 1 else found

    def _with_phrases(self, tokens: list[Token]) -> list[Token]:
        """Each longest phrase becomes its term."""
        merged: list[Token] = []
        at = 0
        while at < len(tokens):
            first, phrase = tokens[at], ""
            at += 1
            run, end = first.term, at
            while run in self._openings and end < len(tokens):
                run = f"{run} {tokens[end].term}"
                end += 1
                if run in self._phrases:
                    phrase, at = self._phrases[run], end
            if phrase:
                merged += (
                    Token(term, first.word, first.start, tokens[at - 1].end, first.link) for term in phrase.split()
                )
            else:
                merged.append(first)
        return merged

    def terms(self, text: str) -> list[str]:
        return [token.term for token in self.tokens(text)]


def _spaces(phrase: str) -> list[int]:
    return [at for at, letter in enumerate(phrase) if letter == " "]


@cache
def lexicon() -> Lexicon:
    """The shipped lexicon."""
    return Lexicon(msgspec.json.decode(gzip.decompress(SHIPPED.read_bytes()), type=Tables))


def affiliation_words(affiliation: str) -> list[str]:
    """The telling words of an affiliation, with abbreviations, translations and full forms alike."""
    return lexicon().terms(affiliation)
