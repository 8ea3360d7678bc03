import pytest
from msgspec.structs import replace

from kg.papers.blocking import indexed
from kg.papers.matching import partition
from kg.papers.versions import clearly_different
from kg.sources.records import Record, RecordAuthor

TITLE = "Meltwater drainage beneath a temperate valley glacier"
OTHER = "Capacity fade in nickel-rich lithium cathodes"
ABSTRACTS = (" ".join(f"glacier{n}" for n in range(20)), " ".join(f"cathode{n}" for n in range(20)))


def record(id="1", title=TITLE, authors="Ann Roe; Carl Poe", year=2020, source="a", **fields):
    listed = tuple(RecordAuthor(name=name) for name in authors.split("; "))
    return Record(source, id, listed, title=title, year=year, **fields)


def papers(*records):
    numbered = [replace(record, id=str(number)) for number, record in enumerate(records)]
    return sorted(sorted(int(p.record.id) for p in group) for group in partition(map(indexed, numbered)))


SAME = {
    "case and punctuation": ({}, {"title": TITLE.upper() + ".", "authors": "Roe A; Poe C"}),
    "a DOI on one": ({"doi": "10.1/x"}, {}),
    "a subtitle left off": ({"doi": "10.1/x"}, {"doi": "10.1/x", "title": f"{TITLE}: ten years of dye tracing"}),
    "a translation": ({"doi": "10.1/x"}, {"doi": "10.1/x", "title": "Schmelzwasser im Tal", "source": "b"}),
    "an original title in brackets": ({}, {"title": f"{TITLE} [Schmelzwasser unter einem Talgletscher]"}),
    "a PMID, despite a slip in the DOI": (
        {"doi": "10.1/x", "ids": {"pmid": "7"}},
        {"doi": "10.1/y", "ids": {"pmid": "7"}},
    ),
    "no title": ({"ids": {"arxiv": "7"}}, {"ids": {"arxiv": "7"}, "title": ""}),
    "online first": ({"venue": "J Mt Glaciol"}, {"venue": "J. Mt. Glaciology", "year": 2021, "source": "b"}),
    "a slip": ({}, {"title": TITLE.replace("valley", "valey"), "source": "b"}),
    "et al.": ({"authors": "Ann Roe"}, {"authors": "Ann Roe; Carl Poe; Di Doe"}),
    "proceedings dated a year apart": (
        {"venue": "2019 IEEE Global Ice Conference, GLOBICE 2019 - Proceedings", "doi": "10.1/x"},
        {"venue": "GLOBICE 2019 - 2019 IEEE GLOBAL ICE CONFERENCE", "year": 2019, "source": "b"},
    ),
    "a series' name for the meeting's": (
        {"venue": "Lecture Notes in Ice", "pages": "113-120"},
        {"venue": "Glaciers 2019", "pages": "113-20", "year": 2019, "source": "b"},
    ),
    "a garbled name": ({"authors": "Roe, A.; Poe, I."}, {"authors": "Roe, Ann; Poe, Hnran", "source": "b"}),
    "a slip at the start": ({}, {"title": TITLE.replace("Melt", "Mel"), "source": "b"}),
    "a publisher's two DOIs": (
        {"venue": "ICE 2019", "doi": "10.1/ice.2019.0041"},
        {"venue": "2019 Conference on Cold (ICE)", "doi": "10.1/ice.2019.40", "year": 2019, "source": "b"},
    ),
    "a translation on the same pages": tuple(
        {"title": title, "venue": "Eis", "volume": "4", "pages": "11-19", "source": title[0]}
        for title in (TITLE, "Schmelzwasser im Tal")
    ),
    "no years": ({"year": None}, {"year": None}),
    "an editorial in two databases": ({"title": "Editorial"}, {"title": "EDITORIAL", "source": "b"}),
}
APART = {
    "other authors": ({}, {"authors": "Di Doe; Eli Moe"}),
    "one other author": ({}, {"authors": "Ann Roe; Eli Moe"}),
    "two DOIs": ({"doi": "10.1/x"}, {"doi": "10.1/y"}),
    "two PMIDs": ({"ids": {"pmid": "7"}}, {"ids": {"pmid": "8"}}),
    "conference and journal": ({"venue": "Ice Workshop"}, {"venue": "Glaciology", "year": 2021, "source": "b"}),
    "a conference and its society's journal": (
        {"venue": "IEEE International Solid Ice Conference", "doi": "10.1/ieee.1"},
        {"venue": "IEEE Journal of Solid Ice", "doi": "10.1/ieee.2", "source": "b"},
    ),
    "two years of a meeting": ({"venue": "ICE 2020"}, {"venue": "ICE 2021", "year": 2021, "source": "b"}),
    "an abstract and the article": ({"pages": "S12"}, {"pages": "40-52", "year": 2021, "source": "b"}),
    "a review and its update": (
        {"venue": "Ice Reviews", "doi": "10.1/cd0001.pub2"},
        {"venue": "Ice Reviews", "doi": "10.1/cd0001.pub3", "year": 2021, "source": "b"},
    ),
    "one other author in another source": ({}, {"authors": "Ann Roe; Eli Moe", "source": "b"}),
    "a yearly report": ({}, {"year": 2021}),
    "other abstracts": ({"abstract": ABSTRACTS[0]}, {"abstract": ABSTRACTS[1]}),
    "two editorials": ({"title": "Editorial"}, {"title": "Editorial"}),
    "two chairs' messages": ({"title": "Message from the program chairs"},) * 2,
    "an erratum": ({"doi": "10.1/x"}, {"doi": "10.1/x", "title": f"Erratum: {TITLE}", "source": "b"}),
    "two parts": ({"doi": "10.1/x", "title": f"{TITLE}, I"}, {"doi": "10.1/x", "title": f"{TITLE}, II"}),
    "a wrong DOI": ({"doi": "10.1/x"}, {"doi": "10.1/x", "title": OTHER, "authors": "Di Doe", "source": "b"}),
    "chapters under the book's DOI": ({"doi": "10.1/x"}, {"doi": "10.1/x", "title": OTHER}),
    "an ISSN": ({"title": "Editorial", "ids": {"issn": "1"}},) * 2,
    "namesakes' pages": tuple({"year": None, "authors": "Ann Roe", "abstract": text} for text in ("A", "B")),
    "no titles": ({"title": ""}, {"title": ""}),
}


