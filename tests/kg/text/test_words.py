import re

import snowballstemmer
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.text.words import STOP_WORDS, tokenised


def stems_of(texts):
    rows, stems, _ = tokenised(texts)
    return [[stems[word] for word in rows.row(row)] for row in range(len(texts))]


def test_words_are_folded_stemmed_and_stopped():
    assert stems_of(["The “Glaciers” of Zürich—in 2020", "", "glacier Zurich"]) == [
        ["glacier", "zurich"],
        [],
        ["glacier", "zurich"],
    ]


def test_a_stem_is_shown_by_its_commonest_spelling():
    assert tokenised(["parsing parsed parsing"])[2] == ["parsing"]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text("abTHEs19 .-", max_size=30), max_size=5))
def test_agrees_with_a_regular_expression(texts):
    stem = snowballstemmer.stemmer("english").stemWord
    expected = [
        [stem(w) for w in re.findall(r"[a-z0-9]{2,}", text.lower()) if w not in STOP_WORDS and not w.isdigit()]
        for text in texts
    ]
    assert stems_of(texts) == expected
