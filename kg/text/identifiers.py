"""DOIs, ORCIDs and ROR ids, each in one spelling."""

import re
from urllib.parse import unquote

_DOI = re.compile(r"(?<![\w.])10\.\d+(?:\.\d+)*/\S+")
_ONLY_DOI = re.compile(r"(?:(?:https?://)?(?:dx\.|www\.)?doi\.org/|doi:? ?)?10\.\d+(?:\.\d+)*(?:/|%2f)\S+", re.I)
_ORCID = re.compile(r"(?<!\d)(\d{4})[-‐–\s]?(\d{4})[-‐–\s]?(\d{4})[-‐–\s]?(\d{3}[\dX])(?!\d)", re.I)
_ROR = re.compile(r"(?:ror\.org/|^(?=\w{9}$))(0[a-z0-9]{6}\d\d)\b", re.I)


def doi_in(text: str) -> str:
    """The first DOI in a field, link or citation, in lower case, or nothing."""
    if "10." not in text:
        return ""
    found = _DOI.search(unquote(text) if "%" in text else text)
    if not found:
        return ""
    doi = found[0].lower().rstrip(".,;\"'}")
    for opening, closing in ("[]", "()"):
        if doi.endswith(closing) and doi.count(closing) > doi.count(opening):
            doi = doi[:-1]
    return doi


def is_doi(text: str) -> bool:
    return "10." in text and _ONLY_DOI.fullmatch(text) is not None


def orcid_in(text: str) -> str:
    """An ORCID as four groups of four, or nothing. The check digit is not tested, so that made-up ones can be used."""
    found = _ORCID.search(text)
    orcid = "-".join(found.groups()).upper() if found else ""
    return orcid if orcid.strip("0-") else ""


def doi_link(links: str) -> str:
    """The DOI of a link to doi.org. Publishers' own links often add to the DOI, so theirs is not taken."""
    return doi_in(links.partition("doi.org/")[2])


def rors_in(text: str) -> list[str]:
    """The ROR ids in a text as `https://ror.org/0…`. One without its host counts only where it is the whole text."""
    return [f"https://ror.org/{found.lower()}" for found in _ROR.findall(text.strip())]
