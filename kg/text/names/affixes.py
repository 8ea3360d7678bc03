"""What stands around a name without being a given or family name: titles, generational suffixes and degrees."""

import re

# Each written suffix, folded, and the one form that stands for it.
SUFFIXES = {
    "jr": "jr", "jnr": "jr", "junior": "jr", "sr": "sr", "snr": "sr", "ii": "ii", "2nd": "ii", "iii": "iii",
    "3rd": "iii", "iv": "iv", "4th": "iv", "filho": "filho", "neto": "neto", "netto": "neto", "sobrinho": "sobrinho",
}  # fmt: skip
# These are ordinary family or given names too.
_ALSO_NAMES = frozenset({"junior", "filho", "neto", "netto", "sobrinho"})

TITLES = frozenset("dr dra drs prof profa professor mr mrs ms miss sir dame rev assoc asst emeritus".split())  # noqa: SIM905

# Degrees that are never a name, and seldom anyone's initials.
DEGREES = frozenset(
    """phd dphil dsc drph edd psyd pharmd mbbs mbchb mbbch bmbs mph msph mspt mhs mhsc msc mscn mres mphil mba msn msw
    mpharm bpharm bsc bsn meng beng mtech btech dds dmd dvm dnp dpt aprn crnp fnp lcsw facs facp facc faap faan frcp
    frcpc frcpath frcs frcsc fracp frcog frcpch mrcp mrcs mrcgp skom mkom spd mpd ssi msi esq habil""".split()  # noqa: SIM905
)
# Degrees that read as initials unless a whole name stands before them.
SHORT_DEGREES = frozenset("md do rn rd np pa pt ms ma ba bs jd dm mt st se mm mca mds bds dnb".split())  # noqa: SIM905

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
