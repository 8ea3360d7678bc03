"""Giving a record's addresses to its authors, in each way that databases say whose an address is."""

import re
from collections.abc import Iterator, Sequence

from kg.sources import wos
from kg.sources.emails import emails_in
from kg.sources.people import Roster
from kg.sources.text import parts, unescaped
from kg.text.identifiers import orcid_in

_WEB_OF_SCIENCE = re.compile(r"^\[[^\[\]]*, [^\[\]]*\] |\((?:reprint|corresponding) author\)", re.IGNORECASE)
_MAILS = re.compile(r"(?<!\S)\S{1,64}@\S{1,200}")
_LINE_END = re.compile(r"\n|(?<=[.a-z]) ?[,;] (?=\([^()]{2,}\) \w)")
_BRACKETED = re.compile(r"\(([^()]+)\) (.+)")
_AFTER_NAME = re.compile(r"[:;] |[.,] ")
_REGISTER_IDS = re.compile(r" ?\((?:GRID|ISNI|Ringgold):[^()]*\)")
_ONLY_MAIL = re.compile(
    r"(?:e-?mail: ?|electronic address: ?)?\S+@\S+(?: \([^()]*\))?(?: or \S+@.*)?\.?", re.IGNORECASE
)
_EBSCO = re.compile(
    r"Accession Number: [^;]*; (?:Authors?: ?)?(.*?);? Affiliations?: +(1 ?:.*?)(?:; [A-Z][\w /]{3,30}: |$)"
)
_FOOTNOTED = re.compile(r"([^\d;]{2,200}?)(?: (\d+(?:, ?\d+)*)|(?=;))(?:;? Email Address: (\S+))?")


def add(roster: Roster, texts: Sequence[str], named: Sequence[str] = (), in_order: bool = False) -> None:
    """Reads a record's address fields. Those in `named` count only where they open with an author's name.

    `in_order` says that a list with as many addresses as authors has one for each.
    """
    contacts: list[tuple[int | None, str]] = []
    unnamed: list[str] = []
    for line in (line for text in named for line in parts(text, "\n")):
        _with_name(roster, line, contacts)
    for text in map(unescaped, texts):
        if _WEB_OF_SCIENCE.search(text):
            unnamed += _web_of_science(roster, text)
        elif " ; " in text and not in_order and "\n" not in text:
            _proquest(roster, text, contacts)
        else:
            lines = [line for line in map(str.strip, _LINE_END.split(text)) if line]
            others = [line for line in lines if not (_bracketed(roster, line) or _with_name(roster, line, contacts))]
            if len(others) < len(lines) or len(texts) > 1 or not _aligned(roster, text, in_order, contacts):
                # Braces hold the publisher's address, where a reference manager took it from BibTeX.
                unnamed += [place for line in others if line[0] + line[-1] != "{}" for place in _places(roster, line)]
    roster.place_all(unnamed)
    for position, place in contacts:
        roster.place(position, place, fallback=True)


def slots(text: str) -> list[str]:
    """A list with a place for each author, where an empty place counts."""
    return [piece.strip() for piece in re.split("[;|\n]", text)] if text else []


def _places(roster: Roster, text: str) -> Iterator[str]:
    for place in parts(_REGISTER_IDS.sub("", text)):
        if _ONLY_MAIL.fullmatch(place):
            roster.mail(place)
        else:
            yield place


def _aligned(roster: Roster, text: str, in_order: bool, contacts: list[tuple[int | None, str]]) -> bool:
    places = slots(text)
    if not in_order and len(places) == len(roster) + 1 and _with_name(roster, places[-1], contacts):
        # ProQuest ends the authors' own addresses with the corresponding author's.
        places, in_order = places[:-1], True
    if len(places) == len(roster) + 1 and not places[-1]:
        places.pop()
    # Only a list with an address for each author repeats one.
    if len(places) != len(roster) or not (in_order or len(set(places)) < len(places)):
        return False
    for position, place in enumerate(places):
        roster.place(position, *parts(place, "\x1f"))
    return True


def _proquest(roster: Roster, text: str, contacts: list[tuple[int | None, str]]) -> None:
    """Each author's addresses in turn, less those that repeat, and then the corresponding author's."""
    *groups, last = text.split(" ; ")
    if not _with_name(roster, last, contacts) and last.strip() not in map(str.strip, groups):
        groups.append(last)
    for position, group in enumerate(groups):
        places = list(_places(roster, group))
        roster.mail(group)
        owners = range(len(roster)) if len(groups) == 1 else [position]
        for owner in owners if len(groups) in (1, len(roster)) or not position else ():
            roster.place(owner, *(_MAILS.sub("", place) for place in places))


