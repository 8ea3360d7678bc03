"""Telling a text from a copy that lost its letters in another encoding, as `P?aczek` or `PÅ‚aczek` for `Płaczek`."""

import re

from rapidfuzz.distance import LCSseq

# What encoders put for a letter that they lack, and UTF-8 that was read as Windows-1252.
_FLAW = re.compile("[?\ufffd]|[Â-ï][\x80-¿€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]")
_OTHER = re.compile(r"[^a-z0-9]+")


def flaws(text: str) -> int:
    return len(_FLAW.findall(text))


def is_damaged(copy: str, original: str) -> bool:
    """Whether the copy has more flaws, and the original's ASCII letters with few others."""
    if original.isascii() or flaws(copy) <= flaws(original):
        return False
    ours, theirs = (_OTHER.sub("", text.lower()) for text in (copy, original))
    # An encoder may also put a plain letter for an accented one.
    replaced = len(original) - len(original.encode("ascii", "ignore"))
    common = LCSseq.similarity(ours, theirs)
    return common >= 0.9 * min(len(ours), len(theirs)) and len(ours) <= 1.1 * common + replaced
