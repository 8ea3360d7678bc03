"""Finding authors by name or ORCID. An author whose former names are hidden is not found by them."""

from collections.abc import Callable, Mapping, Sequence

from kg.core.errors import BylineError
from kg.curation.references import storable
from kg.lookup.ranking import Rank, Sought
from kg.lookup.reading import Page, Reader, Window
from kg.store.graph import Row
from kg.text import names
from kg.text.identifiers import orcid_in

LONGEST = 300

Ranking = Callable[[str, str], Rank | None]


def find(reader: Reader, name: str | None, orcid: str | None, window: Window) -> Page[Row]:
    """The best matches first, and among equals those with most papers. With neither name nor ORCID, all by id."""
    name = None if name is None else checked(name)
    if name and orcid is None and orcid_in(name):
        name, orcid = None, name
    among = None if orcid is None else _with_orcid(reader, orcid)
    if name is not None:
        sought = Sought.typed(name)
        page = _named(reader, {"": (sought.query, sought.rank)}, window, among)[""]
        if page.total:
            return page
        return _named(reader, {"": (sought.loose_query, sought.loose_rank)}, window, among)[""]
    if among is not None:
        return _bearers(reader, [{"id": "", "names": [], "authors": [[id, 0] for id in among]}], window, None)[""]
    page = window.page(reader.read("all_authors", **window.params)[0])
    for author in page.items:
        reader.see_author(author)
    return page


def namesakes(reader: Reader, ids: Sequence[str], window: Window) -> dict[str, Page[Row]]:
    """For each author that the reader has seen, the others with a variant that has the words of its name."""

    def search(sought: Sought) -> tuple[str, Ranking]:
        wanted = [sorted(words) for words in sought.readings]
        return (
            sought.exact_query,
            lambda text, folded: sought.rank(text, folded) if sorted(folded.split()) in wanted else None,
        )

    return _named(reader, {id: search(Sought.typed(reader.authors[id]["name"])) for id in ids}, window, None)


def checked(text: str) -> str:
    if len(text) > LONGEST:
        raise BylineError(f"A search may have {LONGEST} characters, and this one has {len(text):,}. Shorten it.")
    return storable(text).strip()


def _with_orcid(reader: Reader, text: str) -> list[str]:
    if not (orcid := orcid_in(checked(text))):
        raise BylineError(f"{text!r} is not an ORCID. Write it like 0000-0002-1825-0097.")
    return [row["id"] for row in reader.read("orcid", orcid=orcid)]


def _named(
    reader: Reader, searches: Mapping[str, tuple[str, Ranking]], window: Window, among: list[str] | None
) -> dict[str, Page[Row]]:
    """Each search is a Lucene query and a ranking. Its key is the id of an author to leave out."""
    pages: dict[str, Page[Row]] = {id: Page([], [], False, 0) for id in searches}
    if not (searches := {id: search for id, search in searches.items() if search[0]}):
        return pages
    [found] = reader.read("names", searches=[query for query, _ in searches.values()])
    preferred = [(author, text, names.fold(text)) for author, text in found["preferred"]]
    ranked = [
        {
            "id": id,
            "names": [_name(text, at) for text, folded in candidates if (at := rank(text, folded)) is not None],
            "authors": [[who, int(at)] for who, text, folded in preferred if (at := rank(text, folded)) is not None],
        }
        for (id, (_, rank)), candidates in zip(searches.items(), found["names"], strict=True)
    ]
    return pages | _bearers(reader, ranked, window, among)


def _name(text: str, rank: Rank) -> list[str | int]:
    """`W. Wang` answers a search for Wei Wang, but not if its bearer is known to be Wen."""
    return [text, int(rank), names.shown(text)] if rank is Rank.RELATED else [text, int(rank)]


def _bearers(reader: Reader, searches: list[Row], window: Window, among: list[str] | None) -> dict[str, Page[Row]]:
    rows = reader.read("bearers", searches=searches, among=among, **window.params)
    pages = {row["id"]: window.page(row) for row in rows}
    for page in pages.values():
        for author in page.items:
            reader.see_author(author)
    return pages
