"""What every reader produces: records, and the problems of those that it could not read."""

from msgspec import Struct


class RecordAuthor(Struct, frozen=True, omit_defaults=True, gc=False):
    """One entry of a record's author list. It has `name`, or `family` and perhaps `given`, or both."""

    name: str = ""
    given: str = ""
    family: str = ""
    affiliations: tuple[str, ...] = ()
    orcid: str = ""
    email: str = ""
    # The ROR ids that the source gives for the affiliations, as `https://ror.org/0…`.
    rors: tuple[str, ...] = ()
    # Sources' own ids for the person, by kind: `scopus`, `openalex`, `researcherid`, `dblp` and others.
    ids: dict[str, str] = {}
    # A consortium or another body: it stays on the paper, and never becomes an author.
    collective: bool = False

    @property
    def shown(self) -> str:
        """The name as people read it."""
        return self.name or f"{self.given} {self.family}".strip()

    @property
    def written(self) -> str:
        """The text that `kg.text.names.parse` takes: `Family, Given` where the record says which is which."""
        return f"{self.family}, {self.given}" if self.family and self.given else self.shown


class Record(Struct, frozen=True, omit_defaults=True, gc=False):
    """A paper as one source describes it. `id` is unique within `source`."""

    source: str
    id: str
    authors: tuple[RecordAuthor, ...]
    title: str = ""
    abstract: str = ""
    venue: str = ""
    year: int | None = None
    doi: str = ""
    keywords: tuple[str, ...] = ()
    # Cited works: each a record's id, a DOI, or failing those the citation's own text.
    references: tuple[str, ...] = ()
    ids: dict[str, str] = {}
    volume: str = ""
    issue: str = ""
    pages: str = ""
    # The document type in lower case, such as `article` or `erratum`.
    type: str = ""
    # How often the source has seen the paper cited. None is unknown.
    cited_by: int | None = None
    # The source's own standard names for the paper's institutions, such as Web of Science's C3.
    organisations: tuple[str, ...] = ()
    # Whether the source says that the author list is cut short.
    truncated: bool = False


class Problem(Struct, frozen=True):
    """Why something in a file was not imported, or what the user should know of how it was read.

    `place` reads like `line 12`, `record 3` or `whole file`. Interfaces word their own advice from `code`.
    """

    file: str
    place: str
    cause: str
    code: str = "unreadable"
    # False for a notice, such as that of records with no authors. It changes no exit status, and comes once a file.
    is_error: bool = True
    # How many records it is about, or 0 for a notice about the file as such.
    count: int = 1

    def __str__(self) -> str:
        return f"{self.file}, {self.place}: {self.cause}"
