"""Tidying text that has passed through web pages, word processors and databases."""

import html
import re
import unicodedata

_ENTITY = re.compile(r"&(?:amp;)*(#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,31});")
_TERMINAL_CODE = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
# Controls, soft hyphens, direction marks and halves of characters. Joiners stay: Persian and Indic names need them.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069"
    "\ud800-\udfff\ufeff\ufffe\uffff]"
)
_INLINE_TAG = re.compile(
    r"</?(?:jats:)?(?:i|b|u|em|strong|sub|sup|inf|sc|scp|tt|span|italic|bold|underline|monospace|font|a|mml:\w+)"
    r"(?:\s[^<>=]{1,40}=[^<>]{0,300})?/?>",
    re.IGNORECASE,
)
_BLOCK_TAG = re.compile(
    r"</?(?:\w+:[\w-]+|p|br|div|h[1-6]|li|ul|ol|title|sec)(?:\s[^<>=]{1,40}=[^<>]{0,300})?\s?/?>", re.I
)
_YEAR = re.compile(r"(?<!\d)(1[4-9]\d\d|2[01]\d\d)(?:[01]\d[0-3]\d)?(?!\d)")
_WHOLE_NUMBER = re.compile(r"(\d+|\d{1,3}(?:[,.'’ ]\d{3}){1,3})(?:[.,]0{1,2})?")
_EXPONENT = re.compile(r"\d(?:[.,]\d{1,20})?[Ee]\+?0?\d")


def visible(text: str) -> str:
    """One line of text with single spaces, and nothing that cannot be shown or stored."""
    if text.isprintable() and "  " not in text:
        return text.strip()
    return " ".join(_INVISIBLE.sub("", without_colours(text)).split())


def without_colours(text: str) -> str:
    """Drops the codes that a terminal leaves in text that was copied from it."""
    return _TERMINAL_CODE.sub("", text) if "\x1b" in text else text


def unescaped(text: str) -> str:
    # html.unescape alone would also take `&copy` out of `cut&copy`.
    return _ENTITY.sub(_character, text) if "&" in text else text


def _character(entity: re.Match[str]) -> str:
    character = html.unescape(f"&{entity[1]};")
    return character if len(character) <= 2 else entity[0]


def tidy(text: str) -> str:
    return unicodedata.normalize("NFC", visible(unescaped(text)))


def without_markup(text: str) -> str:
    """Drops the HTML and JATS tags that publishers leave in titles and abstracts, but not `p < 0.05`."""
    text = unescaped(text)
    return _BLOCK_TAG.sub(" ", _INLINE_TAG.sub("", text)) if "<" in text else text


def year_in(text: str) -> int | None:
    # A spreadsheet may show 2020 as 2,020.
    found = _YEAR.search(text[0] + text[2:] if len(text) == 5 and not text[1].isdigit() else text)
    return int(found[1]) if found else None


def plain_number(text: str) -> str:
    """A whole number without a spreadsheet's formatting, as in `1234.0`, `1,234` or `1 234`. Other text stays."""
    if not text or (text.isascii() and text.isdecimal()):
        return text
    found = _WHOLE_NUMBER.fullmatch(unicodedata.normalize("NFKC", text).strip())
    return re.sub(r"\D", "", found[1]) if found else text


def count_in(text: str) -> int | None:
    """A count however a spreadsheet shows it. Anything else is unknown."""
    if _EXPONENT.fullmatch(text):
        return round(float(text.replace(",", ".")))
    return int(digits) if (digits := plain_number(text)).isdecimal() and len(digits) < 10 else None


def page_range(first: str, last: str = "") -> str:
    """`45-67`, or one page or article number."""
    first, last = plain_number(first), plain_number(last)
    return first or last if "-" in first or last in ("", first, "+", "&", "n/a") or not first else f"{first}-{last}"


def parts(text: str, separators: str = ";") -> tuple[str, ...]:
    """The items of a list that is written in one field."""
    if not text:
        return ()
    text = unescaped(text)
    pieces = text.split(separators) if len(separators) == 1 else re.split(f"[{separators}]", text)
    return tuple(filter(None, map(str.strip, pieces)))


def keywords(text: str) -> tuple[str, ...]:
    """Keywords as people type them: commas separate only where nothing else does."""
    text = unescaped(text)
    return parts(text, ";\n" if ";" in text else ",\n")


def heading(text: str) -> str:
    """A MeSH heading without its stars and qualifiers, as in `Gambling/*psychology` or `Gambling [*psychology]`."""
    return text.partition("/")[0].partition(" [")[0].lstrip("*")
