"""DataFrames give what their files give."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from kg.core.errors import BylineError
from kg.sources.reading import read


@pytest.mark.parametrize("options", [{}, {"dtype": str}, {"dtype_backend": "numpy_nullable"}, {"index_col": "EID"}])
def test_a_frame_of_a_table_gives_the_table_s_records(options, saved, load):
    path = saved(
        "Authors,Author(s) ID,Title,Year,PubMed ID,EID\n"
        'Roe A.,57200000001,"Tides,\nagain",2020,17,2-s2.0-1\nPoe C.,57200000002,Foam,,,2-s2.0-2\n'
    )
    records, _ = load(path)
    assert [record.ids for record in records] == [{"eid": "2-s2.0-1", "pmid": "17"}, {"eid": "2-s2.0-2"}]
    assert load(pd.read_csv(path, **options)) == (records, [])


@pytest.mark.parametrize("name", ["lens.csv", "dimensions.csv", "own.jsonl"])
def test_a_frame_of_a_sample(name, samples, load):
    path = samples / name
    if name == "own.jsonl":
        frame = pd.read_json(path, lines=True)
    else:
        frame = pd.read_csv(path, skiprows=int(name == "dimensions.csv"))
    assert load(frame) == load(path)


def test_web_of_science_rows_that_pandas_shifted(saved, load):
    path = saved("PT\tAU\tTI\tUT\nJ\tRoe, A\tTides\tWOS:1\t\n")
    assert load(pd.read_csv(path, sep="\t")) == load(path)


def test_cells_of_every_kind(load):
    frame = pd.DataFrame(
        {
            "id": [np.int64(1), 2],
            "title": ["Tides", pd.NA],
            "year": [2020.0, np.nan],
            "keywords": [np.array(["sea", "salt"]), None],
            "authors": [
                np.array([{"name": "Ann Roe", "affiliations": np.array(["Bay"]), "orcid": pd.NA}], dtype=object),
                ("Carl Poe", "Doe, Di"),
            ],
        }
    )
    (tides, other), problems = load(frame)
    assert (tides.id, tides.year, tides.keywords, tides.authors[0].affiliations) == (
        "1",
        2020,
        ("sea", "salt"),
        ("Bay",),
    )
    assert (other.title, other.year, [a.name for a in other.authors], problems) == (
        "",
        None,
        ["Carl Poe", "Doe, Di"],
        [],
    )


def test_lists_under_a_table_s_columns(load):
    row = {"Title": "Tides", "Authors": ["Ann Roe", "Carl Poe"], "Journal": "Sea", "Affiliations": [None, "Bay"]}
    (paper,), _ = load(pd.DataFrame([row | {"Date": pd.Timestamp("2020-03-01")}]))
    assert (paper.venue, paper.year, [a.affiliations for a in paper.authors]) == ("Sea", 2020, [(), ("Bay",)])


def test_a_frame_s_path_follows_its_content():
    frames = [pd.DataFrame({"title": [title], "authors": ["Ann Roe"]}) for title in ("Tides", "Foam", "Tides")]
    tides, foam, again = (next(read([frame]))[0] for frame in frames)
    assert tides == again != foam


def test_what_holds_no_papers_is_refused():
    with pytest.raises(BylineError, match=r"DataFrame-\w+ has a column of titles and none of authors"):
        read([pd.DataFrame({"title": ["Tides"], "who": ["Ann Roe"]})])
    with pytest.raises(BylineError, match="not as dict"):
        read([{"title": "Tides"}])


def test_files_are_read_without_pandas(samples):
    script = "import sys; from kg.sources.reading import read; list(read(sys.argv[1:])); print('pandas' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script, samples], text=True) == "False\n"
