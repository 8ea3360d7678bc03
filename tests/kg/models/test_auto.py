import random
from collections import Counter
from itertools import combinations
from pathlib import Path

import networkx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.core.errors import BylineError
from kg.corpus import blocking
from kg.corpus.blocks import conflict
from kg.corpus.reasons import KINDS, Rule
from kg.corpus.records import corpus_of
from kg.models.methods import resolve
from kg.models.scorer import auto
from kg.sources import demo, reading
from kg.sources.records import Record, RecordAuthor
from kg.training import sets

LAB = ("Ysolde Marrowgate", "Tobiah Quennell")
FAR_LAB = ("Ottoline Brisk", "Caspian Thornquist")
KELP = ("Kelp forest recovery after urchin culling", "Urchin grazing and kelp canopy loss", "Kelp canopy in warm seas")
LASERS = ("Mode locking in thulium fibre lasers", "Noise in thulium fibre laser amplifiers", "Pulse shaping in lasers")
ORCID, OTHER_ORCID = "0000-0000-1111-2222", "0000-0000-3333-4444"


def paper(name, titles=KELP, team=LAB, place="", **identifiers):
    return RecordAuthor(name, affiliations=(place,) if place else (), **identifiers), titles, team


def corpus_with(*papers):
    records = [
        Record(
            "test",
            f"p{number:03}",
            (first, *map(RecordAuthor, team)),
            titles[number % 3],
            venue="Marine Ecology" if titles is KELP else "Optics Letters",
            year=2015 + number % 8,
        )
        for number, (first, titles, team) in enumerate(papers)
    ]
    return corpus_of(records)


def first_authors(*papers):
    """A letter for each paper's first author, the same for one person."""
    built = corpus_with(*papers)
    letters = {}
    authors = resolve(built).author[built.position == 1][np.argsort(built.paper_ids)]
    return "".join(letters.setdefault(author, chr(ord("a") + len(letters))) for author in authors)


@pytest.mark.parametrize(
    "forms",
    [
        ("Nagy Eszter", "Eszter Nagy", "Nagy, E."),
        ("Ji-Woo Han", "Jiwoo Han", "Han JW"),
        ("Søren Kjærgaard", "Soeren Kjaergaard", "Soren Kjaergaard"),
        ("Rui Pinto", "Rui Pinto Coelho", "Pinto-Coelho, R."),
        ("Наталья Соколова", "Natalya Sokolova", "Natalia Sokolova"),
        ("Giuseppe Neri", "Beppe Neri", "G. Neri"),
        ("Ada Lindqvist", "Ada Lindquist", "Ada Lindqvist"),
        ("Wiryono", "Wiryono", "WIRYONO"),
        ("Lei Wang", "王磊", "Lei Wang (王磊)"),
        ("Anke van den Broek", "Broek, A. van den", "Vandenbroek, Anke"),
    ],
)
def test_one_person_under_several_names(forms):
    assert first_authors(*map(paper, forms)) == "aaa"


def test_an_initial_is_no_bridge():
    assert first_authors(*map(paper, ["Jiho Seo", "Jiho Seo", "Jimin Seo", "Jimin Seo", "J. Seo"]))[:4] == "aabb"


def test_namesakes_in_other_fields_and_teams_stay_apart():
    here, there = paper("Li Chen", place="Eastmere University"), paper("Li Chen", LASERS, FAR_LAB, "Quillsoft Inc.")
    assert first_authors(here, here, there, there) == "aabb"


def test_a_rare_name_is_one_person_among_new_colleagues():
    name = "Zenobia Halvorsen-Achebe"
    assert first_authors(paper(name), paper(name, team=FAR_LAB), paper(name, team=("Ivo Pell",))) == "aaa"


def test_an_orcid_joins_a_changed_name_but_not_a_stranger():
    papers = paper("Ida Moss", orcid=ORCID), paper("Ida Fenwick", orcid=ORCID), paper("Ida Fenwick")
    assert first_authors(*papers, paper("Karl Oduya", LASERS, FAR_LAB, orcid=ORCID)) == "aaab"


def test_an_orcid_on_the_wrong_author_of_a_paper_is_not_believed():
    own = paper("Ida Moss", place="Eastmere University", orcid=ORCID)
    misplaced = paper("Karl Oduya", team=("Ida Moss", *LAB), place="Eastmere University", orcid=ORCID)
    assert first_authors(own, own, misplaced) == "aab"


def test_two_orcids_part_namesakes_unless_the_address_is_one():
    one, other = paper("Li Chen", orcid=ORCID), paper("Li Chen", team=FAR_LAB, orcid=OTHER_ORCID)
    assert first_authors(one, other) == "ab"
    mailed = [paper("Li Chen", orcid=orcid, email="li@example.org") for orcid in (ORCID, OTHER_ORCID)]
    assert first_authors(*mailed) == "aa"


