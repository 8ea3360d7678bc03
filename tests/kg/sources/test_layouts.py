"""The formats of reference managers and of smaller databases, on invented files."""

import json

import pytest

from kg.core.errors import BylineError
from kg.sources.formats import recognise
from kg.sources.reading import read

ORCID = "0000-0000-1111-222X"


def placed(record):
    """Each author with the first words of their affiliations."""
    return [(a.written, *(place.partition(" ")[0] for place in a.affiliations)) for a in record.authors]


def cited(record):
    return record.venue, record.year, record.volume, record.issue, record.pages


@pytest.fixture
def ris(saved, load):
    def ris(*lines, authors=("Roe, Ann", "Poe, Carl", "Doe, Di")):
        tagged = ("TY JOUR", "TI Tides", *(f"AU {name}" for name in authors), *lines, "ER ")
        (paper,), problems = load(saved("".join(f"{line[:2]}  - {line[3:]}\n" for line in tagged)))
        assert not problems
        return paper

    return ris


def test_ovid_text_with_tags_or_labels(samples, load):
    (tides, foam), _ = load(samples / "ovid.txt")
    assert placed(tides) == [("Roe, Ann B", "Bay"), ("Müller, Jörg", "Harbour")]
    assert (tides.authors[0].orcid, tides.ids, tides.type) == (ORCID, {"pmid": "17"}, "review")
    assert (cited(tides), cited(foam)) == (
        ("Sea Letters", 2020, "12", "3", "45-67"),
        ("Sea Letters", 2019, "11", "2", "5-9"),
    )
    # The order tells which Wang is at the first address, and nothing tells who is at the second.
    assert placed(foam) == [("Wang X.", "Bay", "Dock"), ("Poe C.", "Bay"), ("Wang Q.", "Dock")]


def test_an_ovid_table_is_not_web_of_science(saved, load):
    path = saved('Copyright Ovid\nORN,UI,TI,SO,AU,IN\n1,7,Tides,"Sea. 1(2):3-4, 2020.","Roe A.\n\nPoe C.",(Poe) Bay\n')
    (paper,), _ = load(path)
    assert (paper.source, paper.id, paper.year, placed(paper)) == ("ovid", "7", 2020, [("Roe A.",), ("Poe C.", "Bay")])


def test_endnote_text(samples, saved, load):
    (tides, foam), _ = load(samples / "endnote.enw")
    assert placed(tides) == [("Roe, Ann", "Bay"), ("Müller, Jörg", "Bay"), ("Harbour Tide", "Bay")]
    assert (cited(tides), tides.doi) == (("Sea Letters", 2020, "12", "3", "45-67"), "10.5555/tides")
    assert (tides.authors[2].collective, tides.keywords, foam.type) == (True, ("tides", "foam"), "thesis")
    refer, _ = load(saved("%A Roe, Ann\n%T Tides\n%0 Book\n\n%A Poe, Carl\n%T Foam\n%0 Book\n"))
    assert [(paper.title, placed(paper)) for paper in refer] == [("Tides", [("Roe, Ann",)]), ("Foam", [("Poe, Carl",)])]


def test_endnote_xml_finds_pubmed_s_full_names(samples, load):
    (paper,), _ = load(samples / "endnote.xml")
    assert placed(paper) == [("Roe, Ann B", "Bay"), ("Müller, Jörg", "Bay")]
    assert (paper.source, paper.id, paper.title, paper.type) == ("pubmed", "17", "Tides of foam", "article")
    assert cited(paper) == ("Sea Letters", 2020, "12", "3", "45-67")


def test_scopus_text_old_and_new(samples, load):
    (tides, foam), _ = load(samples / "scopus.txt")
    assert (tides.source, tides.id, tides.title, tides.doi) == (
        "scopus",
        "2-s2.0-1001",
        "TIDES: A SURVEY",
        "10.5555/tides",
    )
    assert (cited(tides), tides.cited_by, tides.type) == (("Sea, Air and Land", 2020, "12", "3", "45-67"), 4, "review")
    assert (placed(tides), len(tides.references)) == ([("Roe, Ann B.", "Bay"), ("Müller, Jörg", "Bay")], 2)
    assert [(a.written, a.ids["scopus"]) for a in foam.authors] == [("Poe, C.", "33"), ("Doe, D.", "44")]
    assert (cited(foam), foam.cited_by, foam.doi) == (("Sea Meeting 2019", 2019, "", "", "5-9"), None, "10.5555/foam")


