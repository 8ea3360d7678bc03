from collections import Counter, defaultdict
from dataclasses import replace
from typing import get_args

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg import topics
from kg.corpus.blocks import conflict
from kg.sources.records import Record, RecordAuthor
from kg.topics.chain import Chain
from kg.topics.inputs import inputs_of
from kg.topics.primitives import COUNT
from kg.topics.resolving import sample
from kg.topics.settings import Corruption, Model, Settings
from kg.topics.sticks import REST
from kg.training import sets

NAMES = ["Haizhen Lu", "Haifeng Lu", "H. Lu", "Lu", "Ana Soto", "A. Soto", "Ana B. Soto", "Ana C. Soto", "王伟"]
QUICK = Settings(chains=2, burn_in=6, round=4, most_rounds=1)
papers = st.lists(
    st.tuples(st.lists(st.sampled_from(NAMES), max_size=5), st.lists(st.sampled_from(["kelp", "reef", "tide"]))),
    min_size=1,
    max_size=8,
).filter(lambda rows: any(names for names, _ in rows))


def records_of(rows):
    return [
        Record("test", f"p{number}", tuple(map(RecordAuthor, names)), " ".join(words))
        for number, (names, words) in enumerate(rows)
    ]


def resolved(corpus, blocks, **options):
    return topics.resolve(corpus, blocks, np.ones(len(blocks), bool), **options)


def authors_of(corpus, resolution, position):
    """For each lab, the authors that its papers have at one position."""
    found = defaultdict(set)
    for mention in np.flatnonzero(corpus.position == position):
        found[corpus.paper_ids[corpus.paper[mention]][:-3]].add(resolution.author[mention])
    return found


def test_namesakes_in_two_labs_come_apart(lab_papers, arrays):
    corpus, blocks = arrays(lab_papers())
    resolution = resolved(corpus, blocks)
    wang = authors_of(corpus, resolution, 3)
    assert len(wang["kelp"]) == len(wang["laser"]) == 1
    assert wang["kelp"] != wang["laser"]
    assert len(set(resolution.author)) == 6
    assert resolution.confidence.min() > 0.8
    assert len(resolution.groups.samples) == corpus.papers


@pytest.mark.parametrize("corruption", get_args(Corruption))
def test_a_corrupted_name_joins_its_person(lab_papers, arrays, corruption):
    records = lab_papers()
    for number, name in enumerate(["Y. Marrowgate", "Ysolde Marowgate", "Marrowgate, Ysolde K."]):
        record = records[number]
        authors = (RecordAuthor(name, affiliations=record.authors[0].affiliations), *record.authors[1:])
        records[number] = Record("test", record.id, authors, record.title, venue=record.venue)
    corpus, blocks = arrays(records)
    resolution = resolved(corpus, blocks, settings=Settings(corruption=corruption))
    assert len(authors_of(corpus, resolution, 1)["kelp"]) == 1


def test_a_mention_that_fits_two_people_has_low_confidence(lab_papers, arrays):
    corpus, blocks = arrays([*lab_papers(), Record("test", "alone", (RecordAuthor("Wei Wang"),))])
    confidence = resolved(corpus, blocks).confidence
    assert confidence.argmin() == corpus.mention_ids.tolist().index("alone#1")
    assert confidence.min() < 0.8


@pytest.mark.parametrize(("orcids", "people"), [({}, 2), ({"orcid": "0000-0000-1111-2222"}, 1)])
def test_an_orcid_joins_a_common_name_across_labs(lab_papers, arrays, orcids, people):
    wang = RecordAuthor("Wei Wang", **orcids)
    corpus, blocks = arrays([Record("test", r.id, (*r.authors[:2], wang), r.title) for r in lab_papers(6)])
    assert len(set(resolved(corpus, blocks).author[corpus.position == 3])) == people


