"""From spellings to institutions with ids and names, and the one call that does every step."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, NamedTuple

from kg.core.progress import Progress, silent
from kg.text.institutions.clusters import Cluster
from kg.text.institutions.joining import clusters_of
from kg.text.institutions.parsing import Named, institutions_in, read_key
from kg.text.institutions.register import Organisation, ror_id
from kg.text.institutions.spellings import SUFFIX, Paper, Spelling, sightings, tally
from kg.text.institutions.terms import lexicon
from kg.text.names import fold

if TYPE_CHECKING:
    from kg.text.institutions.index import Index

_ABBREVIATIONS = frozenset(
    {"univ", "inst", "hosp", "acad", "coll", "ctr", "natl", "sci", "technol", "res", "med", "sch"}
)


class Institution(NamedTuple):
    """`id` is the ROR id without its address where there is one, and is otherwise made from the name and the place."""

    id: str
    name: str
    country: str  # ISO 3166-1 alpha-2, or empty
    ror: str  # `https://ror.org/0…`, or empty


def identify(
    papers: Iterable[Paper], index: "Index | None" = None, progress: Progress = silent
) -> dict[str, tuple[Institution, ...]]:
    """The institutions of every affiliation of a corpus, linked to the register if its index is given."""
    papers = list(papers)
    found = find(
        {text for paper in papers for affiliations, _ in paper.authors for text in affiliations}, index, progress
    )
    joined = join(tally(seen for paper in papers for seen in sightings(paper, found)), index)
    return {text: tuple(dict.fromkeys(joined[one.key] for one in named)) for text, named in found.items()}


def find(
    affiliations: Iterable[str], index: "Index | None" = None, progress: Progress = silent
) -> dict[str, tuple[Named, ...]]:
    """What each affiliation names, by itself. It changes only with the register, so it may be stored."""
    texts = list(dict.fromkeys(affiliations))
    if index is None:
        return {text: institutions_in(text) for text in texts}
    # Linking loads numba.
    from kg.text.institutions.linking import link

    return dict(zip(texts, link(texts, index, progress), strict=True))


def join(spellings: Iterable[Spelling], register: Mapping[str, Organisation] | None = None) -> dict[str, Institution]:
    """The institution of each spelling's key. The order of the spellings makes no difference.

    With the register, an institution that has a ROR id gets its name and country from there.
    """
    found: dict[str, Institution] = {}
    taken: set[str] = set()
    for cluster in sorted(clusters_of(spellings), key=lambda cluster: -cluster.count):
        if register and cluster.ror and (record := register.get(cluster.ror)):
            institution = registered(record)
        else:
            institution = Institution(
                cluster.ror[-9:] or _id(cluster, taken), _name(cluster), cluster.country, cluster.ror
            )
        taken.add(institution.id)
        found.update({form.spelling.key: institution for form in cluster.forms})
    return found


def registered(record: Organisation) -> Institution:
    """A record of the register, such as a parent that no affiliation names."""
    return Institution(record.id[-9:], record.name, record.country, record.id)


def with_given(
    found: Iterable[Institution], rors: Iterable[str], register: Mapping[str, Organisation] | None = None
) -> tuple[Institution, ...]:
    """A mention's institutions: those `found` in its affiliations, and then the others that its source gives ids for.

    An id that the register cannot name counts only if nothing was found, since it may be one of those. Its name is then
    empty, and `join` may have a name for the same id.
    """
    named = {one.id: one for one in found}
    has_none = not named
    for ror in filter(None, map(ror_id, rors)):
        if register and (record := register.get(ror)):
            named.setdefault(ror[-9:], registered(record))
        elif has_none:
            named.setdefault(ror[-9:], Institution(ror[-9:], "", "", ror))
    return tuple(named.values())


def search_words(one: Institution, spellings: Iterable[Spelling], record: Organisation | None = None) -> str:
    """The words by which to find an institution, each after a space: those of all its names and acronyms."""
    names = {one.name, *((*record.labels, *record.aliases, *record.acronyms) if record else ())}
    words = {*fold(one.name).split(), *(term for name in names for term in lexicon().terms(name))}
    for spelling in spellings:
        words.update(read_key(spelling.key)[0], spelling.acronyms)
    return "".join(f" {word}" for word in sorted(words))


def sought_words(text: str) -> list[str]:
    """The words of a search, each of which must start one of `search_words`."""
    return lexicon().terms(text) or fold(text).split() or text.split()


def _id(cluster: Cluster, taken: set[str]) -> str:
    """Its commonest name and its country, and the city where the name needs it or a larger namesake has the id."""
    head = max(cluster.forms, key=lambda form: (bool(form.place.country), form.count, form.spelling.key))
    name, (country, region, city) = "-".join(head.terms), head.place
    id = f"{name}.{country}".lower().rstrip(".")
    if head.local or id in taken:
        id = ".".join(filter(None, (name, country, region, city))).lower()
    while id in taken:
        id += "+"
    return id


def _name(cluster: Cluster) -> str:
    """The source's standard name, or else the commonest one, by preference spelled out."""
    standard: Counter[str] = Counter()
    written: Counter[str] = Counter()
    for form in cluster.forms:
        standard.update(form.spelling.organisations)
        written.update(form.spelling.names if form.place.city or not cluster.campus else {})
    if 4 * standard.total() >= cluster.count:
        return SUFFIX.sub("", max(standard, key=lambda name: (standard[name], name)))
    if len(written) == 1:
        return next(iter(written))
    common = [name for name, count in written.items() if 20 * count >= max(written.values())]
    return max(common, key=lambda name: (not _is_shortened(name), written[name], name))


def _is_shortened(name: str) -> bool:
    return (
        name.isupper()
        or " " not in name
        or any(token.word.lower() in _ABBREVIATIONS for token in lexicon().tokens(name))
    )
