"""Each format's fields, on invented files."""

import json

import openpyxl
import pytest

from kg.sources.formats import recognise
from kg.sources.records import RecordAuthor as Author
from kg.sources.wos_table import COLUMNS

ORCID = "0000-0000-1111-222X"


def written(record):
    return [author.written for author in record.authors]


def test_own_format(samples, load):
    (tides, foam), problems = load(samples / "own.jsonl")
    assert tides.authors == (
        Author(name="Roe, Ann", affiliations=("Bay University",), orcid=ORCID, email="ann@bay.example"),
        Author(given="Jörg", family="Müller"),
        Author(name="Harbour Study Group", collective=True),
    )
    assert (tides.source, tides.id, tides.doi, tides.ids) == ("jsonl", "p1", "10.5555/tides", {"pmid": "17"})
    assert tides.references == ("p0", "10.5555/foam")
    assert (foam.year, len(foam.id), problems) == (2019, 16, [])


def test_scopus_with_more_funding_texts_than_columns(samples, load):
    (paper,), (problem,) = load(samples / "scopus.csv")
    bay, harbour = "Bay University, Cove, Norway", "Harbour Institute, Kiel, Germany"
    assert paper.authors == (
        Author(given="Ann B.", family="Roe", affiliations=(bay, harbour), ids={"scopus": "11"}),
        Author(
            given="Jörg", family="Müller", affiliations=(harbour,), email="lab7@harbour.example", ids={"scopus": "22"}
        ),
    )
    assert (paper.source, paper.id, paper.title, paper.abstract) == ("scopus", "2-s2.0-1001", "Tides of CO2", "")
    assert paper.references == ("Poe C., Foam, Sea Lett., (2019)", "Doe D.; Poe C., Spray, (2018)")
    assert (problem.place, problem.cause, problem.is_error) == ("line 3", "has no authors", False)


@pytest.mark.parametrize(
    "authors",
    [
        "Roe, A.B., Jyoti, van der Poe, J.-P., Jr., Li, Yu.A.",
        "Roe A.B., Jyoti, van der Poe J.-P., Jr., Li Yu.A.",
        "Roe A.B.; Jyoti; van der Poe Jr. J.-P.; Li Yu.A.",
        "Roe, A.B.; Jyoti; van der Poe Jr., J.-P.; Li, Yu.A.",
    ],
)
def test_scopus_layouts_agree(authors, saved, load):
    (paper,), _ = load(saved(f'Authors,Title,EID\n"{authors}",Tides,2-s2.0-1\n'))
    assert written(paper) == ["Roe, A.B.", "Jyoti", "van der Poe Jr., J.-P.", "Li, Yu.A."]


@pytest.mark.parametrize("form", ["Roe, A., {}; Poe, C., {}", "Roe A., {}; Poe C., {}", "Roe, Ann, {}; Poe, Carl, {}"])
def test_scopus_columns_in_another_order(form, saved, load):
    placed = form.format("Bay, Norway", "Quay, Peru")
    header = "Authors,Author full names,Title,Authors with affiliations\n"
    (paper,), _ = load(saved(f'{header}Roe A.; Poe C.,"Poe, Carl (2); Roe, Ann (1)",Tides,"{placed}"\n'))
    assert [(a.written, a.affiliations, a.ids["scopus"]) for a in paper.authors] == [
        ("Roe, Ann", ("Bay, Norway",), "1"),
        ("Poe, Carl", ("Quay, Peru",), "2"),
    ]


