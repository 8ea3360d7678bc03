"""What stands around a name without being a given or family name: titles, generational suffixes and degrees."""

import re

from kg.text.names.counts import world
from kg.text.names.spelling import fold

# Each written suffix, folded, and the one form that stands for it.
SUFFIXES = {
    "jr": "jr", "jnr": "jr", "junior": "jr", "sr": "sr", "snr": "sr", "ii": "ii", "2nd": "ii", "iii": "iii",
    "3rd": "iii", "iv": "iv", "4th": "iv", "filho": "filho", "neto": "neto", "netto": "neto", "sobrinho": "sobrinho",
}  # fmt: skip
# These are ordinary family or given names too.
_ALSO_NAMES = frozenset({"junior", "filho", "neto", "netto", "sobrinho"})

TITLES = frozenset("dr dra drs ir prof profa professor mr mrs ms miss sir dame rev assoc asst emeritus".split())  # noqa: SIM905

# Degrees that are never a name, and seldom anyone's initials.
DEGREES = frozenset(
    """phd dphil dsc drph edd psyd pharmd mbbs mbchb mbbch bmbs mph msph mspt mhs mhsc msc mscn mres mphil mba msn msw
    mpharm bpharm bsc bsn meng beng mtech btech dds dmd dvm dnp dpt aprn crnp fnp lcsw facs facp facc faap faan frcp
    frcpc frcpath frcs frcsc fracp frcog frcpch mrcp mrcs mrcgp skom mkom spd mpd ssi msi esq habil""".split()  # noqa: SIM905
)
# Degrees that read as initials unless a whole name stands before them.
SHORT_DEGREES = frozenset("md do rn rd np pa pt ms ma ba bs jd dm mt st se mm mca mds bds dnb".split())  # noqa: SIM905

_AFFIXES = TITLES | DEGREES | SHORT_DEGREES | SUFFIXES.keys()
_PLAIN = re.compile(r"(?:[A-Za-z]{2,}+|[A-Z]\.?(?![A-Za-z])|[ ,\-])*+")
_FOOTNOTES = re.compile(r"[*†‡§¶#✉¹²³⁰⁴-⁹]+|(?<=[^\W\d]{2})\d{1,2}(?:, ?\d{1,2})*(?!\w)|[ ,]\d+(?:, ?\d+)*$")
_INDONESIAN_DEGREE = re.compile(r"[SM]\.(?![YI][ua]\b|[CKSTZ][hs]\b)[A-Z][a-z]{1,4}\.?")
_NOT_LETTERS = re.compile(r"[\s.]|\(\w+\)$")


def suffix_of(word: str) -> str:
    """The generational suffix that a word is, or "". Lower case and dots tell `Iv` and `I.I.` from numerals."""
    plain = word.strip().removesuffix(".").lower().replace("ú", "u")
    return "" if plain in ("ii", "iii", "iv") and not word.isupper() else SUFFIXES.get(plain, "")


def is_suffix(word: str) -> bool:
    """Whether a word that stands alone in an author list belongs to the name before it, as `Jr.` does."""
    return bool(suffix_of(word)) and word.lower().replace("ú", "u") not in _ALSO_NAMES


def is_title(word: str) -> bool:
    """`Dr.` and `Prof` are titles. `DR` and `MS` are initials."""
    return word.removesuffix(".").lower() in TITLES and not (word.isupper() and len(word) <= 3 and "." not in word)


def is_degree(text: str, after_whole_name: bool = False) -> bool:
    """Whether a text is a degree, such as `Ph.D.`. `MD` is one only after a given and a family name."""
    letters = _NOT_LETTERS.sub("", text)
    if letters.lower() in SHORT_DEGREES:
        return after_whole_name and letters.isupper()
    # "Meng" is a family name, and "MEng" a degree.
    return letters.lower() in DEGREES and (not letters.istitle() or letters in ("Phd", "Msc", "Bsc", "Esq"))


def stripped(written: str) -> tuple[str, str]:
    """A name without titles, degrees, footnote marks and its suffix; and that suffix as it was written."""
    if _PLAIN.fullmatch(written) and _AFFIXES.isdisjoint(written.lower().replace(",", " ").split()):
        return written.strip(" ,"), ""
    unmarked = _FOOTNOTES.sub(" ", written) if re.search(r"[^\W\d]{2}", written) else written
    parts = [words for part in unmarked.split(",") if (words := part.split())]
    for words in parts:
        while len(words) > 1 and is_title(words[0]) and sum(map(len, parts)) > 2:
            del words[0]
    _drop_degrees(parts)
    suffix = ""
    for words in parts:
        # In "Petrov IV" the capitals are initials, and in "Neto, J." and "Ana Neto" the word is the family name.
        others = [word for each in parts for word in each if word is not words[-1]]
        alone = len(words) == 1 and (words is parts[0] or not is_suffix(words[0]))
        if suffix_of(words[-1]) and len(others) > 1 and not alone and not _follows_initial(words):
            suffix = words.pop()
            break
    return ", ".join(" ".join(words) for words in parts if words), suffix


def _follows_initial(words: list[str]) -> bool:
    """`J. B. Neto` has no other family name."""
    return not is_suffix(words[-1]) and len(words) > 1 and len(words[-2].strip(".")) == 1


def _drop_degrees(parts: list[list[str]]) -> None:
    """Takes degrees off the end of a name's comma-separated parts."""
    dropped = False
    while sum(map(len, parts)) > 2:
        *before, last = (word for words in parts for word in words)
        whole = sum(len(word) > 1 and "." not in word for word in before) > 1
        # Alone after two words, the letters are more often initials: "Garcia Lopez, M.A.".
        sure = dropped or len(parts) > 2 or (last.replace(".", "") in ("MD", "RN") and not _is_family_name(before[0]))
        if not (is_degree(last, whole and sure) or (whole and _INDONESIAN_DEGREE.fullmatch(last))):
            break
        dropped = True
        parts[-1].pop()
        if not parts[-1]:
            parts.pop()


def _is_family_name(written: str) -> bool:
    counts, word = world(), fold(written)
    return counts.family.get(word, 0) > counts.given.get(word, 0) or word in ("al", "de", "del", "el", "van", "von")
