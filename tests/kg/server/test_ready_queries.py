"""Browser's ready queries, run as the guide gives them."""

import json
import re
from contextlib import suppress

import pytest

from kg.core import queries
from kg.core.errors import BylineError
from kg.curation import references, review
from kg.curation.staff_list import ListedPerson
from kg.jobs import corrections, importing, resolving
from kg.jobs.staff import set_staff
from kg.lookup.examples import ready_queries
from kg.sources import demo, reading

ORCID = "0000-0002-1825-0097"
TEAM = ["Seán O'Neill", "Bjørn Płaczek", "Иван Петров", "K. Okoro", "Anna Maria de Vries"]


@pytest.fixture(scope="module")
def resolved(empty, tmp_path_factory):
    authors = [{"name": name, "orcid": ORCID if name == TEAM[0] else None} for name in TEAM]
    more = tmp_path_factory.mktemp("ready") / "more.jsonl"
    more.write_text(json.dumps({"id": "team", "title": "Peat bogs of the far north", "authors": authors}))
    graph = empty()
    importing.add(graph, reading.read([demo.PAPERS, more]))
    resolving.run(graph, workers=1)
    return graph


@pytest.fixture(scope="module")
def ask(resolved, cypher):
    ready = ready_queries(resolved)

    def run(name, wanted):
        return cypher(re.sub(r'trim\(".*?"\)', "trim($wanted)", ready[name], count=1), wanted=wanted)

    return run


@pytest.fixture
def undoing(resolved):
    yield
    with suppress(BylineError):
        while True:
            corrections.undo(resolved)


def found(ask, wanted):
    return [row["name"] for row in ask("1_people_table", wanted)]


def test_each_finds_something_and_a_table_holds_plain_values(resolved, cypher):
    ready = ready_queries(resolved)
    assert len(ready) == 9
    for name, text in ready.items():
        rows = cypher(text)
        assert rows, name
        if name.endswith(("table", "doubtful")):
            assert all(isinstance(value, str | int | float) for row in rows for value in row.values()), name


def test_the_files_run_as_they_are(resolved, cypher):
    example = resolved.read("guide/example")[0]
    assert all(cypher(queries.load(name), **example) for name in queries.names("browser") if "doubtful" not in name)


@pytest.mark.parametrize(
    ("shown", "forms"),
    [
        ("Jörg Müller", ["Müller, Jörg", "jorg muller", "MULLER", "Müller J", "J. Müller", " müller, j. ", "ice-2#1"]),
        ("Seán O'Neill", ["O’Neill, Sean", "oneill", ORCID, f"https://orcid.org/{ORCID}"]),
        ("Bjørn Płaczek", ["Płaczek, Bjørn", "bjorn placzek"]),
        ("Иван Петров", ["Петров, Иван", "петров", "Ivan Petrov"]),
        ("K. Okoro", ["Kemi Okoro", "Okoro K"]),
        ("Anna Maria de Vries", ["de Vries AM", "De Vries, A.M.", "Anna de Vries"]),
    ],
)
def test_a_name_in_any_usual_form(ask, shown, forms):
    assert {form: found(ask, form) for form in forms} == {form: [shown] for form in forms}


@pytest.mark.parametrize("wanted", ["", " , ", "nobody", "Müller, Zoe", "Müller Z", '*" \\', "A0", "ice-2#99"])
def test_what_fits_nobody_finds_nobody(ask, wanted):
    assert found(ask, wanted) == []


def test_an_initial_on_one_paper_does_not_make_wen_a_wei(ask):
    assert set(found(ask, "Wei Wang")) == {"Wei Wang"} and set(found(ask, "Wang W")) == {"Wei Wang", "Wen Wang"}


def test_any_id_and_only_the_chosen_name(resolved, ask, undoing):
    target = references.find(resolved, "ice-3#1")
    retired = corrections.split(resolved, ["ice-3#1"]).authors[0].id
    corrections.merge(resolved, [retired, target.author], corrections.Signature(overrule=True))
    for wanted in (target.author, target.author.upper(), retired, target.mention):
        assert [row["id"] for row in ask("1_people_table", wanted)] == [target.author]

    set_staff(resolved, [ListedPerson("S-17", ("Seán O'Neill",), orcids=(ORCID,))])
    assert found(ask, "S-17") == ["Seán O'Neill"]
    set_staff(resolved, [])
    corrections.rename(resolved, "ice-1#1", "Inga Strand", hide=True)
    assert (found(ask, "Strand, I."), found(ask, "Halvorsen")) == (["Inga Strand"], [])


def test_picture_and_table_have_every_coauthor(ask, cypher):
    expected = cypher(
        "MATCH (:Author {name: 'Ingrid Halvorsen'})<-[:IS]-()-[:ON]->(p)<-[:ON]-()-[:IS]->(other) "
        "RETURN other.id AS id, count(p) AS papers ORDER BY papers DESC, id"
    )
    table = [{key: row[key] for key in ("id", "papers")} for row in ask("2_coauthors_table", "halvorsen")]
    assert len(expected) > 2 and table == expected
    assert [row["shared"][-1]["id"] for row in ask("2_coauthors", "halvorsen")] == [row["id"] for row in expected]


@pytest.mark.parametrize("answer", [corrections.same, corrections.different])
def test_the_doubtful_cases_are_those_of_the_review(resolved, cypher, undoing, answer):
    def shown(text):
        return [(row["first"], row["second"], row["now"] == "together") for row in cypher(text)]

    def asked():
        return [(q.first.label, q.second.label, q.together) for q in review.questions(resolved)]

    loaded, before = ready_queries(resolved)["4_doubtful"], asked()
    assert before and shown(loaded) == before
    answer(resolved, *before[0][:2])
    assert before[0] not in shown(loaded) and set(shown(loaded)) >= set(before) & set(asked())
    assert shown(ready_queries(resolved)["4_doubtful"]) == asked()
    corrections.undo(resolved)
    assert shown(loaded) == before