def test_web_of_science_text(samples, load):
    (paper,), _ = load(samples / "wos.txt")
    bay, harbour = "Bay Univ, Cove, Norway", "Harbour Inst, Kiel, Germany"
    assert paper.authors == (
        Author(given="Ann B.", family="Roe", affiliations=(bay, harbour), orcid=ORCID, email="roe@bay.example"),
        Author(given="Joerg", family="Mueller", affiliations=("Quay Lab, Bonn, Germany",), orcid="0000-0000-3333-4444"),
        Author(given="Ying", family="Wang", affiliations=(bay,), email="wangy@bay.example"),
        Author(name="Harbour Tide", collective=True),
    )
    assert (paper.title, paper.keywords) == ("Tides of the inner harbour", ("tides", "sea foam"))
    assert paper.references == ("10.5555/foam", "DOE D., 2018, SPRAY")
    assert paper.ids == {"wos": "WOS:000000000000001", "pmid": "17"}


def test_web_of_science_tables(saved, load, tmp_path):
    row = {"AU": "ROE, AB; POE, C", "TI": '"Tides" and "foam', "C1": "Bay Univ; Quay Lab", "PY": 2020, "UT": "WOS:1"}
    row["RP"] = "POE, C (reprint author), Quay Lab."
    text = "\t".join(row) + "\r\n" + "\t".join(map(str, row.values())) + "\t\r\n"
    book = openpyxl.Workbook()
    book.active.append([COLUMNS[tag].replace("_", " ").title() for tag in row])
    book.active.append(list(row.values()))
    book.save(tmp_path / "book.xlsx")
    (paper,), _ = load(saved(text.encode("utf-16")))
    assert (paper.title, paper.year) == (row["TI"], 2020)
    assert [(a.written, a.affiliations) for a in paper.authors] == [("ROE, A.B.", ()), ("POE, C.", ("Quay Lab",))]
    assert load(tmp_path / "book.xlsx") == ([paper], [])


def test_an_orcid_that_fits_two_authors_goes_to_neither(saved, load):
    (paper,), _ = load(saved(f"AF\tTI\tOI\nWang, Wei; Wang, Wen\tTides\tWang, W/{ORCID}\n"))
    assert [author.orcid for author in paper.authors] == ["", ""]


def test_medline(samples, load):
    (tides, foam), _ = load(samples / "medline.nbib")
    kiel = ("Harbour Institute, Kiel, Germany.",)
    assert tides.authors == (
        Author(given="Ann B", family="Roe", affiliations=("Bay University, Cove, Norway.",), orcid=ORCID),
        Author(given="Jörg", family="Müller Jr", affiliations=kiel, email="jmuller@harbour.example"),
        Author(name="Harbour Tide", collective=True),
    )
    assert (tides.source, tides.id, tides.doi, tides.keywords) == ("pubmed", "17", "10.5555/tides", ("Tidal Waves",))
    assert foam.authors == (
        Author(given="CJ", family="van der Poe", affiliations=("Bay University.",)),
        Author(given="A", family="Roe"),
    )


def test_pubmed_articles_and_book_chapters(samples, load):
    (article, chapter), _ = load(samples / "pubmed.xml")
    assert article.authors == (
        Author(
            given="Ann B", family="Roe", affiliations=("Bay University.",), orcid=ORCID, email="ann.roe@bay.example"
        ),
        Author(given="J", family="Müller Jr"),
        Author(name="Harbour Tide", collective=True),
    )
    assert (article.title, article.abstract, article.year) == ("Tides of CO2.", "Why. How.", 2020)
    assert (article.doi, article.references) == ("10.5555/tides", ("10.5555/foam",))
    assert (chapter.title, chapter.venue, chapter.year, written(chapter)) == (
        "Spray",
        "Sea Reviews",
        2010,
        ["Poe, Carl"],
    )


def test_dblp_needs_no_dtd(samples, load):
    (paper,), problems = load(samples / "dblp.xml")
    assert paper.authors == (
        Author(name="Ann Roe", orcid=ORCID, ids={"dblp": "Ann Roe 0002"}),
        Author(name="Jörg Müller"),
    )
    assert (paper.id, paper.title, paper.doi) == ("journals/sea/Roe20", "Tides & foam.", "10.5555/tides")
    assert (paper.references, problems) == (("journals/sea/Poe19",), [])


