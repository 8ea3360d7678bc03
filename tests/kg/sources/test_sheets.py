import csv
import io

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from kg.core.errors import BylineError
from kg.sources import sheets
from kg.sources.files import Unreadable


@pytest.fixture
def table(tmp_path):
    def table(content):
        path = tmp_path / "table"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return table


def pairs(path):
    return [
        (row["staff_id"], row.first("name", "full_name"))
        for row in sheets.rows(path, "staff_id", ("name", "full_name"))
    ]


@pytest.mark.parametrize(
    "content",
    [
        'staff_id,name\n7,"Roe, Ann"\n8,Poe\n',
        "sep=;\r\nStaff ID;FULL NAME;;\r\n7;Roe, Ann;;\r\n;;;\r\n8;Poe",
        "Our staff, by name\n\n\tName \tStaff-ID\n\t Roe, Ann\t7\n\tPoe\t8\t\n",
        'staff_id, name\n7, "Roe, Ann" \n\ufeffname,staff_id\nPoe,8\n',
        "staff_id|name\n7|Roe, Ann\n8|Poe\n".encode("utf-16"),
    ],
)
def test_ways_of_saving(content, table):
    assert pairs(table(content)) == [("7", "Roe, Ann"), ("8", "Poe")]


def test_every_sheet_of_a_workbook_that_has_the_header(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes"])
    for title, row in (("Sea", [7, "Roe"]), ("Air", [8.0, "Poe"])):
        sheet = book.create_sheet(title)
        for cells in ([], ["Staff ID", "Name"], row):
            sheet.append(cells)
    book.save(tmp_path / "staff.xlsx")
    assert pairs(tmp_path / "staff.xlsx") == [("7", "Roe"), ("8", "Poe")]
    assert next(sheets.rows(tmp_path / "staff.xlsx", "name")).place == "sheet Sea, row 3"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("staff_id,who\n7,Roe\n", "no column named name or full_name"),
        ("7,Roe\n", "no header row"),
        ("staff_id,name,name\n7,Roe,Poe\n", "two columns named name"),
        ("staff_id,name\n7,Roe, Ann\n", "line 2: has 3 cells under 2 columns"),
        ("staff_id,name\n7,Müller\n".encode("cp1252"), "line 2: is not UTF-8"),
    ],
)
def test_faults_name_their_cause(content, message, table):
    with pytest.raises(BylineError, match=message):
        pairs(table(content))


def test_a_stray_quotation_mark_costs_only_its_row(table):
    path = table('id,name\n1,"Roe\n2,Poe\n3,"Doe,\nDi"\n')
    (header,) = sheets.headers(path, lambda keys: "name" in keys)
    found = [(place, None if isinstance(row, Unreadable) else row["name"]) for place, row in sheets.body(path, header)]
    assert found == [("line 2", None), ("line 3", "Poe"), ("line 4", "Doe,\nDi")]


def test_a_guarded_formula_is_read_as_its_text(table):
    assert pairs(table("staff_id,name\n'=1+1,'t Hooft\n")) == [("=1+1", "'t Hooft")]


@settings(derandomize=True, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.text('aé ,;|\t"\n', max_size=8), max_size=5), st.sampled_from(sheets.SEPARATORS))
def test_what_csv_writes_comes_back(table, names, separator):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([("staff_id", "name"), *enumerate(names)])
    assert pairs(table(text.getvalue())) == [(str(number), name.strip()) for number, name in enumerate(names)]
