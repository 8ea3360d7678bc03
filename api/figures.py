"""The type of figures, and the field that gives them on authors and institutions."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Annotated, ClassVar

from strawberry import Private, argument

from api.describing import about, field, node
from api.loading import BatchLoader
from api.paging import ABSENT
from kg.lookup import counting
from kg.lookup.counting import Credit
from kg.lookup.figures import Credits
from kg.lookup.selection import Selection

YEARS = "Only papers of these years: `2021`, `2019-2023`, `2019-` or `-2023`."
TYPES = "Only these document types, such as `article`. With `all`, errata and front matter count too."


@node
class CitationSource:
    """Where citation counts come from."""

    source: str = about("Such as `scopus` or `wos`.")
    papers: int = about("The number of papers whose count it gave.")


@node
class Figures:
    """The output and citations of an author, a department or an institution."""

    credits: Private[Sequence[Credit]]

    @cached_property
    def _summed(self) -> counting.Figures:
        return counting.summed(self.credits)

    @field
    def papers(self) -> int:
        """Errata, retraction notices and front matter count only where they are asked for."""
        return len(self.credits)

    @field
    def fractional_papers(self) -> float:
        """Each of a paper's n people has 1/n of it, which their institutions or departments divide equally."""
        return self._summed.fractional_papers

    @field
    def first_authorships(self) -> int:
        """A sole author is first."""
        return self._summed.first_authorships

    @field
    def last_authorships(self) -> int:
        """A sole author is not last."""
        return self._summed.last_authorships

    @field
    def citations(self) -> int | None:
        """The sum of the known counts. Null where no paper has one."""
        return self._summed.citations

    @field
    def h_index(self) -> int | None:
        """The largest h for which h papers have at least h citations each. Null where no paper has a count."""
        return self._summed.h_index

    @field
    def citation_sources(self) -> list[CitationSource]:
        """The most used first. The other papers' counts are unknown."""
        return [CitationSource(source=name, papers=count) for name, count in self._summed.citation_sources.items()]

    @field
    def by_year(self) -> list["YearFigures"]:
        """The years that have papers, the earliest first."""
        parts = counting.by_year(self.credits)
        return [YearFigures(year=year, figures=Figures(credits=own)) for year, own in parts.items()]

    @field
    def by_type(self) -> list["TypeFigures"]:
        """The most frequent document type first."""
        parts = counting.by_type(self.credits)
        return [TypeFigures(type=type, figures=Figures(credits=own)) for type, own in parts.items()]


@node
class YearFigures:
    """The figures of one year's papers."""

    year: int | None = about("Null for the papers that have none.")
    figures: Figures = about("Citations are all those to these papers so far.")


@node
class TypeFigures:
    """The figures of one document type."""

    type: str = about("Such as `article`, or `unknown` for the papers that have none.")
    figures: Figures = about("The figures.")


@node
class WithFigures:
    """What authors and institutions share. `read_credits` gives the credits of a batch of them."""

    loader: Private[BatchLoader]
    read_credits: ClassVar[Callable[..., Credits]]

    @field
    def figures(
        self,
        years: Annotated[str | None, argument(description=YEARS)] = ABSENT,
        types: Annotated[list[str] | None, argument(description=TYPES)] = ABSENT,
    ) -> Figures | None:
        """Papers, authorships, citations and h-index."""
        selection = Selection.of(years=None if years is ABSENT else years, types=types or None)
        return self.loader.load(self, type(self).read_credits, lambda _, own: Figures(credits=own), selection)
