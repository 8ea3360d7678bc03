import csv
import io

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from kg.core.errors import BylineError
from kg.sources import files, sheets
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
        ("staff_id,name\n6,Jörg\n".encode() + b"7,M\xfcller\n", "line 3: is not UTF-8"),
    ],
)
def test_faults_name_their_cause(content, message, table):
    with pytest.raises(BylineError, match=message):
        pairs(table(content))


WESTERN = [
    *("Müller, Jörg", "García, José", "Søren Østergård", "François Lefèvre", "João Gonçalves", "Åke Sjöström"),
    *("Núñez, Iñaki", "Weiß, Jürgen", "Zoë O’Neil", "Niccolò Forlì", "Þór Guðmundsson", "Hélène Côté", "André"),
]


@settings(derandomize=True, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from(WESTERN), min_size=1, max_size=4), st.sampled_from([0, 1, 30_000]))
def test_a_short_western_table_saved_by_excel(table, names, plain_rows):
    rows = [("1", "Ann Roe")] * plain_rows + [("7", name) for name in names]
    text = "staff_id;name\r\n" + "".join(f"{number};{name}\r\n" for number, name in rows)
    header, *_ = sheets.headers(path := table(text.encode("cp1252")), lambda keys: "name" in keys)
    assert list(files.lines(path))[header.line + plain_rows :] == [f"7;{name}\n" for name in names]


def test_a_chinese_table_saved_by_excel(table):
    assert pairs(table("staff_id,name\n7,张伟\n8,李娜\n9,陈静\n".encode("gbk")))[0] == ("7", "张伟")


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
