from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.core.errors import BylineError
from kg.jobs import importing
from kg.lookup import search
from kg.lookup.reading import Reader, Window
from kg.sources.records import Record, RecordAuthor
from kg.text import names

# Each author's written names. The first is the one shown, and the earlier author has the id that sorts first.
PEOPLE = [
    ["Wei Wang", "W. Wang"],
    ["Wang, Wei"],
    ["Wang Wei"],
    ["Wen Wang", "Wang W", "W. Wang"],
    ["Weili Wang"],
    ["Lei Wang"],
    ["W. J. Wang"],
    ["Jörg Müller"],
    ["Anna Mueller"],
    ["Xiao-Lan Hou"],
    ["Minghua Zhao"],
    ["Aoife O'Brien"],
    ["Pieter van den Berg"],
    ["William Smith"],
    ["Will To An"],
    ["张伟"],
    ["Сергей Волков"],
]
ORCID = "0000-0002-1825-009X"


@pytest.fixture(scope="module")
def find(empty, cypher):
    graph = empty()
    records = [
        Record("test", f"{at}-{n}", (RecordAuthor(name=name, orcid="" if at else ORCID),), title=f"Paper {at} {n}")
        for at, written in enumerate(PEOPLE)
        for n, name in enumerate(written)
    ]
    importing.add(graph, [(Path("papers.jsonl"), record) for record in records])
    for at, written in enumerate(PEOPLE):
        cypher(
            "CREATE (a:Author {id: $id, name: $name, paperCount: $count}) WITH a "
            "MATCH (m)-[:ON]->(p:Paper) WHERE p.id STARTS WITH $start CREATE (m)-[:IS]->(a)",
            id=f"A{at:02}",
            name=names.shown(written[0]),
            count=len(written),
            start=f"{at}-",
        )

    def run(name, orcid=None):
        return [PEOPLE[int(row["id"][1:])][0] for row in search.find(Reader(graph), name, orcid, Window(100)).items]

    return run


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("Wei Wang", ["Wei Wang", "Wang, Wei", "Wang Wei", "Weili Wang", "W. J. Wang"]),
        ("wang, wei", ["Wei Wang", "Wang, Wei", "Wang Wei", "Weili Wang", "W. J. Wang"]),
        ("W. Wang", ["Wen Wang", "Wei Wang", "Wang, Wei", "Wang Wei", "Weili Wang", "W. J. Wang"]),
        ("L Wang", ["Lei Wang"]),
        ("jorg muller", ["Jörg Müller"]),
        ("Müller J", ["Jörg Müller"]),
        ("Joerg Mueller", ["Jörg Müller"]),
        ("Dr. Jörg A. Müller", ["Jörg Müller"]),
        ("Müller", ["Jörg Müller", "Anna Mueller"]),
        ("mül", ["Jörg Müller"]),
        ("Jörg Müler", ["Jörg Müller"]),
        ("Xiaolan Hou", ["Xiao-Lan Hou"]),
        ("Ming-Hua Zhao", ["Minghua Zhao"]),
        ("O’Brien", ["Aoife O'Brien"]),
        ("o brien", ["Aoife O'Brien"]),
        ("Vandenberg", ["Pieter van den Berg"]),
        ("Berg, P. van den", ["Pieter van den Berg"]),
        ("Bill Smith", ["William Smith"]),
        ("to an", ["Will To An"]),
        ("张伟", ["张伟"]),
        ("Wei Zhang", ["张伟"]),
        ("Волков", ["Сергей Волков"]),
        ("volkov", ["Сергей Волков"]),
        (f"https://orcid.org/{ORCID.lower()}", ["Wei Wang"]),
        ("Anna Smith", []),
        ("*", []),
        ("", []),
        ("Smith OR Zhao", []),
        ('smith~ (" \\', ["William Smith"]),
    ],
)
def test_the_best_matches_come_first(find, typed, expected):
    assert find(typed) == expected


def test_initials_run_together(find):
    assert find("Wang WJ")[0] == "W. J. Wang"


def test_name_and_orcid_must_both_fit(find):
    assert (find("Wang", ORCID), find("Smith", ORCID), find(None, "0000-0001-0000-0000")) == (["Wei Wang"], [], [])


def test_bad_searches_name_their_cause(find):
    with pytest.raises(BylineError, match="not an ORCID"):
        find(None, "1234")
    with pytest.raises(BylineError, match="300 characters"):
        find("a" * 301)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.text(max_size=300) | st.text('aou AND+-&|!(){}[]^"~*?:\\/.,伟\ud800', min_size=20, max_size=300))
def test_any_text_is_only_text(find, text):
    found = find(text)
    assert len(found) == len(set(found))


@pytest.mark.parametrize("text", ["伟" * 300, "ao " * 100, " ".join(f"{a}aoua" * 6 for a in "bcdfghjkl")])
def test_the_longest_searches_fit_lucene(find, text):
    assert find(text) == []
