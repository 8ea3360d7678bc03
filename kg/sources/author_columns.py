"""A file's column or tag of authors: how it writes names, and what to tell the user where that is in doubt."""

import re
from collections.abc import Sequence

from kg.sources import name_lists
from kg.sources.commas import Order
from kg.sources.files import Notice, Unreadable
from kg.sources.name_lists import AuthorList, Style
from kg.text import names

_WORD = re.compile(r"\b[^\W\d_a-z][^\W\d_][\w'’-]*")
_REMARK = re.compile(r"\([^()]*\)|<[^<>]*>")
# No person's name has more capitalised words than this, but for a few in Sri Lanka and Brazil.
_MOST_WORDS = 5
_LONGEST = 80
_NO_NAME = re.compile(r"[\W\d_]*\d[\W\d_]*|https?://.*|\S+@\S+")


class AuthorColumn:
    """`label` is what messages call it, as in `column Authors`."""

    def __init__(self, label: str, sample: Sequence[Sequence[str]], promised: Style, one_name: bool) -> None:
        """`sample` has the texts of the first records. Raises `Unreadable` if most hold no believable names."""
        self._label, self._one_name = label, one_name
        seen = name_lists.style_of(text for texts in sample for text in texts[:3])
        order = seen.order if promised.order is Order.UNKNOWN else promised.order
        self._style = Style(order, seen.run_together or promised.run_together)
        firsts = [texts[0] for texts in sample[:200] if texts]
        faults = [fault for text in firsts if (fault := self._fault(text))]
        if 2 * len(faults) > len(firsts) and (len(faults) > 1 or len(firsts[0]) > _LONGEST):
            raise Unreadable(f"has in its {label} {faults[0]}", "authors_implausible")

    def _fault(self, text: str) -> str:
        if _NO_NAME.fullmatch(text):
            return f"{text[:60]!r}, which is no name; head the column that holds the names `authors`"
        try:
            found = name_lists.split(text, self._style, self._one_name).names
        except Unreadable:
            return ""
        if len(found) == 1 and _is_too_long(found[0]):
            return f"{text[:60]!r}, which is too long for one name; put semicolons between the authors"
        return ""

    def split(self, texts: Sequence[str]) -> tuple[AuthorList, list[Notice]]:
        """One record's authors. Raises `Unreadable`."""
        whole = AuthorList()
        for text in texts:
            try:
                found = name_lists.split(text, self._style, self._one_name or len(texts) > 1)
            except Unreadable as error:
                raise Unreadable(f"in its {self._label}, {error}", error.code) from error
            whole.names += found.names
            whole.truncated |= found.truncated
            whole.doubtful = whole.doubtful or found.doubtful
        notices = []
        if whole.doubtful:
            cause = (
                f"has in its {self._label} a comma that may stand inside a name or between two, and the rest of the "
                "file does not tell which; semicolons between the authors leave no doubt"
            )
            example = f"{whole.doubtful[:80]!r} is read as {len(whole.names)} {'name' + 's' * (len(whole.names) > 1)}"
            notices.append(Notice(cause, "authors_ambiguous", example))
        if long := next(filter(_is_too_long, whole.names), ""):
            cause = f"has in its {self._label} a name so long that it may be several people"
            notices.append(Notice(cause, "authors_implausible", repr(long[:80])))
        return whole, notices


def _is_too_long(name: str) -> bool:
    if len(name) < 20 or name.endswith(",") or ",," in name or names.is_collective(name):
        return False
    name = _REMARK.sub("", name)
    return len(name) > _LONGEST or len(_WORD.findall(name)) > _MOST_WORDS + 2 * ("," in name)
