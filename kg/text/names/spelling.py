"""Reducing the spellings of a word to one."""

import re
import unicodedata
from functools import cache, lru_cache

from anyascii import anyascii

_WORD = re.compile(r"[a-z0-9]+")
_MARKS = re.compile(r"['`\"^~\\]")
_SYLLABLE = (
    r"(?:(?:[zcs]h|[bpmfdtnlgkhrzcsyw])?(?:ang|eng|ong|ai|ei|ao|ou|an|en|a|o|e)|er"
    r"|(?:[zcs]h|[bpmdtnlrzcsjqxy])i|[bpmdtnljqx]i(?:ang|ong|an|ao|ng|a|e|u|n)|ying?"
    r"|(?:[zcs]h|[bpmfdtnlgkhrzcsjqxyw])u|(?:[zcs]h|[dtnlgkhrzcsjqxy])u(?:ang|ai|an|a|o|i|n|e)|[ln](?:v|yu))"
)
# Inside a word, pinyin starts a syllable with a consonant wherever it can.
_PINYIN = re.compile(rf"({_SYLLABLE})((?![aeo]){_SYLLABLE})?")
_SOUNDS = {
    "ae": "a", "oe": "o", "ue": "u", "ou": "u", "ph": "f", "th": "t", "kh": "h", "ck": "k", "sch": "sh",
    "tch": "ch", "dj": "d", "tz": "ts", "x": "ks", "w": "v", "y": "i", "j": "i",
}  # fmt: skip
_SOUND = re.compile("|".join(_SOUNDS))
_ALIKE = str.maketrans("cqzf", "kksv", "h")
_DOUBLED = re.compile(r"(.)\1+")
# Family names whose usual Latin form is not their letter-by-letter one, or that have several.
_ROMANISED = {
    "gim": "kim", "i": "lee", "yi": "lee", "rhee": "lee", "bag": "park", "pak": "park", "choe": "choi",
    "jeong": "jung", "gang": "kang", "yun": "yoon", "im": "lim", "gwon": "kwon", "sin": "shin", "o": "oh",
}  # fmt: skip


def latin(text: str) -> str:
    """Text in ASCII letters, with its case. Apostrophes go, so that O'Neil is one word."""
    return _MARKS.sub("", text if text.isascii() else anyascii(unicodedata.normalize("NFKC", text)))


def words(text: str) -> list[str]:
    return _WORD.findall(latin(text).lower())


def fold(text: str) -> str:
    """Lower-case ASCII words with a space between them: the form in which text is searched and compared."""
    return " ".join(words(text))


@lru_cache(maxsize=1 << 18)
def syllables(word: str) -> tuple[str, ...]:
    """The one or two syllables of a word that reads as pinyin, or nothing. In such words every letter counts."""
    match = _PINYIN.fullmatch(word)
    return tuple(filter(None, match.groups())) if match else ()


@lru_cache(maxsize=1 << 18)
def skeleton(word: str) -> str:
    """A word without what transliterations disagree on: Müller and Mueller, or Sergei and Sergey, share one."""
    if len(word) < 4 or len(syllables(word)) == 1:
        return {"lv": "lu", "lyu": "lu"}.get(word, word)
    return _DOUBLED.sub(r"\1", _SOUND.sub(lambda match: _SOUNDS[match[0]], word))


def sound(word: str) -> str:
    """Coarser than `skeleton`: letters that sound alike are one, and silent ones go."""
    return skeleton(word).translate(_ALIKE).removesuffix("e")


def korean_family(word: str) -> str:
    return _ROMANISED.get(word, word)


@cache
def _formal_names() -> dict[str, frozenset[str]]:
    from nicknames import NickNamer

    formal = {nick: set(names) for nick, names in NickNamer().canonical_lookup.items()}
    for line in _SHORT_FORMS.split(";"):
        name, *nicks = line.split()
        for nick in nicks:
            formal.setdefault(nick, set()).add(name)
    return {nick: frozenset(names) for nick, names in formal.items()}


def formal_names(word: str) -> frozenset[str]:
    """The given names that a word is short for."""
    return _formal_names().get(word, frozenset())


def other_initials(word: str) -> set[str]:
    """The initials of the given names that a word is short for."""
    names = formal_names(word)
    return {name[0] for name in names} - {word[0]} if names and not syllables(word) else set()


# The nicknames package is English. These are the usual ones of other languages.
_SHORT_FORMS = """
    aleksandr sasha sascha; alexander sasha sascha sander; aleksandra sasha ola; aleksei alyosha; dmitri dima mitya;
    mikhail misha; ekaterina katya katia; evgeni zhenya; vladimir volodya vova; nikolai kolya; natalia natasha;
    maria masha; tatiana tanya; anastasia nastya; konstantin kostya; ivan vanya; pavel pasha; elena lena;
    francisco paco pancho curro; jose pepe; ignacio nacho; manuel manolo; enrique quique kike; guillermo memo;
    dolores lola; eduardo lalo; jesus chus chucho; concepcion concha; antonio toni tono; josep pep; francesc cesc;
    giuseppe beppe peppe pino; giovanni gianni; luigi gigi; salvatore toto; alessandro sandro; vincenzo enzo;
    johannes hans hannes jan; joachim achim jochen; josef sepp; nikolaus klaus; ulrich uli ueli; friedrich fritz;
    cornelis kees cees; hendrik henk; willem wim pim; gerardus gerrit; jacobus jaap; antonius ton; matthijs thijs;
    jakub kuba; malgorzata gosia; katarzyna kasia; joanna asia; barbara basia; tomasz tomek; wojciech wojtek;
    jan honza; konstantinos kostas; ioannis yannis giannis; georgios george giorgos yorgos; dimitrios dimitris;
    nikolaos nikos; athanasios thanos thanasis; emmanouil manolis manos; panagiotis panos; vasileios vasilis;
    anastasios tasos; evangelos vangelis; istvan pista;
    mohammad md mohd mohammed; muhammad md mohd mohammad mohammed muhammed; mohammed md mohd
"""