def test_a_shared_mailbox_joins_nobody():
    assert first_authors(*(paper(name, email="lab@example.org") for name in ("Ida Moss", "Karl Oduya"))) == "ab"


def test_the_reasons_name_the_evidence():
    built = corpus_with(
        paper("Li Chen"), paper("Li Chen"), paper("Ida Moss", orcid=ORCID), paper("I. Moss", orcid=ORCID)
    )
    joins = resolve(built).joins
    by_name = {built.names[built.name[first]].family[0]: at for at, first in enumerate(joins.first)}
    assert joins.rule[by_name["moss"]] == Rule.ORCID
    assert joins.weights[by_name["chen"], KINDS.index("coauthors")] > 0.5


NAMES = ["J. Seo", "Jiho Seo", "Jimin Seo", "Seo Jiho", "Li Chen", "L. Chen", "Lei Chen", "Ida Moss", "Moss"]
AUTHOR = st.builds(RecordAuthor, st.sampled_from(NAMES), email=st.sampled_from(["", "", "a@example.org"]))


@settings(derandomize=True, max_examples=40, deadline=None)
@given(
    st.lists(st.tuples(st.lists(AUTHOR, min_size=1, max_size=4), st.sampled_from(("", *KELP))), min_size=1, max_size=9)
)
def test_the_rules_hold_and_the_joins_are_a_tree_over_each_author(papers):
    built = corpus_of(Record("t", str(n), tuple(a), title) for n, (a, title) in enumerate(papers))
    found, relations = resolve(built), blocking.build(built).relations
    assert found.mentions.tolist() == list(range(built.mentions))
    assert ((found.confidence > 0) & (found.confidence <= 1)).all()
    for a, b in combinations(found.mentions, 2):
        if found.author[a] == found.author[b]:
            assert built.paper[a] != built.paper[b]
            assert not conflict(relations, built.name[a], built.name[b])
    tree = networkx.MultiGraph(zip(found.joins.first.tolist(), found.joins.second.tolist(), strict=True))
    tree.add_nodes_from(range(built.mentions))
    assert networkx.is_forest(tree)
    authors = {frozenset(np.flatnonzero(found.author == author).tolist()) for author in found.author}
    assert set(map(frozenset, networkx.connected_components(tree))) == authors
    assert (found.author[found.rivals.first] != found.author[found.rivals.second]).all()


@pytest.fixture(scope="module")
def demo_records():
    return [record for _, record in reading.read([demo.PAPERS])]


def test_order_workers_and_batches_change_nothing(demo_records, monkeypatch):
    expected = resolve((corpus_of(demo_records)), workers=1)
    monkeypatch.setattr(auto, "BATCH", 30)
    shuffled = random.Random(1).sample(demo_records, len(demo_records))
    found = resolve((corpus_of(shuffled)), workers=4)
    assert found.author.tolist() == expected.author.tolist()
    assert found.confidence.tolist() == expected.confidence.tolist()


def test_large_teams_are_matched_across_papers():
    team = tuple(
        f"{chr(65 + n % 26)}. {''.join('bdgklmnprs'[int(d)] + 'ora' for d in f'{n:04}')}" for n in range(0, 3000, 3)
    )
    built = corpus_with(*[paper("Ida Moss", team=team)] * 3)
    assert set(Counter(resolve(built).author.tolist()).values()) == {3}


@pytest.mark.parametrize(("name", "least"), [("cases", 100), ("cases-world", 100), ("teams", 98), ("citeseer", 98.5)])
def test_sets_that_the_scorer_never_saw_keep_their_accuracy(shared, name, least):
    built, truth = sets.load(shared / "data" / name)
    assert truth.score(resolve(built).author).b3_f1 >= least


def test_names_of_many_languages_come_out_as_listed():
    lines = [
        line for line in Path(__file__).with_name("world_names.txt").read_text("utf-8").splitlines() if line[0] != "#"
    ]
    records = []
    for number, line in enumerate(lines):
        team = [RecordAuthor(f"{given} {invented(2 * number + at)}") for at, given in enumerate(("Thea", "Kofi"))]
        for at, name in enumerate(line.replace(" / ", " = ").split(" = ") * 2):
            title = (KELP, LASERS)[number % 2][at % 3]
            records.append(Record("t", f"{number}-{at}", (RecordAuthor(name), *team), title, year=2017 + at))
    built = corpus_of(records)
    author = dict(zip(built.mention_ids.tolist(), resolve(built).author, strict=True))
    people = [len({author[f"{number}-{at}#1"] for at in range(4)}) for number in range(len(lines))]
    assert [line for line, count in zip(lines, people, strict=True) if count != 1 + (" / " in line)] == []


