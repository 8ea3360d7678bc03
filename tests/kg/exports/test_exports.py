import csv
import json
import re
from collections import Counter
from pathlib import Path

import networkx
import pytest

from kg.core.errors import BylineError
from kg.exports import assignment, tables
from kg.exports.kinds import Kind
from kg.jobs import exporting, importing
from kg.sources import reading, wos
from kg.sources.records import Record, RecordAuthor
from kg.store import paging

SCOPUS = """Authors,Author full names,Author(s) ID,Title,Year,Affiliations,Authors with affiliations,Correspondence Address,EID
Wang W.; Roe A.B.,"Wang, Wei (1); Roe, Ann Bea (2)",1; 2,=Glacier melt in summer,2020,North Univ,"Wang W., North Univ; Roe A.B., North Univ",A.B. Roe; North Univ,2-s2.0-1
Wang W.; Wang W.,"Wang, Wen (3); Wang, Wei (1)",3; 1,Cathodes at high voltage,2021,North Univ; South Univ,"Wang W., South Univ; Wang W., North Univ",,2-s2.0-2
[No author name available],,,Proceedings of a meeting,2021,,,,2-s2.0-3
"""  # noqa: E501
WOS = """FN Clarivate Analytics Web of Science
VR 1.0
PT J
AU Wang, W
   Roe, AB
AF Wang, Wen
   Roe, Ann Bea
CA Ice Consortium
TI Sodium cells that work
   in the cold
C1 [Wang, Wen] South Univ, Italy.
   [Roe, Ann Bea] North Univ, Norway.
RP Roe, AB (corresponding author), North Univ, Norway.
PY 2022
UT WOS:1
ER

EF
"""
WOS_TABLE = (
    "PT\tAU\tAF\tTI\tC1\tPY\tUT\n"
    "J\tWang, W; Roe, AB\tWang, Wei; Roe, Ann Bea\tFirn stores meltwater\t[Wang, Wei] North Univ\t2023\tWOS:2\n"
)


@pytest.fixture
def resolve(graph, cypher):
    """Makes an author of each name, so that these tests do not rest on the resolver."""

    def run():
        cypher(
            """MATCH (m:Mention)-[:NAMED]->() WHERE NOT EXISTS { (m)-[:IS]->() }
            MERGE (a:Author {id: 'A' + replace(m.name, ' ', '')}) SET a.name = m.name
            CREATE (m)-[:IS {confidence: 0.87654}]->(a)"""
        )

    return run


