"""Parting names that stand with nothing between them, as in Springer's `Ann RoeCarl J. Poe`."""

import re

from kg.sources.files import Unreadable
from kg.sources.name_pieces import is_usual_degree, may_be_degrees
from kg.text.names.affixes import is_suffix, is_title
from kg.text.names.parsing import PARTICLES

# A capital after one of these is inside a word, as in `McRoe`.
_PREFIXES = frozenset({"Mc", "Mac", "Fitz", "St", "d", "l", "al", "el"})
_WORD = re.compile(r",? ([A-Z][A-Za-z.]{1,7}?)(?=[A-Z][a-z]{2}|[ ,]|$)")
_SYLLABLE = 5


def shows(text: str) -> bool:
    """Whether a text holds at least two names of several words that are run together."""
    if re.search("[,&]| and ", (text := _without_degrees(text)).replace(", Jr", "")):
        return False
    return sum(" " in fragment.strip() and not _is_prefix(fragment) for fragment in _fragments(text)) > 1


def split(text: str) -> list[str]:
    """Raises `Unreadable` where a word could belong to the name before it, to the one after it, or to neither."""
    return _joined(_fragments(_without_degrees(text)))


def _without_degrees(text: str) -> str:
    """Their capitals would cut a name."""
    return _WORD.sub(
        lambda word: "" if is_usual_degree(word[1]) or (word[0][0] == "," and may_be_degrees(word[1])) else word[0],
        text,
    )


def _fragments(text: str) -> list[str]:
    cuts = [at for at in range(1, len(text)) if text[at].isupper() and _opens(text, at)]
    return [text[start:end] for start, end in zip([0, *cuts], [*cuts, len(text)], strict=True)]


def _opens(text: str, at: int) -> bool:
    before = text[at - 1]
    if before == ".":
        word = text[max(at - 8, 0) : at].rpartition(" ")[2]
        return is_suffix(word) and not is_title(word)
    if before.isupper():
        return text[at + 1 : at + 2].islower() and text[at - 2 : at] != " O"
    return before.isalpha()


def _is_prefix(fragment: str) -> bool:
    return fragment.rpartition(" ")[2].rpartition("-")[2] in _PREFIXES


def _joined(fragments: list[str]) -> list[str]:
    found: list[str] = []
    for at, fragment in enumerate(fragments):
        last = found[-1] if found else ""
        lone = " " not in fragment
        # `Ann De|Roe|Carl Poe`, but not `Zonglin Di|Yang Liu`.
        after_particle = lone and last.rpartition(" ")[2].lower() in PARTICLES
        if last and (_is_prefix(last) or after_particle):
            found[-1] += fragment
        elif last and " " not in last:
            # `Wen|Guang Chen` is one given name, and `Suharto|Carl Poe` may be two people.
            if len(last) > _SYLLABLE:
                raise _unsafe(last, fragment)
            found[-1] += fragment
        elif lone and last and at == len(fragments) - 1:
            raise _unsafe(last, fragment)
        else:
            found.append(fragment)
    return found


def _unsafe(left: str, right: str) -> Unreadable:
    cause = f"has names that are run together, and {(left + right)[-60:]!r} may be one person or two"
    return Unreadable(f"{cause}; put semicolons between the authors", "authors_run_together")