def test_results_repeat_whatever_the_workers_and_the_order(arrays):
    chance = np.random.default_rng(0)
    records = records_of((chance.choice(NAMES, 2).tolist(), ["kelp", "reef"]) for _ in range(60))
    first = resolved(*arrays(records), seed=5, workers=1)
    second = resolved(*arrays(records[::-1]), seed=5, workers=3)
    assert first.author.tolist() == second.author.tolist()
    assert first.confidence.tolist() == second.confidence.tolist()
    assert first.groups.samples.tolist() == second.groups.samples.tolist()
    assert first.confidence.tolist() != resolved(*arrays(records), seed=6).confidence.tolist()


def test_only_the_chosen_blocks_are_answered_and_as_in_a_full_run(lab_papers, arrays):
    corpus, blocks = arrays(lab_papers())
    some = topics.resolve(corpus, blocks, blocks.holding(corpus.position == 3))
    assert some.mentions.tolist() == np.flatnonzero(corpus.position == 3).tolist()
    assert some.author.tolist() == resolved(corpus, blocks).author[some.mentions].tolist()


def test_chains_stop_once_they_agree(lab_papers, arrays):
    patient = Settings(most_rounds=50)
    run = sample(inputs_of(*arrays(lab_papers()), patient), patient, seed=0, workers=1)
    assert run.agreed
    assert run.iterations <= patient.burn_in + 3 * patient.round


@settings(derandomize=True, deadline=None, max_examples=30)
@given(rows=papers, model=st.sampled_from(get_args(Model)))
def test_no_author_is_twice_on_a_paper_or_has_conflicting_names(arrays, rows, model):
    corpus, blocks = arrays(records_of(rows))
    resolution = resolved(corpus, blocks, settings=replace(QUICK, model=model))
    assert len(set(zip(corpus.paper, resolution.author, strict=True))) == corpus.mentions
    assert ((resolution.confidence > 0) & (resolution.confidence <= 1)).all()
    for author in set(resolution.author):
        names = set(corpus.name[resolution.author == author].tolist())
        assert not any(conflict(blocks.relations, a, b) for a in names for b in names)


@settings(derandomize=True, deadline=None, max_examples=25)
@given(rows=papers, eager=st.booleans())
def test_counts_keep_step_with_assignments(arrays, rows, eager):
    inputs = inputs_of(*arrays(records_of(rows)), Settings())
    chain = Chain(inputs, np.random.default_rng(0))
    for _ in range(5):
        chain.iterate(2, eager=eager)
        chain.merge_entities()
    group, entity, topic = chain.membership.of_paper, chain.entities.of_mention, chain.topics.of_word
    traits = inputs.traits.of_mention
    for tally, owners, items in (
        (chain.entities.in_group, group[inputs.mentions.paper], entity),
        (chain.entities.traits, entity[traits.owners], traits.values),
        (chain.topics.in_group, group[inputs.words.owners], topic),
    ):
        assert {(a, b): n for a, b, n in tally[tally[:, COUNT] > 0]} == Counter(zip(owners, items, strict=True))
    for level, labels in ((chain.membership, group), (chain.entities, entity), (chain.topics, topic)):
        assert level.sticks.size.tolist() == np.bincount(labels, minlength=len(level.sticks.size)).tolist()
        assert level.sticks.weight.sum() + level.sticks.values[REST] == pytest.approx(1)


def test_a_huge_team_is_found_again_on_its_second_paper(arrays):
    letters = np.random.default_rng(0).choice(list("bdfgklmnprstaeiou"), (1500, 12))
    team = [f"Ana {''.join(row).title()}" for row in letters] + ["Wei Wang"] * 50
    corpus, blocks = arrays(records_of([(team, []), (team, [])]))
    author = resolved(corpus, blocks, settings=QUICK).author.reshape(2, -1)
    assert len(set(author[0])) == len(team)
    assert (author[0, :1500] == author[1, :1500]).mean() > 0.99


@pytest.mark.parametrize(("name", "least"), [("citeseer", 98.5), ("pubmed", 85)])
def test_accuracy_without_labels(shared, name, least):
    from kg.corpus import blocking

    corpus, truth = sets.load(shared / "data" / name)
    assert truth.score(resolved(corpus, blocking.build(corpus)).author).b3_f1 >= least
