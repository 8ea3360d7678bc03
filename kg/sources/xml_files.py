"""Streaming the records of an XML file, without ever opening another."""

import re
from collections.abc import Iterator
from html.entities import html5

from lxml import etree

from kg.sources import files
from kg.sources.entries import Entries
from kg.sources.files import MAX_ENTRY, Unreadable

type Element = etree._Element

_ENTITY = re.compile(rb"&([A-Za-z][A-Za-z0-9]{1,31};)")
_CHUNK = 1 << 18


def elements(path: files.File, tags: tuple[str, ...], ignored: tuple[str, ...] = ()) -> Entries:
    """Each element is emptied once the next is asked for. libxml2 bounds the growth of entities that a file defines."""
    parser = etree.XMLPullParser(
        tag=[f"{{*}}{tag}" for tag in (*tags, *ignored)],
        resolve_entities="internal",
        load_dtd=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
    )
    pending = 0

    def finished() -> Entries:
        nonlocal pending
        for _, element in parser.read_events():
            pending = 0
            if etree.QName(element).localname in tags:
                yield f"line {element.sourceline}", element
            element.clear()
            while element.getprevious() is not None and element.getparent() is not None:
                del element.getparent()[0]

    try:
        for chunk in _chunks(path):
            try:
                parser.feed(chunk)
            finally:
                yield from finished()
            pending += len(chunk)
            if pending > MAX_ENTRY:
                raise Unreadable(f"has a record of more than {MAX_ENTRY:,} bytes, which is the limit", "too_large")
        # If this fails, lxml ends the open elements itself. They are cut short, and must not be read.
        parser.close()
        yield from finished()
    except etree.XMLSyntaxError as error:
        cause = str(error.msg).partition(", line ")[0].strip()[:100]
        fault = Unreadable(f"is not well-formed XML ({cause}), so the rest of the file is not read")
        yield f"line {error.lineno}", fault


def _chunks(path: files.File) -> Iterator[bytes]:
    """DBLP's entities are HTML's. They become character numbers here, so that its DTD is never needed."""
    with files.open_bytes(path) as file:
        chunk = file.read(_CHUNK).lstrip()
        while chunk:
            if b"&" in chunk[-33:]:
                chunk += file.readline(MAX_ENTRY)
            yield _ENTITY.sub(_numbered, chunk)
            chunk = file.read(_CHUNK)


def _numbered(entity: re.Match[bytes]) -> bytes:
    return b"".join(b"&#%d;" % ord(character) for character in html5.get(entity[1].decode(), "")) or entity[0]


def text(element: Element | None) -> str:
    """An element's text with that of its italics and subscripts."""
    if element is None:
        return ""
    return ("".join(element.itertext()) if len(element) else element.text or "").strip()


def first(element: Element, *paths: str) -> str:
    return next((found for path in paths if (found := text(element.find(path)))), "")


def every(element: Element, path: str) -> tuple[str, ...]:
    return tuple(map(text, element.iterfind(path)))
