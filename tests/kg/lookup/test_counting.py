import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.core.errors import BylineError
from kg.lookup import counting, figures
from kg.lookup.counting import CountedPaper
from kg.lookup.selection import Selection

PEOPLE = st.tuples(st.sampled_from("abcde"), st.lists(st.sampled_from("xyz"), min_size=1, unique=True))
PAPERS = st.lists(st.tuples(st.none() | st.integers(0, 8), st.lists(PEOPLE, min_size=1, max_size=5)), max_size=12)


@settings(derandomize=True, deadline=None)
@given(PAPERS)
def test_figures_equal_a_plain_count_and_shares_add_up_to_the_papers(drawn):
    papers = [
        CountedPaper(str(at), 2020, "article", count, "s", None, [a for a, _ in team], [], [i for _, i in team])
        for at, (count, team) in enumerate(drawn)
    ]
    for credits, holders in (
        (figures.of_authors(papers), lambda paper: [[author] for author in paper.authors]),
        (figures.of_institutions(papers), lambda paper: paper.institutions),
    ):
        found = {holder: counting.summed(own) for holder, own in credits.items()}
        assert sum(each.fractional_papers for each in found.values()) == pytest.approx(len(papers), abs=1e-3)
        for holder, each in found.items():
            own = [paper for paper in papers if any(holder in person for person in holders(paper))]
            counts = [paper.citations for paper in own if paper.citations is not None]
            h = max(h for h in range(13) if sum(count >= h for count in counts) >= h)
            assert (each.papers, each.citations, each.h_index) == (
                len(own),
                *((sum(counts), h) if counts else [None] * 2),
            )
            assert each.first_authorships == sum(holder in holders(paper)[0] for paper in own)
            assert each.last_authorships == sum(len(p.authors) > 1 and holder in holders(p)[-1] for p in own)
        assert figures.leading(credits, 2) == figures.leading(credits)[:2]


@pytest.mark.parametrize(
    ("years", "span"),
    [(2021, (2021, 2021)), ("2019–2023", (2019, 2023)), ("2019-", (2019, None)), ((None, 2023), (None, 2023))],
)
def test_years_are_read_as_people_write_them(years, span):
    selection = Selection.of(years=years)
    assert (selection.first_year, selection.last_year) == span


def test_types_take_the_sources_words_and_plurals():
    assert set(Selection.of(types=["Articles, Proceedings Paper", "errata"]).types) == {
        "article",
        "conference paper",
        "erratum",
    }


@pytest.mark.parametrize(
    "limits",
    [{"years": "2023-2019"}, {"years": "-"}, {"years": "soon"}, {"types": "poem"}, {"department": " "}, {"author": []}],
)
def test_a_limit_that_makes_no_sense_is_refused(limits):
    with pytest.raises(BylineError):
        Selection.of(**limits)