def test_bibtex(samples, load):
    (tides, same_key, foam), problems = load(samples / "library.bib")
    assert written(tides) == [
        "Roe, Ann B.",
        "Müller Jr., Jörg",
        "Soto Díaz, Ana",
        "Štefan Łukasik",
        "Tide and Foam Unit",
    ]
    assert [author.collective for author in tides.authors] == [False] * 4 + [True]
    assert (tides.id, tides.title, tides.venue) == ("roe2020", "Tides of CO2 & foam: 5% more", "Sea Letters")
    assert (tides.doi, tides.keywords) == ("10.5555/ti_des", ("tides", "foam"))
    assert same_key.id != tides.id
    assert (foam.id, foam.venue, foam.year) == ("Poe, Jr.2019", "Sea Meeting", 2019)
    assert [(p.place, p.cause[:19]) for p in problems] == [
        ("line 14", "is not valid BibTeX"),
        ("line 15", "has no authors"),
    ]


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"Erd\H{o}s, P\'al", "Erdős, Pál"),
        (r"Gon{\c c}alves, Jo\~ao", "Gonçalves, João"),
        (r"{\O}stergaard, S\o ren", "Østergaard, Søren"),
        (r"Y{\i}ld{\i}z, Mar\'{\i}a", "Yıldız, María"),
        (r"Gro\ss, \AA{}ke", "Groß, Åke"),
        (r"O\textquotesingle Neil, J.~R.", "O'Neil, J. R."),
        (r"Nguy{\~{\^e}}n, \DJ{}\d{a}t", "Nguyễn, Đạt"),
        (r"\textbf{Roe}, Ann", "Roe, Ann"),
        ("family=Poe, given=Carl, prefix=van", "van Poe, Carl"),
    ],
)
def test_bibtex_names(latex, text, saved, load):
    (paper,), _ = load(saved("@book{key, title={Tides}, author={" + latex + " and Di Doe}}"))
    assert written(paper) == [text, "Di Doe"]


def test_web_of_science_bibtex(samples, load):
    (paper,), _ = load(samples / "wos.bib")
    bay = "Bay Univ, Cove, Norway"
    assert [(a.affiliations, a.orcid, a.email) for a in paper.authors] == [
        ((bay, "Harbour Inst, Sea & Air, Kiel, Germany"), ORCID, ""),
        ((bay,), "0000-0000-3333-4444", "lab7@quay.example"),
    ]
    assert (paper.source, paper.id) == ("wos", "WOS:000000000000001")
    assert paper.references == ("10.5555/foam", "[ANONYMOUS], 2018, SPRAY")


def test_ris_dialects(samples, load):
    (tides, foam, spray), _ = load(samples / "library.ris")
    bay = ("Bay University, Cove, Norway",)
    assert tides.authors == (
        Author(given="A.B.", family="Roe", affiliations=bay),
        Author(given="J.", family="Müller Jr.", affiliations=bay, email="lab7@bay.example"),
    )
    assert (tides.source, tides.id, tides.keywords) == ("scopus", "2-s2.0-1001", ("tides", "foam"))
    assert tides.title == "Tides of the inner harbour"
    assert foam.authors == (Author(given="Carl", family="Poe"), Author(name="Harbour Tide", collective=True))
    assert (foam.source, foam.venue, foam.year, foam.abstract) == ("ris", "Sea Letters", 2019, "Why.")
    assert foam.doi == "10.5555/foam"
    assert [author.affiliations for author in spray.authors] == [("Bay University", "Quay Lab"), ("Quay Lab",)]
    assert (spray.source, spray.id) == ("pubmed", "18")