@pytest.fixture
def files(graph, resolve, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(paging, "PAGE", 2)
    for name, text in {"scopus.csv": SCOPUS, "wos.txt": WOS, "table.txt": WOS_TABLE}.items():
        Path(name).write_text(text)
    importing.add(graph, reading.read([tmp_path]))
    resolve()


def export(graph, name, kind=None, **options):
    return exporting.run(graph, exporting.prepare(Path(name), kind), **options)


def relabel(graph, name, *more):
    path = Path(f"new-{name}")
    assert not exporting.run(graph, exporting.prepare_relabelling(path, list(map(Path, (name, *more))))).problems
    return path


def rows(name):
    with Path(name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_the_assignment_has_a_row_for_each_person_of_each_record(graph, resolve, tmp_path):
    ann, body = RecordAuthor(name="Ann Roé", orcid="0000-0002-1825-0097"), RecordAuthor(name="CERN", collective=True)
    title = "Meltwater drainage beneath a glacier"
    one = Record("a", "1", (ann,), title=title, year=2020, doi="10.1/x")
    other = Record("b", "7", (body, RecordAuthor(name="Roe A")), title=title, year=2020)
    importing.add(graph, [(tmp_path, one), (tmp_path, other)])
    resolve()
    assert export(graph, tmp_path / "out.csv").rows == 2
    common = f"AAnnRoé,Ann Roé,0.877,0000-0002-1825-0097,10.1/x,2020,{title}"
    assert (tmp_path / "out.csv").read_text(encoding="utf-8-sig").splitlines() == [
        "paper,position,name,author_id,author_name,confidence,orcid,doi,year,title,source",
        f"1,1,Ann Roé,{common},a",
        f"7,2,Roe A,{common},b",
    ]
    assert list(assignment.authors(graph)) == [("a", "1", 1, "AAnnRoé"), ("b", "7", 2, "AAnnRoé")]


def test_formulas_stay_text_in_csv_and_are_untouched_in_json(graph, files):
    export(graph, "out.csv")
    export(graph, "out.jsonl")
    assert rows("out.csv")[0]["title"] == "'=Glacier melt in summer"
    first = json.loads(Path("out.jsonl").read_text().splitlines()[0])
    assert (first["title"], first["position"], first["doi"]) == ("=Glacier melt in summer", 1, None)
    assert [tables.as_text(cell) for cell in ("+a", "-a", "@a", "-12", "a=b")] == ["'+a", "'-a", "'@a", "-12", "a=b"]


def test_authors_are_listed_with_counts_and_local_ids(graph, cypher, files):
    cypher("MATCH (a:Author {id: 'AWeiWang'}) SET a.localId = 'staff-1'")
    export(graph, "authors.csv", Kind.AUTHORS)
    export(graph, "out.csv")
    assert [list(row.values())[1:9] for row in rows("authors.csv")][1:] == [
        ["Wei Wang", "3", "2020", "2023", "Wei Wang (3)", "", "North Univ (3)", "staff-1"],
        ["Wen Wang", "2", "2021", "2022", "Wen Wang (2)", "", "South Univ (2)", ""],
    ]
    assert {row["name"] for row in rows("out.csv") if row["local_id"] == "staff-1"} == {"Wei Wang"}


def test_both_networks_count_shared_papers(graph, files):
    expected = {("AAnnBeaRoe", "AWeiWang"): 2, ("AAnnBeaRoe", "AWenWang"): 1, ("AWeiWang", "AWenWang"): 1}
    export(graph, "net.gexf")
    export(graph, "net.json", Kind.NETWORK)
    gephi, vosviewer = networkx.read_gexf("net.gexf"), json.loads(Path("net.json").read_text())["network"]
    assert {tuple(sorted(ends)): weight for *ends, weight in gephi.edges(data="weight")} == expected
    assert {(link["source_id"], link["target_id"]): link["strength"] for link in vosviewer["links"]} == expected
    assert gephi.nodes["AWenWang"] == {"label": "Wen Wang", "papers": 2}
    assert vosviewer["items"][2] == {"id": "AWenWang", "label": "Wen Wang", "weights": {"Documents": 2}}


def test_a_large_team_gives_nodes_and_no_links(graph, resolve, tmp_path):
    team = tuple(RecordAuthor(name=f"Ann Roe{number}") for number in range(30))
    importing.add(graph, [(tmp_path, Record("a", "1", team))])
    resolve()
    report = export(graph, tmp_path / "net.gexf")
    assert (report.rows, report.links, report.large_papers) == (30, 0, 1)
    assert export(graph, tmp_path / "net.gexf", max_authors=30).links == 30 * 29 // 2


def test_relabelled_files_agree_on_one_label_for_each_person(graph, files):
    first, second, nameless = rows(relabel(graph, "scopus.csv"))
    assert (first["Authors"], second["Authors"]) == ("Wang-1 W.; Roe A.B.", "Wang-2 W.; Wang-1 W.")
    assert re.sub(r" \(\d+\)", "", second["Author full names"]) == "Wang-2, Wen; Wang-1, Wei"
    assert second["Author(s) ID"] == "AWenWang; AWeiWang"
    assert second["Authors with affiliations"] == "Wang-2 W., South Univ; Wang-1 W., North Univ"
    assert (first["Title"], nameless["Authors"]) == ("'=Glacier melt in summer", "[No author name available]")
    plain = relabel(graph, "wos.txt").read_text(encoding="utf-8-sig")
    assert plain == WOS.replace("Wang,", "Wang-2,")
    assert relabel(graph, "table.txt").read_text(encoding="utf-8-sig") == WOS_TABLE.replace("Wang,", "Wang-1,")


def test_a_hidden_former_name_is_in_no_export(graph, cypher, files):
    cypher("MATCH (a:Author {id: 'AAnnBeaRoe'}) SET a.id = 'A1', a.name = 'Sam de Lee', a.hideVariants = true")
    graph.write("authors/mask", authors=["A1"])
    written = [relabel(graph, name) for name in ("scopus.csv", "wos.txt", "table.txt")]
    written += [export(graph, *each).file for each in (["a.csv"], ["b.jsonl", Kind.AUTHORS], ["c.gexf"])]
    for path in written:
        text = path.read_text(encoding="utf-8")
        assert "de Lee" in text and not re.search("Roe|Ann", text), path


def test_references_follow_their_first_authors_new_name_also_into_another_file(graph, resolve, files):
    cited = "PT J\nAU Wang, WX\nAF Wang, Wexin\nTI Rime on wires\nJ9 COLD SCI-UK\nPY 2019\nVL 4\nBP 7\nUT WOS:3\nER\n"
    references = {
        "Wang W. X., 2019, COLD SCI-UK, V4, P7": "Wang-3 W, 2019, COLD SCI-UK, V4, P7",
        "Wang WX, 2019, OTHER J, V9, P1": None,
        "Wang WY, 2019, COLD SCI-UK, V4, P70": None,
        "Wang W, 2022, CELLS": "Wang-2 W, 2022, CELLS",
        "[Anonymous], 2019, REPORT": None,
        "NO COMMA": None,
    }
    citing = "PT J\nAU Doe, D\nTI Icing\nCR " + "\n   ".join(references) + "\nPY 2023\nUT WOS:4\nER\n"
    Path("cites.txt").write_text(cited + citing)
    works = ["Wang W., Roe A.B., Glacier melt in summer, Ice, (2020)", "Wang W., Something else, Ice, (2020)"]
    works += [
        "Wang W.; Wang W., Cathodes at high voltage, (2021)",
        "Wang, W., Roe, A., Glacier melt in summer (2020) Ice",
    ]
    Path("cites.csv").write_text(f'Authors,Title,Year,References,EID\nDoe D.,Hail,2023,"{"; ".join(works)}",2-s2.0-9\n')
    importing.add(graph, reading.read(["cites.txt", "cites.csv"]))
    resolve()
    written = relabel(graph, "cites.txt").read_text("utf-8-sig")
    assert "AU Wang-3, W\n" in written
    assert "CR " + "\n   ".join(new or old for old, new in references.items()) + "\n" in written
    assert rows(relabel(graph, "cites.csv"))[0]["References"] == "; ".join(
        [
            "Wang-1 W., Roe A.B., Glacier melt in summer, Ice, (2020)",
            works[1],
            "Wang-2 W.; Wang W., Cathodes at high voltage, (2021)",
            "Wang-1 W., Roe, A., Glacier melt in summer (2020) Ice",
        ]
    )


def test_a_real_file_keeps_its_local_citations_by_bibliometrixs_rule(graph, resolve, shared, tmp_path):
    def citations(path):
        def plain(text):
            return re.sub(" {2,}", "", text.upper().replace(".", " ").replace(",", "")).strip()

        records = [dict(block.fields(wos.TAG)) for _, block in wos.entries(path)]
        cited = Counter(tuple(map(plain, text.split(",")[:3])) for each in records for text in each.get("CR", ()))
        return [cited[tuple(plain(each.get(tag, [""])[0]) for tag in ("AU", "PY", "J9"))] for each in records]

    original = shared / "data/exports/wos_plaintext/bibx_bit_pattern.txt"
    importing.add(graph, reading.read([original]))
    resolve()
    exporting.run(graph, exporting.prepare_relabelling(tmp_path / "new.txt", [original]))
    before, after = citations(original), citations(tmp_path / "new.txt")
    # A few references that had spelled a name otherwise now agree with its label.
    assert all(new >= old for old, new in zip(before, after, strict=True)) and 800 < sum(after) <= 1.01 * sum(before)


def test_several_files_become_one_without_duplicates_whatever_their_formats(graph, resolve, files):
    header, first, *_ = SCOPUS.splitlines(keepends=True)
    Path("more.csv").write_text(header + first + "Doe D.,,,Hail in the lowlands,2023,,,,2-s2.0-9\n")
    Path("fewer.csv").write_text("Authors,Title,Year,EID\nDoe D.,Hail in the lowlands,2023,2-s2.0-9\n")
    importing.add(graph, reading.read(["more.csv"]))
    resolve()
    assert [row["EID"][-1] for row in rows(relabel(graph, "scopus.csv", "more.csv"))] == ["1", "2", "3", "9"]
    mixed = rows(relabel(graph, "fewer.csv", "wos.txt", "scopus.csv", "more.csv"))
    assert [(row["EID"], row["Authors"]) for row in mixed if row["EID"] != "2-s2.0-3"] == [
        ("2-s2.0-9", "Doe D."),
        ("2-s2.0-1", "Wang-1 W.; Roe A.B."),
        ("2-s2.0-2", "Wang-2 W.; Wang-1 W."),
        ("WOS:1", "Wang-2 W.; Roe A.B.; Ice Consortium"),
    ]
    read = [record for _, record in reading.read([relabel(graph, "wos.txt", "scopus.csv")]) if type(record) is Record]
    assert [[author.family for author in record.authors if not author.collective] for record in read] == [
        ["Wang-2", "Roe"],
        ["Wang-1", "Roe"],
        ["Wang-2", "Wang-1"],
    ]
    assert read[2].authors[0].affiliations == ("South Univ",)


def test_importing_a_folder_passes_over_the_relabelled_copy_in_it(graph, files):
    relabel(graph, "scopus.csv").rename("renamed.csv")
    report = importing.add(graph, reading.read([Path()]))
    assert (report.added, report.updated, report.unchanged) == (0, 0, 4)


def test_a_file_that_was_not_imported_is_not_relabelled(graph, files):
    Path("other.txt").write_text(WOS.replace("WOS:1", "WOS:9"))
    with pytest.raises(BylineError, match="not in the graph"):
        relabel(graph, "other.txt")
    assert not Path("new-other.txt").exists()


def test_unresolved_mentions_are_blank_in_the_assignment_and_stop_the_counts(graph, files):
    importing.add(graph, [(Path("x"), Record("z", "1", (RecordAuthor(name="Di Doe"),)))])
    assert export(graph, "out.csv").unresolved == 1
    assert rows("out.csv")[-1]["author_id"] == ""
    with pytest.raises(BylineError, match="no author yet"):
        export(graph, "net.gexf")


def test_an_export_replaces_an_earlier_one_but_never_papers(graph, files):
    for name in ("out.csv", "out.jsonl"):
        assert export(graph, name).rows == export(graph, name).rows == 8
    with pytest.raises(BylineError, match="holds papers"):
        export(graph, "scopus.csv")
    with pytest.raises(BylineError, match="input"):
        exporting.run(graph, exporting.prepare_relabelling(Path("table.txt"), [Path("wos.txt")]))
    assert (Path("scopus.csv").read_text(), Path("table.txt").read_text()) == (SCOPUS, WOS_TABLE)


def test_a_failed_write_leaves_the_old_file_and_no_other(tmp_path):
    def failing():
        yield ["a"]
        raise OSError(28, "No space left on device")

    path = tmp_path / "out.csv"
    path.write_text("old")
    with pytest.raises(BylineError, match="no space left"):
        tables.write(path, ["name"], failing())
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]