def invented(number):
    return "".join(
        ("bra", "kel", "mur", "tov", "zor", "wyn", "fen", "dal", "pim", "sar")[int(d)] for d in f"{number:03}"
    ).title()


def test_a_name_listed_twice_on_one_paper_does_not_divide_its_bearer():
    twice = paper("Okonedo, T.", team=("Okonedo, T.", *LAB))
    built = corpus_with(*[paper("Okonedo, T.", team=LAB[at % 2 :]) for at in range(10)], twice)
    bearers = [built.written_names[at] == "Okonedo, T." for at in built.written]
    assert sorted(Counter(resolve(built).author[bearers].tolist()).values()) == [1, 11]


def test_one_odd_variant_does_not_keep_two_halves_apart():
    names = 9 * ["Marrowby, T."] + ["Marrowby, T. A."]
    halves = [paper(name, team=LAB) for name in names] + [paper(name.replace("A.", "B."), team=LAB) for name in names]
    assert len(set(first_authors(*halves)[:9] + first_authors(*halves)[10:19])) == 1


def test_a_name_that_a_rule_keeps_out_is_a_rival_and_doubtful():
    built = corpus_with(*[paper("Marrowby, T. A.")] * 6, paper("Marrowby, T. B."))
    found = resolve(built)
    [odd] = np.flatnonzero([built.written_names[at] == "Marrowby, T. B." for at in built.written])
    assert np.count_nonzero(found.author == found.author[odd]) == 1
    assert found.rivals.rule.tolist() == [Rule.NAME_CONFLICT]
    assert found.confidence[odd] < 0.95


def test_a_sources_id_joins_what_the_papers_do_not_and_gives_way_to_what_they_show():
    here, there = paper("Li Chen", ids={"scopus": "1"}), paper("Li Chen", KELP, FAR_LAB, ids={"scopus": "1"})
    assert first_authors(here, here, there, there) == "aaaa"
    assert first_authors(*(paper("Zenobia Achebe", ids={"scopus": id}) for id in "1122")) == "aaaa"
    assert first_authors(*(paper(name, ids={"scopus": "1"}) for name in ("Jiho Seo", "Jiho Seo", "Jimin Seo"))) == "aab"
    assert (
        first_authors(*(paper(name, ids={"scopus": "1"}) for name in ("Moss, I.", "Moss, I.", "Fenwick, I."))) == "aaa"
    )


def test_a_file_that_is_no_model_is_refused(monkeypatch, tmp_path):
    (tmp_path / "model.npz").write_text("no")
    monkeypatch.setenv("BYLINE_MODEL", str(tmp_path / "model.npz"))
    with pytest.raises(BylineError, match="no model that Byline trained"):
        resolve(corpus_with(paper("Ida Moss")))


def test_namesakes_within_one_large_team_are_told_apart_by_their_institutions():
    team = [RecordAuthor(f"A. {''.join('bdgklmnprs'[int(d)] + 'ora' for d in f'{n:03}')}") for n in range(0, 900, 7)]
    twins = [RecordAuthor("Y. Zhang", affiliations=(place,)) for place in ("Eastmere University", "Quillsoft Inc.")]
    records = [Record("t", str(n), (*twins[:: 1 - 2 * (n % 2)], *team), LASERS[n % 3], year=2020) for n in range(12)]
    built = corpus_of(records)
    zhangs = np.flatnonzero(built.position <= 2)
    places = built.mention_institutions.take(zhangs).values
    assert len(set(zip(resolve(built).author[zhangs], places, strict=True))) == 2


def test_a_dozen_namesakes_on_every_paper_do_not_crowd_out_each_ones_other_papers():
    chance = random.Random(0)
    team = [RecordAuthor(f"A. {invented(n)}") for n in range(0, 900, 7)]
    team += [RecordAuthor("Y. Zhang", affiliations=(f"University of {invented(n)}",)) for n in range(1, 900, 75)]
    titles = [" ".join(invented(chance.randrange(1000)) for _ in range(8)) for _ in range(60)]
    built = corpus_of(Record("t", title, tuple(chance.sample(team, 130)), title, year=2020) for title in titles)
    zhangs = np.flatnonzero(built.mention_institutions.lengths)
    authors, places = resolve(built).author[zhangs], built.mention_institutions.take(zhangs).values
    assert len(set(zip(authors, places, strict=True))) == len(set(authors)) == 12
