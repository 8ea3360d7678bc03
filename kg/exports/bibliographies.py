"""Papers as BibTeX or RIS, for LaTeX and for reference managers."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from urllib.parse import quote

from kg.exports.papers import ListedAuthor, ListedPaper
from kg.exports.targets import replacing
from kg.text import names

# For each document type: BibTeX's entry type, its field for the venue, and RIS's type. Any other is in a journal.
_ENTRY_TYPES = {
    "conference paper": ("inproceedings", "booktitle", "CPAPER"),
    "chapter": ("incollection", "booktitle", "CHAP"),
    "book": ("book", "series", "BOOK"),
    "thesis": ("phdthesis", "school", "THES"),
    "report": ("techreport", "institution", "RPRT"),
    "dataset": ("misc", "journal", "DATA"),
}
_IN_JOURNAL = ("article", "journal", "JOUR")
# BibTeX counts even escaped braces, so one without its partner would end or swallow the entry.
_LATEX = str.maketrans(
    {mark: f"\\{mark}" for mark in "&%$#_"}
    | {"{": r"\textbraceleft{}", "}": r"\textbraceright{}", "\\": r"\textbackslash{}"}
    | {"~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "<": r"\textless{}", ">": r"\textgreater{}"}
)
_PAGE_RANGE = re.compile(r"([^-]+)-([^-]+)")


def write(path: Path, papers: Iterable[ListedPaper]) -> int:
    """Returns the number of papers. The path ends in .bib or .ris."""
    entry: Callable[[ListedPaper, str], str] = _bibtex if path.suffix.lower() == ".bib" else _ris
    count = 0
    with replacing(path) as file:
        for paper, key in _with_keys(papers):
            file.write(entry(paper, key))
            count += 1
    return count


def _with_keys(papers: Iterable[ListedPaper]) -> Iterator[tuple[ListedPaper, str]]:
    """A citation key is the first author, the year and a word of the title, with a number if it came before."""
    uses = Counter[str]()
    for paper in papers:
        family = names.fold(paper.authors[0].family).replace(" ", "")[:30]
        word = next((word for word in names.fold((paper.title or "")[:100]).split() if len(word) > 3), "")
        key = re.sub("[^a-z0-9]", "", f"{family}{paper.year or ''}{word[:20]}") or "paper"
        uses[key] += 1
        yield paper, key if uses[key] == 1 else f"{key}-{uses[key]}"


def _bibtex(paper: ListedPaper, key: str) -> str:
    kind, venue, _ = _ENTRY_TYPES.get(paper.type or "", _IN_JOURNAL)
    fields = {
        "author": " and ".join(map(_bibtex_name, paper.authors)),
        # The inner braces keep a style from changing the letter case.
        "title": paper.title and f"{{{_latex(paper.title)}}}",
        venue: _latex(paper.venue),
        "year": paper.year,
        "volume": _latex(paper.volume),
        "number": _latex(paper.issue),
        "pages": "--".join(map(_latex, _first_and_last(paper.pages))),
        # Styles print a DOI as it stands.
        "doi": re.sub(r"[{}\\\s]", lambda mark: quote(mark[0]), paper.doi or ""),
        "keywords": _latex("; ".join(paper.keywords)),
        "document_type": paper.type,
        "times-cited": paper.citations,
        "citation_source": _latex(paper.citation_source),
        "author_ids": _author_ids(paper),
    }
    lines = [f"  {name} = {{{value}}}" for name, value in fields.items() if value not in (None, "")]
    return f"@{kind if paper.venue or kind != 'article' else 'misc'}{{{key},\n" + ",\n".join(lines) + "\n}\n\n"


def _bibtex_name(author: ListedAuthor) -> str:
    def part(text: str) -> str:
        return f"{{{_latex(text)}}}" if re.search(r"(?i),|\band\b", text) else _latex(text)

    if author.collective:
        return f"{{{_latex(author.family)}}}"
    return ", ".join(map(part, filter(None, (author.family, author.given))))


def _latex(text: str | None) -> str:
    return " ".join((text or "").split()).translate(_LATEX)


def _ris(paper: ListedPaper, key: str) -> str:
    cited = None if paper.citations is None else f"Cited By: {paper.citations} ({paper.citation_source})"
    fields = [
        ("TY", _ENTRY_TYPES.get(paper.type or "", _IN_JOURNAL)[2] if paper.type or paper.venue else "GEN"),
        ("ID", key),
        # A comma at the end marks a body, and those inside its name are doubled.
        *(("AU", f"{a.family.replace(',', ',,')}," if a.collective else a.inverted) for a in paper.authors),
        *zip(("TI", "T2", "PY", "VL"), (paper.title, paper.venue, paper.year, paper.volume), strict=True),
        ("IS", paper.issue),
        *zip(("SP", "EP"), _first_and_last(paper.pages), strict=False),
        ("DO", paper.doi),
        *(("KW", keyword) for keyword in paper.keywords),
        ("M3", paper.type),
        ("N1", cited),
        ("U1", _author_ids(paper)),
    ]
    return "".join(f"{tag}  - {' '.join(str(value).split())}\r\n" for tag, value in fields if value) + "ER  - \r\n\r\n"


def _first_and_last(pages: str | None) -> tuple[str, ...]:
    return found.groups() if (found := _PAGE_RANGE.fullmatch(pages or "")) else (pages or "",)


def _author_ids(paper: ListedPaper) -> str:
    return "; ".join(author.id or "" for author in paper.authors)
