import pytest

from kg.core.errors import BylineError
from kg.curation.staff_list import ListedPerson
from kg.curation.staff_table import parse

ORCID = "0000-0002-1825-0097"


@pytest.fixture
def read(tmp_path):
    def run(text):
        (tmp_path / "staff.csv").write_text(text, encoding="utf-8")
        return parse(tmp_path / "staff.csv")

    return run


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name,orcid\nAna Soto,\n", "no column named local_id"),
        ("id,name\n,Ana Soto\n", "line 2: has no local id"),
        ("id,name,orcid\n1,Ana Soto,0000-0002-1825\n", "line 2: has an ORCID that is not valid"),
        (f"id,name,orcid\n1,Ana Soto,{ORCID}\n2,Bo Ek,{ORCID}\n", "line 3: gives .* an earlier row to 1"),
        ("id,name\n", "lists nobody"),
    ],
)
def test_a_faulty_list_is_refused_with_its_line(read, text, message):
    with pytest.raises(BylineError, match=message):
        read(text)


def test_a_personnel_offices_table_keeps_its_other_columns(read):
    text = "Grade,Emp. No.,Name,Dept,ORCID\n7,E\x1b1,Ann\x00 Roe,Ice,N/A\n7,E1,Ann Poe,Sea,-\n,E2,Bo Ek,,\n```\n"
    columns, both = ("Grade", "Dept"), ("Ice", "Sea")
    assert read(text) == [
        ListedPerson("E1", ("Ann Roe", "Ann Poe"), departments=both, columns=columns, cells=("7", "Ice; Sea")),
        ListedPerson("E2", ("Bo Ek",), columns=columns, cells=("", "")),
    ]


@pytest.mark.parametrize(
    ("columns", "cells", "names"),
    [
        ("First Name,Middle Name,Last Name", "Ann,B.,Roe", ("Roe, Ann B.",)),
        ("Name,Surname", "Ann,Roe", ("Roe, Ann",)),
        ("Name,Surname", "Ann Roe,Roe", ("Ann Roe",)),
        ("Surname,Initials,Former name", "Roe,AB,Poe; Annie Doe", ("Roe, AB", "Poe, AB", "Annie Doe")),
    ],
)
def test_a_name_may_take_several_columns(read, columns, cells, names):
    assert read(f"id,{columns}\n1,{cells}\n") == [ListedPerson("1", names)]


def test_sources_ids_are_read_from_links_and_doubtful_ones_are_left_out(read, caplog):
    ann, bo, cy = read(
        "id;name;Scopus Author ID;ResearcherID;OpenAlex;DBLP\n"
        "1;Ann Roe;https://scopus.example/detail.uri?authorId=57200000001;a-1234-2009;openalex.org/A5001;12/345-1\n"
        "2;Bo Ek;7000000002,7000000003;;;\n3;Cy Poe;5.72E+10|7000000003;;;\n"
    )
    assert ann.source_ids == ("scopus:57200000001", "researcherid:A-1234-2009", "openalex:A5001", "dblp:12/345-1")
    assert (bo.source_ids, cy.source_ids) == (("scopus:7000000002",), ())
    assert "line 4: 5.72E+10 is no Scopus author id" in caplog.text and "7000000003 is given to several" in caplog.text
