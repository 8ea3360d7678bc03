"""The one splitter of author lists."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.sources.commas import Order
from kg.sources.files import Unreadable
from kg.sources.name_lists import Style, split, style_of

RUN_TOGETHER = Style(run_together=True)


@pytest.mark.parametrize(
    "names",
    [
        "Ann Roe|, |Carl Poe|, and |Di Doe",
        "Ann Roe|, |Carl Poe| & |Di Doe",
        "Ann Roe|, |Carl Poe",
        "Roe, Ann",
        "van der Poe, Carl J.",
        "García López, Ana M.",
        "García López, MA",
        "Roe, Ann|, |Poe, Carl",
        "Roe, Ann|, |Carl Poe|, and |Di Doe",
        "Roe, A. B.|, |García López, C.|, & |Doe, D.",
        "Roe, AB|, |Poe, MD|, |Petrov, IV",
        "Roe AB|, |Poe C|, |Doe D.",
        "Suharto|, |Roe AB|, |Poe C",
        "Y Gao|, |L Mu",
        "Roe AB|, |Suharto|, |Poe C|; |Tide Study Group.",
        "Bin Li|, |Wei Wang|, |Le Xu",
        "De Poe, Carl",
        "Indu|, |A Kumar|, |B Rao",
        "Ann Roe|, |Suharto|, |Carl Poe|, |Di Doe|, |Ed Fox",
        "A Roe|, |C Poe|, ...",
        "Ann Roe, Jr.|, |Carl Poe| et al.",
        "Roe, Jr., Ann|, |Poe, Carl",
        "García López, Ana María| and |Roe, Ann",
        "García López, Ana María| and |Soto Díaz, Juan Carlos",
        "Roe|, |Poe|, |Doe",
        "Roe, Ann|; |Centers for Tides and Foam",
        "Roe, Ann|; |National Tide, Foam, and Spray Institute",
        "Roe, Ann|; |van Poe,Carl,J.",
        "Roe, A.|; |Poe, C.|; and |Doe, D.",
        "Ann Roe| and |the Tide Consortium",
        "Ann Roe (Bay University, Cove; Norway)|, |Carl Poe (Quay and Dock Lab)",
        "Ann Roe|, MD, MPH, |Carl Poe",
        "Ann Roe| MD PhD, |Carl Poe| MSc",
        "Wei Zhang|, Ph.D., |Ming Li|, M.D.",
        "Roe, Ann|, MD; |Poe, Carl|, PhD, FRCP",
        "Ann Roe|,1,2 and |Carl Poe|,3",
        "Roe A.| |Poe C.J.| |Doe D.",
        "王伟|，|李娜",
        "张伟|,|李娜|,|陈静|等",
        "Ann Roe|\n|Carl Poe",
        "Ann Roe| · |Carl Poe",
        "['|Roe, Ann|', \"|O'Poe, Carl|\"]",
        "['|Ann Roe|'\n '|Carl Poe|']",
        'c("|Ann Roe|", "|Carl Poe|")',
    ],
)
def test_usual_styles(names):
    """Names and what stands between them take turns."""
    pieces = names.split("|")
    found = split("".join(pieces))
    assert found.names == [name for name in pieces[names.startswith(("[", "c(")) :: 2] if name]


@pytest.mark.parametrize(
    ("line", "count"),
    [
        *((one, 1) for one in ("García López, Ana María", "Kumar S., Ajith K.", "Poe, Carl J.,Jr", "山田, 太郎")),
        *((one, 1) for one in ("Barnes and Noble", "Garcia Lopez, MD", "Roe, Ann, MD", "O Brien, Ann B.")),
        *(
            (two, 2)
            for two in ("Y Gao, L Mu", "Roe AB, Poe C", "Roe, A., Poe, C.", "Ann Roe and Carl Poe", "Roe, A; Poe, C")
        ),
        ("Ann Roe, Carl Poe, Di Doe", 3),
        ("Roe A, Poe C. Doe D. Fox E.", 4),
    ],
)
def test_a_line_for_one_name_is_cut_only_where_it_plainly_has_several(line, count):
    assert len(split(line, Style(Order.INVERTED), one_name=True).names) == count


@pytest.mark.parametrize("end", [" et al.", ", et al", " and others", ", ...", "…", " and 12 more"])
def test_a_list_that_is_cut_short_says_so(end):
    found = split("A Roe, C Poe" + end)
    assert (found.names, found.truncated, split("A Roe, C Poe").truncated) == (["A Roe", "C Poe"], True, False)


def test_the_file_decides_what_one_comma_means():
    text = "García López, Ana María"
    inverted, direct = style_of(["Roe, Ann; Poe, Carl", text]), style_of(["Ann Roe, Carl Poe, Di Doe", text])
    assert (split(text, inverted).names, split(text, inverted).doubtful) == ([text], "")
    assert (len(split(text, direct).names), split(text, direct).doubtful) == (2, "")
    assert split(text, style_of([text])).doubtful == text
    assert split("Roe AB, Poe C", inverted).names == ["Roe AB", "Poe C"]


@pytest.mark.parametrize(
    "names",
    [
        "Ann B. Roe|Carl Poe|A. Doe",
        "Ann McRoe|Carl DePoe|Zonglin Di|Yang Liu",
        "WenGuang Chen|WeiMin Zheng",
        "Bo Yang 杨博|Kai Lu 卢凯",
        "Ann Roe Jr.|Álvaro Ordóñez|Carl O’Poe|Di MacDoe",
    ],
)
def test_names_that_are_run_together(names):
    assert split(names.replace("|", ""), RUN_TOGETHER).names == names.split("|")


def test_degrees_between_names_that_are_run_together():
    assert split("Ann Roe MD, PhDCarl Poe M.Sc.Dora Doe, MS", RUN_TOGETHER).names == ["Ann Roe", "Carl Poe", "Dora Doe"]


def test_a_capital_inside_a_name_among_commas_cuts_nothing():
    text = "S. AlRoe, P. KalyaniPoe, D. Doe"
    assert split(text, style_of([text])).names == text.split(", ")


def test_a_word_that_could_be_a_person_or_part_of_one_is_refused():
    with pytest.raises(Unreadable, match="'SuhartoCarl Poe' may be one person or two"):
        split("Ann RoeSuhartoCarl Poe", RUN_TOGETHER)


GIVEN = st.sampled_from(["Ann", "Jean-Paul", "Ana María", "Carl J.", "Wei", "Łukasz", "Özge", "Mary Ellen"])
FAMILY = st.sampled_from(
    ["Roe", "Li", "de Poe", "García López", "O'Neil", "Ma", "Do", "Meng", "Al-Said", "Van der Berg"]
)
PEOPLE = st.lists(st.tuples(GIVEN, FAMILY), min_size=1, max_size=7)
FORMS = {
    "Ann Roe": lambda given, family: f"{given} {family}",
    "Roe, Ann": lambda given, family: f"{family}, {given}",
    "A. Roe": lambda given, family: f"{initials(given, '. ')}{family}",
    "AB Roe": lambda given, family: f"{initials(given, '')} {family}",
    "Roe AB": lambda given, family: f"{family} {initials(given, '')}",
    "Roe A.B.": lambda given, family: f"{family} {initials(given, '.')}",
    "Roe, A.B.": lambda given, family: f"{family}, {initials(given, '.')}",
    "Roe, AB": lambda given, family: f"{family}, {initials(given, '')}",
}
JOINS = {
    **{mark: mark.join for mark in ("; ", ", ", ",", " and ", " | ", "\n")},
    "Oxford": lambda names: ", ".join(names[:-1]) + ", and " * (len(names) > 1) + names[-1],
    "APA": lambda names: ", ".join(names[:-1]) + ", & " * (len(names) > 1) + names[-1],
    "Python": repr,
    "JSON": json.dumps,
}
many = settings(derandomize=True, deadline=None, max_examples=600)


def initials(given, after):
    return "".join(word[0] + after for word in given.replace("-", " ").split())


@many
@given(PEOPLE, st.sampled_from(list(FORMS)), st.sampled_from(list(JOINS)))
def test_a_list_splits_back_by_its_file_s_style(people, form, join):
    names = [FORMS[form](*person) for person in people]
    others = [FORMS[form](*person) for person in [("Ann", "Roe"), ("Carl", "Poe"), ("Di", "Doe")]]
    style = style_of([JOINS[join](names), *[JOINS[join](others)] * 9])
    assert split(JOINS[join](names), style).names == names


@many
@given(PEOPLE, st.sampled_from(list(FORMS)), st.sampled_from(list(JOINS)))
def test_a_list_alone_splits_back_or_is_in_doubt(people, form, join):
    names = [FORMS[form](*person) for person in people]
    found = split(JOINS[join](names), style_of([JOINS[join](names)]))
    assert found.names == names or found.doubtful


@many
@given(
    st.lists(
        st.tuples(GIVEN, FAMILY, st.lists(st.sampled_from(["MD", "PhD", "MPH", "M.Sc.", "RN"]), max_size=3)), min_size=1
    ),
    st.sampled_from(["; ", ", "]),
)
def test_degrees_are_neither_people_nor_parts_of_names(people, mark):
    style = style_of([mark.join(["Ann Roe, MD", "Carl Poe, PhD", "Di Doe"])])
    text = mark.join(", ".join([f"{given} {family}", *degrees]) for given, family, degrees in people)
    assert split(text, style).names == [f"{given} {family}" for given, family, _ in people]


@many
@given(st.text("aB ,;.&()[]{}'\"\\|\n…王1", max_size=30), st.booleans(), st.sampled_from(Order))
def test_any_text_splits_or_is_refused(text, one_name, order):
    assert all(isinstance(name, str) and name for name in split(text, Style(order), one_name).names)
    style_of([text])
