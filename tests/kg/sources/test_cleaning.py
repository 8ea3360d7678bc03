from contextlib import suppress

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.sources.cleaning import clean
from kg.sources.files import Unreadable
from kg.sources.records import Record
from kg.sources.records import RecordAuthor as Author
from kg.text.identifiers import doi_in, orcid_in


def cleaned(*authors, **fields):
    authors = tuple(Author(name=author) if isinstance(author, str) else author for author in authors or ["Ann Roe"])
    return clean(Record(**{"source": "test", "id": "", "title": "Tides", "authors": authors} | fields))


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("J&amp;ouml;rg  M&#252;ller", "Jörg Müller"),
        ("Jo\u0308rg\xa0Roe\x00", "Jörg Roe"),
        ("\x1b[1mAnn\x1b[0m \ud83d<b>Roe</b>\u202e", "Ann Roe"),
        ("Roe, A. et al.", "Roe, A."),
        ("Chet Al", "Chet Al"),
        ("Na", "Na"),
        ("Ann Roe, MD, MPH", "Ann Roe"),
        ("Roe, Ann PhD", "Roe, Ann"),
        ("Wei Zhang Ph.D.", "Wei Zhang"),
        ("Roe, MD", "Roe, MD"),
        ("van der Poe MPH", "van der Poe MPH"),
        ("Xiao Li MENG", "Xiao Li MENG"),
    ],
)
def test_names(written, name):
    assert cleaned(written).authors == (Author(name=name),)


def test_a_nameless_entry_keeps_later_positions():
    authors = cleaned("Ann Roe", "", "Carl Poe", "[Anonymous]", "et al.").authors
    assert [(a.name, a.collective) for a in authors] == [("Ann Roe", False), ("[unnamed]", True), ("Carl Poe", False)]


@pytest.mark.parametrize("nobody", ["PhD", "MD, MPH", "NCT01234567", "ChiCTR-IOR-17012345"])
def test_degrees_and_trial_numbers_are_nobody(nobody):
    assert [author.collective for author in cleaned(nobody, "Ann Roe").authors] == [True, False]


@pytest.mark.parametrize("last", ["et al.", "others", "Carl Poe et al", "...", "C Poe…"])
def test_the_end_of_a_list_shows_that_it_is_cut_short(last):
    assert cleaned("Ann Roe", last).truncated and not cleaned("Ann Roe", "Chet Al").truncated


def test_only_an_unsplit_name_is_taken_for_a_collective():
    authors = cleaned("Tide Consortium", Author(given="Victoria", family="Team"), Author(family="Tide Group")).authors
    assert [author.collective for author in authors] == [True, False, False]


def test_a_derived_id_follows_the_paper_and_not_its_details():
    assert cleaned().id == cleaned(abstract="Why.", title="TIDES", keywords=("sea",)).id
    assert len({cleaned().id, cleaned("Carl Poe").id, cleaned(year=2020).id, cleaned(title="Foam").id}) == 4


@pytest.mark.parametrize("value", ["NA", "null", "0", "1.23457E+11", " "])
def test_placeholders_are_not_ids(value):
    assert cleaned(ids={"pmid": value}).ids == {}


@pytest.mark.parametrize(
    ("text", "doi"),
    [
        ("HTTP://dx.doi.org/10.5555%2FAb", "10.5555/ab"),
        ("(doi:10.5555/a(20)1).", "10.5555/a(20)1"),
        ("10.5555/(SICI)1<2::AID>3.0.CO;2-X", "10.5555/(sici)1<2::aid>3.0.co;2-x"),
        ("none", ""),
    ],
)
def test_dois(text, doi):
    assert doi_in(text) == doi


def test_orcids():
    assert orcid_in("orcid.org/0000 0000 1111 222x") == "0000-0000-1111-222X"
    assert orcid_in("0000-0000-0000-0000") == orcid_in("0000-0001") == ""


@pytest.mark.parametrize(
    ("places", "emails"),
    [
        (["Bay. E-mail: cpoe@x.example", ""], ["", "cpoe@x.example"]),
        (["Bay, ann.roe@x.example"] * 2, ["ann.roe@x.example", ""]),
        (["Bay {roe, carl.poe}@x.example"] * 2, ["roe@x.example", "carl.poe@x.example"]),
        (["Bay", "Bay <lab7@x.example>"], ["", "lab7@x.example"]),
        (["Bay lab7@x.example"] * 2, ["", ""]),
        (["Bay lab7@x.example", ""], ["", ""]),
    ],
)
def test_an_address_in_an_affiliation_goes_to_its_owner_or_to_nobody(places, emails):
    people = [
        Author(name=n, affiliations=(p,) if p else ()) for n, p in zip(["Ann Roe", "Carl Poe"], places, strict=True)
    ]
    authors = cleaned(*people).authors
    assert [author.email for author in authors] == emails
    assert authors[0].affiliations in (("Bay",), ("Bay.",))


def test_an_address_that_names_two_authors_goes_to_neither():
    authors = cleaned(
        *(Author(name=name, affiliations=("wang@x.example",)) for name in ("Wei Wang", "Li Wang"))
    ).authors
    assert [(author.email, author.affiliations) for author in authors] == [("", ())] * 2


@pytest.mark.parametrize(
    "fields",
    [
        {"id": "x" * 1001},
        {"title": "x" * 10_001},
        {"venue": "x" * 1001},
        {"keywords": ("x" * 1001,)},
        {"authors": (Author(name="x" * 1001),)},
        {"authors": (Author(name="Ann Roe"),) * 25_001},
        {"authors": (Author(name="Ann Roe", affiliations=("x" * 100_001,)),)},
    ],
)
def test_limits(fields):
    with pytest.raises(Unreadable, match="the limit is"):
        cleaned(**fields)


any_text = st.text(st.characters() | st.sampled_from("&#;@.<>, \ud800"), max_size=20)


@settings(derandomize=True, deadline=None)
@given(any_text, any_text, any_text)
def test_any_text_becomes_one_storable_line(name, title, place):
    with suppress(Unreadable):
        record = cleaned(Author(name=name, affiliations=(place,)), "Ann Roe", title=title, ids={name: place})
        msgspec.json.encode(record)
        for text in (record.title, record.authors[0].name, *record.authors[0].affiliations):
            assert text == " ".join(text.split())
            assert min(text, default=" ") >= " "