@pytest.mark.parametrize("case", SAME)
def test_one_paper(case):
    assert papers(*(record(**fields) for fields in SAME[case])) == [[0, 1]]


@pytest.mark.parametrize("case", APART)
def test_two_papers(case):
    assert papers(*(record(**fields) for fields in APART[case])) == [[0], [1]]


@pytest.mark.parametrize(
    ("one", "other", "vague"),
    [
        ({"doi": "10.1/x"}, {"doi": "10.1/y"}, {}),
        ({"year": 2001}, {"year": 2005}, {"year": None}),
        ({}, {"authors": "Ann Roe; Di Doe"}, {"authors": "Ann Roe"}),
        ({"doi": "10.1/x"}, {"doi": "10.1/x", "title": OTHER}, {"doi": "10.1/x", "title": ""}),
    ],
)
def test_a_vague_record_joins_one_of_two_papers_and_does_not_tie_them(one, other, vague):
    assert papers(record(**one), record(**other), record(**vague)) in ([[0, 2], [1]], [[0], [1, 2]])


def test_many_records_with_one_title_still_pair_up():
    teams = [f"Ann Roe{chr(97 + n % 26)}{chr(97 + n // 26)}x; Carl Poe" for n in range(100)]
    records = [record(authors=team, year=1800 + 2 * n) for _ in range(2) for n, team in enumerate(teams)]
    assert papers(*records) == [[n, n + 100] for n in range(100)]


@pytest.mark.parametrize(
    ("change", "different"),
    [
        ({"title": OTHER}, False),
        ({"authors": "Di Doe"}, False),
        ({"year": 2021, "doi": "10.1/x"}, False),
        ({"title": OTHER, "authors": "Ann Roe; Di Doe"}, True),
        ({"title": OTHER, "year": 2012}, True),
    ],
)
def test_an_id_that_comes_again(change, different):
    assert clearly_different(indexed(record()), indexed(record(**change))) is different