def test_embase_by_rows_by_columns_and_as_text(samples, saved, load):
    (paper, _), _ = load(samples / "embase_rows.csv")
    assert placed(paper) == [("Roe A.B.", "Bay"), ("Müller J.", "Bay", "Quay")]
    assert (paper.authors[0].email, paper.ids) == ("lab7@bay.example", {"pmid": "17"})
    assert cited(paper) == ("Sea Letters", 2020, "12", "3", "45-67")
    places = "(Roe A.B., lab7@bay.example; Müller J.) Bay University, Cove, Norway."
    places += "{}(Müller J.) Quay Lab (QL), Bonn, Germany."
    source = "Sea Letters (2020) 12:3 (45-67). Date of Publication: 1 Mar 2020"
    columns = "Title,Author Names,Author Addresses,Source,Medline PMID\n"
    columns += f'Tides,"Roe A.B., Müller J.","{places.format(" , ")}",{source},17\n'
    text = "RECORD 1\nTITLE\n  Tides\nAUTHOR NAMES\n  Roe A.B.; Müller J.\nAUTHOR ADDRESSES\n  "
    text += places.format("\n  ") + f"\nSOURCE\n  {source}\nMEDLINE PMID\n  17\n"
    assert load(saved(columns)) == load(saved(text)) == ([paper], [])


def test_openalex_csv(samples, saved, load):
    (paper,), problems = load(samples / "openalex.csv")
    assert placed(paper) == [("Roe, Ann", "Bay", "Quay"), ("Jörg Müller",), ("Carl Poe", "Bay")]
    assert [(a.ids, a.orcid, a.rors) for a in paper.authors] == [
        ({"openalex": "A1"}, "", ("https://ror.org/0abcdef12",)),
        *[({}, "", ())] * 2,
    ]
    assert (paper.source, paper.type, paper.cited_by, paper.keywords, problems) == (
        "openalex",
        "chapter",
        0,
        ("Tide",),
        [],
    )
    header = "id,title,authorships.raw_author_name,authorships.raw_affiliation_strings\n"
    (paper,), (notice,) = load(saved(f"{header}W1,Tides,Ann Roe|Carl Poe,Bay U|Quay U|Dock U\n"))
    assert (placed(paper), notice.code) == ([("Ann Roe", "Bay"), ("Carl Poe", "Dock")], "addresses_unplaced")


def test_arxiv_in_each_form(samples, saved, load):
    (paper,), _ = load(samples / "arxiv.jsonl")
    assert placed(paper) == [("Ann Roe", "Bay"), ("Jörg Müller",)]
    assert (paper.source, paper.title, paper.year, paper.type) == ("arxiv", "Tides of foam", 2020, "preprint")
    line = json.loads((samples / "arxiv.jsonl").read_bytes())
    feed = """<feed xmlns="http://www.w3.org/2005/Atom" xmlns:a="http://arxiv.org/schemas/atom"><entry>
    <id>http://arxiv.org/abs/2001.00001v2</id><published>2020-01-01</published><title>Tides of foam</title>
    <author><name>Ann Roe</name><a:affiliation>Bay University</a:affiliation></author>
    <author><name>Jörg Müller</name></author><category term="physics.ao-ph"/></entry></feed>"""
    for form in (json.dumps(line | {"authors_parsed": None}), json.dumps({"paper_id": "1", "metadata": line}), feed):
        assert load(saved(form)) == ([paper], [])


def test_cochrane(saved, load):
    text = "Record #1 of 1\rID: CD1\rAU: Van Poe Carl J\rAU: Han Shanshan\rAU: Roe AB\r"
    text += "TI: Tides\rYR: 2020\rKY: Sea [salt]\r"
    (paper,), _ = load(saved(text))
    assert (placed(paper), paper.keywords) == ([("Van Poe, Carl J",), ("Han, Shanshan",), ("Roe, AB",)], ("Sea",))
    table = 'CENTRAL ID,Author(s),Title\nCN-1,"Poe, MD; Cove, ; MD,",Tides\nCN-2,"NCT01234567,",Foam\n'
    (paper,), (notice,) = load(saved(table))
    assert ([a.written for a in paper.authors if not a.collective], notice.code) == (["Poe, MD"], "no_authors")


