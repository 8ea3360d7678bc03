import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from kg.papers.merging import merge, places_of
from kg.papers.versions import updated
from kg.sources.records import Record, RecordAuthor

TEAM = ["Ann Roe", "Bo Sun", "Cy Tam", "Di Ung", "Eli Vey", "Flo Wu"]
GOOD = Record(
    "scopus",
    "1",
    (
        RecordAuthor(given="Bartłomiej", family="Płaczek", affiliations=("Uniwersytet Śląski",), email="b@x.example"),
        RecordAuthor(given="Özge", family="Şahin", orcid="0000-0002-1825-0097", ids={"scopus": "7"}),
        RecordAuthor(name="王伟"),
    ),
    title="Łódź traffic at α = 0.5",
    abstract="Flows in Łódź. They are slow.",
    venue="Przegląd Drogowy",
    year=2020,
    keywords=("Łódź", "traffic"),
    references=("10.1/a", "10.1/b"),
    pages="3-12",
    cited_by=4,
)


def team(places, **fields):
    return Record("a", "1", tuple(RecordAuthor(name=TEAM[at]) for at in places), "On ice", **fields)


def recoded(record, change):
    def copy(value):
        if isinstance(value, tuple):
            return tuple(map(copy, value))
        if isinstance(value, Record | RecordAuthor):
            return replace(value, **{field: copy(getattr(value, field)) for field in value.__struct_fields__})
        return change(value) if isinstance(value, str) else value

    return copy(record)


DAMAGE = {
    "question marks": lambda text: text.encode("cp1252", "replace").decode("cp1252"),
    "ASCII": lambda text: text.encode("ascii", "replace").decode(),
    "replacement characters": lambda text: text.encode().decode("ascii", "replace"),
    "UTF-8 read as Windows-1252": lambda text: text.encode().decode("cp1252", "replace"),
}


@pytest.mark.parametrize("same_file", [True, False])
@pytest.mark.parametrize("kind", DAMAGE)
def test_a_damaged_copy_never_replaces_a_good_one_and_a_good_one_mends_it(kind, same_file):
    damaged = recoded(GOOD, DAMAGE[kind])
    assert damaged != GOOD
    assert updated(GOOD, damaged, same_file=same_file) == GOOD == updated(damaged, GOOD, same_file=same_file)
    records = [replace(damaged, id="2"), GOOD]
    merged = merge(records, places_of(records))
    assert (merged.title, merged.abstract, merged.authors) == (GOOD.title, GOOD.abstract, GOOD.authors)


@pytest.mark.parametrize(
    "poorer",
    [
        {"abstract": "", "keywords": (), "references": ("10.1/a",), "year": None, "cited_by": None, "venue": ""},
        {"abstract": "Flows in Łódź.", "title": "Łódź traffic…", "pages": "03-Dec"},
        {"title": "ŁÓDŹ TRAFFIC AT Α = 0.5", "venue": "Przeglad Drogowy"},
        {"authors": (RecordAuthor(name="Płaczek B."), RecordAuthor(name="Ozge Sahin"), RecordAuthor(name="王伟"))},
        {"authors": (GOOD.authors[0], RecordAuthor(name="[unnamed]", collective=True), GOOD.authors[2])},
    ],
)
def test_a_poorer_copy_takes_nothing_away(poorer):
    assert updated(GOOD, replace(GOOD, **poorer), same_file=True) == GOOD


def test_what_is_new_counts_even_in_a_damaged_copy():
    damaged = recoded(GOOD, DAMAGE["question marks"])
    changes = {"cited_by": 0, "year": 2021, "title": "Traffic in a Polish town?", "venue": "Przegląd"}
    assert updated(GOOD, replace(damaged, **changes), same_file=True) == replace(GOOD, **changes)


@pytest.mark.parametrize(
    ("arrived", "expected"),
    [
        (team([0, 1]), range(6)),
        (team([0]), range(6)),
        (team([0, 1, 2, 5]), range(6)),
        (team([0, 3], truncated=True), range(6)),
        (team([0, 2, 3, 4, 5]), [0, 2, 3, 4, 5]),
        (team([0, 1, 2, 3, 5]), [0, 1, 2, 3, 5]),
        (team([5, 4, 3, 2, 1, 0]), [5, 4, 3, 2, 1, 0]),
    ],
)
def test_a_list_that_is_cut_short_removes_nobody_but_an_edit_does(arrived, expected):
    assert updated(team(range(6)), arrived, same_file=True).authors == team(expected).authors


def test_a_name_that_is_cut_in_the_middle_is_no_new_author():
    cut = replace(team([0]), authors=(RecordAuthor(name="Ann Roe"), RecordAuthor(name="Bo S")))
    assert updated(team(range(6)), cut, same_file=True) == team(range(6))


LISTS = st.lists(st.integers(0, 5), min_size=1, unique=True)


@settings(derandomize=True, database=None)
@given(LISTS, LISTS, st.booleans())
def test_a_version_adds_its_authors_once_and_changes_nothing_when_it_comes_again(first, second, truncated):
    arrived = team(second, truncated=truncated)
    state = updated(team(first), arrived, same_file=True)
    assert [author for author in state.authors if author in arrived.authors] == list(arrived.authors)
    assert not truncated or set(map(repr, team(first).authors)) <= set(map(repr, state.authors))
    assert updated(state, arrived, same_file=True) == state
