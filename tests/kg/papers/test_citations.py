from kg.corpus.records import corpus_of
from kg.papers.citations import Citable
from kg.sources.records import Record, RecordAuthor


def test_an_id_means_the_record_of_the_citing_source_and_an_ambiguous_one_means_none():
    citable = Citable([("p", "a", "1", None), ("q", "b", "1", "10.1/q"), ("r", "c", "2", None)])
    assert citable.cited("x", ["a"], ["1", "2", "10.1/q", "other"]) == {"p": [0], "r": [1], "q": [2]}
    assert citable.cited("x", ["b"], ["1", "10.1/q"]) == {"q": [0, 1]}
    assert citable.cited("r", ["c"], ["1", "2"]) == {}


def test_a_corpus_of_records_has_cited_papers_and_outside_works():
    references = {"a": ("Far 1990", "10.1/c", "b"), "b": (), "c": ("Roe, doi:10.1/a", "Far 1990", "Away 2000")}
    records = [
        Record("t", id, (RecordAuthor(name="Ann Roe"),), doi=f"10.1/{id}", references=cited)
        for id, cited in references.items()
    ]
    corpus = corpus_of(records)
    work = dict(zip(corpus.paper_ids, corpus.work, strict=True))
    a, b, c = (set(corpus.paper_references.row(corpus.paper_ids.index(id))) for id in "abc")
    [far] = a & c
    assert (a, b, len(c - {work["a"], far})) == ({work["b"], work["c"], far}, set(), 1)
