"""Web of Science's plain text, and the meaning of its fields in whichever form they come."""

import html
import re
from collections.abc import Callable, Sequence

from kg.sources import files, tagged
from kg.sources.emails import emails_in
from kg.sources.entries import Entries
from kg.sources.people import Roster, inverted, with_initials
from kg.sources.records import Record, RecordAuthor
from kg.sources.text import count_in, page_range, parts, year_in
from kg.text.identifiers import doi_in

START = re.compile(r"PT\s[A-Z]\w*\s*$")
TAG = re.compile(r"([A-Z][A-Z0-9])(?:\s|$)")
_END = re.compile(r"ER\s*$")
# These hold one item a line. Other fields are wrapped at any space.
_LISTS = frozenset({"AU", "AF", "BA", "BF", "CR"})
_ADDRESS = re.compile(r"(?:^|(?<=; ))\[([^\[\]]*)\]")
_RESEARCHER_ID = re.compile(r"(?:^|(?<=[;\d]))([^;/\d]*)/ ?([A-Z]{1,3}-\d{4}-\d{4})")
# An accented letter as an HTML entity, often without its ampersand. Its semicolon would cut the name in two.
_BARE_ENTITY = re.compile(r"&?([A-Za-z](?:acute|caron|cedil|circ|grave|ring|slash|tilde|uml));(?=[a-z])")
CORRESPONDING = re.compile(r" ?\((?:reprint|corresponding) author\)[,，]? ?", re.IGNORECASE)


class _FromOpenAlex(tagged.Block):
    """OpenAlex writes this format too, with its profiles' ORCIDs in OI. They are its guesses, not the papers'."""


def entries(path: files.File) -> Entries:
    blocks = tagged.blocks(path, START, _END)
    if "openalex" not in next(filter(str.strip, files.lines(path)), "").lower():
        return blocks
    return ((at, _FromOpenAlex(block.lines) if isinstance(block, tagged.Block) else block) for at, block in blocks)


def record(block: tagged.Block) -> Record:
    fields = {tag: _joined(tag, texts) for tag, texts in block.fields(TAG)}
    if isinstance(block, _FromOpenAlex):
        fields.pop("OI", "")
    return from_tags(lambda tag: fields.get(tag, ""))


def _joined(tag: str, texts: list[str]) -> str:
    """A field as the tab-delimited form has it."""
    if len(texts) == 1 and tag != "C1":
        return texts[0]
    if tag == "C1":
        return addresses(texts)
    return ("; " if tag in _LISTS or tag == "CA" else " ").join(texts)


def addresses(lines: Sequence[str]) -> str:
    """Each address ends its last line with a full stop, which names inside brackets may do too."""
    pieces, in_brackets = list[str](), False
    for line in lines:
        if line.startswith("[") and pieces and not pieces[-1].endswith(";"):
            pieces[-1] += ";"
        in_brackets = line.rfind("[") > line.rfind("]") or (in_brackets and "]" not in line)
        pieces.append(f"{line[:-1]};" if line.endswith(".") and not in_brackets else line)
    return " ".join(pieces)


def from_tags(field: Callable[[str], str]) -> Record:
    lists = field("AU") or field("BA"), field("AF") if field("AU") else field("AF") or field("BF")
    short, full = (parts(_BARE_ENTITY.sub(lambda found: html.unescape(f"&{found[1]};"), text)) for text in lists)
    if short and len(short) != len(full):
        full = short
    roster = Roster(map(_author, full, short or [""] * len(full)), short)
    unnamed = add_addresses(roster, field("C1"))
    corresponding = add_corresponding(roster, field("RP"))
    roster.place_all(unnamed)
    add_contacts(roster, corresponding, field("EM"), field("OI"))
    add_researcher_ids(roster, field("RI"))
    # OpenAlex has its count of citations where Web of Science has a conference's title.
    counted = field("CT").isdecimal()
    return Record(
        source="wos",
        id=field("UT"),
        authors=(*roster.authors(), *(RecordAuthor(name=name, collective=True) for name in parts(field("CA")))),
        title=field("TI"),
        abstract=field("AB"),
        venue=field("SO") or ("" if counted else field("CT")),
        year=year_in(field("PY")) or year_in(field("EA")),
        doi=field("DI"),
        keywords=parts(field("DE")) + parts(field("ID")),
        references=references(field("CR").split("; ")),
        ids={"wos": accession(field("UT")), "pmid": field("PM")},
        volume=field("VL"),
        issue=field("IS"),
        pages=page_range(field("BP"), field("EP")) or field("AR"),
        type=field("DT"),
        cited_by=count_in(field("TC") or (field("CT") if counted else "")),
        organisations=parts(field("C3")),
    )


