"""The types of duplicate papers."""

from strawberry import ID

from api.describing import about, node
from kg.lookup import duplicates
from kg.lookup.reading import Reader


@node
class Record:
    """A paper as one source describes it."""

    id: ID = about("SOURCE:ID, which `paper`, `join` and `part` take.")
    title: str | None = about("Its title.")
    year: int | None = about("The year of publication.")
    venue: str | None = about("Where it appeared.")
    doi: str | None = about("In lower case, without a prefix.")
    author_count: int = about("The number of people in its author list.")


@node
class DoubtfulPair:
    """Are two records one paper? The mutations `join` and `part` answer it."""

    a: Record = about("One record.")
    b: Record = about("The other.")
    together: bool = about("Whether they are one paper as things stand.")
    differences: list[str] = about("Some of `title`, `authors`, `year`, `venue`, `pages`, `doi` and `abstract`.")


def doubtful_pairs(reader: Reader, limit: int) -> list[DoubtfulPair]:
    return [
        DoubtfulPair(
            a=_record(pair.first), b=_record(pair.second), together=pair.together, differences=pair.differences
        )
        for pair in duplicates.doubtful_pairs(reader.graph, limit)
    ]


def _record(card: duplicates.RecordCard) -> Record:
    return Record(
        id=ID(card.record),
        title=card.title or None,
        year=card.year,
        venue=card.venue or None,
        doi=card.doi or None,
        author_count=card.authors,
    )