def test_openalex_prefers_what_the_paper_says(samples, load):
    (paper,), _ = load(samples / "openalex.json")
    assert paper.authors == (
        Author(name="Roe, Ann", affiliations=("Bay University, Cove",), ids={"openalex": "A1"}),
        Author(name="Jörg Müller", affiliations=("Harbour Institute",)),
    )
    assert (paper.title, paper.abstract, paper.keywords) == ("Tides of foam", "Big tides follow tides", ("Tide",))
    assert paper.ids == {"openalex": "W1", "pmid": "17"}


def test_only_the_paper_s_orcid_is_one_in_openalex(saved, load):
    profile = {"id": "https://openalex.org/A5317838346", "orcid": "0000-0000-3333-4444"}
    place = {"display_name": "Bay University", "ror": "https://ror.org/0abcdef12"}
    author = {"raw_author_name": "Ann Roe", "raw_orcid": ORCID, "author": profile, "institutions": [place]}
    work = {
        "id": "W1",
        "authorships": [author],
        "type": "dissertation",
        "keywords": [{"keyword": "Law", "score": "0.1"}],
    }
    (paper,), _ = load(saved(json.dumps(work)))
    assert paper.authors == (
        Author(name="Ann Roe", affiliations=("Bay University",), orcid=ORCID, rors=(place["ror"],)),
    )
    assert (paper.organisations, paper.type, paper.keywords, paper.cited_by) == (
        ("Bay University",),
        "thesis",
        (),
        None,
    )
    for count, flag, truncated in ((99, None, False), (100, None, True), (100, False, False), (2, True, True)):
        (paper,), _ = load(saved(json.dumps(work | {"authorships": [author] * count, "is_authors_truncated": flag})))
        assert paper.truncated is truncated


def test_openalex_in_web_of_science_s_format(saved, load):
    lines = "FN OpenAlex|VR 1.0|PT J|AU Ann Roe|   Carl Poe|TI Tides|SO|C1 [Ann Roe] Bay, NO|   [Carl Poe] Quay, PE"
    (paper,), _ = load(saved(f"{lines}|OI Ann Roe/{ORCID}|CT 812|ER|".replace("|", "\n")))
    assert [(a.affiliations, a.orcid) for a in paper.authors] == [(("Bay, NO",), ""), (("Quay, PE",), "")]
    assert (paper.venue, paper.cited_by) == ("", 812)


@pytest.mark.parametrize(
    "content",
    [
        '{"title": "Tides", "authors": ["A Roe"], "volume": 12, "issue": "3", "pages": "45–67", "type": "Correction", '
        '"cited_by": 1234.0}',
        'Title,Authors,Volume,Issue,Pages,Document Type,Times Cited\nTides,A Roe,12,3,45-67,erratum,"1,234"',
        "Authors,Title,EID,Volume,Issue,Page start,Page end,Document Type,Cited by\n"
        "Roe A.,Tides,,12,3,45,67,Erratum,1234",
        "PT J\nAU Roe, A\nTI Tides\nVL 12\nIS 3\nBP 45\nEP 67\nDT Correction; Early Access\nTC 1234\nZ9 2000\nER",
        "@article{a, author={Roe, A}, title={Tides}, volume=12, number=3, pages={45--67}, document_type={Erratum},\n"
        "note={cited By 1234}}",
        '{"DOI": "10.5555/a", "author": ["A Roe"], "volume": "12", "issue": "3", "page": "45-67",'
        ' "type": "journal-article",'
        ' "is-referenced-by-count": 1234, "update-to": [{"DOI": "10.5555/b", "type": "correction"}]}',
        '{"id": "W1", "authorships": [{"raw_author_name": "A Roe"}], "type": "erratum", "cited_by_count": 1234, '
        '"biblio": {"volume": "12", "issue": "3", "first_page": "45", "last_page": "67"}}',
    ],
)
def test_counts_types_and_pages_mean_the_same_in_every_format(content, saved, load):
    (paper,), _ = load(saved(content))
    assert (paper.volume, paper.issue, paper.pages, paper.type, paper.cited_by) == ("12", "3", "45-67", "erratum", 1234)