def test_refworks_as_a_table_and_as_tags(saved, load):
    table = "Reference Type\tAuthors, Primary\tTitle Primary\tPeriodical Full\tPub Year\tStart Page\tOther Pages\n"
    (paper,), _ = load(saved(table + "Journal Article\tRoe,null;van Poe,Carl,J.\tTides\tSea\t2020\t4\t9\n"))
    assert (placed(paper), cited(paper)) == ([("Roe",), ("van Poe, Carl J.",)], ("Sea", 2020, "", "", "4-9"))
    tags = "RT Journal Article\nA1 Roe,null\nA1 van Poe,Carl,J.\nT1 Tides\nJF Sea\nYR 2020\nSP 4\nOP 9\n"
    assert load(saved(tags)) == ([paper], [])


def test_publish_or_perish_and_springer(saved, load):
    (paper,), _ = load(saved('Cites,Authors,Title,Source,GSRank,Type\n12,"Indu, Y Gao…",Tides,Sea,1,HTML\n'))
    assert (placed(paper), paper.truncated, paper.cited_by, paper.type) == ([("Indu",), ("Y Gao",)], True, 12, "")
    header = "Item Title,Publication Title,Item DOI,Authors\n"
    (paper,), (problem,) = load(saved(f"{header}Tides,Sea,,Ann RoeCarl Poe\nFoam,Sea,,Ann RoeSuhartoCarl Poe\n"))
    assert (placed(paper), paper.venue) == ([("Ann Roe",), ("Carl Poe",)], "Sea")
    assert (problem.code, problem.is_error, "column Authors" in problem.cause) == ("authors_run_together", True, True)


@pytest.mark.parametrize(
    "lines",
    [
        [
            "AD [Roe, Ann; Poe, Carl] Bay Univ, Cove. [Poe, Carl] Quay Lab, Bonn. "
            "Poe, C (reprint author), Dock. x@y.example"
        ],
        ["AD [Roe, A. B.; Poe, C.] Bay Univ, Cove.\n[Poe, C.] Quay Lab, Bonn."],
        ["AD (Roe, Poe) Bay Univ\n(Poe) Quay Lab"],
        [
            "M2 Roe, Ann: Bay Univ",
            "M2 Poe, Carl: Bay Univ",
            "M2 Poe, Carl: Quay Lab",
            "AD Poe, Carl: Dock, x@y.example",
        ],
        [
            "N1 Accession Number: 1; Roe, Ann 1 Doe, Di Poe, Carl 1,2; "
            "Affiliation:  1: Bay Univ  2: Quay Lab; Source Info: 1"
        ],
    ],
)
def test_ris_addresses_that_name_their_authors(lines, ris):
    assert placed(ris(*lines)) == [("Roe, Ann", "Bay"), ("Poe, Carl", "Bay", "Quay"), ("Doe, Di",)]


@pytest.mark.parametrize(
    ("address", "places"),
    [
        ("Bay U ; Quay U; Pier U (GRID:grid.1) ; Dock U ; Bay U", [("Bay",), ("Quay", "Pier"), ("Dock",)]),
        ("Bay U ; Quay U ; Bay U", [("Bay",), (), ()]),
        ("Bay U ; Bay U", [("Bay",)] * 3),
        ("Bay U; Quay U; Dock U; Roe, Ann,Cove,Bay U,x@y.example", [("Bay",), ("Quay",), ("Dock",)]),
        ("Bay U; Quay U", [()] * 3),
        ("{PO BOX 1, COVE}", [()] * 3),
    ],
)
def test_ris_addresses_by_position(address, places, ris):
    assert [author[1:] for author in placed(ris(f"AD {address}"))] == places


def test_ris_addresses_that_follow_their_author(ris):
    paper = ris("AU Roe, Ann", "C1 Bay U", "C1 Quay U", "AU Poe, Carl", "AU Doe, Di", "C1 Dock U", authors=())
    assert placed(paper) == [("Roe, Ann", "Bay", "Quay"), ("Poe, Carl",), ("Doe, Di", "Dock")]
    assert placed(ris("C1 Cove"))[-1] == ("Doe, Di",)


def test_ris_authors_under_both_tags_and_several_on_a_line(ris):
    assert placed(ris("A1 Roe, Ann", "AU Poe, Carl", authors=())) == [("Roe, Ann",), ("Poe, Carl",)]
    assert len(ris("A1 Roe, A.", "A1 Poe, Carl").authors) == 3
    paper = ris("AU Y Gao, L Mu", "AU et al.")
    assert ([a.written for a in paper.authors[3:]], paper.truncated) == (["Y Gao", "L Mu"], True)


