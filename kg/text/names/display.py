"""Choosing and writing the name under which an author is shown."""

from collections.abc import Mapping

from kg.text.names.parsing import parse


def shown(written: str) -> str:
    """`Soto, Ana` as `Ana Soto`. Other forms stay as they are."""
    family, comma, rest = written.partition(",")
    given, _, suffix = rest.partition(",")
    if not comma or given.strip(" .").lower() in ("jr", "sr", "ii", "iii"):
        return written
    if parse(written).native and not any(letter.isascii() and letter.isalpha() for letter in written):
        return family.strip() + given.strip()
    return " ".join(f"{given} {family} {suffix}".split())


def best_name(counts: Mapping[str, int]) -> str:
    """Of a person's written names and how often each is used: the most used one that is spelled out."""
    if len(counts) == 1:
        return next(iter(counts))

    def merit(written: str) -> tuple[bool, bool, int, bool, int, str]:
        cased = not any(
            len(word) > 2 and word.isalpha() and word.isupper() for word in written.replace(",", " ").split()
        )
        return parse(written).is_spelled_out, cased, counts[written], not written.isascii(), len(written), written

    return max(counts, key=merit)