def test_web_of_science_s_organisations_and_researcher_ids(saved, load):
    ids = "Poe, Carl/ABC-1234-2021; ; Poe, C/F-1111-2012; Fox, Ed/G-2222-2013"
    (paper,), _ = load(saved(f"AF\tTI\tC3\tRI\tTC\nRoe, Ann; Poe, Carl\tTides\tBay; Quay; Bay\t{ids}\t\n"))
    assert [author.ids for author in paper.authors] == [{}, {"researcherid": "F-1111-2012"}]
    assert (paper.organisations, paper.cited_by) == (("Bay", "Quay"), None)


@pytest.mark.parametrize(
    "content",
    [
        '{"title": "Tides", "authors": [{"name": "A Roe", "rors": ["0abcdef12", "junk"]}]}',
        '{"title": "Tides", "authors": [{"name": "A Roe", "affiliations": [{"ror": "ror.org/0ABCDEF12"}]}]}',
        '{"DOI": "10.5555/a", "member": "1", "author": [{"family": "Roe", "affiliation": [{"id": [{"id": "%s"}]}]}]}',
        "<PubmedArticle><PMID>1</PMID><AuthorList><Author><LastName>Roe</LastName><AffiliationInfo>"
        '<Identifier Source="ROR">%s</Identifier></AffiliationInfo></Author></AuthorList></PubmedArticle>',
        "PMID- 1\nFAU - Roe, Ann\nAD  - ROR: %s\n",
    ],
)
def test_an_affiliation_that_is_only_a_ror_id(content, saved, load):
    ror = "https://ror.org/0abcdef12"
    (paper,), _ = load(saved(content.replace("%s", ror)))
    assert (paper.authors[0].rors, paper.authors[0].affiliations) == ((ror,), ())


def test_pubmed_s_deletions_and_incomplete_lists(saved, load):
    authors = '<AuthorList CompleteYN="N"><Author><LastName>Roe</LastName></Author></AuthorList>'
    body = f"<PubmedArticle><PMID>1</PMID>{authors}</PubmedArticle>"
    body += "<DeleteCitation><PMID>7</PMID><PMID>8</PMID></DeleteCitation>"
    (paper,), (notice,) = load(saved(f"<PubmedArticleSet>{body}</PubmedArticleSet>"))
    assert (paper.truncated, notice.code, notice.is_error, notice.cause[-3:]) == (True, "pubmed_deleted", False, "7 8")


def test_biblatex_inheritance(saved, load):
    text = """@inbook{c, title={Ebbs}, crossref={b}}
    @article{a, title={Tides}, author={Y Gao, L Mu and others}, xdata={x}, author+an:orcid={2="%s"}}
    @book{b, title={Sea Book}, author={Roe, Ann}, crossref={m}}
    @mvbook{m, title={Sea Works}, date={2001}, crossref={c}}
    @xdata{x, journaltitle={Sea Letters}, xdata={y}} @xdata{y, date={2020}}"""
    (ebbs, tides, *_), _ = load(saved(text % ORCID))
    assert (written(ebbs), ebbs.venue, ebbs.year, ebbs.type) == (["Roe, Ann"], "Sea Book", 2001, "chapter")
    assert (written(tides), tides.venue, tides.year, tides.truncated) == (["Y Gao", "L Mu"], "Sea Letters", 2020, True)
    assert tides.authors[1].orcid == ORCID


def test_crossref(samples, load):
    (paper,), _ = load(samples / "crossref.json")
    assert paper.authors == (
        Author(given="Ann", family="Roe", affiliations=("Bay University",), orcid=ORCID),
        Author(name="Harbour Tide", collective=True),
    )
    assert (paper.id, paper.title, paper.year) == ("10.5555/tides", "Tides: a survey", 2020)
    assert (paper.abstract, paper.references) == ("Why, if p < 0.05.", ("10.5555/foam", "Doe, 2018"))


