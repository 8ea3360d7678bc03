"""Cutting an affiliation at its commas, and reading each part as names, a street or places."""

import html
import re
from functools import lru_cache

from msgspec import Struct

from kg.text.institutions.names import Rank, is_proper, rank_of
from kg.text.institutions.places import is_country, is_place
from kg.text.institutions.runs import Run, divided, is_number, without_acronym, without_address, without_subjects
from kg.text.institutions.terms import OF, SPACE, Token, lexicon
from kg.text.institutions.vocabulary import FIRM_ENDINGS, KINDS, STREET

# Longer text is a list of addresses or no affiliation at all, and only its start is read.
MOST_CHARACTERS = 2000
_MOST_TERMS = 60

_NOISE = re.compile(
    r"#(?:TAB|N|R)#|\[?email\sprotected\]?|</?\w[^<>]{0,40}>|(?<![^\s,;:(])[^\s,;:(@]*@[^\s,;)]*|\b(?:https?://|www\.)\S+"
    r"|\b(?i:e-?mails?|electronic address|tel|fax|phone)\b\.?(?: address)?\s*:"
)
_NOISY = re.compile(r"[#<@:]|www|email")
_FOOTNOTE = re.compile(r"^\W{0,9}(?:[a-z]\s+|\d{1,2}\s?(?=[A-Z][a-z]{2})|\d(?=[A-Z]{2}))(?=[A-Z])")
_LEGAL_FORM = re.compile(r",\s*(?=(?:Inc|Ltd|LLC|Limited|GmbH|Corp|Co|LTD|INC)\b(?!\.? [A-Z][a-z]))")
# Marks that do a comma's work: a dash, the end of a sentence, and a gap where a publisher's tags were.
_OTHER_BREAK = re.compile(r" [-–]+ |  +|\.(?<=[a-z]{5}\.) (?=[A-Z][a-z]+ (?:of|de) )")
# `Technion - Israel Institute of Technology` is one name.
_NAME_AND_DASH = re.compile(r"((?:^|, |The )(\w+)) [-–] (?=(?:\w+ )?(?:Univ|Inst))")
_BREAK = re.compile(r"([,;:()\[\]{}|/—，；、（）])")
# Publishers' XML, with its tags taken out, runs the fields together.
_CAPITAL_INSIDE = re.compile(r"[A-Z](?<=[a-z]{4}[A-Z])")
_GLUED = re.compile(
    r"[a-z]{4}(?:Universi|Depart|Institut|College|School|Faculty|Hospital)|(?:ersity|ospital|ology)[A-Z]"
    r"|[a-z]{5}[A-Z][a-z]{4,}[A-Z]"
)
_SEAM = re.compile(r"(?<=[a-z]{3})(?=[A-Z])|(?<=[A-Za-z]{2})(?=\d{4})|(?<=\d{3})(?=[A-Z][a-z])")
_SHORT_UNIVERSITY = re.compile(r"U(?<![\w.]U)(?:\.? (?=of )|\. (?=[A-Z][a-z]{3}))")
# Scopus takes the numeral in `Mohammed V University` for a preposition, and writes it small.
_SMALL_NUMERAL = re.compile(r"(?<=[a-z] )v(?= Universit|,|$)")
# Some publishers give an author's biography, or a remark, as the affiliation.
_PROSE = re.compile(r" (?:is|was|are|has|not) ")
_WORKS_AT = re.compile(r"(?<![^,;])[^,;]{1,80} (?:is|was|are) [^,;]{0,60}?\b(?:at|with) (?:the )?")
# With more than this, a number after a name is a house's: `Université Paris 13`, but `Polytechnicheskaya 29`.
_MOST_IN_A_NAME = 20


class Name(Struct, frozen=True, gc=False):
    """A name in a part. It covers the part's tokens from `start` up to `stop`."""

    rank: Rank
    terms: tuple[str, ...]
    written: str
    acronym: str
    start: int
    stop: int


class Part(Struct, frozen=True, gc=False):
    """The text between two commas: names, then from the token at `address` on, a street and `places`."""

    text: str
    tokens: tuple[Token, ...]
    names: tuple[Name, ...]
    rank: Rank  # the highest of the names'
    address: int
    places: tuple[str, ...]
    narrower_than_country: bool


def pieces(affiliation: str) -> list[str]:
    """The text of each part, with the marks between them at the odd positions."""
    text = affiliation[:MOST_CHARACTERS]
    if "&" in text and ";" in text:
        text = html.unescape(html.unescape(text))
    if _NOISY.search(text):
        text = _NOISE.sub(" ", text)
    if not text.isprintable():
        text = " ".join(text.split())
    if _CAPITAL_INSIDE.search(text) and _GLUED.search(text):
        text = _SEAM.sub(" ", text)
    if " - " in text or " – " in text:
        text = _NAME_AND_DASH.sub(lambda found: f"{found[1]}{'-' if _is_own_name(found[2]) else ','}", text)
    if _PROSE.search(text):
        text = _WORKS_AT.sub("", text)
    if " v" in text:
        text = _SMALL_NUMERAL.sub("V", text)
    text = _SHORT_UNIVERSITY.sub("Univ ", _FOOTNOTE.sub("", text.strip()))
    return _BREAK.split(_LEGAL_FORM.sub(" ", _OTHER_BREAK.sub(",", text)))


