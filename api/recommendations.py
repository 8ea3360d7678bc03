"""The query for recommendations, and their type."""

from typing import Annotated

from strawberry import ID, Private, argument

from api.describing import about, field, node
from api.limits import page_size
from api.loading import BatchLoader
from api.paging import First
from api.people import Author, Paper
from kg.lookup.reading import Reader
from kg.recommending.kinds import What

_WHAT = f"One of {', '.join(f'`{what}`' for what in What)}."


@node
class Recommendation:
    """An author or a paper, and why."""

    author: Author | None = about("Null where papers were asked for.")
    paper: Paper | None = about("Null where people were asked for.")
    score: float = about("From 0 to 1: the higher, the likelier.")
    reasons: list[str] = about("In words.")


@node
class Recommending:
    """The part of `Query` that recommends."""

    reader: Private[Reader]

    @field
    def recommendations(
        self,
        author: Annotated[ID, argument(description="An author's id, or a mention as `PAPER#POSITION`.")],
        what: Annotated[str, argument(description=_WHAT)] = What.COLLABORATORS.value,
        first: First = 20,
    ) -> list[Recommendation] | None:
        """New collaborators, papers to read, mentors, or probable past mentors and students. The best come first."""
        from kg.lookup.recommendations import recommend

        _, found = recommend(self.reader, [author], what, page_size(first))[author]
        loader = BatchLoader(self.reader)
        return [
            Recommendation(
                author=None if what == What.PAPERS else loader.add(Author, one.row),
                paper=loader.add(Paper, one.row) if what == What.PAPERS else None,
                score=one.score,
                reasons=one.reasons,
            )
            for one in found
        ]