@pytest.mark.parametrize("indent", [None, 1])
@pytest.mark.parametrize(
    "wrap",
    [
        lambda work: work,
        lambda work: [work],
        lambda work: {"message": work},
        lambda work: {"items": [work]},
        lambda work: {"status": "ok", "message": {"facets": {}, "items": [work]}},
        lambda work: [{"meta": {}, "results": [work]}],
    ],
)
def test_json_in_any_wrapping_and_joined(wrap, indent, samples, saved, load):
    works = {
        "crossref.json": json.loads((samples / "crossref.json").read_bytes())["message"],
        "openalex.json": json.loads((samples / "openalex.json").read_bytes())["results"][0],
    }
    for name, work in works.items():
        text = json.dumps(wrap(work), indent=indent) + "\n"
        assert load(saved(text)) == load(samples / name)
        assert load(saved(text * 2)) == (load(samples / name)[0] * 2, [])


def test_csl(samples, load):
    (paper,), _ = load(samples / "csl.json")
    assert paper.authors == (
        Author(given="Carl", family="van der Poe"),
        Author(given="Ann", family="Roe"),
        Author(name="Harbour Tide", collective=True),
    )
    assert (paper.id, paper.year, paper.keywords, paper.ids) == ("roe2020", 2020, ("tides", "foam"), {"pmid": "17"})


def test_lens_takes_na_for_nothing(samples, load):
    (paper,), _ = load(samples / "lens.csv")
    assert (written(paper), paper.abstract, paper.ids) == (["Ann Roe", "Poe"], "", {"lens": "000-000-000-000-001"})


def test_dimensions(samples, load):
    (paper,), _ = load(samples / "dimensions.csv")
    assert [(author.written, author.affiliations) for author in paper.authors] == [
        ("Roe, Ann", ("Harbour Institute (HI)", "Bay University (Cove")),
        ("Poe, Carl", ()),
        ("Doe, Di", ("Quay Lab",)),
    ]
    assert (paper.source, paper.id, paper.year, paper.venue) == ("dimensions", "pub.1", 2020, "Sea Letters")


def test_own_sheet(saved, load):
    path = saved(
        "My papers\n\nYear;TITLE;Author(s);Journal;Affiliations\n"
        '2.020;Tides;"Roe, Ann; Poe, Carl";Sea;"; Bay"\n2019;Foam;García López, Ana María;;\n'
    )
    (tides, foam), _ = load(path)
    assert [(a.written, a.affiliations) for a in tides.authors] == [("Roe, Ann", ()), ("Poe, Carl", ("Bay",))]
    assert (recognise(path), tides.year, tides.venue, written(foam)) == (
        "sheet",
        2020,
        "Sea",
        ["García López, Ana María"],
    )


def test_own_sheet_with_a_column_for_each_author(saved, load):
    (paper,), _ = load(saved("Title,Author 1,Author 2,Author 3\nTides,Ann Roe,Carl Poe,\n"))
    assert written(paper) == ["Ann Roe", "Carl Poe"]


def test_aminer_leaves_out_the_labels(samples, load):
    (tides, foam), problems = load(samples / "aminer")
    assert tides.authors == (Author(name="Ann Roe"), Author(name="Guo Xiao-Li", affiliations=("Bay University",)))
    assert (tides.source, tides.id, foam.id, foam.year, problems) == ("aminer", "a1", "b2", None, [])


def test_s2and_keeps_positions(samples, load):
    (paper,), problems = load(samples / "s2and")
    assert [author.collective for author in paper.authors] == [False, True, False]
    assert paper.authors[2] == Author(
        given="Ann B", family="Roe", affiliations=("Bay University",), email="ann@bay.example"
    )
    assert (paper.id, paper.venue, paper.references, problems) == ("1", "Sea Letters", ("2",), [])