def _author(full: str, short: str) -> RecordAuthor:
    if full == short:
        return with_initials(full)
    family = short.rpartition(",")[0]
    if "," not in full and family:
        # `Wang Ying` and `Vivian Ng` are both written without a comma, but the short form shows the family name.
        for given in (full.removeprefix(f"{family} "), full.removesuffix(f" {family}")):
            if given != full:
                return RecordAuthor(given=given, family=family)
    return inverted(full)


def accession(text: str) -> str:
    """Older exports say ISI where later ones say WOS."""
    return text.strip().replace("ISI:", "WOS:")


def references(citations: Sequence[str]) -> tuple[str, ...]:
    return tuple(doi_in(citation) or citation.upper().rstrip(". ") for citation in citations)


def add_addresses(roster: Roster, text: str) -> tuple[str, ...]:
    """Reads `[Roe, Ann; Poe, Carl] Place; [Poe, Carl] Other`. Before 2008 addresses name nobody, and are returned."""
    unnamed, *named = _ADDRESS.split(text)
    for people, places in zip(named[::2], named[1::2], strict=True):
        # What follows the first address has no brackets of its own, and so names nobody.
        first = parts(places)[:1]
        for name in parts(people):
            roster.place(roster.find(name), *first)
    return () if named else parts(unnamed)


def add_corresponding(roster: Roster, text: str) -> set[int | None]:
    """Reads `Roe, A; Poe, C (corresponding author), Place.; Roe, A (…`, and gives the positions that it names."""
    found: set[int | None] = set()
    waiting: list[str] = []
    for piece in parts(text):
        name, *place = CORRESPONDING.split(piece, maxsplit=1)
        if not place and piece.count(",") > 2:
            # The oldest records have no mark between the name and the place.
            family, initials, rest = piece.split(",", 2)
            name, place = f"{family},{initials}", [rest]
        waiting.append(name)
        if place:
            for position in map(roster.find, waiting):
                roster.place(position, place[0].strip(" ."), fallback=True)
                found.add(position)
            waiting = []
    return found


def add_contacts(roster: Roster, corresponding: set[int | None], emails: str, orcids: str) -> None:
    """E-mail addresses name nobody, but stand in the authors' order. ORCIDs follow the name on their own profile."""
    found = emails_in(emails)
    for position, email in enumerate(found):
        if len(found) == len(roster):
            roster.mail(email, position)
        else:
            roster.mail(email, next(iter(corresponding)) if len(found) == len(corresponding) == 1 else None)
    for name, orcid in re.findall(r"(?:^|(?<=[;\dX]))([^;/\d]*)/ ?([\dX -]{18,21}[\dX])", orcids):
        roster.identify(roster.find(name.strip(" ,")), "orcid", orcid)


def add_researcher_ids(roster: Roster, text: str) -> None:
    """Reads `Roe, Ann/A-1234-2009; …`. Of several profiles of one author the oldest counts, on every paper alike."""
    oldest: dict[int | None, str] = {}
    for name, number in sorted(_RESEARCHER_ID.findall(text), key=lambda found: (found[1][-4:], found[1])):
        oldest.setdefault(roster.find(name.strip(" ,")), number)
    for position, number in oldest.items():
        roster.identify(position, "researcherid", number)