def test_ris_details(ris):
    paper = ris(f"AI Poe, Carl; ORCID: https://orcid.org/{ORCID}", "L3 10.5555/tides", "N1 Cited By :7", "M3 Letter")
    assert (paper.authors[1].orcid, paper.doi, paper.cited_by, paper.type) == (ORCID, "10.5555/tides", 7, "letter")


def test_colour_codes_around_tags(samples, saved, load):
    lines = (samples / "library.ris").read_text(encoding="utf-8").splitlines()
    coloured = "\n".join(f"\x1b[1m{line[:2]}\x1b[0m{line[2:]}" for line in lines)
    assert load(saved(coloured)) == load(samples / "library.ris")


@pytest.mark.parametrize(
    "table",
    [
        "paper_id,title,author,affiliation\na,Tides,Ann Roe,Bay U\na,Tides,Carl Poe,Bay U\n"
        "a,Tides,Carl Poe,Quay U\nb,Foam,Ann Roe,\n",
        "title,author,position,affiliation\nTides,Carl Poe,2,Bay U; Quay U\nFoam,Ann Roe,1,\nTides,Ann Roe,1,Bay U\n",
        "title,author,affiliation\nTides,Ann Roe,Bay U\n,Carl Poe,Bay U; Quay U\nFoam,Ann Roe,\n",
        "id,title,doi,author_first_name,author_last_name,institution\n"
        "1,Tides,10.5555/t,Ann,Roe,Bay U\n2,Tides,10.5555/t,Carl,Poe,Bay U; Quay U\n3,Foam,,Ann,Roe,\n",
    ],
)
def test_a_row_for_each_author(table, saved, load):
    (tides, foam), problems = load(saved(table))
    assert [(a.shown, a.affiliations) for a in tides.authors] == [
        ("Ann Roe", ("Bay U",)),
        ("Carl Poe", ("Bay U", "Quay U")),
    ]
    assert (foam.title, len(foam.authors), problems) == ("Foam", 1, [])


def test_two_editorials_among_single_authors_stay_two(saved, load):
    rows = "".join(f"Tides {number},Ann Roe,2020\n" for number in range(9))
    records, _ = load(saved(f"title,author,year\n{rows}Editorial,Ann Roe,2020\nEditorial,Carl Poe,2020\n"))
    assert len(records) == 11


def test_lists_that_pandas_printed(saved, load):
    rows = """0,Tides,"['Roe, Ann', 'Poe, Carl']","[['Bay U', 'Quay U'], []]"\n"""
    rows += """1,Foam,"[{'name': 'Di Doe', 'orcid': None}]",\n"""
    (tides, foam), _ = load(saved(",title,authors,affiliations\n" + rows))
    assert (placed(tides), placed(foam)) == ([("Roe, Ann", "Bay", "Quay"), ("Poe, Carl",)], [("Di Doe",)])


@pytest.mark.parametrize(
    ("content", "label"),
    [
        ('title,Author List\nTides,"{}"\n', "column Author List"),
        ('{{"title": "Tides", "authors": "{}"}}', 'field "authors"'),
    ],
)
def test_an_ambiguous_list_is_told(content, label, saved, load):
    (_,), (notice,) = load(saved(content.format("García López, Ana María")))
    assert (notice.code, notice.is_error) == ("authors_ambiguous", False)
    assert label in notice.cause and "'García López, Ana María' is read as 2 names" in notice.cause


@pytest.mark.parametrize(
    ("cell", "cause"), [("Ann Roe Carl Poe Di Doe Ed Fox", "too long for one name"), ("11; 22", "which is no name")]
)
def test_a_column_of_unbelievable_names_is_refused(cell, cause, saved, load):
    records, (problem,) = load(saved(f"Title,Authors\nTides,{cell}\nFoam,{cell}\nSpray,Ann Roe\n"))
    assert (records, problem.code, problem.is_error) == ([], "authors_implausible", True)
    assert "column Authors" in problem.cause and cause in problem.cause


def test_byline_s_own_mentions_are_no_papers(saved):
    with pytest.raises(BylineError, match="holds labels or results"):
        read([saved("paper,position,name,author_id,author_name,confidence,title\np,1,A Roe,a,Ann Roe,1,Tides\n")])
    assert recognise(saved("paper,position,author_name,title\np,1,Ann Roe,Tides\n")) == "sheet"
