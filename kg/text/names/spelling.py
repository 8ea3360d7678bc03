"""Reducing the spellings of a word to one."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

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
_VIETNAMESE = re.compile(
    r"(?:ngh?|nh|ph|th|tr|kh|ch|gi|qu|[bcdghklmnprstvx])?(?:uye|uo|ie|ye|o[ae]|u[aey]|[aeiouy])(?:ng|nh|ch|[cmnptiouy])?"
)
_KOREAN_SYLLABLE = r"(?:[cs]h|[bdghjklmnprst])?[wy]?(?:ae|e[aeou]|o[eiou]|ui|ai|[aeiou])(?:ng|ck|[hklmnp])??"
_KOREAN = re.compile(f"({_KOREAN_SYLLABLE})({_KOREAN_SYLLABLE})??")
_JAPANESE = re.compile(r"(?:(?:[cs]h|ts|[bghkmnr]y|[bdfghjkmnrstwyz])?[aeiou]){3,}")


class Origin(NamedTuple):
    """Which romanisations a name may follow."""

    chinese: bool
    korean: bool


def _rewriter(rules: dict[str, str]) -> Callable[[str], str]:
    """Replaces each pattern by its text, in one pass from left to right. The earlier of two patterns wins."""
    pattern, texts = re.compile("|".join(f"({rule})" for rule in rules)), list(rules.values())
    return partial(pattern.sub, lambda match: texts[(match.lastindex or 1) - 1])


_respelled = _rewriter({
    "shch|sch": "sh", "t?sch|tch": "ch", "ae": "a", "oe": "o", "ue|ou|oo": "u", "ee": "i", "(?<=o)ff$": "v", "ph": "f",
    "th": "t", "kh": "h", "ck": "k", "dj": "d", "tz": "ts", "x": "ks", "w": "v", "qv": "qu", "[yj]": "i",
})  # fmt: skip
_voiced = _rewriter({
    "^abd[aeiou]?l?": "abd", "(?<=..)[aeiou]l?din[ae]?$": "din", "^ch?(?=r)|^h(?=ris)": "k",
    "ch": "ch", "sh|si(?=[aou])": "sh", "[cq]": "k",
    "z": "s", "f": "v",
    "(?<=[aeioulr])h(?=[aeiou])|^h(?=.{5})": "g", "(?<=.)h": "", "^ie": "a", "ei$": "i",
    "(?<=[aou])ie|io(?=[dnv])": "e",
})  # fmt: skip
_merged_vowels = _rewriter({"e(?=.)": "a", "o(?=.)": "u"})
_korean = _rewriter({
    "ng": "ng", "ee|ui": "i", "w?(?:oo|u)": "u", "eo|ou|eu": "u", "ea|ai": "ae", "oi": "oe", "ck|g": "k", "b": "p",
    "d": "t", "ch": "j", "r": "l", "sh": "s", "h(?![aeiouwy])": "",
})  # fmt: skip
_single = partial(re.compile(r"(.)(?=\1)").sub, "")
# Family names whose usual Latin form is not their letter-by-letter one, or that have several.
_ROMANISED = {
    "gim": "kim", "i": "lee", "yi": "lee", "rhee": "lee", "bag": "park", "pak": "park", "choe": "choi",
    "jeong": "jung", "gang": "kang", "yun": "yoon", "im": "lim", "gwon": "kwon", "sin": "shin", "o": "oh",
}  # fmt: skip
_KOREAN_FAMILIES = frozenset(
    """kim lee park choi jung kang cho yoon jang lim han oh seo shin kwon hwang ahn song ryu yoo hong jeon ko moon yang
    son sohn bae baek paik heo nam shim noh roh ha kwak sung cha joo woo koo min na jin ji eom chae won chun bang kong
    hyun ham byun yeom yeo choo do so seok sun seol ma gil yeon wi pyo myung ki ban ra ok yook maeng tak""".split()  # noqa: SIM905
)


def latin(text: str) -> str:
    """Text in ASCII letters, with its case. Apostrophes go, so that O'Neil is one word."""
    return _MARKS.sub("", text if text.isascii() else anyascii(unicodedata.normalize("NFKC", text)))


def words(text: str) -> list[str]:
    return _WORD.findall(latin(text).lower())


def fold(text: str) -> str:
    """Lower-case ASCII words with a space between them: the form in which text is searched and compared."""
    return " ".join(words(text))


@lru_cache(maxsize=1 << 17)
def syllables(word: str) -> tuple[str, ...]:
    """The one or two syllables of a word that reads as pinyin, or nothing. In such words every letter counts."""
    match = _PINYIN.fullmatch(word) if word[-1:] in "aeiounvgr" else None
    return tuple(filter(None, match.groups())) if match else ()


def is_one_syllable(word: str) -> bool:
    """Whether a word reads as one Chinese or Vietnamese syllable, where a letter more or less is another name."""
    return len(word) < 8 and (len(syllables(word)) == 1 or bool(_VIETNAMESE.fullmatch(word)))


def is_japanese(word: str) -> bool:
    return bool(_JAPANESE.fullmatch(word))


def korean_syllables(word: str) -> tuple[str, ...]:
    """The one or two syllables of a word that reads as Korean, or nothing."""
    match = _KOREAN.fullmatch(word)
    return tuple(filter(None, match.groups())) if match else ()


@lru_cache(maxsize=1 << 17)
def skeleton(word: str) -> str:
    """A word without what transliterations disagree on: Müller and Mueller, or Sergei and Sergey, share one."""
    if len(word) < 4 or is_one_syllable(word):
        return {"lv": "lu", "lyu": "lu", "iu": "yu", "ia": "ya"}.get(word, word)
    return _single(_respelled(word))


@lru_cache(maxsize=1 << 17)
def sound(word: str, korean: bool = False) -> str:
    """Coarser than `skeleton`: Muhammad and Mohamed share one, and in Korean names Junghoon and Jeonghun."""
    if korean and korean_syllables(word):
        return _single(_korean(word))
    if len(word) < 4 or is_one_syllable(word):
        return skeleton(word)
    return _single(_merged_vowels(_voiced(skeleton(word))))


def korean_family(word: str) -> str:
    """The usual Latin form of a Korean family name."""
    return _ROMANISED.get(word, word)


@lru_cache(maxsize=1 << 16)
def origin_of(family: str) -> Origin:
    """What a family name suggests. Some, such as Kang, are both Chinese and Korean."""
    chinese = len(syllables(family)) == 1
    usual = korean_family(family)
    korean = usual in _KOREAN_FAMILIES or (not chinese and len(family) <= 6 and sound(usual, True) in _KOREAN_SOUNDS)
    return Origin(chinese, korean)


_KOREAN_SOUNDS = frozenset(sound(family, True) for family in _KOREAN_FAMILIES)
