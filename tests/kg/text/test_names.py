from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.text.names import Name, best_name, is_collective, parse, relation, shown
from kg.text.names.candidates import related
from kg.text.names.relations import Family, Given


@pytest.mark.parametrize(
    ("given_names", "family", "forms"),
    [
        ("ines", "varga", ["Ines Varga", "Varga, Ines", "VARGA Ines", "Inés VARGA", "VARGA, INES", "Dr. Ines Varga"]),
        ("k t", "moberg", ["Moberg KT", "Moberg, K.T.", "K.T. Moberg", "K. T. Moberg", "MOBERG KT", "Moberg K.-T."]),
        ("yu", "fang", ["FANG, YU", "Fang, Yu", "Yu Fang", "YU FANG"]),
        ("meiling", "guo", ["Mei-Ling Guo", "Meiling GUO", "Mei Ling Guo", "Guo, Mei-ling", "GUO Meiling"]),
        (
            "piet",
            "van der berg",
            ["Piet van der Berg", "van der Berg, Piet", "Berg, Piet van der", "Piet Van Der Berg"],
        ),
        ("sean", "oneil", ["Seán O’Neil", "O'Neil, Sean"]),
        ("olga", "petrova", ["Ольга Петрова", "Петрова, Ольга"]),
        ("i v", "petrov", ["Petrov IV", "Петров И.В."]),
        ("", "sukarno", ["Sukarno", "Sukarno,"]),
    ],
)
def test_forms_of_one_name(given_names, family, forms):
    assert {parse(form) for form in forms} == {Name(tuple(given_names.split()), tuple(family.split()))}


def test_suffixes_and_native_script_are_kept_apart_from_the_words():
    for form in ("Carl B. Roe Jr.", "Roe, Carl B., Jr.", "Roe Jr., Carl B.", "Carl B. Roe, Jr"):
        assert parse(form) == Name(("carl", "b"), ("roe",), "jr")
    assert parse("Lei Wang (王磊)") == parse("王磊") == parse("Wang, Lei 王磊") == Name(("lei",), ("wang",), "", "王磊")
    assert parse("김민수")[:2] == (("minsu",), ("kim",))


RELATED = [
    ("Søren Kjær", "Soeren Kjaer", Family.EQUAL, Given.SPELLING),
    ("Jürgen Möller", "Juergen Moeller", Family.SPELLING, Given.SPELLING),
    ("Sergey Kuznetsov", "Сергей Кузнецов", Family.EQUAL, Given.EQUAL),
    ("Dmitry Orlov", "Dmitrii Orlov", Family.EQUAL, Given.SPELLING),
    ("Robert Finch", "Bob Finch", Family.EQUAL, Given.SHORT),
    ("Giuseppe Neri", "Beppe Neri", Family.EQUAL, Given.SHORT),
    ("Marta Gil", "Gil Ortega, Marta", Family.PART, Given.EQUAL),
    ("Marta Gil", "Marta Gil Ortega", Family.PART, Given.EQUAL),
    ("Gil-Ortega, M.", "Marta Gil Ortega", Family.PART, Given.INITIAL),
    ("Nagy Eszter", "Eszter Nagy", Family.SWAPPED, Given.EQUAL),
    ("Nguyen Van Minh", "Minh Van Nguyen", Family.SWAPPED, Given.EQUAL),
    ("Park Ji-Sung", "Jisung Park", Family.SWAPPED, Given.EQUAL),
    ("Ji Sung Park", "Jisung Park", Family.EQUAL, Given.EQUAL),
    ("Park JS", "Jisung Park", Family.EQUAL, Given.INITIAL),
    ("Ada Lindqvist", "Ada Lindqist", Family.TYPO, Given.EQUAL),
    ("J. Edgar Roe", "Edgar Roe", Family.EQUAL, Given.LATER),
    ("Hyejin RYU", "Hye-Jin Ryu", Family.SWAPPED, Given.EQUAL),
    ("Đorđe Savić", "Djordje Savic", Family.EQUAL, Given.SPELLING),
    ("Marcus Roe", "Markus Roe", Family.EQUAL, Given.SHORT),
    ("Guillaume Roe", "Guillame Roe", Family.EQUAL, Given.TYPO),
    ("J. del R. Soto", "Soto, J. del R.", Family.EQUAL, Given.EQUAL),
    ("Omar Al-Farsi", "Omar Alfarsi", Family.EQUAL, Given.EQUAL),
]
UNRELATED = [
    ("Xia Lin", "Xiaobo Lin"),
    ("Yue Wang", "Yu Wang"),
    ("Jian Zhang", "Jian Zheng"),
    ("Ann B. Roe", "Ann C. Roe"),
    ("Carl Roe Jr.", "Carl Roe Sr."),
    ("Lei Wang (王磊)", "Lei Wang (汪雷)"),
    ("Ann Roe", "B. Roe"),
    ("Mario Neri", "Marco Neri"),
    ("Takeshi Mori", "Takashi Mori"),
    ("Daniel Roe", "Daniela Roe"),
    ("Ludovico Neri", "Ludovica Neri"),
    ("Min-Su Kim", "Min-Ho Kim"),
]


