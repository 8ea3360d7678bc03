import openpyxl
import pytest

from kg.core.errors import BylineError
from kg.sources.fetching import read_dois

ONE, OLD = "10.5555/tides.1", "10.5555/(sici)1097(1999)5:2<1::aid>3.0.co;2-x"


@pytest.mark.parametrize(
    "text",
    [
        f"{ONE}\n\nhttps://doi.org/{OLD.upper()}\ndoi:{ONE}\n",
        f"{ONE},{OLD}",
        f"{ONE}; {OLD}",
        f'Our papers\n\nTitle,DOI,References\nTides,{ONE},10.5555/cited\nNone,n/a,\nSeas,"{OLD}",\n',
        f"Tides;{ONE};2020\nSeas;{OLD};1999\n",
        f"Tides,{ONE},2020\nSeas,{OLD},1999\n",
        f"Roe, A. (2020). Tides. https://doi.org/{ONE}.\nPoe, C. (1999). Seas. doi:{OLD}\n",
    ],
)
def test_a_list_as_people_keep_it(tmp_path, text):
    (path := tmp_path / "dois.txt").write_text(text, "utf-8-sig")
    assert read_dois(path) == [ONE, OLD]


@pytest.mark.parametrize("header", [[], [["Year", "Doi"]]])
def test_a_workbook(tmp_path, header):
    book = openpyxl.Workbook()
    for row in [*header, [2020, ONE], [1999, OLD]]:
        book.active.append(row)
    book.save(tmp_path / "dois.xlsx")
    assert read_dois(tmp_path / "dois.xlsx") == [ONE, OLD]


def test_what_is_no_doi_is_told(tmp_path, caplog):
    (path := tmp_path / "dois.txt").write_text(f"{ONE}\n10,5555/typo\n")
    with caplog.at_level("INFO", "kg"):
        assert read_dois(path) == [ONE] and "'10,5555/typo'" in caplog.text
    path.write_text("DOI\n")
    with pytest.raises(BylineError, match="holds no DOI"):
        read_dois(path)
