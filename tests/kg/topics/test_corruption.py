import numpy as np
import pytest

from kg.sources.records import Record, RecordAuthor
from kg.text.names import parse
from kg.topics import corruption
from kg.topics.corruption import MODELS, names_of, spelled

# The word is cut, or it is dropped and an initial is added, in either order.
MIDDLE_INITIAL = corruption.INITIAL + 2 * corruption.DROP_MIDDLE * corruption.ADD_INITIAL


def chance(seen, canonical, model="pair-hmm"):
    return MODELS[model]([spelled(parse(seen)), spelled(parse(canonical))], np.array([0]), np.array([1]))[0]


@pytest.mark.parametrize(
    ("seen", "expected"),
    [
        ("Daniel Roy Welt", 1),
        ("Daniel R. Welt", MIDDLE_INITIAL),
        ("D. R. Welt", corruption.INITIAL * MIDDLE_INITIAL),
        ("Daniel Welt", corruption.DROP_MIDDLE),
        ("Dan Welt", corruption.SHORTEN * corruption.DROP_MIDDLE),
        ("Daniel Roy K. Welt", corruption.ADD_INITIAL),
        ("Daniel Roy Wetl", corruption.TYPO),
        ("Daniel Roy Weld", corruption.TYPO),
    ],
)
def test_the_pair_hmm_sums_the_plain_alignments(seen, expected):
    assert expected <= chance(seen, "Daniel Roy Welt") < expected * 1.25


@pytest.mark.parametrize("model", MODELS)
def test_every_model_prefers_the_nearer_name(model):
    assert chance("Ana Soto", "Ana Soto", model) > chance("Ana Sotto", "Ana Soto", model)
    assert chance("Ana Sotto", "Ana Soto", model) > chance("Eva Sotter", "Ana Soto", model)


def test_an_initial_is_never_the_source_of_a_full_name(arrays):
    corpus, blocks = arrays([Record("test", "p", tuple(map(RecordAuthor, ["Haizhen Lu", "Haifeng Lu", "H. Lu"])))])
    names = names_of(corpus, blocks, "pair-hmm", np.ones(3))
    first, second, initial = corpus.name.tolist()
    assert [set(names.sources.row(name)) for name in corpus.name] == [{first}, {second}, {first, second, initial}]