def _web_of_science(roster: Roster, text: str) -> list[str]:
    """EndNote joins the addresses, the reprint address and the e-mail addresses in one field."""
    sentences = [sentence.strip(" .;") for sentence in re.split(r"\n|\. (?![^\[\]]{0,500}\])", _MAILS.sub("", text))]
    reprint = [sentence for sentence in sentences if wos.CORRESPONDING.search(sentence)]
    unnamed = wos.add_addresses(roster, "; ".join(sentence for sentence in sentences if sentence not in reprint))
    wos.add_contacts(roster, wos.add_corresponding(roster, "; ".join(reprint)), text, "")
    return list(unnamed)


def _bracketed(roster: Roster, line: str) -> bool:
    """Embase's `(Roe A., ann@bay.example; Poe C.) Place`, and Ovid's `(Roe, Poe) Place`."""
    if not (found := _BRACKETED.fullmatch(line)):
        return False
    people = parts(found[1], ";" if re.search("[;@]|[A-Z]\\.", found[1]) else ",")
    positions = roster.find_in_order([_MAILS.sub("", person).strip(" ,") for person in people])
    for person, position in zip(people, positions or (), strict=False):
        roster.place(position, found[2].rstrip(" .,"))
        roster.mail(person, position)
    return positions is not None


def _with_name(roster: Roster, line: str, contacts: list[tuple[int | None, str]]) -> bool:
    """`Roe, Ann: Place`, `Roe, Ann. Place`, `A. Roe, Place` or `Roe, Ann; ORCID: …`."""
    line = re.sub(r",(?=\S)", ", ", line[:100]) + line[100:]
    ends = list(_AFTER_NAME.finditer(line, 0, 100))[:5]
    end = next((end for end in reversed(ends) if roster.lists(line[: end.start()])), None)
    initialled = "." in line[:3]
    if end is None:
        end = next((end for end in ends if end[0] in (": ", "; ") or (initialled and end[0] == ", ")), None)
        name = line[: end.start()] if end else ""
        if end is None or not (initialled or name.count(",") == 1) or roster.find(name) is None:
            return False
    position, rest = roster.find(line[: end.start()]), line[end.end() :].strip(" ,")
    roster.mail(rest, position)
    if "orcid" in rest[:30].lower() and orcid_in(rest):
        roster.identify(position, "orcid", rest)
    elif place := re.sub(r"\bE-?mail:", "", _MAILS.sub("", rest)).strip(" ,.;"):
        if initialled or (emails_in(rest) and end[0] != ". "):
            contacts.append((position, place))
        else:
            roster.place(position, place)
    return True


def add_footnoted(roster: Roster, note: str) -> None:
    """EBSCO's `Roe, Ann 1,2; Email Address: … Poe, Carl 2; Affiliation: 1: Place 2: Other`."""
    if not note.startswith("Accession Number") or not (found := _EBSCO.match(" ".join(note.split()))):
        return
    _, *numbered = re.split(r"(?:^|;? )(\d{1,3}) ?: ", found[2])
    places = dict(zip(numbered[::2], numbered[1::2], strict=True))
    for name, numbers, email in _FOOTNOTED.findall(found[1] + ";"):
        # Someone with no number stands unparted before the next name.
        words = name.split()
        ending = next((tail for at in range(len(words)) if roster.lists(tail := " ".join(words[at:]))), name)
        position = roster.find(ending.strip()) if ending.count(",") < 2 or roster.lists(ending) else None
        roster.place(position, *(places[number] for number in parts(numbers, ",") if number in places))
        roster.mail(email, position)


def add_after_names(roster: Roster, text: str, people: Sequence[str]) -> None:
    """Dimensions' `Roe, Ann (Place; Other (OP)); Poe, Carl ()`."""
    placed = list(_after_names(unescaped(text), people))
    in_step = [name for name, _ in placed] == list(people)
    for position, (name, places) in enumerate(placed):
        roster.place(position if in_step else roster.find(name), *parts(places))


def _after_names(text: str, people: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each name with its places. Brackets in places are not always balanced."""
    known = set(people)
    name = ""
    places: list[str] = []
    for piece in text.split("; "):
        opening = next(
            (found for found in re.finditer(r" ?\(|$", piece[:1000]) if piece[: found.start()] in known), None
        )
        closed = not places or (places[-1].endswith(")") and sum(p.count("(") - p.count(")") for p in places[-20:]) < 0)
        if opening or closed:
            if name:
                yield name, "; ".join(places).removesuffix(")")
            cut = opening.start() if opening else len(piece.partition(" (")[0])
            name, rest = piece[:cut], piece[cut:].lstrip().removeprefix("(")
            places = [rest] if rest else []
        else:
            places.append(piece)
    if name:
        yield name, "; ".join(places).removesuffix(")")
