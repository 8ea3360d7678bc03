import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.sources.name_lists import inverts, split


@pytest.mark.parametrize(
    "names",
    [
        "Ann Roe|, |Carl Poe|, and |Di Doe",
        "Ann Roe|, |Carl Poe| & |Di Doe",
        "Ann Roe|, |Carl Poe",
        "Roe, Ann",
        "van der Poe, Carl J.",
        "Roe, Ann|, |Poe, Carl",
        "Roe, A. B.|, |García López, C.|, & |Doe, D.",
        "Roe AB|, |Poe C|, |Doe D.",
        "A Roe|, |C Poe|, ...",
        "Ann Roe, Jr.|, |Carl Poe| et al.",
        "García López, Ana María| and |Roe, Ann",
        "Roe|, |Poe|, |Doe",
        "Roe, Ann|; |Centers for Tides and Foam",
        "Ann Roe| and |the Tide Consortium",
        "王伟|，|李娜",
        "Ann Roe|\n|Carl Poe",
    ],
)
def test_usual_styles(names):
    """Names and what stands between them take turns."""
    assert split(names.replace("|", "")) == [name for name in names.split("|")[::2] if name]


def test_the_file_decides_what_one_comma_means():
    assert inverts(["Roe, Ann; Poe, Carl", "García López, Ana María"])
    assert not inverts(["Ann Roe, Carl Poe, Di Doe", "Ann Roe, Carl Poe"])
    assert split("García López, Ana María", commas_invert=True) == ["García López, Ana María"]
    assert split("Roe AB, Poe C", commas_invert=True) == ["Roe AB", "Poe C"]


@settings(derandomize=True)
@given(
    st.lists(
        st.tuples(st.sampled_from(["Ann", "Jean-Paul", "A.B."]), st.sampled_from(["Roe", "Li", "de Poe"])), min_size=1
    ),
    st.sampled_from(["{0} {1}", "{1}, {0}"]),
    st.sampled_from(["; ", ", ", " and ", " | "]),
)
def test_a_joined_list_splits_back(people, form, mark):
    names = [form.format(*person) for person in people]
    assert split(mark.join(names)) == names