def _is_own_name(word: str) -> bool:
    return word.istitle() and all(is_proper(term) and not is_place(term) for term in lexicon().word_terms(word))


@lru_cache(maxsize=1 << 17)
def read_part(text: str, more_address: bool) -> Part:
    """`more_address` says that a later part has the place, so that a city which ends this one belongs to the name."""
    tokens = tuple(lexicon().tokens(text)[:_MOST_TERMS])
    terms = [token.term for token in tokens]
    if len(tokens) > 1 and is_place(whole := "".join(filter(str.isalpha, terms))):
        return _part(text, tokens, (), 0, (whole, *_codes(text)))
    if all(map(_is_postal, tokens)) or _is_street(tokens):
        return _part(text, tokens, (), 0, _places(tokens, _codes(text)))
    runs = divided(tokens)
    name, address = without_address(runs[-1], len(runs) > 1 and rank_of(runs[-2]) >= Rank.BODY)
    if len(runs) > 1 and _is_street(name):
        address = runs.pop()
    elif address and (not more_address or any(map(is_number, address))):
        runs[-1] = name
    else:
        address = ()
    names, start = [], 0
    for run in runs:
        names.append(_name(text, run, start))
        start += len(run)
    return _part(
        text, tokens, tuple(names), start, _places(address, _codes(text[address[0].start :])) if address else ()
    )


def _part(text: str, tokens: tuple[Token, ...], names: tuple[Name, ...], address: int, places: tuple[str, ...]) -> Part:
    rank = max([name.rank for name in names]) if names else Rank.NONE
    return Part(text, tokens, names, rank, address, places, not all(map(is_country, places)))


def _codes(text: str) -> list[str]:
    """Regions' postal codes. Some are no terms, because they are also words: IN, LA, ON."""
    return [word for word in text.replace(".", "").split() if len(word) < 5 and word.isupper() and is_place(word)]


def _is_postal(token: Token) -> bool:
    """A place, a postcode or the letter before one."""
    word = token.word.replace(".", "")
    if is_place(token.term) or token.term == "cedex" or not (word.isalpha() or token.term.isalpha()):
        return True
    return word.isupper() and (len(word) == 1 or is_place(word))


def _is_street(tokens: Run) -> bool:
    terms = [token.term for token in tokens]
    numbered = any(token.word[0].isdigit() or token.word[-1].isdigit() for token in tokens)
    ends_so = terms[-1] in STREET or (terms[-1] == "st" and len(terms) > 1)
    starts_so = terms[0] in STREET and terms[0] != "dr"
    if not (numbered or ends_so or starts_so):
        return False
    if KINDS.isdisjoint(terms):
        # `MIT 77 Mass Ave` starts with a name.
        named = len(terms) > 3 and tokens[0].word.isupper() and len(terms[0]) > 2 and is_proper(terms[0])
        return starts_so or not (named or (len(terms) == 1 and not ends_so))
    # `University Road` and `1 Hospital Drive` are streets, and `Campus Bio-Medico University` is not.
    if numbered and len(terms) < 6 and not STREET.isdisjoint(terms):
        return terms[0].isdigit() or len(terms) < 5 or starts_so
    if numbered and len(terms) < 4 and terms[0] in ("univ", "polytech") and terms[-1].isdecimal():
        return len(terms[-1]) < 4 and int(terms[-1]) > _MOST_IN_A_NAME
    if ends_so:
        return len(terms) < 5 and not any(map(is_proper, terms[:-1]))
    return starts_so and terms[0] != "park" and (numbered or len(terms) == 2 or tokens[1].link == OF)


def _places(address: Run, codes: list[str]) -> tuple[str, ...]:
    """The names of places in an address. Those beside a word for a street are the street's."""
    streets = [at for at, token in enumerate(address) if token.term in STREET]
    if streets and ((streets[-1] == 0 and len(address) <= 3) or not (is_place(address[-1].term) or codes)):
        return ()
    after = address[streets[-1] + 1 :] if streets else address
    found = [token.term for token in after if is_place(token.term)]
    if not found and not codes and any(len(token.word) > 3 and token.word.isdigit() for token in after):
        # Beside a postcode stands a town, though the gazetteer may lack it.
        town = "".join(token.term for token in after if len(token.term) > 2 and is_proper(token.term))
        found = [town] if town else []
    # A code comes after the city, and before the country.
    return (*found[:-1], *codes, found[-1]) if found and is_country(found[-1]) else (*found, *codes)


def _name(text: str, run: Run, start: int) -> Name:
    stop, rank, acronym = start + len(run), rank_of(run), ""
    if rank == Rank.BARE and start == 0 and text.startswith("and "):
        rank = Rank.NONE
    if rank == Rank.UNIVERSITY:
        run = without_subjects(run)
        start = stop - len(run)
    if len(run) > 2 and run[-1].term == "affiliated":
        run = run[:-1]
    written = run
    if len(run) > 1 and run[-1].word in FIRM_ENDINGS and run[-1].link == SPACE:
        run, rank = run[:-1], Rank.BODY if rank == Rank.BARE else rank
    elif len(run) > 2:
        run, acronym = without_acronym(run)
        written = run
    terms = (run[0].term, *[token.term for token in run[1:] if token.term != "corp"])
    name = text[written[0].start : written[-1].end]
    return Name(Rank.NONE if _PROSE.search(name) else rank, terms, name, acronym, start, stop)
