"""Splitting files of tagged lines (Web of Science, MEDLINE, RIS and the like) into records."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, islice

from kg.sources import files
from kg.sources.entries import MAX_ITEMS, Entries
from kg.sources.files import MAX_ENTRY, NOT_UTF8, Unreadable


@dataclass(frozen=True)
class Block:
    """One record's lines as written, with their ends."""

    lines: list[str]

    def fields(self, tag_line: re.Pattern[str]) -> Iterator[tuple[str, list[str]]]:
        """Each tag in order, with its text and that of the lines which continue it."""
        tag = ""
        texts: list[str] = []
        for line in self.lines:
            if found := tag_line.match(line):
                if tag:
                    yield tag, texts
                tag, texts = found[1], []
                line = line[found.end() :]
            if text := line.strip():
                texts.append(text)
        yield tag, texts


def blocks(path: files.File, start: re.Pattern[str], end: re.Pattern[str] | None = None) -> Entries:
    """Where the format has an end tag, a last record without it was cut short, perhaps amid its authors."""
    first, size = 0, 0
    lines: list[str] = []
    is_edge = re.compile(f"{start.pattern}|{(end or start).pattern}").match
    for number, line in enumerate(files.lines(path), 1):
        edge = is_edge(line)
        if edge and start.match(line):
            if lines:
                yield _entry(first, lines)
            first, size, lines = number, 0, []
        elif not lines:
            if edge and end and end.match(line):
                yield f"line {number}", Unreadable("ends a record whose first line is missing")
            continue
        lines.append(line)
        if (size := size + len(line)) > MAX_ENTRY:
            raise Unreadable(f"has a record of more than {MAX_ENTRY:,} characters, which is the limit", "too_large")
        if edge and end and end.match(line):
            yield _entry(first, lines)
            lines = []
    if lines:
        yield (f"line {first}", Unreadable("is cut short: its ER line is missing")) if end else _entry(first, lines)


def paragraphs(path: files.File) -> Entries:
    """The runs of lines between empty ones."""
    for filled, run in groupby(enumerate(files.lines(path), 1), key=lambda numbered: bool(numbered[1].strip())):
        if filled:
            numbers, lines = zip(*islice(run, MAX_ITEMS * 10), strict=True)
            yield _entry(numbers[0], list(lines))


def _entry(first: int, lines: list[str]) -> tuple[str, Block | Unreadable]:
    text = "".join(lines)
    if files.undecoded(text):
        return f"line {first}", Unreadable(NOT_UTF8)
    return f"line {first}", Block([line.replace("\xa0", " ") for line in lines] if "\xa0" in text else lines)