@pytest.mark.parametrize(("first", "second", "family", "given_names"), RELATED)
def test_related_names_are_found(first, second, family, given_names):
    a, b = parse(first), parse(second)
    assert relation(a, b)[:2] == (family, given_names)
    assert a == b or [pair[:2] for pair in related([a, b])] == [(0, 1)]


@pytest.mark.parametrize(("first", "second"), UNRELATED)
def test_unrelated_names(first, second):
    assert relation(parse(first), parse(second)) is None


def test_keys_find_what_comparing_all_pairs_finds():
    names = list(dict.fromkeys(parse(form) for row in RELATED + UNRELATED for form in row[:2]))
    expected = [(a, b) for a, b in combinations(range(len(names)), 2) if relation(names[a], names[b])]
    assert [pair[:2] for pair in related(names)] == expected


TEXT = st.text("abeilnJKRÖ王김 .,-()'’1", min_size=1, max_size=14).filter(str.strip)


@settings(derandomize=True, max_examples=400, deadline=None)
@given(TEXT, TEXT)
def test_any_text_is_a_name_and_relations_are_symmetric(first, second):
    a, b = parse(first), parse(second)
    assert a.family
    assert all(a.family + a.given)
    assert relation(a, a) is not None
    assert relation(a, b) == relation(b, a)
    assert all(relation(a, b) == found for _, _, found in related([a, b]))


def test_bodies_are_told_from_people():
    assert all(map(is_collective, ["The Tidewater Consortium", "ALPHA Collaboration", "Kelp Forest Study Group"]))
    assert not any(map(is_collective, ["Ann Roe", "Council, Victoria", "Victoria Team"]))


def test_the_name_shown_is_the_usual_full_one():
    assert shown(best_name({"Roe, A.": 9, "ROE, ANN": 4, "Roe, Ann": 2, "Roe, Ann B.": 1})) == "Ann Roe"


@pytest.mark.parametrize(
    ("counts", "expected"),
    [
        ({"Harini, N.": 20, "Harini, Narayanaswamy": 2}, "N. Harini"),
        ({"Roe, A.": 20, "Roe, Ann": 1}, "Ann Roe"),
        ({"Dr. Ann Roe, PhD": 3}, "Ann Roe"),
        ({"Ann Roe†": 2, "Ann Roe*": 1}, "Ann Roe"),
    ],
)
def test_the_name_shown_is_the_one_that_colleagues_know(counts, expected):
    assert shown(best_name(counts)) == expected


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.integers(0, 2), st.integers(1, 2))
def test_the_same_words_relate_from_any_start_and_in_either_field(start, cut):
    words = (["Rasheed", "Oluwaseun", "Marrowgate"] * 2)[start : start + 3]
    moved = parse(f"{' '.join(words[cut:])}, {' '.join(words[:cut])}")
    assert relation(parse("Marrowgate, Rasheed Oluwaseun"), moved) is not None
